"""The twist's secrets, as one seat imagines them: who offered, who was bought and who was pushed.

A cop starts from the fewest and latest bribes that it can prove. The real ones were no fewer and
no later, so whatever the cop has seen is possible with these. Guesses are then added.
"""

from collections.abc import Collection, Iterator, Sequence
from random import Random

from msgspec import Struct

from playhall.bots.cops.worlds.record import Record
from playhall.engine.games.cops import ROBBER_SEAT, Piece
from playhall.engine.games.cops.chase import EVIDENCE_EVERY, EVIDENCE_LASTS
from playhall.engine.games.cops.legality import kinds_for
from playhall.engine.games.cops.views import BRIBE, network, reachable

OFFER_CHANCE = 0.2
"""That a cop has offered itself, when nothing shows whether it has."""
BOUGHT_CHANCE = 0.4
"""That the robber has bought such a cop, if it could."""
LIAR_BOUGHT_CHANCE = 0.9
UNSEEN_PUSH_CHANCE = 0.1


class Plot(Struct):
    offers: dict[int, int] = {}
    """By brain, the odd world in which it offered itself."""
    bribes: dict[int, int] = {}
    """By brain, the even world in which it was picked. Those picked together are in order."""
    pushes: dict[int, tuple[int, str]] = {}
    """By even world, the body that was pushed and the corner that it was pushed off."""


def robbers_plot(record: Record, rng: Random) -> Plot:
    """The robber knows its own deals. It learns who is on offer only when it bribes."""
    plot = Plot()
    asked = [
        (world, view.intrigue.offers)
        for world, view in record.views.items()
        if view.intrigue.offers is not None
    ]
    for cop in record.briefing.cop_seats:
        listed = next((world for world, offers in asked if cop in offers), None)
        until = record.worlds_ended if listed is None else listed
        unlisted = [world for world, offers in asked if world <= until and cop not in offers]
        worlds = range(max(unlisted, default=0) + 1, until, 2)
        if listed is not None or (worlds and rng.random() < OFFER_CHANCE):
            plot.offers[cop] = rng.choice(worlds)
    return plot


