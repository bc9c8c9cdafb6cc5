"""Hands out the games that are left, in jobs, to whatever plays them."""

import contextlib
from abc import abstractmethod
from collections import deque
from collections.abc import Iterator

from playhall.engine.support.errors import BadInput
from playhall.engine.tournament.job import JOB_SECONDS, Batch, PlayedGame
from playhall.engine.tournament.worker import Worker, run_job

ATTEMPTS = 4
"""At a job whose worker dies."""


class Runner(contextlib.ExitStack):
    """Plays jobs. Closing it ends whatever it started."""

    @abstractmethod
    def room(self) -> int:
        """How many jobs it can use at once."""

    @abstractmethod
    def submit(self, job: range) -> None: ...

    @abstractmethod
    def take(self) -> Batch | None:
        """A finished job, or None after a short wait."""


class InProcess(Runner):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self._job = range(0)

    def room(self) -> int:
        return 1

    def submit(self, job: range) -> None:
        self._job = job

    def take(self) -> Batch:
        return run_job(self._worker, self._job)


def play_all(runner: Runner, left: Iterator[range]) -> Iterator[list[PlayedGame]]:
    """The games as they end, in any order. An empty list says only that time has passed."""
    waiting: deque[range] = deque()
    size, out = 1, 0
    while True:
        if not waiting and (more := next(left, None)):
            waiting.append(more)
        if waiting and out < runner.room():
            games = waiting.popleft()
            runner.submit(games[:size])
            out += 1
            if games[size:]:
                waiting.appendleft(games[size:])
        elif not waiting and not out:
            return
        elif batch := runner.take():
            out -= 1
            if rest := batch.job[len(batch.games) :]:
                waiting.appendleft(rest)
            # A little under what fits, so that few jobs are cut short.
            fits = 0.8 * JOB_SECONDS * len(batch.games) / max(batch.seconds, 1e-6)
            size = max(1, min(int(fits), 4 * size))
            yield batch.games
        else:
            yield []


def keeps_dying(job: range) -> BadInput:
    return BadInput(
        f"Workers died {ATTEMPTS} times at or soon after game {job[0]:,}.\n"
        "They may be short of memory: use fewer of them, or try --jobs 1 to see why."
    )
