"""What the benchmarks share: timing things, and printing a figure beside its target."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

PLAY = [sys.executable, "-m", "playhall.viz.cli"]
missed = []


def report(what, value, unit, limit, above=False):
    met = value >= limit if above else value < limit
    target = f"{'at least' if above else 'under'} {limit:,g}"
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"{'ok' if met else 'MISSED':6} {what}: {figure} {unit} ({target})", flush=True)
    if not met:
        missed.append(what)


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def median_seconds(action, times=5):
    return statistics.median(seconds(action) for _ in range(times))


def run(*command):
    """Run a command. Returns its seconds, and its peak memory in MB. POSIX only."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


@contextmanager
def empty_home():
    with tempfile.TemporaryDirectory() as os.environ["PLAYHALL_HOME"]:
        yield os.environ["PLAYHALL_HOME"]
