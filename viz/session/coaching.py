"""The coach on a screen: hints, and the reviews that it has worked out."""

from msgspec import Struct

from playhall.engine.analysis.coach import Advice, Coach
from playhall.engine.support.errors import IllegalMove
from playhall.engine.support.text import clean
from playhall.viz.model.scene import Draft
from playhall.viz.session.background import BackgroundTask
from playhall.viz.session.draft_editor import DraftEditor
from playhall.viz.session.estimates import Estimates
from playhall.viz.session.playback import Playback
from playhall.viz.session.reviewing import Reviewing
from playhall.viz.session.turns import Turns


class ReviewAsked(Struct, frozen=True):
    seat: int
    step: int | None


class Coaching:
    def __init__(self, playback: Playback, turns: Turns, draft: DraftEditor) -> None:
        self.pending_hint: BackgroundTask[Advice] | None = None
        self.asked: ReviewAsked | None = None
        """The review that the game's page is to show."""
        self.reviews: dict[int, Reviewing] = {}
        self.estimates = Estimates(playback)
        self._playback = playback
        self._turns = turns
        self._draft = draft
        self._advice: Advice | None = None

    @property
    def busy(self) -> bool:
        return self.pending_hint is not None or any(r.task.busy for r in self.reviews.values())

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

    def review(self, seat: int) -> Reviewing:
        """The review of a seat. One is worked on at a time, and those that are whole are kept."""
        if seat not in self.reviews:
            self._stop_reviews()
            self.reviews[seat] = Reviewing(self._playback.match, seat, self._playback.hosted)
        return self.reviews[seat]

    def _stop_reviews(self) -> None:
        for seat, reviewing in list(self.reviews.items()):
            if reviewing.task.busy:
                self.reviews.pop(seat).task.stop()

    def forget(self) -> None:
        """Drop all advice and every review, because the game has changed."""
        self._stop_reviews()
        self.reviews, self.estimates = {}, Estimates(self._playback)
        self._advice = self.asked = self.pending_hint = None
