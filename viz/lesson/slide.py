"""One slide of a lesson: its words with their figures filled in, and its game or its chart."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import clean
from playhall.viz.lesson.formulas import Facts, filled, in_words, value_of
from playhall.viz.lesson.games import LessonGame
from playhall.viz.lesson.script import LessonScene
from playhall.viz.lesson.tournaments import LessonTournament
from playhall.viz.model.bar_chart import Bar, BarChart
from playhall.viz.model.card import Card
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import Tone

MOST_BARS = 12
"""More would not fit 80 x 24."""


class Excerpt(Struct, frozen=True):
    """The part of a game that a slide shows."""

    take: LessonGame
    start: int
    stop: int
    thoughts: bool


class Slide(Struct, frozen=True):
    number: int
    """Its scene's, from 0. The discussion and the exercise come after the last."""
    scene: LessonScene
    words: str
    facts: Facts
    tone: Tone = "text"
    shot: Excerpt | None = None
    last_facts: Facts = {}
    """Those of the position at which it stops, for `then` and the claims."""
    is_question: bool = False
    awaits: tuple[LessonTournament, ...] = ()

    @property
    def caption(self) -> Line:
        return Line(filled(self.words, self.facts), self.tone)

    @property
    def last_caption(self) -> Line:
        then = self.scene.then
        return Line(filled(then, self.last_facts), "green") if then else self.caption

    @property
    def waiting_for(self) -> LessonTournament | None:
        return next((contest for contest in self.awaits if not contest.done), None)

    def card(self, title: str) -> Card:
        lines = [Line(filled(part, self.facts), self.tone) for part in self.words.split("\n\n")]
        chart = None if self.is_question else self._chart()
        return Card(filled(self.scene.heading, self.facts) or title, lines, chart=chart, large=True)

    def _chart(self) -> BarChart | None:
        scene, facts = self.scene, self.facts
        if scene.bars is None and scene.tournament is None:
            return None
        values, about = self._values(), filled(scene.unit, facts)
        widest = max(margin for _, margin in values.values())
        if scene.bars is None:
            interval = ", ± its 95% interval" * bool(widest)  # there is none with few deals
            about = f"{about or 'Mean score'}{interval}. {facts['games']:,} games."
        elif widest:
            about = f"{about or 'Mean score'}, ± its 95% interval."
        bars, decimals = [], 1 if widest >= 0.5 else 2
        for label, (value, margin) in values.items():
            best = scene.bars is None and label == facts["best"]
            reading = f"{value:,.{decimals}f}" if widest else in_words(value)
            reading += f" ± {margin:.{decimals}f}" if margin else ""
            bars.append(Bar(clean(str(label)), value, reading, "green" if best else "blue", margin))
        return BarChart(bars, about)

    def _values(self) -> Mapping[Any, tuple[float, float]]:
        """Each bar's value and margin."""
        asked = self.scene.bars
        if asked is None:
            values = {k: (mean, self.facts["margin"][k]) for k, mean in self.facts["mean"].items()}
        elif isinstance(asked, str):
            values = value_of(asked, self.facts)
        else:
            values = {filled(k, self.facts): value_of(str(v), self.facts) for k, v in asked.items()}
        named = values.items() if isinstance(values, Mapping) else ()
        pairs = {k: v if isinstance(v, tuple) and len(v) == 2 else (v, 0) for k, v in named}
        numbers = [number for pair in pairs.values() for number in pair]
        sound = all(type(number) in (int, float) and abs(number) < 1e15 for number in numbers)
        if not sound or not 0 < len(pairs) <= MOST_BARS:
            raise BadInput(f"a chart needs 1 to {MOST_BARS} bars, each with a label and a number.")
        return {label: (value, abs(margin)) for label, (value, margin) in pairs.items()}

    def false_claims(self) -> list[str]:
        claims = () if self.is_question else self.scene.claims
        return [claim for claim in claims if not value_of(claim, self.last_facts)]
