"""A runner that plays jobs on a Dask cluster. It is imported only for `--scheduler`."""

import contextlib
import logging
import os
import pickle
import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any

import distributed
from msgspec import structs

from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import clean, quoted
from playhall.engine.tournament.job import Batch, RunSpec
from playhall.engine.tournament.runner import ATTEMPTS, POLL_SECONDS, Runner, workers_died_error
from playhall.engine.tournament.worker import Worker, run_job

CONNECT_SECONDS = 10
_IDLE_SECONDS = 20
"""A worker that gets no job for this long ends its bots' processes."""
_JOBS_FOR_A_WORKER = 2
_ONE_JOB = threading.Lock()
"""A Dask worker may have many threads. It plays one job at a time, so that timing is fair."""


class _DaskPlugin(distributed.WorkerPlugin):
    """Carries the RunSpec to each Dask worker, and plays jobs there.

    Unlike scattered data, a plugin also reaches the workers that join later.
    """

    def __init__(self, spec: RunSpec) -> None:
        self._pickled_spec = pickle.dumps(spec)
        self._worker: Worker | None = None
        self._idle_timer: threading.Timer | None = None
        self._torn_down = False

    def run(self, job: range) -> Batch:
        with _ONE_JOB:
            if self._idle_timer:
                self._idle_timer.cancel()
            if self._torn_down:
                raise BadInput("The tournament has ended.")
            try:
                self._worker = self._worker or Worker(pickle.loads(self._pickled_spec))
                return run_job(self._worker, job)
            finally:
                # A client that is killed never calls `teardown`, and its bots must still end.
                self._idle_timer = threading.Timer(_IDLE_SECONDS, self._close)
                self._idle_timer.daemon = True
                self._idle_timer.start()

    def teardown(self, worker: Any) -> None:
        self._torn_down = True
        closing = threading.Thread(target=self._close, daemon=True)
        closing.start()
        closing.join(1)  # wait only briefly, since this blocks the worker's event loop

    def _close(self) -> None:
        with _ONE_JOB:
            if self._worker:
                self._worker.close()
            self._worker = None


def _run_on_worker(name: str, job: range) -> Batch:
    plugin: Any = distributed.get_worker().plugins[name]
    batch: Batch = plugin.run(job)
    return batch


class Cluster(Runner):
    """Plays jobs on the workers of the Dask scheduler at `address`."""

    def __init__(self, spec: RunSpec, address: str, warn: Callable[[str], None]) -> None:
        super().__init__()
        self._plugin_name = f"playhall-{os.urandom(8).hex()}"
        self._address = address
        self._warn = warn
        self._done: SimpleQueue[Any] = SimpleQueue()
        self._in_flight: dict[Any, tuple[range, int]] = {}
        """For each future that has not been taken: its job, and which attempt at the job it is."""
        self._worker_count = -1  # not yet counted
        self._counted_at = -float("inf")
        files = {
            member: entry.program.files()
            for member, entry in enumerate(spec.entries)
            if entry.program
        }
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
            self._client.register_plugin(
                _DaskPlugin(structs.replace(spec, files=files)), self._plugin_name
            )
        except Exception as error:
            self.close()
            raise self._cluster_error(error) from None

    def capacity(self) -> int:
        if time.monotonic() - self._counted_at > 1:
            try:
                workers = len(self._client.nthreads())
            except Exception as error:
                raise self._cluster_error(error) from None
            if workers == 0 and self._worker_count != 0:
                self._warn(f"Waiting for a worker: dask worker {self._address} --nthreads 1")
            self._worker_count = workers
            self._counted_at = time.monotonic()
        return _JOBS_FOR_A_WORKER * self._worker_count

    def submit(self, job: range, attempt: int = 1) -> None:
        try:
            future = self._client.submit(_run_on_worker, self._plugin_name, job, pure=False)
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
            batch: Batch = future.result(timeout=CONNECT_SECONDS)
        except (distributed.KilledWorker, TimeoutError):
            # When a worker dies, Dask fails its jobs and loses its results. Play them again.
            if attempt == ATTEMPTS:
                raise workers_died_error(job) from None
            self.submit(job, attempt + 1)
            return None
        except BadInput:
            raise
        except Exception as error:
            raise self._cluster_error(error) from None
        finally:
            future.release()
        return batch

    def _cluster_error(self, error: Exception) -> BadInput:
        return BadInput(
            f"The cluster at {self._address} failed: {clean(repr(error), 200)}\n"
            "Check that it is running, with this Playhall on the scheduler and on every worker."
        )

    def _disconnect(self) -> None:
        with contextlib.suppress(Exception):  # the scheduler may be what failed
            if self._client.status == "running":
                self._client.cancel(list(self._in_flight))
                self._client.unregister_worker_plugin(self._plugin_name)
        with contextlib.suppress(Exception):
            self._client.close(timeout=2)
