"""A bot's kinds of mistake, as lines of text and as JSON."""

import math
import textwrap
from collections.abc import Callable, Iterator, Sequence

from playhall.engine.contract.registry import load_game
from playhall.engine.support.text import capitalised, clean, counted
from playhall.viz.report.mistakes.finding import JudgedSeat
from playhall.viz.report.mistakes.kinds import Example, Kind, kinds_in
from playhall.viz.report.mistakes.sample import Sample
from playhall.viz.report.text import wrapped

MOST_KINDS = 6
NEGLIGIBLE = 0.01
"""A kind that costs less than this share of the first is left to the JSON."""
_INDENT = "   "


class MistakeReport:
    def __init__(
        self, sample: Sample, found: Sequence[JudgedSeat], opener: Callable[[Example], str]
    ) -> None:
        """`opener` gives the command that opens an example."""
        self._sample = sample
        self._opener = opener
        self._found = [judged for judged in found if not judged.damage]
        self.kinds = kinds_in(self._found)
        least = NEGLIGIBLE * max((kind.severity for kind in self.kinds), default=0)
        self.shown = [k for k in self.kinds if not k.unit or k.severity >= least][:MOST_KINDS]
        self._decisions = sum(judged.decisions for judged in self._found)
        slips = math.fsum(slip.weight for judged in self._found for slip in judged.slips)
        self._agreed = max(0, self._decisions - round(slips))
        self._priced = sum(judged.priced for judged in self._found)
        self._is_estimate = any(judged.priced < judged.differed for judged in self._found)
        self.is_whole = len(found) == sample.available and not self._is_estimate

    def lines(self) -> Iterator[str]:
        sample = self._sample
        title = load_game(sample.game).title
        yield clean(f"The costliest kinds of mistake of {sample.name}, in {title}")
        yield from wrapped([self.scope()], "")
        for number, kind in enumerate(self.shown, 1):
            yield ""
            yield f"{number}. {self.title_of(kind)}"
            yield f"{_INDENT}{cost_words(kind)}"
            yield from (_INDENT + line for line in textwrap.wrap(example_words(kind.worst), 76))
            yield f"{_INDENT}{self._opener(kind.worst)}"
        yield ""
        yield from wrapped(self._remarks(), "")

    def title_of(self, kind: Kind) -> str:
        is_twice = sum(each.words == kind.words for each in self.shown) > 1
        unit = f" (where priced in {kind.unit})" if is_twice and kind.unit else ""
        return f"{capitalised(kind.words)}{unit}"

    def scope(self) -> str:
        games = counted(self._sample.available, "game")
        if len(self._found) < self._sample.available:
            games = f"{len(self._found):,} of {games}"
        decisions = counted(self._decisions, "decision")
        if not self._is_estimate:
            return (
                f"The coach finds no clear mistake in {self._agreed:,} of {decisions}, in {games}."
            )
        if not self.kinds:
            return f"The coach priced {self._priced:,} of {decisions}, in {games}."
        return (
            f"The coach finds no clear mistake in about {self._agreed:,} of {decisions}, "
            f"in {games}. That goes by the prices of {counted(self._priced, 'move')}, "
            "drawn at random."
        )

    def _remarks(self) -> Iterator[str]:
        if not self.kinds and self.is_whole:
            yield "No move was clearly worse than the coach's. Many small losses can go unseen."
            yield "Try stronger rivals, or watch a game that it lost with --thoughts."
        elif not self.kinds:
            yield "This sample holds no mistake, but a larger one may."
        if self._sample.shares_games:
            yield "It had several seats at a table, and each is counted as a game."
        if rest := len(self.kinds) - len(self.shown):
            yield f"--json also lists {counted(rest, 'smaller kind')}."
        if any(kind.unit is None for kind in self.kinds):
            yield "A move with no price only differs from the coach's, and may be as good."
        if any(kind.ci95 is not None for kind in self.kinds):
            yield "± is a 95% interval. Where two overlap, their order may be chance."
        elif any(kind.unit for kind in self.kinds):
            yield "There are too few deals for intervals."
        for measure in dict.fromkeys(kind.worst.slip.judgement.measure for kind in self.kinds):
            if measure:
                yield f"Moves were compared by {measure}."

    def as_json(self) -> dict[str, object]:
        return {
            "game": self._sample.game,
            "bot": self._sample.name,
            "games": self._sample.available,
            "games_judged": len(self._found),
            "decisions": self._decisions,
            "agreed": self._agreed,
            "priced": self._priced,
            "whole": self.is_whole,
            "kinds": [self._kind_json(kind) for kind in self.kinds],
        }

    def _kind_json(self, kind: Kind) -> dict[str, object]:
        appearance, judgement = kind.worst.judged.appearance, kind.worst.slip.judgement
        worst = {
            "replay": appearance.label,
            "seat": appearance.seat,
            "step": judgement.advice.step,
            "clock": judgement.clock,
            "played": judgement.played,
            "coach": judgement.advice.move,
            "cost": judgement.cost,
            "margin": judgement.margin,
            "command": self._opener(kind.worst),
        }
        return {
            "kind": kind.words,
            "count": kind.count,
            "times_a_game": kind.times,
            "cost_a_game": kind.cost,
            "ci95": kind.ci95,
            "unit": kind.unit,
            "worst": worst,
        }


def cost_words(kind: Kind) -> str:
    if kind.times >= 0.2:
        often = f"{_figure(kind.times, kind.times)} times a game"
    else:
        often = f"once in {round(1 / kind.times):,} games"
    often += f" ({kind.count:,} found)"
    if kind.cost is None:
        return f"{capitalised(often)}, with no price."
    ci95 = round(kind.ci95 or 0, 4)  # it is 0 where one game is played over and over
    finest = min(kind.cost, ci95 or kind.cost)
    sign, unit = ("$", "") if kind.unit == "dollars" else ("", f" {kind.unit}")
    interval = f" ± {sign}{_figure(ci95, finest)}" if ci95 else ""
    return f"Costs {sign}{_figure(kind.cost, finest)}{interval}{unit} a game. Happens {often}."


def _figure(number: float, finest: float) -> str:
    """With the decimal places that give `finest` two digits."""
    places = 1 - math.floor(math.log10(finest))
    return f"{round(number, min(places, 4)):,.{min(max(places, 0), 4)}f}"


def example_words(example: Example) -> str:
    label, judgement = example.judged.appearance.label, example.slip.judgement
    where = f"game {label}" if isinstance(label, int) else label
    moves = f"“{judgement.played_words}” instead of “{judgement.advice_words}”"
    if judgement.cost is None:
        return clean(f"As in {where}, {judgement.clock}: {moves}.")
    return clean(f"Worst: {where}, {judgement.clock}. {moves} cost {judgement.cost_words}.")
