"""One slide of a lesson: its words with their figures filled in, and its game or its chart."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import clean
from playhall.viz.lesson.formulas import Facts, filled, format_figure, value_of
from playhall.viz.lesson.games import LessonGame
from playhall.viz.lesson.script import LessonScene
from playhall.viz.lesson.tournaments import LessonTournament
from playhall.viz.model.bar_chart import Bar, BarChart
from playhall.viz.model.card import Card
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import Tone

MAX_BARS = 12
"""More bars would not fit a terminal of 80 x 24."""
_TOO_LARGE = 1e15


class Excerpt(Struct, frozen=True):
    """The part of a game that a slide shows: from step `start` to step `stop`."""

    take: LessonGame
    start: int
    stop: int
    thoughts: bool
    """Whether the bots' notes are shown."""


class Slide(Struct, frozen=True):
    """One screen of a lesson. Its formulas are worked out whenever it is shown."""

    number: int
    """The index of its scene. The discussion and the exercise come after the last scene."""
    scene: LessonScene
    words: str
    """What the slide says, with its formulas still in braces."""
    facts: Facts
    """The facts that `words` can quote."""
    tone: Tone = "text"
    shot: Excerpt | None = None
    """The game on show. A slide with none is a card."""
    last_facts: Facts = {}
    """The facts at the end of the excerpt, which the scene's `then` and claims can quote."""
    is_question: bool = False
    tournaments: tuple[LessonTournament, ...] = ()
    """The tournaments that it may quote, which must end before it is shown."""

    @property
    def caption(self) -> Line:
        return Line(filled(self.words, self.facts), self.tone)

    @property
    def last_caption(self) -> Line:
        """The caption once the excerpt has played to its end."""
        then = self.scene.then
        return Line(filled(then, self.last_facts), "green") if then else self.caption

    @property
    def waiting_for(self) -> LessonTournament | None:
        """A tournament that is still being played, and holds this slide up."""
        return next((tournament for tournament in self.tournaments if not tournament.done), None)

    def card(self, title: str) -> Card:
        """The slide as a card. `title` is used if the scene has no heading."""
        lines = [Line(filled(part, self.facts), self.tone) for part in self.words.split("\n\n")]
        chart = None if self.is_question else self._chart()
        return Card(filled(self.scene.heading, self.facts) or title, lines, chart=chart, large=True)

    def _chart(self) -> BarChart | None:
        """The scene's own `bars`, or else its tournament's standings, or else no chart."""
        scene = self.scene
        if scene.bars is None and scene.tournament is None:
            return None
        values = self._bar_values()
        widest_margin = max(margin for _, margin in values.values())
        caption = self._chart_caption(has_intervals=widest_margin > 0)
        decimals = 1 if widest_margin >= 0.5 else 2
        bars = []
        for label, (value, margin) in values.items():
            reading = f"{value:,.{decimals}f}" if widest_margin else format_figure(value)
            if margin:
                reading += f" ± {margin:.{decimals}f}"
            is_best = scene.bars is None and label == self.facts["best"]
            tone: Tone = "green" if is_best else "blue"
            bars.append(Bar(clean(str(label)), value, reading, tone, margin))
        return BarChart(bars, caption)

    def _chart_caption(self, has_intervals: bool) -> str:
        unit = filled(self.scene.unit, self.facts)
        is_standings = self.scene.bars is None
        if not (is_standings or has_intervals):
            return unit
        caption = unit or "Mean score"
        caption += ", ± its 95% interval." if has_intervals else "."
        if is_standings:
            caption += f" {self.facts['games']:,} games."
        return caption

    def _bar_values(self) -> Mapping[Any, tuple[float, float]]:
        """Each bar's value and margin, by its label."""
        bars = self.scene.bars
        facts = self.facts
        if bars is None:
            values = {name: (mean, facts["margin"][name]) for name, mean in facts["mean"].items()}
        elif isinstance(bars, str):
            values = value_of(bars, facts)
        else:
            values = {
                filled(label, facts): value_of(str(formula), facts)
                for label, formula in bars.items()
            }
        pairs: dict[Any, Any] = {}
        if isinstance(values, Mapping):
            for label, value in values.items():
                has_margin = isinstance(value, tuple) and len(value) == 2
                pairs[label] = value if has_margin else (value, 0)
        numbers = [number for pair in pairs.values() for number in pair]
        drawable = all(type(each) in (int, float) and abs(each) < _TOO_LARGE for each in numbers)
        if not drawable or not 0 < len(pairs) <= MAX_BARS:
            raise BadInput(f"a chart needs 1 to {MAX_BARS} bars, each with a label and a number.")
        return {label: (value, abs(margin)) for label, (value, margin) in pairs.items()}

    def false_claims(self) -> list[str]:
        """The scene's claims that are not true. A question leaves them to its answer's slide."""
        if self.is_question:
            return []
        return [claim for claim in self.scene.claims if not value_of(claim, self.last_facts)]
