"""A review on a screen: a seat's decisions as a menu, the costliest first."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.par_words import score_and_par
from playhall.engine.analysis.review import Review
from playhall.engine.match.match import Match
from playhall.engine.support.text import clean
from playhall.viz.model.presenter import seat_name
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import Tone
from playhall.viz.session.background import BackgroundTask, taking_turns
from playhall.viz.session.binding import Binding
from playhall.viz.session.decisions import judge_seat
from playhall.viz.session.menu import Menu, MenuItem
from playhall.viz.session.result.par_task import ParTask


class ReviewMenu(Menu):
    """The list grows as the coach works through the game in the background."""

    headings = ("When", "Played", "Coach", "Cost")

    def __init__(
        self,
        match: Match,
        seat: int,
        jump: Callable[[Judgement], object],
        with_par: bool,
        hosted: bool = False,
    ) -> None:
        self._hosted = hosted
        self._match = match
        self._with_par = with_par and match.over
        self._jump = jump
        self._begin(seat)

    def _begin(self, seat: int) -> None:
        self.seat = seat
        self.cursor = 0
        name = seat_name(self._match.names, seat)
        self.title = "Review of your game" if name == "YOU" else f"Review of {name} (seat {seat})"
        self.task = BackgroundTask(partial(self._judge, seat))
        self.par_task = ParTask(self._match, seat) if self._with_par else None
        if self.par_task:
            self.par_task.hurry()

    def _judge(self, seat: int) -> Iterator[Judgement]:
        judgements = judge_seat(self._match, seat)
        return taking_turns(judgements) if self._hosted else judgements

    @property
    def busy(self) -> bool:
        return self.task.busy or bool(self.par_task and self.par_task.busy)

    def stop(self) -> None:
        self.task.stop()
        if self.par_task:
            self.par_task.stop()

    def _change_seat(self, by: int) -> None:
        self.stop()
        self._begin((self.seat + by) % len(self._match.seats))

    def review(self) -> Review:
        return Review(self._match, self.seat, self.task.results)

    def lines(self) -> Sequence[Line]:
        if self.task.failure:
            return [Line(clean(f"The coach failed: {self.task.failure!r}", 150), "red")]
        if self.task.busy:
            return [Line(f"The coach is at decision {len(self.task.results) + 1:,}…", "blue")]
        words = self.review().summary()
        if self.par_task and self.par_task.par:
            words.append(score_and_par(self._match, self.seat, self.par_task.par))
        return [Line(" ".join(words))]

    def items(self) -> Sequence[MenuItem]:
        return [self._item(judgement) for judgement in self.review().costliest_first]

    def _item(self, judgement: Judgement) -> MenuItem:
        coach = judgement.advice_words
        if judgement.agrees:
            coach = "the same" if judgement.is_same else "as good"
        return MenuItem(
            (judgement.clock, judgement.played_words, coach, judgement.price),
            partial(self._jump, judgement),
            "go there",
            _tone_of(judgement),
            [Line(judgement.advice.note.text, "blue")],
        )

    def own_keys(self) -> list[Binding]:
        return [
            Binding(("right", "tab"), "← →", "seat", partial(self._change_seat, 1)),
            Binding(("left",), "←", "", partial(self._change_seat, -1)),
        ]


def _tone_of(judgement: Judgement) -> Tone:
    if judgement.cost:
        return "orange"
    return "dim" if judgement.agrees else "text"
