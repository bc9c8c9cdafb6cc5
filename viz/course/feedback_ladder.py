"""Lays out a student's rungs, each with a gauge of their mean and its interval beside the goal."""

from collections.abc import Sequence

from msgspec import Struct

from playhall.engine.course.records import RungResult, RungVerdict
from playhall.viz.model.theme import Tone
from playhall.viz.report.figures import decimals_for, figure

TONES: dict[RungVerdict, Tone] = {
    "reached": "green",
    "too close": "blue",
    "missed": "red",
    "not played": "dim",
}
_MARGIN = 8
"""The percent of a gauge that is left clear at each end."""


class Gauge(Struct, frozen=True):
    """Places are in percent from the left, and the better side is the right."""

    mean_at: float
    target_at: float
    reach: float
    """Half the width of the interval."""
    mean: str
    target: str


class ShownRung(Struct, frozen=True):
    result: RungResult
    tone: Tone
    gauge: Gauge | None
    is_next: bool
    """Whether it is the first that was missed."""


def ladder_of(rungs: Sequence[RungResult], lower_is_better: bool) -> list[ShownRung]:
    next_rung = next((rung for rung in rungs if rung.verdict == "missed"), None)
    return [
        ShownRung(
            rung, TONES[rung.verdict], _gauge(rung, rungs, lower_is_better), rung is next_rung
        )
        for rung in rungs
    ]


def _gauge(rung: RungResult, rungs: Sequence[RungResult], lower_is_better: bool) -> Gauge | None:
    if rung.mean is None or rung.target is None:
        return None
    # Rungs at one table share a scale, so that the goal is seen to move on from one to the next.
    alike = [each for each in rungs if (each.folder, each.measure) == (rung.folder, rung.measure)]
    ends = [end for each in alike for end in _ends(each)]
    low, high = min(ends), max(ends)
    scale = (100 - 2 * _MARGIN) / (high - low) if high > low else 0
    direction = -1 if lower_is_better and rung.measure == "score" else 1

    def place(value: float) -> float:
        return round(50 + direction * scale * (value - (low + high) / 2), 1)

    return Gauge(
        mean_at=place(rung.mean),
        target_at=place(rung.target),
        reach=round(scale * (rung.ci95 or 0), 1),
        mean=_words(rung, rung.mean),
        target=_words(rung, rung.target),
    )


def _ends(rung: RungResult) -> list[float]:
    if rung.mean is None or rung.target is None:
        return []
    return [rung.mean - (rung.ci95 or 0), rung.mean + (rung.ci95 or 0), rung.target]


def _words(rung: RungResult, value: float) -> str:
    if rung.measure == "wins":
        return f"{value:.0%}"
    return figure(value, min(2, decimals_for(rung.ci95)))
