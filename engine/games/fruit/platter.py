"""The twelve fruits, and the mixes of them that the 2013 tournament used."""

import math
from typing import Annotated

from msgspec import Meta, Struct

FRUITS = (
    "apples",
    "bananas",
    "cherries",
    "dates",
    "elderberries",
    "figs",
    "grapes",
    "honeydew",
    "ilama",
    "jackfruit",
    "kiwi",
    "lychee",
)
KINDS = len(FRUITS)

Counts = Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(min_length=KINDS, max_length=KINDS)]
"""One number for each fruit: a bowl, a platter, or a seat's preferences."""


class Platter(Struct, frozen=True):
    """How common each fruit is. Only the ratios of the weights matter."""

    name: str
    weights: tuple[float, ...]

    def __post_init__(self) -> None:
        valid = all(math.isfinite(weight) and weight >= 0 for weight in self.weights)
        if len(self.weights) != KINDS or not valid or not any(self.weights):
            raise ValueError(f"A platter needs {KINDS} weights, none negative and not all zero")

    def __str__(self) -> str:
        return self.name


NAMED = {
    platter.name: platter
    for platter in (
        Platter("uniform", (1.0,) * 12),
        Platter("uniform2", (0.0,) * 10 + (1.0,) * 2),
        Platter("uniform6", (0.0,) * 6 + (1.0,) * 6),
        Platter("power2", tuple(0.5 ** min(fruit + 1, 11) for fruit in range(12))),
        Platter("random", (9.0, 2.0, 14.0, 6.0, 17.0, 3.0, 11.0, 1.0, 8.0, 15.0, 4.0, 10.0)),
    )
}
