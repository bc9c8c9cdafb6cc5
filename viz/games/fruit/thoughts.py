"""A bot's note, for both boards. A place is a fruit's name, its number from 0, or `seat 3`."""

import math
from collections.abc import Mapping, Sequence

from msgspec import Struct

from playhall.engine.contract.notes import Note
from playhall.engine.games.fruit import FRUITS
from playhall.viz.model.frame import Frame

_FRUIT_AT = {place: fruit for fruit, name in enumerate(FRUITS) for place in (name, str(fruit))}


class Thoughts(Struct, frozen=True):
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
        if self.is_guess:
            return f"{self.fruit_heat.get(fruit, 0):.0%}"
        return f"{self.fruit_heat[fruit]:.3g}" if fruit in self.fruit_heat else ""


def thoughts_of(frame: Frame) -> Thoughts:
    note = frame.note or Note()
    seat_at = {f"seat {seat}": seat for seat in range(len(frame.picture.names))}
    return Thoughts(*_known(note, _FRUIT_AT), *_known(note, seat_at))


def _known(note: Note, places: Mapping[str, int]) -> tuple[dict[int, float], list[int]]:
    heat = {places[at.lower()]: heat for at, heat in note.heat.items() if at.lower() in places}
    return heat, [places[at.lower()] for at in note.path if at.lower() in places]
