"""The coach on a screen: hints, and the review with its jumps."""

from playhall.engine.analysis.coach import Advice, Coach
from playhall.engine.analysis.review import Judgement
from playhall.engine.support.text import clean
from playhall.viz.model.scene import Draft
from playhall.viz.session.background import BackgroundTask
from playhall.viz.session.playback import Playback
from playhall.viz.session.review_menu import ReviewMenu
from playhall.viz.session.turns import Turns


class Coaching:
    def __init__(self, playback: Playback, turns: Turns) -> None:
        self.asked: BackgroundTask[Advice] | None = None
        self.judgement = ""
        """From a review: what the move that was played cost."""
        self._playback, self._turns = playback, turns
        self._advice: Advice | None = None
        self._review: ReviewMenu | None = None

    @property
    def busy(self) -> bool:
        return self.asked is not None or bool(self._review and self._review.task.busy)

    @property
    def advice(self) -> Advice | None:
        """What the coach has said about the position on show."""
        advice, playback = self._advice, self._playback
        here = advice and (advice.seat, advice.step) == (playback.viewpoint, playback.shown)
        return advice if here and advice and advice.seat in playback.movers else None

    @property
    def move_words(self) -> str:
        return self._playback.presenter.name_move(self.advice.move) if self.advice else ""

    def hint(self, seat: int) -> None:
        """For a seat that moves from the position on show."""
        playback = self._playback
        if self.advice:
            self._draft()
            return
        if not self._turns.sealed:
            playback.look_at(seat, playback.shown)
        match, step = playback.match, playback.shown
        self.asked = BackgroundTask(lambda: [Coach(match, seat).advise(step)])

    def collect(self) -> None:
        """Take in a hint that has just come."""
        asked, live, turns = self.asked, self._playback.live, self._turns
        if asked is None or asked.busy:
            return
        self.asked, self._advice, self.judgement = None, next(iter(asked.results), None), ""
        if asked.failure:
            turns.refusal = clean(f"The coach has no move here: {asked.failure!r}", 150)
        elif live and turns.sealed and self.advice and turns.my_turn:
            live.hint(self.advice.seat, self.advice.move)
            self._draft()
        elif turns.sealed:  # too late to count, so it must not be seen
            self.forget()

    def _draft(self) -> None:
        if self.advice and self._turns.my_turn:
            self._turns.propose(Draft(self.advice.move))

    def review(self, seat: int) -> ReviewMenu:
        if not (self._review and self._review.seat == seat):
            self.forget()
            self._review = ReviewMenu(self._playback.match, seat, self._jump)
        return self._review

    def _jump(self, judgement: Judgement) -> None:
        assert self._review is not None
        self._review.leave()
        self._advice, self.judgement = judgement.advice, judgement.words
        self._playback.look_at(judgement.advice.seat, judgement.advice.step)

    def forget(self) -> None:
        """The game has changed under it."""
        if self._review:
            self._review.task.stop()
        self._advice = self._review = self.asked = None
