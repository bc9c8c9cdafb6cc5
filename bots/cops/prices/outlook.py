"""How a chase is likely to end, judged by the robber's room.

Here room is counted over the next few moves: for each, the corners that the robber can be on and no
cop can reach in reply. It is 0 on a corner beside a cop. Corners and posts are numbers, as in
getaway.py, and `move` is how many moves the robber has made.
"""

import math
from collections.abc import Iterable, Sequence

from msgspec import Struct

from playhall.bots.cops.getaway import Streets
from playhall.engine.games.cops import Piece
from playhall.maps.city import City

SOON = 6
"""A net that closes makes its arrest within this many moves."""
HASTE = 0.85
"""What money in a bank is worth from one step farther away."""
LURE = 0.7
"""What the nearest money counts for beside money in hand. It is under 1, so that it gets taken."""


class Fit(Struct, frozen=True):
    """The numbers that benchmarks/cops_outlook.py fits to real games."""

    beside: float = 0.5
    """The chance that a cop who can step onto the robber does."""
    tight: float = 2.93
    """At the start, the room at which a net has an even chance, plus 1."""
    steepness: float = 2.05
    wear: float = 0.34
    """How much weaker the cops are taken to be, the longer they have failed."""
    peril: float = 7.27
    """How deadly the rest of a chase is, with one cop to each street across the city."""
    crowding: float = 2.14
    grace: float = 34.49
    """The moves that the robber must last before the cops seem half as good."""
    rounds: float = 3.61
    """The times that the robber crosses the city while it takes most of the money."""


class Outlook:
    def __init__(self, city: City, cop_count: int, max_moves: int) -> None:
        self.streets = _streets_of(city)
        self.max_moves = max_moves
        self.fit = Fit()
        self._width = math.sqrt(self.streets.size)
        self._density = cop_count / self._width

    def clear(self, cops: Iterable[Piece]) -> int:
        """The cone that none of these cops can reach."""
        return self.streets.cover([self.streets.post(cop) for cop in cops])[0]

    def room(self, corner: int, clear: int) -> int:
        return (self.streets.robber_cone(corner) & clear).bit_count()

    def best_room(self, corner: int, clear: int) -> int:
        """The most room that the robber can have after one move."""
        return max([self.room(step, clear) for step in self.streets.robber_moves[corner]])

    def pounce(self, room: int) -> float:
        """The chance of an arrest in the cops' very next move."""
        return 0 if room else self.fit.beside

    def risk(self, room: int, move: int) -> float:
        """The chance of an arrest soon, with the cops to move."""
        if move > self.max_moves:
            return 0
        fit = self.fit
        odds_against: float = ((1 + room) / fit.tight) ** fit.steepness * move**fit.wear
        net = min(1, (self.max_moves - move) / (SOON - 1)) / (1 + odds_against)
        return 1 - (1 - self.pounce(room)) * (1 - net)

    def lasting(self, move: int) -> float:
        """The chance that a robber who is not caught soon is never caught."""
        fit = self.fit
        lasted = min(1, (fit.grace + move + SOON) / (fit.grace + self.max_moves))
        return math.pow(lasted, fit.peril * math.pow(self._density, fit.crowding))

    def share_to_come(self, move: int) -> float:
        """How much of what is in the banks a robber who stays free will yet take."""
        return 1 - math.exp((move - self.max_moves) / (self.fit.rounds * self._width))

    def shortfall(self, move: int) -> float:
        """The share of a bank one step away that `takings` leaves out, though it can be had."""
        return (1 - self.share_to_come(move)) * (1 - LURE * HASTE) if move < self.max_moves else 0

    def takings(self, corner: int, balances: Sequence[int], move: int) -> float:
        """What a robber who stays free will yet take, which is more if money is near."""
        city, name = self.streets.city, self.streets.names[corner]
        nearest = 0.0
        for bank, balance in zip(city.banks, balances, strict=True):
            steps = max(1, city.foot.steps_from(bank)[name])
            if steps <= self.max_moves - move:
                nearest = max(nearest, balance * HASTE**steps)
        share = self.share_to_come(move)
        return share * sum(balances) + (1 - share) * LURE * nearest


_kept: list[Streets] = []


def _streets_of(city: City) -> Streets:
    """The last city's tables are kept. Hashing a city would cost more than an estimate does."""
    streets = next((each for each in _kept if each.city is city), None) or Streets(city)
    _kept[:] = [streets]
    return streets
