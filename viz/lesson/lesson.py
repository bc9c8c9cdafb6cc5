"""A lesson that has been checked whole, as slides: one for a scene, and two for a question."""

import contextlib
from collections import ChainMap
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from playhall.engine.documents import naming
from playhall.engine.errors import BadInput
from playhall.engine.text import clean, quoted
from playhall.viz.lesson.contests import Contest
from playhall.viz.lesson.facts import game_facts, position_facts
from playhall.viz.lesson.formulas import Facts, filled, in_words, value_of
from playhall.viz.lesson.script import Scene, Script
from playhall.viz.lesson.takes import Take
from playhall.viz.parts import Bar, Bars, Card
from playhall.viz.scene import Line
from playhall.viz.theme import Tone

MOST_ON_A_BOARD, MOST_ON_A_CARD, MOST_BARS = 220, 450, 12
"""Characters in a caption, and bars in a chart. More would not fit 80 x 24."""


class Shot(Struct, frozen=True):
    """The part of a game that a slide shows."""

    take: Take
    start: int
    stop: int
    thoughts: bool


class Slide(Struct, frozen=True):
    number: int
    """Its scene's, from 0. The discussion and the exercise come after the last."""
    scene: Scene
    words: str
    facts: Facts
    tone: Tone = "text"
    shot: Shot | None = None
    last_facts: Facts = {}
    """Those of the position at which it stops, for `then` and the claims."""
    is_question: bool = False
    awaits: tuple[Contest, ...] = ()

    @property
    def caption(self) -> Line:
        return Line(filled(self.words, self.facts), self.tone)

    @property
    def last_caption(self) -> Line:
        then = self.scene.then
        return Line(filled(then, self.last_facts), "green") if then else self.caption

    @property
    def waiting_for(self) -> Contest | None:
        return next((contest for contest in self.awaits if not contest.done), None)

    def card(self, title: str) -> Card:
        lines = [Line(filled(part, self.facts), self.tone) for part in self.words.split("\n\n")]
        chart = None if self.is_question else self._chart()
        return Card(filled(self.scene.heading, self.facts) or title, lines, chart=chart, large=True)

    def _chart(self) -> Bars | None:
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
        return Bars(bars, about)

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


class Lesson:
    """Raises BadInput, naming the scene. Only its tournaments are left to play."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.slides: list[Slide] = []
        self.contests: list[Contest] = []
        self._named = dict(game_facts(script.game))
        self._take: Take | None = None
        self._step = 0
        with contextlib.ExitStack() as self._takes:
            for number, scene in enumerate(script.scenes):
                with naming(script.where(number)):
                    self._add(*self._slides(number, scene))
        bullets = "\n\n".join(f"- {question}" for question in script.discuss)
        for key, heading, words in (
            ("discuss", "Talk it over", bullets),
            ("exercise", "Try it yourself", script.exercise),
        ):
            with naming(f"{script.source}, {key}"):
                ending = Scene(heading=heading)
                number, awaits = self.slides[-1].number + 1, tuple(self.contests)
                self._add(*[Slide(number, ending, words, self._named, awaits=awaits)] * bool(words))

    def play_contests(self) -> Iterator[None]:
        for contest in self.contests:
            if not contest.done:
                yield from contest.play()

    def _slides(self, number: int, scene: Scene) -> list[Slide]:
        first: Facts = {}
        shots: list[Shot | None] = [None, None]
        if scene.tournament is not None:
            self.contests.append(Contest(self.script, scene.tournament, scene.labels))
            first = self.contests[-1].facts
        last = first
        if not scene.is_card:
            take, start, stop = self._run(scene)
            first, last = position_facts(take.match, start), position_facts(take.match, stop)
            shots = [Shot(take, start, start, False), Shot(take, start, stop, scene.thoughts)]
        named = dict(self._named)
        before = ChainMap(first, named)  # type: ignore[arg-type]
        after = ChainMap({"start": first}, last, named)  # type: ignore[arg-type]
        if scene.name:
            if scene.name in after:
                raise BadInput(f"the name {scene.name} is taken. Choose another.")
            self._named[scene.name] = last
        awaits = tuple(self.contests)
        if not scene.ask:
            return [Slide(number, scene, scene.say, before, "text", shots[1], after, False, awaits)]
        return [
            Slide(number, scene, scene.ask, before, "yellow", shots[0], before, True, awaits),
            Slide(number, scene, scene.answer, after, "green", shots[1], after, False, awaits),
        ]

    def _run(self, scene: Scene) -> tuple[Take, int, int]:
        """The scene's game, and its first and last steps. With no deal, the last game goes on."""
        if scene.deal is not None or self._take is None:
            with contextlib.chdir(self.script.folder):  # the lesson's files are beside it
                self._take, self._step = Take(self.script.game, scene.deal or {}), 0
            self._takes.callback(self._take.close)
        take, at = self._take, self._step if scene.at is None else scene.at
        with naming("at"):
            start = stop = take.find(at, 0 if isinstance(at, int) else self._step, self._named)
        if scene.until is not None:
            with naming("until"):
                known = {**self._named, "start": position_facts(take.match, start)}
                stop = take.find(scene.until, start + 1, known)
        for seat in (scene.eyes, scene.follow, scene.volunteer):
            take.match.check_seat(seat or 0)
        if scene.volunteer is not None and take.match.over and start == len(take.match.steps):
            raise BadInput("the game is over, so a volunteer has no move. Add at = 0, or a deal.")
        self._step = stop
        return take, start, stop

    def _add(self, *slides: Slide) -> None:
        """Works out every figure once, so that no slide can fail in front of the class."""
        for slide in slides:
            texts = [slide.caption.text, slide.last_caption.text]
            chart = None if slide.shot else slide.card("").chart
            most = MOST_ON_A_BOARD if slide.shot or chart else MOST_ON_A_CARD
            if len(longest := max(texts, key=len)) > most:
                raise BadInput(
                    f"{quoted(longest)} has {len(longest)} characters, and {most} fit. Shorten it."
                )
            untrue = slide.false_claims()
            if untrue and slide.shot and not self._quotes_a_contest(untrue[0]):
                raise BadInput(
                    f"the claim {quoted(untrue[0])} is not true of this game.\n"
                    "Change the deal, or the caption and its claim."
                )
        self.slides += slides

    def _quotes_a_contest(self, formula: str) -> bool:
        scenes = self.script.scenes
        return any(s.name and s.name in formula for s in scenes if s.tournament is not None)
