"""The same jobs on a dask.distributed cluster. Only `--scheduler` imports this."""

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
from playhall.engine.tournament.runner import ATTEMPTS, Runner, keeps_dying
from playhall.engine.tournament.worker import Worker, run_job

CONNECT_SECONDS = 10
_IDLE_SECONDS = 20
_ONE_JOB = threading.Lock()
"""A worker may have many threads, but a bot that is being timed must not share the GIL."""


class _DaskPlugin(distributed.WorkerPlugin):
    """Carries the spec. Unlike scattered data, a plugin also reaches workers that join later."""

    def __init__(self, spec: RunSpec) -> None:
        self._spec = pickle.dumps(spec)
        self._worker: Worker | None = None
        self._timer: threading.Timer | None = None
        self._over = False

    def run(self, job: range) -> Batch:
        with _ONE_JOB:
            if self._timer:
                self._timer.cancel()
            if self._over:
                raise BadInput("The tournament has ended.")
            try:
                self._worker = self._worker or Worker(pickle.loads(self._spec))
                return run_job(self._worker, job)
            finally:
                # A client that is killed never says goodbye, and its bots must still end.
                self._timer = threading.Timer(_IDLE_SECONDS, self._close)
                self._timer.daemon = True
                self._timer.start()

    def teardown(self, worker: Any) -> None:
        self._over = True
        closing = threading.Thread(target=self._close, daemon=True)
        closing.start()
        closing.join(1)  # this is the worker's event loop, so a long game is not waited for

    def _close(self) -> None:
        with _ONE_JOB:
            if self._worker:
                self._worker.close()
            self._worker = None


def _run_there(name: str, job: range) -> Batch:
    plugin: Any = distributed.get_worker().plugins[name]
    batch: Batch = plugin.run(job)
    return batch


class Cluster(Runner):
    def __init__(self, spec: RunSpec, address: str, tell: Callable[[str], None]) -> None:
        super().__init__()
        self._name = f"playhall-{os.urandom(8).hex()}"
        self._address, self._tell = address, tell
        self._done: SimpleQueue[Any] = SimpleQueue()
        self._out: dict[Any, tuple[range, int]] = {}
        self._workers, self._counted = -1, -float("inf")
        files = {
            at: entry.program.files() for at, entry in enumerate(spec.entries) if entry.program
        }
        # Dask logs a traceback for a lost connection, which `_failed` puts into words.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        connect: Any = distributed.Client
        try:
            self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError):
            raise BadInput(
                f"No Dask scheduler answers at {quoted(address)}.\n"
                "Start one with `dask scheduler`, and give the tcp://HOST:PORT that it prints."
            ) from None
        self.callback(self._leave)
        try:
            self._client.register_plugin(
                _DaskPlugin(structs.replace(spec, files=files)), self._name
            )
        except Exception as error:
            self.close()
            raise self._failed(error) from None

    def room(self) -> int:
        if time.monotonic() - self._counted > 1:
            try:
                workers = len(self._client.nthreads())
            except Exception as error:
                raise self._failed(error) from None
            if not workers and self._workers:
                self._tell(f"Waiting for a worker: dask worker {self._address} --nthreads 1")
            self._workers, self._counted = workers, time.monotonic()
        return 2 * self._workers

    def submit(self, job: range, attempt: int = 1) -> None:
        try:
            future = self._client.submit(_run_there, self._name, job, pure=False)
        except Exception as error:
            raise self._failed(error) from None
        self._out[future] = job, attempt
        future.add_done_callback(self._done.put)

    def take(self) -> Batch | None:
        try:
            future = self._done.get(timeout=0.2)
        except Empty:
            self.room()  # notices a scheduler that has gone
            return None
        job, attempt = self._out.pop(future)
        try:
            batch: Batch = future.result(timeout=CONNECT_SECONDS)
        except (distributed.KilledWorker, TimeoutError):
            # Dask blames each job that a dead worker held, and loses the results that it held.
            if attempt == ATTEMPTS:
                raise keeps_dying(job) from None
            self.submit(job, attempt + 1)
            return None
        except BadInput:
            raise
        except Exception as error:
            raise self._failed(error) from None
        finally:
            future.release()
        return batch

    def _failed(self, error: Exception) -> BadInput:
        return BadInput(
            f"The cluster at {self._address} failed: {clean(repr(error), 200)}\n"
            "Check that it is running, with this Playhall on the scheduler and on every worker."
        )

    def _leave(self) -> None:
        with contextlib.suppress(Exception):  # the scheduler may be what failed
            if self._client.status == "running":
                self._client.cancel(list(self._out))
                self._client.unregister_worker_plugin(self._name)
        with contextlib.suppress(Exception):
            self._client.close(timeout=2)
