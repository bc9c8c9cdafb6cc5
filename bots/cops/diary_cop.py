"""The cop that the diary describes. It proposes a plan for them all, and follows its own."""

from collections.abc import Iterable
from typing import Annotated

from playhall.bots.cops.brain import Cop, Transport
from playhall.bots.cops.claims import claims_by_seat, honest_claims
from playhall.bots.cops.orders import obey, orders_to_close_in, orders_toward
from playhall.engine.contract.options import option
from playhall.engine.games.cops import ROBBER_SEAT, Action, Claim, CopsView, Order
from playhall.engine.games.cops.moves import CERTAIN
from playhall.engine.games.cops.views import network, robber_moves_between
from playhall.engine.support.text import counted


class DiaryCop(Cop):
    """The diary's cop: walks a beat, then leads the others to where the robber can be."""

    called = "OCamlCop"
    informs = True  # for a subclass with a constructor of its own

    def __init__(
        self,
        transport: Transport = None,
        informs: Annotated[bool, option("Reads the other cops' informs")] = True,
    ) -> None:
        super().__init__(transport)
        self.informs = informs

    def start(self) -> None:
        super().start()
        self.city = self.briefing.city
        self.last_known: tuple[int, str] | None = None
        """The world and the corner of the latest sighting, clue or smell."""
        self.suspects: dict[str, float] = {}
        """The corners where the robber can be, each with its chance."""
        self.quarry: str | None = None
        """The corner to close in on. None until there is some trace of the robber."""
        self.beats = {body: body % len(self.city.banks) for body in self.briefing.cop_seats}
        """By body, the bank to patrol toward next, as an index that wraps round."""
        self.proposed: list[Order] = []

    def see(self, view: CopsView) -> None:
        if view.phase == "plan" and view.world % 2:  # every cop has informed, this one included
            self.weigh(view, self._heeded(view))

    def _heeded(self, view: CopsView) -> list[Claim]:
        """Every cop's claims, or without `informs` only what this one senses."""
        if self.informs:
            return [claim for _, claim in claims_by_seat(self.city, view)]
        # The diary uses smells, and never says that their absence rules a corner out.
        return [claim for claim in honest_claims(self.briefing, view) if claim.certainty > 0]

    def weigh(self, view: CopsView, claims: list[Claim]) -> None:
        """Update `suspects` and `quarry` from the claims that the cops have just made."""
        if sighting := self.newest_sighting(view, claims):
            self.last_known = sighting
            _, self.quarry = sighting
        current = [claim for claim in claims if claim.world == view.world]
        cleared = {claim.corner for claim in current if claim.certainty == -CERTAIN}
        cleared |= {cop.corner for cop in view.cops.values()}
        area = [corner for corner in self._within_reach(view.world) if corner not in cleared]
        smelt = sorted({claim.corner for claim in current if 0 < claim.certainty < CERTAIN})
        if self.last_known:
            smelt = [corner for corner in smelt if corner in area]
        if smelt and not view.pieces[ROBBER_SEAT]:
            area = smelt
            self.quarry = self.rng.choice(smelt)
            self.last_known = (view.world, self.quarry)
        elif area and self.quarry not in area:  # the robber is not there, so try another corner
            self.quarry = self.rng.choice(area)
        self.suspects = {corner: 1 / len(area) for corner in area}

    def newest_sighting(self, view: CopsView, claims: list[Claim]) -> tuple[int, str] | None:
        """The latest certain world and corner of the robber, unless `last_known` is later."""
        if robber := view.pieces[ROBBER_SEAT]:  # seeing the robber outranks any claim
            certain = [(view.world, robber.corner)]
        else:
            certain = [(c.world, c.corner) for c in claims if c.certainty == CERTAIN]
        if not certain:
            return None
        world, corner = max(certain)
        if self.last_known and world < self.last_known[0]:
            return None
        return world, corner

    def _within_reach(self, world: int) -> list[str]:
        """The corners that the robber can have reached from `last_known` by this world."""
        if not self.last_known:
            return []
        known_world, known_corner = self.last_known
        moves = robber_moves_between(known_world, world)
        distances = zip(
            self.city.corner, self.city.foot.steps_from(known_corner).steps, strict=True
        )
        return [corner for corner, steps in distances if steps <= moves]

    def claims(self, view: CopsView) -> Iterable[Claim]:
        return honest_claims(self.briefing, view)

    def orders(self, view: CopsView) -> Iterable[Order]:
        if self.quarry:
            seat = self.briefing.seat
            self.proposed = orders_to_close_in(self.city, view, seat, self.quarry, self.rng)
        else:
            self.proposed = self._patrol(view)
        return self.proposed

    def _patrol(self, view: CopsView) -> list[Order]:
        """Orders that send each cop round the banks in turn."""
        banks = self.city.banks
        for body, cop in view.cops.items():
            if cop.corner == banks[self.beats[body] % len(banks)]:
                self.beats[body] += 1
        goals = {body: (banks[beat % len(banks)], 0) for body, beat in self.beats.items()}
        return orders_toward(self.city, view, goals, self.rng)

    def move(self, view: CopsView) -> Action:
        if self.noting:
            self._explain(view)
        has_planned = self.proposed and self.proposed[0].world == view.world + 1
        return obey(self.briefing, view, self.proposed if has_planned else self.orders(view))

    def _explain(self, view: CopsView) -> None:
        if not self.quarry:
            self.note("No sign of the robber yet. My plan: we walk a beat from bank to bank.")
            return
        cop = view.cops[self.briefing.seat]
        streets = network(self.city, cop.kind)
        steps = streets.steps_to(self.quarry)
        path = [cop.corner]
        while path[-1] != self.quarry:
            path.append(min(streets.next[path[-1]], key=lambda corner: steps[corner]))
        self.note(
            f"The robber can be on {counted(len(self.suspects), 'corner')}. My plan: I go in at "
            f"{self.city.corner[self.quarry].title}, and the others stand off round it.",
            heat=self.suspects,
            path=path,
            heat_scale=1,
        )
