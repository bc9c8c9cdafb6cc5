"""Shows a quiz in any shell: a puzzle, a wait for the next, or the final score."""

from collections.abc import Sequence

from msgspec import structs

from playhall.viz.model.card import Card
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Line
from playhall.viz.session.binding import Binding, dispatch, labels_of, pinned
from playhall.viz.session.page import Forwarding, Page
from playhall.viz.session.puzzles.quiz import Quiz
from playhall.viz.session.review.board_page import WORK_POLL
from playhall.viz.session.review.exercise import Exercise

SEARCHING = "Looking for a position with one clearly best move…"
NO_MORE = "The coach can find no more positions with one clearly best move."


class _CardPage(Page):
    finished = False

    def __init__(self, theme: str, card: Card, keys: Sequence[Binding]) -> None:
        self._frame = Frame.of_card(theme, "Playhall", card, labels_of(keys))
        self._keys = keys

    def frame(self) -> Frame:
        return self._frame

    def press(self, name: str) -> None:
        dispatch(self._keys, name)

    def close(self) -> None:
        return


class QuizPage(Forwarding):
    def __init__(self, quiz: Quiz) -> None:
        self._quiz = quiz
        self._finished = False
        self._wait()

    @property
    def finished(self) -> bool:
        return self._finished

    def tick(self, now: float) -> float | None:
        if self._is_waiting:
            if self._quiz.search.busy:
                return WORK_POLL
            self._set_next()
        wait = self.inner.tick(now)
        self._quiz.mark()
        return wait

    def frame(self) -> Frame:
        return structs.replace(self.inner.frame(), score=self._quiz.score)

    def close(self) -> None:
        self._finished = True
        self._quiz.close()
        self.inner.close()

    def _quit_key(self, *names: str) -> Binding:
        return pinned(Binding(("q", *names), "q", self._quiz.preferences.leave_label, self.close))

    def _ways_on(self) -> list[Binding]:
        if isinstance(self.inner, Exercise) and self.inner.is_done:
            label = "your score" if self._quiz.is_complete else "next puzzle"
            onward = Binding(("enter", "pagedown"), "Enter", label, self._go_on)
        else:
            onward = Binding(("pagedown",), "PgDn", "skip", self._go_on)
        return [onward, self._quit_key()]

    def _go_on(self) -> None:
        self._quiz.mark(skipped=True)
        self.inner.close()
        if self._quiz.search.busy:
            self._wait()
        else:
            self._set_next()

    def _wait(self) -> None:
        self._is_waiting = True
        self._show_card([SEARCHING], [self._quit_key("escape")])

    def _set_next(self) -> None:
        quiz = self._quiz
        self._is_waiting = False
        if exercise := quiz.set_next(self._ways_on):
            self.inner = exercise
        else:
            words = [*quiz.summary(), *([] if quiz.is_complete else [NO_MORE])]
            self._show_card(words, [self._quit_key("enter", "escape")])

    def _show_card(self, words: Sequence[str], keys: Sequence[Binding]) -> None:
        card = Card("Puzzles", [Line(each) for each in words])
        self.inner = _CardPage(self._quiz.preferences.theme, card, keys)
