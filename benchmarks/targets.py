"""Reporting a measurement beside its target, for the other benchmarks."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

PLAY = [sys.executable, "-m", "playhall.viz.cli"]
missed = []


def report(what, value, unit, limit):
    verdict = "ok" if value < limit else "MISSED"
    print(f"{verdict:6} {what}: {value:,.3g} {unit} (under {limit:,g})", flush=True)
    if value >= limit:
        missed.append(what)


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def median_seconds(action, times=5):
    return statistics.median(seconds(action) for _ in range(times))


def run(*command):
    """A whole process: its seconds, and its peak memory in MB. POSIX only."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


@contextmanager
def empty_home():
    with tempfile.TemporaryDirectory() as os.environ["PLAYHALL_HOME"]:
        yield os.environ["PLAYHALL_HOME"]
