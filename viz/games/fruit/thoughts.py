"""Reads a bot's note for both boards. A place is a fruit's name or number from 0, or `seat 3`."""

import math
from collections.abc import Mapping, Sequence

from msgspec import Struct

from playhall.engine.contract.notes import Note
from playhall.engine.games.fruit import FRUITS
from playhall.viz.model.frame import Frame

FRUIT_AT = {place: fruit for fruit, name in enumerate(FRUITS) for place in (name, str(fruit))}


class Thoughts(Struct, frozen=True):
    """A note's heat and path, split into the places that are fruits and those that are seats."""

    fruit_heat: Mapping[int, float]
    fruit_path: Sequence[int]
    seat_heat: Mapping[int, float]
    seat_path: Sequence[int]

    @property
    def is_guess(self) -> bool:
        """Whether the heat is shares that add up to one, and so an estimate of the platter."""
        shares = self.fruit_heat.values()
        return all(0 <= share <= 1 for share in shares) and abs(math.fsum(shares) - 1) < 0.02

    def reading(self, fruit: int) -> str:
        """A fruit's heat as text: a percentage if the heat is a guess at the platter."""
        if self.is_guess:
            return f"{self.fruit_heat.get(fruit, 0):.0%}"
        return f"{self.fruit_heat[fruit]:.3g}" if fruit in self.fruit_heat else ""


def thoughts_of(frame: Frame) -> Thoughts:
    # In a review, a guess at the platter would crowd out the bowl.
    note = Note() if frame.is_study else frame.note or Note()
    seat_at = {f"seat {seat}": seat for seat in range(len(frame.picture.names))}
    fruit_heat, fruit_path = note.on_board(lambda place: FRUIT_AT.get(place.lower()))
    seat_heat, seat_path = note.on_board(lambda place: seat_at.get(place.lower()))
    return Thoughts(fruit_heat, fruit_path, seat_heat, seat_path)
