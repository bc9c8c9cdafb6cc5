"""What follows each mistake of a review, worked out in the background and kept."""

from collections.abc import Callable, Iterable
from functools import partial

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.match.match import Match
from playhall.viz.session.background import BackgroundTask
from playhall.viz.session.sequels import ToldSequel, sequels_of

Imagining = BackgroundTask[ToldSequel]
"""Its results are what follows the move played and the better one, or none with no sampler."""


class Stories:
    def __init__(
        self, match: Match, work_out: Callable[[Callable[[], Iterable[ToldSequel]]], Imagining]
    ) -> None:
        self._match = match
        self._work_out = work_out
        self._tasks: dict[tuple[int, int, str], Imagining] = {}

    @property
    def busy(self) -> bool:
        return any(task.busy for task in self._tasks.values())

    def of(self, judgement: Judgement) -> Imagining:
        """It starts the work, if that has not begun."""
        key = _key_of(judgement)
        if key not in self._tasks:
            self._tasks[key] = self._work_out(partial(_imagine, self._match, judgement))
        return self._tasks[key]

    def prepare(self, judgements: Iterable[Judgement]) -> bool:
        """Work on them one at a time, in order. True while there is work in hand."""
        return self.busy or any(self.of(each).busy for each in judgements)

    def words(self, judgement: Judgement) -> list[str] | None:
        """For each side, or for neither if there is no sampler. None until they are known."""
        task = self._tasks.get(_key_of(judgement))
        return None if task is None or task.busy else [sequel.words for sequel in task.results]


def _key_of(judgement: Judgement) -> tuple[int, int, str]:
    return judgement.advice.seat, judgement.advice.step, judgement.played


def _imagine(match: Match, judgement: Judgement) -> Iterable[ToldSequel]:
    return sequels_of(match, judgement) or ()
