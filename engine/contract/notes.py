"""What a bot says that it was thinking. Both screens draw a note, for any bot in any game."""

import math
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

from msgspec import Struct

from playhall.engine.support.text import clean

MAX_TEXT = 240
MAX_NAME = 60
MAX_GAUGES = 12
MAX_REASONS = 12
MAX_PLACES = 400

T = TypeVar("T")


class Note(Struct, frozen=True, omit_defaults=True):
    text: str = ""
    gauges: dict[str, float] = {}
    """Named numbers, drawn as bars on one scale."""
    heat: dict[str, float] = {}
    """How much each place on the board matters, hottest first."""
    reasons: dict[str, str] = {}
    """Why a place is as hot as it is."""
    path: tuple[str, ...] = ()

    def on_board(self, locate: Callable[[str], T | None]) -> tuple[dict[T, float], list[T]]:
        """The heat and the path, with each place turned into what `locate` makes of its name.

        A bot may name anything, so `locate` gives None for what is no place, and that is left out.
        """
        heat = {}
        for name, weight in self.heat.items():
            if (place := locate(name)) is not None:
                heat[place] = weight
        path = [place for place in map(locate, self.path) if place is not None]
        return heat, path


def make_note(
    text: object,
    gauges: Mapping[str, float],
    heat: Mapping[Any, float],
    reasons: Mapping[Any, str],
    path: Iterable[Any],
) -> Note:
    """A note that is cut to size and harmless to show. The hottest places survive the cut."""
    hottest = sorted(_numbers(heat).items(), key=lambda item: -item[1])
    why = sorted(reasons.items(), key=lambda item: -heat.get(item[0], 0))
    return Note(
        clean(str(text), MAX_TEXT),
        dict(islice(_numbers(gauges).items(), MAX_GAUGES)),
        dict(hottest[:MAX_PLACES]),
        {place_name(place): clean(str(words), MAX_TEXT) for place, words in why[:MAX_REASONS]},
        tuple(map(place_name, islice(path, MAX_PLACES))),
    )


def place_name(place: object) -> str:
    """`3` for seat 3, and `4,5` for the square (4, 5)."""
    return clean(",".join(map(str, place)) if isinstance(place, tuple) else str(place), MAX_NAME)


def _numbers(named: Mapping[Any, float]) -> dict[str, float]:
    return {
        place_name(name): round(float(number), 4)
        for name, number in named.items()
        if math.isfinite(number)
    }
