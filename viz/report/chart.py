"""A chart of estimates, each a dot on its 95% interval, as inline SVG."""

import math
from collections.abc import Sequence
from html import escape

from msgspec import Struct

WIDTH, LINE, AXIS = 860, 26, 44
_LETTER = 8.2
_LONGEST = 44


class Estimate(Struct, frozen=True):
    label: str
    mean: float
    ci95: float | None
    tone: str = "blue"


def chart(estimates: Sequence[Estimate], caption: str, zero: bool = False) -> str:
    """With `zero`, the axis includes 0 and marks it."""
    ends = [one.mean + side * (one.ci95 or 0) for one in estimates for side in (-1, 1)]
    marks, decimals = ticks(min(ends + [0] * zero), max(ends + [0] * zero))
    labels = [_shortened(one.label) for one in estimates]
    left, right = max(150, max(map(len, labels)) * _LETTER + 24), WIDTH - 30
    bottom = len(estimates) * LINE + 6

    def x(value: float) -> str:
        return f"{left + (value - marks[0]) / (marks[-1] - marks[0]) * (right - left):.1f}"

    parts = []
    for mark in marks:
        kind = "zero" if zero and not mark else "grid"
        parts.append(
            f'<path class="{kind}" d="M{x(mark)} 0V{bottom}"/>'
            f'<text class="tick" x="{x(mark)}" y="{bottom + 16}">{mark:,.{decimals}f}</text>'
        )
    for place, (one, label) in enumerate(zip(estimates, labels, strict=True)):
        y, reach = place * LINE + 16, one.ci95 or 0
        about = f"{one.label}: {one.mean:,.3f}" + (f" ± {reach:,.3f}" if reach else "")
        parts.append(
            f'<g class="{one.tone}"><title>{escape(about)}</title>'
            f'<text class="name" x="{left - 16:.0f}" y="{y + 4}">{escape(label)}</text>'
            f'<path class="reach" d="M{x(one.mean - reach)} {y}H{x(one.mean + reach)}"/>'
            f'<circle cx="{x(one.mean)}" cy="{y}" r="4.5"/></g>'
        )
    middle = (left + right) / 2
    parts.append(f'<text class="tick" x="{middle:.0f}" y="{bottom + 36}">{escape(caption)}</text>')
    box = f'viewBox="0 0 {WIDTH} {bottom + AXIS}"'
    return f'<svg {box} role="img" aria-label="{escape(caption)}">{"".join(parts)}</svg>'


def ticks(low: float, high: float) -> tuple[list[float], int]:
    """Round numbers that span the two, and the decimals that they need."""
    if math.isclose(low, high):
        low, high = low - max(1, abs(low) / 100), high + max(1, abs(high) / 100)
    power = math.floor(math.log10((high - low) / 6))
    step = next(n * 10.0**power for n in (1, 2, 5, 10) if n * 10.0**power >= (high - low) / 6.01)
    marks = [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
    return marks, max(0, -math.floor(math.log10(step) + 1e-9))


def _shortened(label: str) -> str:
    """Keeps both ends, since paths and parameters differ at the last."""
    half = _LONGEST // 2
    return label if len(label) <= _LONGEST else f"{label[: half - 1]}…{label[-half:]}"
