"""A bar chart on a card."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from playhall.viz.model.theme import Tone

ALIKE = 0.75
"""Bars are much alike when the shortest is over this share of the longest."""


class Bar(Struct, frozen=True):
    label: str
    value: float
    reading: str
    """The value as text."""
    tone: Tone = "blue"
    margin: float = 0
    """Half the width of the value's 95% interval."""


class BarChart(Struct, frozen=True):
    """A bar chart. Where the bars are all much alike, the scale starts above zero, and says so."""

    bars: Sequence[Bar]
    about: str = ""

    @property
    def scale(self) -> tuple[float, float]:
        """The values at the two ends of the axis."""
        low = min(bar.value - bar.margin for bar in self.bars)
        high = max(bar.value + bar.margin for bar in self.bars)
        start = min(0, low)
        if high > low > ALIKE * high:
            start = float(f"{low - (high - low) / 2:.3g}")  # a round number, for the caption
        return min(start, low), max(high, start + 1e-9)

    @property
    def caption(self) -> str:
        start = f"The bars start at {self.scale[0]:g}." if self.scale[0] else ""
        return f"{self.about} {start}".strip()

    def shares(self, values: Iterable[float]) -> list[float]:
        """Where each value lies along the axis, from 0 to 1."""
        start, end = self.scale
        return [(value - start) / (end - start) for value in values]
