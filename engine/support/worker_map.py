"""Calls one function on many items in worker processes, and gives the results in order.

The workers are plain subprocesses, for the reasons in tournament/local_pool.py.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from playhall.engine.support.errors import BadInput
from playhall.engine.support.process_tree import end_process
from playhall.engine.support.system import (
    WORKER_GROUP,
    leave_signals_to_parent,
    private_pipes,
    shield_children,
)

Item = TypeVar("Item")
T = TypeVar("T")

_COMMAND = [sys.executable, "-P", "-m", "playhall.engine.support.worker_map"]
_QUEUED = 4
"""Items in hand for each worker, so that one slow item leaves no other worker idle."""


def map_in_workers(function: Callable[[Item], T], items: Iterable[Item], jobs: int) -> Generator[T]:
    """Like `map`. With more than one job, all must be picklable. Closing it ends the workers."""
    if jobs == 1:
        yield from map(function, items)
        return
    workers = _Workers(function)
    threads = ThreadPoolExecutor(jobs, initializer=shield_children)
    pending: deque[Future[T]] = deque()
    try:
        for item in items:
            pending.append(threads.submit(workers.call, item))
            if len(pending) >= jobs * _QUEUED:
                yield _result_of(pending.popleft())
        yield from map(_result_of, pending)
    finally:
        workers.end()
        threads.shutdown(cancel_futures=True)
        workers.close_pipes()


def _result_of(future: Future[T]) -> T:
    while not future.done():
        wait([future], 0.1)  # in short waits, or Windows would ignore Ctrl+C
    return future.result()


class _Workers:
    """A process for each thread that calls."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = pickle.dumps(function)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._ended = False

    def call(self, item: object) -> Any:
        message, thread = pickle.dumps(item), threading.get_ident()
        try:
            if thread not in self._processes:
                self._spawn(thread)
                message = self._function + message
            process = self._processes[thread]
            assert process.stdin
            assert process.stdout
            process.stdin.write(message)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise BadInput("A worker died, perhaps for want of memory. Try --jobs 1.") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _spawn(self, thread: int) -> None:
        with self._lock:
            if self._ended:
                raise EOFError
            pipe = subprocess.PIPE
            process = subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, **WORKER_GROUP)
            self._processes[thread] = process

    def end(self) -> None:
        with self._lock:
            self._ended = True
        for process in self._processes.values():
            end_process(process)

    def close_pipes(self) -> None:
        for process in self._processes.values():
            for pipe in filter(None, (process.stdin, process.stdout)):
                with contextlib.suppress(OSError):
                    pipe.close()


def _serve() -> None:
    requests, answers = private_pipes()
    leave_signals_to_parent()
    # If the parent has gone, so have the pipes, and the next read or write ends this process.
    with contextlib.suppress(EOFError, OSError):
        function = pickle.load(requests)
        while True:
            pickle.dump(_result_or_error(function, pickle.load(requests)), answers)
            answers.flush()
    os._exit(0)


def _result_or_error(function: Callable[[Any], object], item: object) -> object:
    try:
        return function(item)
    except BadInput as error:
        return error
    except Exception:
        return RuntimeError(f"In a worker:\n{traceback.format_exc()}")


if __name__ == "__main__":
    _serve()
