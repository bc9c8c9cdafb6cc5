"""Slow work on another thread, so that a screen still resizes, pauses and quits."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import cache
from itertools import islice
from queue import SimpleQueue
from typing import Generic, TypeVar

T = TypeVar("T")

_WORKING = threading.Lock()


class BackgroundTask(Generic[T]):
    """Runs `work` on a thread, and collects what it yields, until it ends or `stop` is called."""

    def __init__(self, work: Callable[[], Iterable[T]]) -> None:
        self.results: list[T] = []
        self.failure: Exception | None = None
        self._stopped = False
        # A daemon, so that it cannot hold up quitting.
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._thread.is_alive()

    def wait(self) -> None:
        while self.busy:
            self._thread.join(0.1)  # in short waits, or Windows would ignore Ctrl+C

    def as_they_come(self) -> Iterator[T]:
        """Waits for each result in turn."""
        given = 0
        while self.busy or given < len(self.results):
            self._thread.join(0.1)
            fresh = self.results[given:]
            given += len(fresh)
            yield from fresh

    def stop(self) -> None:
        self._stopped = True

    def _run(self, work: Callable[[], Iterable[T]]) -> None:
        try:
            for result in work():  # on an early return, a generator still runs its `finally`
                self.results.append(result)
                if self._stopped:
                    return
        except Exception as error:
            self.failure = error


def taking_turns(work: Iterator[T]) -> Iterator[T]:
    """Only one such thread works at a time, or many would crowd out the one that draws."""
    while True:
        with _WORKING:
            made = list(islice(work, 1))
        if not made:
            return
        yield from made


def errand(work: Callable[[], T]) -> Future[T]:
    """Runs `work` after all earlier errands, on the one thread that they share."""
    future: Future[T] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    _send(run)
    return future


def _send(run: Callable[[], None]) -> None:
    _errands().put(run)


@cache
def _errands() -> SimpleQueue[Callable[[], None]]:
    errands: SimpleQueue[Callable[[], None]] = SimpleQueue()

    def serve() -> None:
        while True:
            errands.get()()

    # Not an executor, whose queue would hold up quitting.
    threading.Thread(target=serve, name="errands", daemon=True).start()
    return errands
