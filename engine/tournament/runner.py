"""Splits the unplayed games into jobs, and hands them to a runner, which gets them played."""

import contextlib
from abc import abstractmethod
from collections import deque
from collections.abc import Iterator

from playhall.engine.support.errors import BadInput
from playhall.engine.tournament.job import JOB_SECONDS, Batch, PlayedGame
from playhall.engine.tournament.worker import Worker, run_job

ATTEMPTS = 4
"""How many times a job is tried, if its worker keeps dying."""
POLL_SECONDS = 0.2
"""How long `Runner.take` waits for a result."""
_JOB_FULLNESS = 0.8  # a job is sized to end early, so that few are cut short
_MAX_JOB_GROWTH = 4
_FEWEST_IN_A_STRIDE = 32
"""A range with a step is one seating on many deals (see order.py). Each worker that is given a
part of it has to start the bots, so the parts are not small."""


class Runner(contextlib.ExitStack):
    """Gets jobs played, here or elsewhere. Closing a runner ends whatever it started."""

    @abstractmethod
    def capacity(self) -> int:
        """How many jobs should be submitted and not yet taken, to keep the workers busy."""

    @abstractmethod
    def submit(self, job: range) -> None:
        """Queue a job, without waiting for it."""

    @abstractmethod
    def take(self) -> Batch | None:
        """A finished job, or None after a short wait."""


class InProcess(Runner):
    """Plays one job at a time in this process, when `take` is called."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self._job = range(0)

    def capacity(self) -> int:
        return 1

    def submit(self, job: range) -> None:
        self._job = job

    def take(self) -> Batch:
        return run_job(self._worker, self._job)


def play_all(runner: Runner, unplayed: Iterator[range]) -> Iterator[list[PlayedGame]]:
    """Play the games with these numbers, and yield their results as they arrive, in any order.

    While nothing arrives it yields empty lists, so that the caller can show progress or stop.
    """
    waiting: deque[range] = deque()
    job_size = 1
    in_flight = 0
    while True:
        if not waiting and (more := next(unplayed, None)):
            waiting.append(more)
        if waiting and in_flight < runner.capacity():
            games = waiting.popleft()
            size = job_size if games.step == 1 else max(job_size, _FEWEST_IN_A_STRIDE)
            runner.submit(games[:size])
            in_flight += 1
            if rest := games[size:]:
                waiting.appendleft(rest)
        elif not waiting and in_flight == 0:
            return
        elif batch := runner.take():
            in_flight -= 1
            if rest := batch.job[len(batch.games) :]:
                waiting.appendleft(rest)
            job_size = _next_job_size(job_size, batch)
            yield batch.games
        else:
            yield []


def _next_job_size(size: int, latest: Batch) -> int:
    """How many games should fit in a job's time, going by the latest batch."""
    fits = _JOB_FULLNESS * JOB_SECONDS * len(latest.games) / max(latest.seconds, 1e-6)
    return max(1, min(int(fits), _MAX_JOB_GROWTH * size))


def workers_died_error(job: range) -> BadInput:
    return BadInput(
        f"Workers died {ATTEMPTS} times at or soon after game {job[0]:,}.\n"
        "They may be short of memory: use fewer of them, or try --jobs 1 to see why."
    )
