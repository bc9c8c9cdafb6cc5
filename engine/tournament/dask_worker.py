"""The part of a tournament that runs on a Dask worker. It keeps a run's bots from job to job."""

import pickle
import threading

from playhall.engine.players.sandbox.bubblewrap import why_no_sandbox
from playhall.engine.support.errors import BadInput
from playhall.engine.tournament.job import Batch, RunSpec
from playhall.engine.tournament.worker import Worker, run_job

IDLE_SECONDS = 20
"""A run that sends no job for this long is forgotten, since its client may have been killed."""
_ONE_JOB = threading.Lock()
"""A Dask worker may have many threads. It plays one job at a time, so that timing is fair."""
_workers: dict[str, Worker] = {}
_idle_timers: dict[str, threading.Timer] = {}


def play(run: str, job: range, pickled_spec: bytes | None) -> Batch | str:
    """Play a job of the run with this id. An empty job only checks that the bots start.

    A worker that needs the RunSpec and was not given it returns its own address instead.
    """
    with _ONE_JOB:
        if run not in _workers:
            if pickled_spec is None:
                return _address()
            spec: RunSpec = pickle.loads(pickled_spec)
            if spec.sandbox and (why := why_no_sandbox()):
                raise BadInput(f"The worker at {_address()} has no sandbox. {why}")
            _workers[run] = _warmed_up(Worker(spec))
        if run in _idle_timers:
            _idle_timers[run].cancel()
        try:
            return run_job(_workers[run], job)
        finally:
            timer = _idle_timers[run] = threading.Timer(IDLE_SECONDS, _forget, [run])
            timer.daemon = True
            timer.start()


def end(run: str) -> None:
    """End the run's bots, and delete their files."""
    closing = threading.Thread(target=_forget, args=[run], daemon=True)
    closing.start()
    closing.join(1)  # wait only briefly, since this blocks the worker's event loop


def _warmed_up(worker: Worker) -> Worker:
    try:
        worker.warm_up()
    except BadInput as error:
        worker.close()
        raise BadInput(
            f"On the worker at {_address()}, {error}\n"
            "A worker is sent a bot's code, but not its data files, packages or interpreter."
        ) from None
    except BaseException:
        worker.close()
        raise
    return worker


def _forget(run: str) -> None:
    with _ONE_JOB:
        if run in _workers:
            _idle_timers.pop(run).cancel()
            _workers.pop(run).close()


def _address() -> str:
    import distributed

    address: str = distributed.get_worker().address
    return address
