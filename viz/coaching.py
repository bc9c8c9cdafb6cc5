"""What the coach has been asked on a screen, and what it has answered."""

from playhall.engine.coach import Advice, Coach
from playhall.engine.match import Match
from playhall.viz.errand import Errand
from playhall.viz.review import ReviewMenu


class Coaching:
    def __init__(self) -> None:
        self.advice: Advice | None = None
        self.verdict = ""
        """From a review: what the move that was played cost."""
        self.review: ReviewMenu | None = None
        self.asked: Errand[Advice] | None = None

    @property
    def busy(self) -> bool:
        return self.asked is not None or bool(self.review and self.review.errand.busy)

    def ask(self, match: Match, seat: int, step: int) -> None:
        self.asked = Errand(lambda: [Coach(match, seat).advise(step)])

    def collect(self) -> Errand[Advice] | None:
        """The question that has just been answered, if any."""
        answered = self.asked if self.asked and not self.asked.busy else None
        if answered:
            self.asked, self.advice, self.verdict = None, next(iter(answered.results), None), ""
        return answered

    def forget(self) -> None:
        """The game has changed under it."""
        if self.review:
            self.review.errand.stop()
        self.advice = self.review = self.asked = None