class Suspicions:
    """What a cop can prove of the twist, and the plots that fit. Without the twist, none is."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.city = record.city
        self.bribes = self._proven_bribes()
        """By brain, the last even world in which it can have been picked."""
        self.pushing_worlds = self._pushing_worlds() if record.briefing.twist else []
        """The even worlds in which the robber can have pushed."""

    def _proven_bribes(self) -> dict[int, int]:
        record = self.record
        proofs = [(each.accused, each.world - 2) for each in record.accusations if each.right]
        proofs += [(each.seat, each.world - 1) for each in record.briberies]
        for find in record.finds:  # only a bribed cop leaves a clue lying
            for world in range(find.label + 1, find.world, 2):
                proofs += [(brain, world - 1) for brain in self.brains_on(find.corner, world)]
        latest = dict(sorted(proofs, reverse=True))
        order = [each.seat for each in record.briberies]
        if order:  # this cop is bribed, and knows who was before it
            world = record.briberies[0].world
            earlier = [seat for seat in record.views[world].intrigue.dirty if seat not in order]
            by = world - 3
            for seat in reversed(earlier):
                by = latest[seat] = min(by, latest.get(seat, by))
            order = earlier + order
        return {seat: latest[seat] for seat in order} | latest

    def _pushing_worlds(self) -> list[int]:
        record = self.record
        worlds = []
        for world in range(2, min([record.present.world, *self.bribes.values()]), 2):
            if record.action(world - 1).offer:
                break
            if record.views[world - 1].loot >= BRIBE:
                worlds.append(world)
        return worlds

    def brains_on(self, corner: str, world: int) -> list[int]:
        """The brains with a body on a corner in an odd world."""
        view = self.record.views[world]
        controllers = view.intrigue.controllers
        return [controllers[body] for body, cop in view.cops.items() if cop.corner == corner]

    def is_clean(self, brain: int, world: int) -> bool:
        return world <= self.bribes.get(brain, world)

    # Pushes. A clean cop sees the others only in odd worlds, after a move and perhaps a push.

    def barred(self, world: int) -> set[str]:
        """Where the robber cannot have stood in an even world, since a cop had come there."""
        seen = {cop.corner for cop in self.record.views[world + 1].cops.values()}
        if world not in self.pushing_worlds:
            return seen
        strays = self._strays(world)
        doubtful = seen.union(*[self._pushed_off(world, body) for body in strays])
        return {corner for corner in doubtful if self._needed_pushes(world, corner) == []}

    def _moved_to(self, world: int, body: int) -> Sequence[str]:
        """Where a body can have been in an even world, before any push."""
        record = self.record
        before, after = record.views[world - 1].cops[body], record.views[world + 1].cops[body]
        if record.controllers(world - 1)[body] != record.seat:
            assert after.kind in kinds_for(self.city, before)
            return reachable(self.city, before, after.kind)
        for stride in record.action(world - 1).strides:
            if body == (record.seat if stride.body is None else stride.body):
                return [stride.corner]
        return [before.corner]

    def _pushed_off(self, world: int, body: int) -> list[str]:
        """The corners from which a body can have been pushed to where it was next seen."""
        after: Piece = self.record.views[world + 1].cops[body]
        onward = network(self.city, after.kind).next
        return [corner for corner in self._moved_to(world, body) if after.corner in onward[corner]]

    def _strays(self, world: int) -> list[int]:
        """The bodies that cannot have got by themselves to where they were next seen."""
        cops = self.record.views[world + 1].cops.items()
        return [body for body, cop in cops if cop.corner not in self._moved_to(world, body)]

    def _pushes(self, world: int, robber: str, bodies: Collection[int]) -> list[tuple[int, str]]:
        ways = [(body, corner) for body in bodies for corner in self._pushed_off(world, body)]
        return [(body, corner) for body, corner in ways if corner != robber]

    def _needed_pushes(self, world: int, robber: str) -> list[tuple[int, str]] | None:
        """The pushes that explain a world with the robber on this corner. None if it needs none."""
        cops = self.record.views[world + 1].cops.items()
        pushed = {*self._strays(world), *[body for body, cop in cops if cop.corner == robber]}
        if not pushed:
            return None
        return self._pushes(world, robber, pushed) if len(pushed) == 1 else []

    # Drawing

    def plot(self, walk: Sequence[str], liars: Collection[int], rng: Random) -> Plot | None:
        """A plot for this walk of the robber's, or None if it could not have paid for one."""
        record = self.record
        if not record.briefing.twist:
            return Plot()
        plot = Plot({brain: world - 1 for brain, world in self.bribes.items()}, dict(self.bribes))
        if not self._add_pushes(plot, walk, rng):
            return None
        for brain in sorted(set(record.present.intrigue.controllers)):
            if brain not in (ROBBER_SEAT, record.seat, *plot.offers):
                self._guess(plot, brain, walk, brain in liars, rng)
        return plot

    def _add_pushes(self, plot: Plot, walk: Sequence[str], rng: Random) -> bool:
        record = self.record
        for world in self.pushing_worlds:
            if needed := self._needed_pushes(world, walk[world // 2]):
                plot.pushes[world] = rng.choice(needed)
        if record.briberies:  # a bribed cop sees what the robber has spent
            spent = record.robbed_by(record.present.world) - record.present.loot
            unseen = spent // BRIBE - len(plot.pushes)
        else:
            unseen = bool(self.pushing_worlds) and rng.random() < UNSEEN_PUSH_CHANCE
        for world in reversed(self.pushing_worlds):  # the latest are the easiest to pay for
            if unseen <= 0 or world in plot.pushes:
                continue
            if pushes := self._pushes(world, walk[world // 2], record.briefing.cop_seats):
                plot.pushes[world] = rng.choice(pushes)
                unseen -= 1
        deals = [*plot.pushes, *plot.bribes.values()]
        return not unseen and all(self._can_bribe(plot, world) for world in deals)

    def _can_bribe(self, plot: Plot, world: int) -> bool:
        spent = BRIBE * sum(pushed_in < world for pushed_in in plot.pushes)
        return self.record.robbed_by(world) - spent >= BRIBE

    def _guess(
        self, plot: Plot, brain: int, walk: Sequence[str], has_lied: bool, rng: Random
    ) -> None:
        """Perhaps have a cop offer itself and be bought, where this seat would not have noticed."""
        record = self.record
        if rng.random() >= (LIAR_BOUGHT_CHANCE if has_lied else OFFER_CHANCE):
            return
        worlds = range(max(plot.pushes, default=0) + 1, record.present.world, 2)
        if not worlds:
            return
        offered = plot.offers[brain] = worlds[0] if has_lied else rng.choice(worlds)
        if record.briberies or not (has_lied or rng.random() < BOUGHT_CHANCE):
            return
        clean_until = max([offered, *self._worlds_seen_clean(brain, walk)])
        for world in range(clean_until + 1, record.present.world, 2):
            if self._can_bribe(plot, world):
                plot.bribes[brain] = world
                return

    def _worlds_seen_clean(self, brain: int, walk: Sequence[str]) -> Iterator[int]:
        """The odd worlds in which this seat would have noticed if a cop were dirty."""
        record = self.record
        for each in record.accusations:
            if brain in (each.accuser, each.accused):
                yield each.world - 1
        for label in range(EVIDENCE_EVERY, record.present.world, EVIDENCE_EVERY):
            worlds = clue_worlds(record, label)
            visits = {world: self.brains_on(walk[label // 2], world) for world in worlds}
            if any(record.seat in brains for brains in visits.values()):
                yield from (world for world, brains in visits.items() if brain in brains)


def clue_worlds(record: Record, label: int) -> range:
    """The worlds so far in which a clue could be collected. None is, once the game is over."""
    present = record.present
    return range(
        label + 1, min(label + EVIDENCE_LASTS, present.world + (present.phase != "over")), 2
    )
