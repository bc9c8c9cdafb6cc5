"""A runner that plays jobs on a Dask cluster. It is imported only for `--scheduler`.

It uses plain tasks alone, which the scheduler drops as soon as their client has gone. A plugin
would outlive a client that is killed, and be given to every later worker.
"""

import contextlib
import logging
import os
import pickle
import time
import warnings
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any

import distributed
from msgspec import structs

from playhall.engine.players.remote.own_folders import OwnFolders
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import clean, quoted
from playhall.engine.tournament.job import Batch, RunSpec
from playhall.engine.tournament.runner import ATTEMPTS, POLL_SECONDS, Runner, workers_died_error

CONNECT_SECONDS = 10
_JOBS_FOR_A_WORKER = 2
_NO_GAMES = range(0)


def _on_worker(name: str) -> Callable[..., Any]:
    """The function of this name in dask_worker.py, wrapped so that it is imported when it runs.

    A worker that lacks Playhall then fails one task, and not its connection to the scheduler.
    """

    def playhall(*arguments: object) -> Any:
        from importlib import import_module

        return getattr(import_module("playhall.engine.tournament.dask_worker"), name)(*arguments)

    return playhall


def _with_files(spec: RunSpec) -> RunSpec:
    """The spec with each bot's files. For a sandbox, what is a bot's own is settled here."""
    entries = list(spec.entries)
    files = {}
    with contextlib.ExitStack() as copies:
        own_folders = copies.enter_context(OwnFolders(spec.sandbox)) if spec.sandbox else None
        for member, entry in enumerate(entries):
            if program := entry.program:
                program = own_folders.owned(program) if own_folders else program
                entries[member] = entry.with_program(program)
                files[member] = program.files_to_send()
    return structs.replace(spec, entries=tuple(entries), files=files)


class Cluster(Runner):
    """Plays jobs on the workers of the Dask scheduler at `address`."""

    def __init__(self, spec: RunSpec, address: str, warn: Callable[[str], None]) -> None:
        """Wait for a worker, and start every bot on each one. Raises BadInput if one cannot."""
        super().__init__()
        self._run = os.urandom(8).hex()
        self._address = address
        self._warn = warn
        self._done: SimpleQueue[Any] = SimpleQueue()
        self._in_flight: dict[Any, tuple[range, int]] = {}
        """For each future that has not been taken: its job, and which attempt at the job it is."""
        self._workers: list[str] | None = None
        """The workers' addresses, once they have been counted."""
        self._counted_at = -float("inf")
        self._pickled_spec = pickle.dumps(_with_files(spec))
        # Dask logs a traceback for a lost connection, which `_cluster_error` puts into words.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        client_class: Any = distributed.Client
        try:
            self._client = client_class(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError):
            raise BadInput(
                f"No Dask scheduler answers at {quoted(address)}.\n"
                "Start one with `dask scheduler`, and give the tcp://HOST:PORT that it prints."
            ) from None
        self.callback(self._disconnect)
        try:
            self._start_bots()
        except BaseException:
            self.close()
            raise

    def _start_bots(self) -> None:
        """Have each worker start the bots. One that joins later does so before its first game."""
        while self.capacity() == 0:
            time.sleep(POLL_SECONDS)
        for worker in self._workers or ():
            self._send(_NO_GAMES, 1, worker)
        while self._in_flight:
            self.take()

    def capacity(self) -> int:
        if self._workers is None or time.monotonic() - self._counted_at > 1:
            try:
                workers = list(self._client.nthreads())
            except Exception as error:
                raise self._cluster_error(error) from None
            if not workers and self._workers != []:
                self._warn(f"Waiting for a worker: dask worker {self._address} --nthreads 1")
            self._workers = workers
            self._counted_at = time.monotonic()
        return _JOBS_FOR_A_WORKER * len(self._workers)

    def submit(self, job: range) -> None:
        self._send(job, 1)

    def _send(self, job: range, attempt: int, new_worker: str | None = None) -> None:
        """Queue a job. For a `new_worker`, which does not know the run yet, attach the RunSpec."""
        spec = self._pickled_spec if new_worker or not job else None
        # If that worker has died, any other will do.
        where = {"workers": [new_worker], "allow_other_workers": True} if new_worker else {}
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                future = self._client.submit(
                    _on_worker("play"), self._run, job, spec, pure=False, **where
                )
        except Exception as error:
            raise self._cluster_error(error) from None
        self._in_flight[future] = job, attempt
        future.add_done_callback(self._done.put)

    def take(self) -> Batch | None:
        try:
            future = self._done.get(timeout=POLL_SECONDS)
        except Empty:
            self.capacity()  # raises if the scheduler has gone
            return None
        job, attempt = self._in_flight.pop(future)
        try:
            answer: Batch | str = future.result(timeout=CONNECT_SECONDS)
        except (distributed.KilledWorker, TimeoutError):
            # When a worker dies, Dask fails its jobs and loses its results. Play them again.
            if attempt == ATTEMPTS:
                raise workers_died_error(job or range(1, 2)) from None
            self._send(job, attempt + 1)
            return None
        except BadInput:
            raise
        except Exception as error:
            raise self._cluster_error(error) from None
        finally:
            future.release()
        if isinstance(answer, str):
            self._send(job, attempt, new_worker=answer)
            return None
        return answer

    def _cluster_error(self, error: Exception) -> BadInput:
        return BadInput(
            f"The cluster at {self._address} failed: {clean(repr(error), 200)}\n"
            "Check that it is running, with this Playhall on every worker."
        )

    def _disconnect(self) -> None:
        with contextlib.suppress(Exception):  # the scheduler may be what failed
            if self._client.status == "running":
                self._client.cancel(list(self._in_flight))
                self._client.run(_on_worker("end"), self._run, on_error="ignore")
        with contextlib.suppress(Exception):
            self._client.close(timeout=2)
