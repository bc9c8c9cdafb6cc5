"""One seat's review, worked out in the background. It can be read while it grows."""

from collections.abc import Iterator

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.review import Review
from playhall.engine.match.match import Match
from playhall.viz.session.background import BackgroundTask, taking_turns
from playhall.viz.session.decisions import judge_seat


class Reviewing:
    def __init__(self, match: Match, seat: int, hosted: bool) -> None:
        def judge() -> Iterator[Judgement]:
            judgements = judge_seat(match, seat)
            return taking_turns(judgements) if hosted else judgements

        self.task = BackgroundTask(judge)
        self._review = Review(match, seat, ())

    @property
    def so_far(self) -> Review:
        review, judgements = self._review, list(self.task.results)
        if len(judgements) > len(review.in_order):
            self._review = Review(review.match, review.seat, judgements)
        return self._review
