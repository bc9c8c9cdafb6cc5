from collections.abc import Iterable

from playhall.bots.cops.brain import Cop, honest_claims, obeying
from playhall.bots.cops.dragnet import (
    claims_by_seat,
    closing_in,
    robber_moves_between,
    steps_toward,
)
from playhall.engine.games.cops import COPS, Action, Claim, CopsView, Order
from playhall.engine.games.cops.views import network
from playhall.engine.support.text import counted


class DiaryCop(Cop):
    """The diary's cop: walks a beat, then leads the others to where the robber can be."""

    called = "OCamlCop"

    def start(self) -> None:
        super().start()
        self.city = self.briefing.city
        self.last_known: tuple[int, str] | None = None
        self.suspects: dict[str, float] = {}
        """Where the robber can be, with how likely each corner is."""
        self.quarry: str | None = None
        self.beats = {body: body % len(self.city.banks) for body in COPS}
        self.proposed: list[Order] = []

    def see(self, view: CopsView) -> None:
        if view.phase == "plan" and view.world % 2:  # every inform is in, its own included
            self.weigh(view, [claim for _, claim in claims_by_seat(self.city, view)])

    def weigh(self, view: CopsView, claims: list[Claim]) -> None:
        """Update the suspects and the quarry."""
        robber = view.pieces[0]
        if sighting := self.newest_sighting(view, claims):
            self.last_known, self.quarry = sighting, sighting[1]
        now = [claim for claim in claims if claim.world == view.world]
        cleared = {c.corner for c in now if c.certainty == -100} | {
            c.corner for c in view.cops.values()
        }
        area = [corner for corner in self._area(view.world) if corner not in cleared]
        smelt = sorted({claim.corner for claim in now if 0 < claim.certainty < 100})
        if (
            smelt
            and not robber
            and (likely := [c for c in smelt if c in area or not self.last_known])
        ):
            area, self.quarry = likely, self.rng.choice(likely)
            self.last_known = (view.world, self.quarry)
        elif area and self.quarry not in area:  # nothing there: snoop somewhere else
            self.quarry = self.rng.choice(area)
        self.suspects = {corner: 1 / len(area) for corner in area}

    def newest_sighting(self, view: CopsView, claims: list[Claim]) -> tuple[int, str] | None:
        """The latest sure (world, corner), unless what it already knows is later."""
        sure = [(claim.world, claim.corner) for claim in claims if claim.certainty == 100]
        if robber := view.pieces[0]:  # its own eyes outrank anything that it is told
            sure = [(view.world, robber.corner)]
        fresh = sure and (not self.last_known or max(sure)[0] >= self.last_known[0])
        return max(sure) if fresh else None

    def _area(self, world: int) -> list[str]:
        if not self.last_known:
            return []
        when, where = self.last_known
        reach, steps = robber_moves_between(when, world), self.city.foot.steps_from(where).steps
        return [corner for corner, far in zip(self.city.corner, steps, strict=True) if far <= reach]

    def claims(self, view: CopsView) -> Iterable[Claim]:
        return honest_claims(self.briefing, view)

    def orders(self, view: CopsView) -> Iterable[Order]:
        if self.quarry:
            self.proposed = closing_in(self.city, view, self.briefing.seat, self.quarry, self.rng)
            return self.proposed
        banks = self.city.banks
        for body, cop in view.cops.items():
            self.beats[body] += cop.corner == banks[self.beats[body] % len(banks)]
        goals = {body: (banks[beat % len(banks)], 0) for body, beat in self.beats.items()}
        self.proposed = steps_toward(self.city, view, goals, self.rng)
        return self.proposed

    def move(self, view: CopsView) -> Action:
        if self.noting:
            self._explain(view)
        current = self.proposed and self.proposed[0].world == view.world + 1
        return obeying(self.briefing, view, self.proposed if current else self.orders(view))

    def _explain(self, view: CopsView) -> None:
        if not self.quarry:
            self.note("No sign of the robber yet. My plan: we walk a beat from bank to bank.")
            return
        me = view.cops[self.briefing.seat]
        ways, path = network(self.city, me.kind), [me.corner]
        while path[-1] != self.quarry:
            path.append(min(ways.next[path[-1]], key=ways.steps_to(self.quarry).__getitem__))
        self.note(
            f"The robber can be on {counted(len(self.suspects), 'corner')}. My plan: I go in at "
            f"{self.city.corner[self.quarry].title}, and the others stand off round it.",
            heat=self.suspects,
            path=path,
        )
