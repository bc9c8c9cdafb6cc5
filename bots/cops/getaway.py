"""Tables of where the robber and the cops can get to, move by move, for the champion robber.

Corners are numbered, and a set of corners is an int with a bit for each. A *cone* is several such
sets end to end in one int: the corners within 0 moves, those within 1, and so on. So a single `&`
compares the robber with the cops over every move to come.

A cop's *post* is its corner and its transport as one number: the corner's number on foot, and that
plus the number of corners by car.
"""

from collections.abc import Sequence
from functools import cache

from playhall.engine.games.cops import CAR, FOOT, Piece
from playhall.engine.games.cops.views import SMELL_RANGE
from playhall.maps.city import City

HORIZON = 7
"""The number of sets in a cone."""
MAX_DISTANCE = 12
"""Nothing is measured beyond this many moves."""


class Streets:
    """The tables for one city. Each answer is worked out when it is first needed, and then kept."""

    def __init__(self, city: City) -> None:
        self.city = city
        self.names = list(city.corner)
        self.number = {name: number for number, name in enumerate(self.names)}
        self.size = size = len(self.names)
        self.banks = {self.number[bank]: index for index, bank in enumerate(city.banks)}
        """For each bank's corner, the bank's index among the balances."""
        walks = [self._numbers(name, *city.foot.next[name]) for name in self.names]
        drives = [self._numbers(name, *city.car.next[name]) for name in self.names]
        drives = [[size + corner for corner in corners] for corners in drives]
        self.robber_moves = walks
        """By corner, the corners where the robber can be after one move."""
        self.cop_moves = walks + drives
        """By post, the posts where a cop can be after one move."""
        hq = self.number[city.hq]  # here a cop may change transport
        self.cop_moves[hq] = self.cop_moves[size + hq] = walks[hq] + drives[hq]

        self.robber_reach = cache(self._robber_reach)
        self.cop_reach = cache(self._cop_reach)
        self.robber_cone = cache(self._robber_cone)
        self.cop_cone = cache(self._cop_cone)
        self.nose = cache(self._corners_smelt)
        self.toward = cache(self._post_toward)

    def __reduce__(self) -> tuple[object, ...]:
        return Streets, (self.city,)  # the kept answers cannot be pickled

    def __deepcopy__(self, memo: object) -> "Streets":
        return self

    def _numbers(self, *names: str) -> list[int]:
        return [self.number[name] for name in names]

    def post(self, cop: Piece) -> int:
        corner = self.number[cop.corner]
        return self.size + corner if cop.kind == CAR else corner

    def _robber_reach(self, corner: int, moves: int) -> int:
        """The set of corners within this many of the robber's moves."""
        found = 1 << corner
        if moves:
            for onward in self.robber_moves[corner]:
                found |= self.robber_reach(onward, moves - 1)
        return found

    def _cop_reach(self, post: int, moves: int) -> int:
        """The set of corners within this many of a cop's moves."""
        found = 1 << (post % self.size)
        if moves:
            for onward in self.cop_moves[post]:
                found |= self.cop_reach(onward, moves - 1)
        return found

    def _robber_cone(self, corner: int) -> int:
        return sum(self.robber_reach(corner, n) << (n * self.size) for n in range(HORIZON))

    def _cop_cone(self, post: int) -> int:
        """A cop's cone is one move ahead of the robber's, since the cops answer each move."""
        return sum(self.cop_reach(post, n + 1) << (n * self.size) for n in range(HORIZON))

    def _corners_smelt(self, post: int) -> int:
        """The set of corners that a cop smells from a post."""
        if post < self.size:
            return self.robber_reach(post, SMELL_RANGE[FOOT])
        by_car = [onward for onward in self.cop_moves[post] if onward >= self.size]
        return sum(1 << (onward - self.size) for onward in by_car)

    def cop_steps(self, post: int, corner: int) -> int:
        """The moves that a cop needs to reach a corner with its present transport."""
        streets = self.city.foot if post < self.size else self.city.car
        return streets.steps_to(self.names[corner]).steps[post % self.size]

    def _post_toward(self, post: int, corner: int) -> int:
        """A cop's next post on a shortest way to a corner. A cop who is too far away stays put."""
        bit = 1 << corner
        for moves in range(MAX_DISTANCE):
            if self.cop_reach(post, moves + 1) & bit:
                return next(to for to in self.cop_moves[post] if self.cop_reach(to, moves) & bit)
        return post

    def cover(self, cops: Sequence[int]) -> tuple[int, int, int]:
        """What cops at these posts leave open, and what they sense.

        Returns the cone that no cop can reach, the cone that at most one can, and the set of
        corners that they smell.
        """
        once = twice = smelt = 0
        for cop in cops:
            cone = self.cop_cone(cop)
            twice |= once & cone
            once |= cone
            smelt |= self.nose(cop)
        return ~once, ~twice, smelt

    def named(self, corners: int) -> list[str]:
        """The names of the corners in a set."""
        return [name for number, name in enumerate(self.names) if corners & (1 << number)]
