"""How much room a robber has: where it can get to, move by move, before any cop can.

Corners go by number, and a set of them is the bits of an int. A *cone* is several such sets end to
end, one for each move to come, so a single `&` compares whole futures.
"""

from collections.abc import Sequence
from functools import cache

from playhall.engine.games.cops import CAR, Piece
from playhall.maps.city import City

HORIZON = 7
"""The moves in a cone."""
SIGHT = 12
"""A cop further than this from its quarry is taken to stay where it is."""


class Streets:
    """A city, measured as it is needed. A cop's *post* is its corner, plus `size` if it drives."""

    def __init__(self, city: City) -> None:
        self.names = list(city.corner)
        self.number = {name: at for at, name in enumerate(self.names)}
        self.size = size = len(self.names)
        self.banks = {self.number[bank]: at for at, bank in enumerate(city.banks)}
        """For each bank's corner, its place among the balances."""
        self.walks = [[self.number[to] for to in (at, *city.foot.next[at])] for at in self.names]
        drives = [[size + self.number[to] for to in (at, *city.car.next[at])] for at in self.names]
        self.beats = self.walks + drives
        """Where a cop can go from each post."""
        hq = self.number[city.hq]
        self.beats[hq] = self.beats[size + hq] = self.walks[hq] + drives[hq]
        self.on_foot, self.reach = cache(self._on_foot), cache(self._reach)
        self.cone, self.shadow = cache(self._cone), cache(self._shadow)
        self.nose, self.toward = cache(self._nose), cache(self._toward)

    def post(self, cop: Piece) -> int:
        return self.number[cop.corner] + self.size * (cop.kind == CAR)

    def _on_foot(self, corner: int, moves: int) -> int:
        """The corners within so many of the robber's moves."""
        found = 1 << corner
        for onward in self.walks[corner] if moves else ():
            found |= self.on_foot(onward, moves - 1)
        return found

    def _reach(self, post: int, moves: int) -> int:
        """The corners within so many of a cop's moves."""
        found = 1 << post % self.size
        for onward in self.beats[post] if moves else ():
            found |= self.reach(onward, moves - 1)
        return found

    def _cone(self, corner: int) -> int:
        return sum(self.on_foot(corner, n) << n * self.size for n in range(HORIZON))

    def _shadow(self, post: int) -> int:
        """A cop's cone. It is a move ahead, since the cops answer each move of the robber's."""
        return sum(self.reach(post, n + 1) << n * self.size for n in range(HORIZON))

    def _nose(self, post: int) -> int:
        """The corners that a cop smells."""
        if post < self.size:
            return self.on_foot(post, 2)
        return sum(1 << to - self.size for to in self.beats[post] if to >= self.size)

    def _toward(self, post: int, quarry: int) -> int:
        """A cop's next post on a shortest way to a corner."""
        for moves in range(SIGHT):
            if self.reach(post, moves + 1) >> quarry & 1:
                return next(to for to in self.beats[post] if self.reach(to, moves) >> quarry & 1)
        return post

    def cover(self, cops: Sequence[int]) -> tuple[int, int, int]:
        """The cone that no cop can reach, the one that at most one can, and the corners smelt."""
        once = twice = smelt = 0
        for cop in cops:
            shadow = self.shadow(cop)
            twice |= once & shadow
            once |= shadow
            smelt |= self.nose(cop)
        return ~once, ~twice, smelt

    def named(self, corners: int) -> list[str]:
        return [name for at, name in enumerate(self.names) if corners >> at & 1]
