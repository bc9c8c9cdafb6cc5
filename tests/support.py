"""Helpers that several test files share."""

import ctypes
import math
import os
import re
import shlex
import shutil
import statistics
import sys
import time
from collections import defaultdict
from itertools import count
from pathlib import Path
from random import Random

import mslex
import psutil
import pytest
from msgspec import structs

from playhall.engine.players.sandbox.bubblewrap import why_no_sandbox
from playhall.engine.table.live import go_live
from playhall.engine.table.seating import make_table
from playhall.viz.session.controller import Controller, Preferences

ROOT = Path(__file__).parent.parent
PLAY = [sys.executable, "-m", "playhall.viz.cli"]
PATIENCE = 60  # seconds; only a hung test waits this long
THOROUGH = bool(os.environ.get("PLAYHALL_THOROUGH"))
THINNING = 1 if THOROUGH else 5
LOOSER = THINNING**0.5
"""A smaller sample widens each statistical tolerance by this much."""
PROGRAMS = re.findall(r"^\w\S*", (ROOT / "tests" / "programs.txt").read_text("utf-8"), re.MULTILINE)
WINDOWS = sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")

thorough_only = pytest.mark.skipif(not THOROUGH, reason="slow: set PLAYHALL_THOROUGH=1")


def needs(*programs):
    """A mark for a test that runs outside programs: `@needs("tmux")`.

    If one is missing the test is skipped, or fails under .ci/run. The mark also works as a file's
    `pytestmark`, and in `pytest.param(..., marks=needs("zsh"))`.
    """
    unlisted = [program for program in programs if program not in PROGRAMS]
    assert not unlisted, f"Add {unlisted} to tests/programs.txt, so that .ci/run installs them."
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


def _needs_sandbox():
    why = why_no_sandbox()
    reason = f"needs a sandbox: {why}" if sys.platform == "linux" else "needs Linux: bubblewrap"
    return pytest.mark.skipif(why is not None, reason=reason)


needs_sandbox = _needs_sandbox()
"""A mark for a test that runs bots in the sandbox: `@needs_sandbox`."""


def needs_posix(why):
    """A mark for a test that Windows cannot run: `@needs_posix("it sends SIGSTOP")`."""
    return pytest.mark.skipif(WINDOWS, reason=f"needs POSIX: {why}")


def needs_linux(why):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"needs Linux: {why}")


def needs_windows(why):
    return pytest.mark.skipif(not WINDOWS, reason=f"needs Windows: {why}")


def not_under_wine(why):
    """A mark for a test that Windows should pass, and that fails through a fault of Wine's."""
    return pytest.mark.skipif(WINE, reason=f"not under Wine: {why}")


def sample(size):
    """All of it with PLAYHALL_THOROUGH=1, and otherwise a part, to keep ./check short."""
    return -(-size // THINNING)


def near(reference, error, scores):
    """Equals a mean of `scores` that is within four standard errors of a reference figure.

    `error` is the reference's own standard error. Choose a sample large enough that a broken bot
    falls outside.
    """
    own_error = statistics.stdev(scores) / math.sqrt(len(scores))
    return pytest.approx(reference, abs=4 * math.hypot(own_error, error))


def reseated_games(game, bots, games, **options):
    """Matches with a fresh deal and a fresh seating each."""
    table, rng = make_table(game, options, bots), Random(0)
    for seed in range(games):
        entries = tuple(rng.sample(table.entries, len(table.entries)))
        yield structs.replace(table, entries=entries).start(seed).run()


def scores_by_bot(matches):
    scores = defaultdict(list)
    for match in matches:
        assert not match.faults
        for name, score in zip(match.seats, match.scores, strict=True):
            scores[name].append(score)
    return scores


def controller_for(game, bots=(), person=None, seed=1, speed=256, level="medium", **options):
    table = make_table(game, options, bots, level, person)

    def deal(seed=seed + 1):
        return go_live(table.start(seed, notes=True))

    return Controller(deal(seed), Preferences(speed=speed), deal)


def settle(controller):
    """Let time pass until the controller waits for input."""
    for second in range(100_000):
        if controller.playback.live:
            controller.playback.live.wait(PATIENCE)
        reviews = [each.task for each in controller.coaching.reviews.values()]
        for task in (controller.coaching.pending_hint, *reviews):
            if task:
                task.wait()
        if controller.tick(second) is None:
            return controller
    raise AssertionError("the controller never went to sleep")


def after_keys(page, names=""):
    """A page's frame after some keys, each pressed once it has come to rest."""
    seconds = count()
    for name in names.split():
        eventually(lambda: page.tick(next(seconds)) is None)
        page.press(name)
    eventually(lambda: page.tick(next(seconds)) is None)
    return page.frame()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def is_running(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def words_of(command):
    """A printed command, as this system's shell would pass it on."""
    return mslex.split(command, like_cmd=False, ucrt=True) if WINDOWS else shlex.split(command)


def screen_text(app):
    strips = app.screen._compositor.render_strips()
    return "\n".join(strip.text for strip in strips).replace("\xa0", " ")
