"""A lesson that has been checked whole, as slides: one for a scene, and two for a question."""

import contextlib
from collections.abc import Iterator

from playhall.engine.support.errors import BadInput, error_context
from playhall.engine.support.text import quoted
from playhall.viz.lesson.facts import game_facts, layered, position_facts
from playhall.viz.lesson.formulas import Facts
from playhall.viz.lesson.games import LessonGame
from playhall.viz.lesson.script import LessonScene, Script
from playhall.viz.lesson.slide import Excerpt, Slide
from playhall.viz.lesson.tournaments import LessonTournament

MOST_ON_A_BOARD, MOST_ON_A_CARD = 220, 450
"""Characters in a caption. More would not fit 80 x 24."""


class Lesson:
    """Raises BadInput, naming the scene. Only its tournaments are left to play."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.slides: list[Slide] = []
        self.contests: list[LessonTournament] = []
        self._named = dict(game_facts(script.game))
        self._take: LessonGame | None = None
        self._step = 0
        with contextlib.ExitStack() as self._takes:
            for number, scene in enumerate(script.scenes):
                with error_context(script.where(number)):
                    self._add(*self._slides(number, scene))
        bullets = "\n\n".join(f"- {question}" for question in script.discuss)
        for key, heading, words in (
            ("discuss", "Talk it over", bullets),
            ("exercise", "Try it yourself", script.exercise),
        ):
            with error_context(f"{script.source}, {key}"):
                ending = LessonScene(heading=heading)
                number, awaits = self.slides[-1].number + 1, tuple(self.contests)
                self._add(*[Slide(number, ending, words, self._named, awaits=awaits)] * bool(words))

    def play_contests(self) -> Iterator[None]:
        for contest in self.contests:
            if not contest.done:
                yield from contest.play()

    def _slides(self, number: int, scene: LessonScene) -> list[Slide]:
        first: Facts = {}
        shots: list[Excerpt | None] = [None, None]
        if scene.tournament is not None:
            self.contests.append(LessonTournament(self.script, scene.tournament, scene.labels))
            first = self.contests[-1].facts
        last = first
        if not scene.is_card:
            take, start, stop = self._run(scene)
            first, last = position_facts(take.match, start), position_facts(take.match, stop)
            shots = [Excerpt(take, start, start, False), Excerpt(take, start, stop, scene.thoughts)]
        named = dict(self._named)
        before = layered(first, named)
        after = layered({"start": first}, last, named)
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

    def _run(self, scene: LessonScene) -> tuple[LessonGame, int, int]:
        """The scene's game, and its first and last steps. With no deal, the last game goes on."""
        if scene.deal is not None or self._take is None:
            with contextlib.chdir(self.script.folder):  # the lesson's files are beside it
                self._take, self._step = LessonGame(self.script.game, scene.deal or {}), 0
            self._takes.callback(self._take.close)
        take, at = self._take, self._step if scene.at is None else scene.at
        with error_context("at"):
            start = stop = take.find(at, 0 if isinstance(at, int) else self._step, self._named)
        if scene.until is not None:
            with error_context("until"):
                known = {**self._named, "start": position_facts(take.match, start)}
                stop = take.find(scene.until, start + 1, known)
        for seat in (scene.viewpoint, scene.follow, scene.volunteer):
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
