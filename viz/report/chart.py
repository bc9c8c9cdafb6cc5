"""Draws estimates as an inline SVG chart, each as a dot on its 95% interval."""

import math
from collections.abc import Sequence
from html import escape

from msgspec import Struct

# In pixels: the chart's widths, the height of each row, and that of the axis with its caption.
WIDTH = 860
PHONE_WIDTH = 350
LINE = 26
AXIS = 44
_LETTER_WIDTH = 8.2
_LABELS_SHARE = 0.45  # of the width, at most


class Estimate(Struct, frozen=True):
    label: str
    mean: float
    ci95: float | None
    """Half the width of the 95% confidence interval."""
    tone: str = "blue"


def chart(
    estimates: Sequence[Estimate], caption: str, zero: bool = False, width: int = WIDTH
) -> str:
    """The chart's SVG markup. With `zero`, the axis includes 0 and marks it."""
    ends = [
        estimate.mean + side * (estimate.ci95 or 0) for estimate in estimates for side in (-1, 1)
    ]
    if zero:
        ends.append(0)
    marks, decimals = ticks(min(ends), max(ends))
    longest = int((width * _LABELS_SHARE - 24) / _LETTER_WIDTH)
    labels = [_shortened(estimate.label, longest) for estimate in estimates]
    left = max(150 * width / WIDTH, max(map(len, labels)) * _LETTER_WIDTH + 24)
    right = width - 30
    bottom = len(estimates) * LINE + 6

    def x(value: float) -> str:
        return f"{left + (value - marks[0]) / (marks[-1] - marks[0]) * (right - left):.1f}"

    parts = []
    numbers = [f"{mark:,.{decimals}f}" for mark in marks]
    room = (right - left) / (len(marks) - 1)
    every = math.ceil((max(map(len, numbers)) + 1) * _LETTER_WIDTH / room)  # or they would overlap
    for index, (mark, number) in enumerate(zip(marks, numbers, strict=True)):
        kind = "zero" if zero and not mark else "grid"
        parts.append(f'<path class="{kind}" d="M{x(mark)} 0V{bottom}"/>')
        if index % every == 0:
            parts.append(f'<text class="tick" x="{x(mark)}" y="{bottom + 16}">{number}</text>')
    for row, (estimate, label) in enumerate(zip(estimates, labels, strict=True)):
        y = row * LINE + 16
        reach = estimate.ci95 or 0
        about = f"{estimate.label}: {estimate.mean:,.3f}" + (f" ± {reach:,.3f}" if reach else "")
        parts.append(
            f'<g class="{estimate.tone}"><title>{escape(about)}</title>'
            f'<text class="name" x="{left - 16:.0f}" y="{y + 4}">{escape(label)}</text>'
            f'<path class="reach" d="M{x(estimate.mean - reach)} {y}H{x(estimate.mean + reach)}"/>'
            f'<circle cx="{x(estimate.mean)}" cy="{y}" r="4.5"/></g>'
        )
    middle = (left + right) / 2
    parts.append(f'<text class="tick" x="{middle:.0f}" y="{bottom + 36}">{escape(caption)}</text>')
    box = f'viewBox="0 0 {width} {bottom + AXIS}"'
    return f'<svg {box} role="img" aria-label="{escape(caption)}">{"".join(parts)}</svg>'


def ticks(low: float, high: float) -> tuple[list[float], int]:
    """Round numbers for an axis from `low` to `high`, and how many decimals they need."""
    if math.isclose(low, high):
        low -= max(1, abs(low) / 100)
        high += max(1, abs(high) / 100)
    # The step is the smallest round number that covers the range in about six steps.
    power = math.floor(math.log10((high - low) / 6))
    step = next(n * 10.0**power for n in (1, 2, 5, 10) if n * 10.0**power >= (high - low) / 6.01)
    marks = [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
    return marks, max(0, -math.floor(math.log10(step) + 1e-9))


def _shortened(label: str, longest: int) -> str:
    """Cut the middle out of a long label, since paths and parameters differ at the end."""
    half = longest // 2
    return label if len(label) <= longest else f"{label[: half - 1]}…{label[-half:]}"
