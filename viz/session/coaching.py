"""The coach on a screen: hints, and jumping from a review to one of its decisions."""

from playhall.engine.analysis.coach import Advice, Coach
from playhall.engine.analysis.judgement import Judgement
from playhall.engine.support.errors import IllegalMove
from playhall.engine.support.text import clean
from playhall.viz.model.scene import Draft
from playhall.viz.session.background import BackgroundTask
from playhall.viz.session.draft_editor import DraftEditor
from playhall.viz.session.playback import Playback
from playhall.viz.session.review_menu import ReviewMenu
from playhall.viz.session.turns import Turns


class Coaching:
    def __init__(
        self, playback: Playback, turns: Turns, draft: DraftEditor, with_par: bool
    ) -> None:
        self.pending_hint: BackgroundTask[Advice] | None = None
        self.judgement = ""
        """After a jump from a review, what the move that was played cost."""
        self._playback = playback
        self._turns = turns
        self._draft = draft
        self._with_par = with_par
        self._advice: Advice | None = None
        self._review: ReviewMenu | None = None

    @property
    def busy(self) -> bool:
        return self.pending_hint is not None or bool(self._review and self._review.busy)

    @property
    def advice(self) -> Advice | None:
        """What the coach has said about the position on show."""
        advice, playback = self._advice, self._playback
        if advice is None or advice.seat not in playback.movers:
            return None
        is_on_show = advice.seat == playback.viewpoint and advice.step == playback.shown_step
        return advice if is_on_show else None

    @property
    def move_words(self) -> str:
        return self._playback.presenter.name_move(self.advice.move) if self.advice else ""

    def hint(self, seat: int) -> None:
        """Ask the coach, in the background, about a seat that moves from the position on show."""
        playback = self._playback
        if self.advice:
            self._draft_advice()
            return
        match, step = playback.match, playback.shown_step
        if not playback.in_play:
            playback.look_at(seat, step)
        self.pending_hint = BackgroundTask(lambda: [Coach(match, seat).advise(step)])

    def collect(self) -> None:
        """Take in a hint that has just come."""
        task = self.pending_hint
        if task is None or task.busy:
            return
        self.pending_hint = None
        self.judgement = ""
        self._advice = task.results[0] if task.results else None
        if task.failure:
            self._turns.refusal = clean(f"The coach has no move here: {task.failure!r}", 150)
        elif self._playback.in_play:
            if self._record_hint():
                self._draft_advice()
            else:
                self.forget()  # a hint that is not on record must not be seen

    def _record_hint(self) -> bool:
        """False if the hint has come too late, after the turn that it is about."""
        advice, turn, connection = self.advice, self._turns.open_turn, self._playback.connection
        if not (advice and turn and connection and self._turns.my_turn):
            return False
        try:
            connection.record_hint(turn, advice.move)
        except IllegalMove:
            return False
        return True

    def _draft_advice(self) -> None:
        if self.advice and self._turns.my_turn:
            self._draft.propose(Draft(self.advice.move))

    def review(self, seat: int) -> ReviewMenu:
        """The review of a seat. The last one is kept, since working it out takes time."""
        if self._review is None or self._review.seat != seat:
            self.forget()
            self._review = ReviewMenu(
                self._playback.match, seat, self._jump, self._with_par, self._playback.hosted
            )
        return self._review

    def _jump(self, judgement: Judgement) -> None:
        assert self._review is not None
        self._review.leave()
        self._advice = judgement.advice
        self.judgement = judgement.words
        self._playback.look_at(judgement.advice.seat, judgement.advice.step)

    def forget(self) -> None:
        """Drop all advice and stop any review, because the game has changed."""
        if self._review:
            self._review.stop()
        self._advice = self._review = self.pending_hint = None
