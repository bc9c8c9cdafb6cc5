"""A progress bar on stderr for long set-up work, or a few lines where that is no terminal."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import Any

WIDTH = 30
LINES_APART = 2.0
"""Seconds between lines in a log. Work that is quicker than this says nothing there."""


def show_progress(parts: Sequence[Any], doing: str) -> Iterator[Any]:
    live, said, shown = sys.stderr.isatty(), time.monotonic(), ""
    try:
        for done, part in enumerate(parts):
            share = done / len(parts)
            line = f"{doing} [{'#' * int(WIDTH * share):.<{WIDTH}}] {share:4.0%}"
            if line != shown and (live or time.monotonic() - said > LINES_APART):
                print(line, end="\r" if live else "\n", file=sys.stderr, flush=True)
                said, shown = time.monotonic(), line
            yield part
    finally:
        if live:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
