"""The robber's whole walk, as a cop imagines it.

What the cop has sensed allows the robber some corners after each of its moves. The other cops'
reports narrow those down for as long as they can all be true. belief.py weighs what is left, and a
walk is drawn from the present backward. A set of corners is an int with a bit for each.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from operator import and_
from random import Random

from playhall.bots.cops.belief import Belief, Odds, Sign
from playhall.bots.cops.claims import claims_by_seat
from playhall.bots.cops.witnesses import is_first_hand, signs_in
from playhall.bots.cops.worlds.plot import Suspicions, clue_worlds
from playhall.bots.cops.worlds.record import Record
from playhall.engine.games.cops import ROBBER_SEAT, CopsView
from playhall.engine.games.cops.chase import EVIDENCE_EVERY
from playhall.engine.games.cops.views import BRIBE, robber_moves_between, scent_rings

ANYWHERE = -1


class Trail:
    """Call `catch_up` after the record has grown, and before anything else."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.city = city = record.city
        self.bit = {corner: 1 << number for number, corner in enumerate(city.corner)}
        self.belief = Belief(city, record.briefing.twist)
        self.suspicions = Suspicions(record)
        self.liars: set[int] = set()
        """The cops who have said what cannot be true, or what they could not know."""
        self._boasters: set[int] = set()
        self._sensed = self._nothing_known()
        self._reported = {
            seat: self._nothing_known() for seat in record.briefing.cop_seats if seat != record.seat
        }
        self._believed = self._nothing_known()
        self._next_to_sense = self._next_to_hear = 1
        self._spreads: dict[int, int] = {}

    def _nothing_known(self) -> list[int]:
        """By the number of the robber's moves, the corners that are allowed."""
        return [self.bit[self.city.start], *[ANYWHERE] * self.record.briefing.max_moves]

    def catch_up(self) -> bool:
        """Returns whether any walk fits, as one always does in a real game."""
        views = self.record.views
        now = self.record.present.world
        for world in range(self._next_to_sense, now + 1):
            if world in views:
                self._sense(views[world])
        self._next_to_sense = now + 1
        while self._next_to_hear in views and views[self._next_to_hear].talk.informs:
            self._hear(views[self._next_to_hear])
            self._next_to_hear += 2
        self.suspicions = Suspicions(self.record)
        certain = self._certain()
        for witnesses in self._juries():
            allowed = certain
            for witness in witnesses:
                allowed = list(map(and_, allowed, self._reported[witness]))
            if self._has_walk(allowed):
                self.liars = self._boasters | (self._reported.keys() - witnesses)
                self._believe(allowed)
                return True
        return False

    def odds(self) -> Odds:
        """The chance of each corner that the robber can be on now."""
        return self.belief.odds()

    def walk(self, rng: Random) -> list[str]:
        """The robber's corner after 0 moves, 1 move, and so on up to now."""
        odds = self.odds()
        walk = rng.choices(list(odds), list(odds.values()))
        steps = self.belief.steps
        for habits in reversed(self.belief.history[:-1]):
            corners = steps[walk[-1]]  # a walker's streets all go both ways
            weights = [
                sum([each.get(corner, 0.0) for each in habits]) / len(steps[corner])
                for corner in corners
            ]
            walk += rng.choices(corners, weights)
        return walk[::-1]

    # What the cop knows for itself

    def _set(self, corners: Iterable[str]) -> int:
        return sum({self.bit[corner] for corner in corners})

    def _sense(self, view: CopsView) -> None:
        if view.world % 2:
            self.belief.advance(view)
        if robber := view.pieces[ROBBER_SEAT]:
            allowed = self.bit[robber.corner]
        else:
            allowed = ~self._set([*self.city.banks, *[cop.corner for cop in view.cops.values()]])
            scents = [scent_rings(self.city, cop) for cop in view.bodies(self.record.seat).values()]
            for steps in (1, 2):
                ring = self._set(c for rings in scents for r in rings[steps - 1 : steps] for c in r)
                if steps == view.smell:
                    allowed &= ring
                    break
                allowed &= ~ring
        self._sensed[robber_moves_between(0, view.world)] &= allowed

    def _certain(self) -> list[int]:
        """What the senses allow, less where the cops came, and where a clue would have shown."""
        record = self.record
        now = record.present.world
        allowed = self._sensed[: robber_moves_between(0, now) + 1]
        for world in range(2, now, 2):
            allowed[world // 2] &= ~self._set(self.suspicions.barred(world))
        found = {find.label: find.corner for find in record.finds}
        for label in range(EVIDENCE_EVERY, now, EVIDENCE_EVERY):
            clue = self.bit[found[label]] if label in found else ~self._searched(label)
            allowed[label // 2] &= clue
        return allowed

    def _searched(self, label: int) -> int:
        """The corners where this cop would have been the first to come upon a clue."""
        searched = visited = 0
        for world in clue_worlds(self.record, label):
            view = self.record.views[world]
            unvisited = ~visited
            for body, cop in view.cops.items():
                brain = view.intrigue.controllers[body]
                if self.suspicions.is_clean(brain, world):
                    visited |= self.bit[cop.corner]
                    if brain == self.record.seat:
                        searched |= self.bit[cop.corner] & unvisited
        return searched

    # What the others say

    def _hear(self, view: CopsView) -> None:
        claims = list(claims_by_seat(self.city, view))
        can_be_bought = self.record.briefing.twist and view.loot >= BRIBE
        for seat, reported in self._reported.items():
            report = [claim for speaker, claim in claims if speaker == seat]
            signs = list(signs_in(seat, report, view.world))
            credible = [sign for sign in signs if self._is_credible(view, sign)]
            if can_be_bought and credible != signs:
                self._boasters.add(seat)
                continue
            for sign in credible:
                corners = self._set(sign.corners)
                reported[robber_moves_between(0, sign.world)] &= corners if sign.there else ~corners

    def _is_credible(self, view: CopsView, sign: Sign) -> bool:
        robber = view.pieces[ROBBER_SEAT]
        in_sight = robber is not None and sign.there and sign.corners == {robber.corner}
        return (in_sight and sign.world == view.world) or is_first_hand(self.city, view, sign)

    def _juries(self) -> Iterator[Sequence[int]]:
        """The sets of cops who might be believed together, the largest first."""
        doubted = self._boasters | self.suspicions.bribes.keys()
        seats = [seat for seat in self._reported if seat not in doubted]
        for size in range(len(seats), -1, -1):
            yield from combinations(seats, size)

    def _has_walk(self, allowed: Sequence[int]) -> bool:
        corners = allowed[0]
        for next_allowed in allowed[1:]:
            corners = self._spread(corners) & next_allowed
        return bool(corners)

    def _spread(self, corners: int) -> int:
        """Where the robber can be one move after being on one of these corners."""
        if corners not in self._spreads:
            steps = self.belief.steps
            self._spreads[corners] = self._set(
                step for corner in self._named(corners) for step in steps[corner]
            )
        return self._spreads[corners]

    def _named(self, corners: int) -> list[str]:
        return [corner for corner, bit in self.bit.items() if corners & bit]

    def _believe(self, allowed: Sequence[int]) -> None:
        """Tell the belief what has changed, since it works out again all that follows a sign."""
        seat = self.record.seat
        if any(now & ~before for now, before in zip(allowed, self._believed, strict=False)):
            self.belief.disbelieve(seat)
            self._believed = self._nothing_known()
        for moves, corners in enumerate(allowed):
            if corners != self._believed[moves]:
                self._believed[moves] = corners
                self.belief.learn(Sign(seat, 2 * moves, frozenset(self._named(corners)), True))
