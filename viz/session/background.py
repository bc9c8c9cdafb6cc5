"""Slow work on another thread, so that a screen still resizes, pauses and quits."""

import threading
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T")


class BackgroundTask(Generic[T]):
    """Collects what `work` yields, until that ends or `stop` is called."""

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
            self._thread.join(0.1)  # in parts, or Windows would not hear Ctrl+C

    def stop(self) -> None:
        self._stopped = True

    def _run(self, work: Callable[[], Iterable[T]]) -> None:
        try:
            for result in work():  # a generator that is dropped here runs its `finally`
                self.results.append(result)
                if self._stopped:
                    return
        except Exception as error:
            self.failure = error
