"""Shows the progress of slow work on stderr: a bar on a terminal, or a few lines in a log."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import timedelta
from time import monotonic
from typing import TYPE_CHECKING, Any, ClassVar

from playhall.engine.support.text import clean

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

REDRAW_SECONDS = 0.1
LOG_SECONDS = 2.0
"""The least time between lines in a log. Work that is quicker than this logs nothing."""
LOG_GROWTH = 0.1
"""The time between lines grows to this share of the time spent, so a long run's log stays short."""


class ProgressBar:
    """Shows how much of `total` is done, and the time left. Closing it erases the bar.

    With a `unit`, such as "games", it gives counts, and otherwise a percentage. With `as_log`, it
    prints lines even on a terminal.
    """

    _display: ClassVar["Progress | None"] = None
    """The bars now on the terminal. They share a display, as two would overwrite each other."""

    def __init__(
        self, title: str, total: int, done: int = 0, unit: str = "", as_log: bool = False
    ) -> None:
        self._title = clean(title)
        self._total = total
        self._done_at_start = done
        self._unit = unit
        self._as_log = as_log or not sys.stderr.isatty() or os.environ.get("TERM") == "dumb"
        self._started = self._last_shown = monotonic()
        self._task: TaskID | None = None

    def update(self, done: int) -> None:
        """Say how much is done. This is cheap to call often, as it shows only some updates."""
        now = monotonic()
        spent = now - self._started
        interval = max(LOG_SECONDS, spent * LOG_GROWTH) if self._as_log else REDRAW_SECONDS
        if now - self._last_shown < interval:
            return
        self._last_shown = now
        if self._as_log:
            print(f"{self._title}: {self._status(done, spent)}", file=sys.stderr, flush=True)
        else:
            self._draw(done, self._status(done, spent))

    def close(self) -> None:
        display = ProgressBar._display
        if display is None:
            return
        if display.task_ids in ([], [self._task]):
            ProgressBar._display = None
            display.stop()
        elif self._task is not None:
            display.remove_task(self._task)
        self._task = None

    def _status(self, done: int, spent: float) -> str:
        if self._unit:
            amount = f"{done:,} of {self._total:,} {self._unit}"
        else:
            amount = f"{done / self._total:.0%}"
        done_since_start = done - self._done_at_start
        if spent < 1 or not done_since_start:  # too early for an estimate
            return amount
        seconds_left = (self._total - done) * spent / done_since_start
        return f"{amount}, {timedelta(seconds=round(seconds_left))} left"

    def _draw(self, done: int, status: str) -> None:
        if ProgressBar._display is None:
            ProgressBar._display = _make_display()
            ProgressBar._display.start()
            ProgressBar._display.console.show_cursor()  # or Ctrl+Z would leave the shell with none
        display = ProgressBar._display
        if self._task is None:
            self._task = display.add_task(self._title, total=self._total, status=status)
        display.update(self._task, completed=done, status=status, refresh=True)


class Phases:
    """Shows a bar for each phase of a long command in turn. Closing it erases the last."""

    def __init__(self) -> None:
        self._doing = ""
        self._bar: ProgressBar | None = None

    def update(self, doing: str, done: int, total: int) -> None:
        if self._bar is None or doing != self._doing:
            self.close()
            self._doing = doing
            self._bar = ProgressBar(doing, max(1, total), done)
        self._bar.update(done)

    def close(self) -> None:
        if self._bar:
            self._bar.close()
        self._bar = None


def _make_display() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=30),
        TextColumn("{task.fields[status]}", markup=False),
        console=Console(stderr=True, soft_wrap=True, markup=False, emoji=False, highlight=False),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,  # rich would send it to stderr
    )


def show_progress(parts: Sequence[Any], doing: str) -> Iterator[Any]:
    """Yield the parts under a progress bar. This is the command line's `Reporter`."""
    with closing(ProgressBar(doing, len(parts))) as bar:
        for done, part in enumerate(parts):
            bar.update(done)
            yield part
