"""How far a tournament has got, and the time left: a bar on a terminal, or lines in a log."""

import shutil
import sys
import time

WIDTH = 30

_LOG_SECONDS = 5.0


class Meter:
    def __init__(self, done: int, total: int) -> None:
        self._before, self._total = done, total
        self._live = sys.stderr.isatty()
        self._start = self._said = time.monotonic()
        self._shown = ""

    def show(self, done: int) -> None:
        now = time.monotonic()
        spent = now - self._start
        # A log of a whole night stays short.
        if now - self._said < (0.1 if self._live else max(_LOG_SECONDS, spent / 20)):
            return
        self._said = now
        left = (self._total - done) * spent / (done - self._before) if done > self._before else None
        line = meter_line(done, self._total, left if spent > 1 else None)
        if self._live:
            line = line[
                1 - shutil.get_terminal_size().columns :
            ]  # a wrapped line cannot be redrawn
            print(line.ljust(len(self._shown)), end="\r", file=sys.stderr, flush=True)
            self._shown = line
        else:
            print(line, file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._shown:
            print("\r" + " " * len(self._shown), end="\r", file=sys.stderr, flush=True)


def meter_line(done: int, total: int, seconds_left: float | None) -> str:
    line = f"[{'#' * (WIDTH * done // total):.<{WIDTH}}] {done:,} of {total:,} games"
    if seconds_left is None:
        return line
    hours, minutes = divmod(round(seconds_left / 60), 60)
    if seconds_left < 90:
        return f"{line}, {seconds_left:.0f} s left"
    return f"{line}, {f'{hours} h ' if hours else ''}{minutes} min left"
