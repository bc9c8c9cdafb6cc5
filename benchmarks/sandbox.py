"""What the sandbox costs: the same games with it and without, by turns.

    ./play python benchmarks/sandbox.py [--scale X] [--pairs N]

A scale under 1 plays fewer games, to try the script out. Linux only.
"""

import argparse
import contextlib
import ctypes
import os
import statistics
import sys
import time
from pathlib import Path

from targets import empty_home, missed, report

from playhall.engine.players.remote.host import BotHost
from playhall.engine.players.sandbox.bubblewrap import require_sandbox
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.table.seating import make_table

MOST_PERCENT = 20
BOT = """from playhall.engine import Bot


class Mine(Bot):
    def __init__(self, work=0):
        self.work = work

    def act(self, view):
        sum(range(self.work))
        return self.rng.choice(self.moves(view))
"""
# The bot's work for each move, how many processes are started, and the games that each plays.
LOADS = {
    "a new process for every game": (0, 20, 1),
    "a new process every 50 games, as in a course": (0, 6, 50),
    "one process, and a bot that answers at once": (0, 1, 600),
    "one process, and a bot that thinks for about 2 ms": (150_000, 1, 80),
}
_PR_SET_CHILD_SUBREAPER = 36


def processor_seconds():
    """Ours and that of every process that has ended, bubblewrap's orphans among them."""
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    return sum(os.times()[:4])


def play(bot, load, scale, sandbox):
    """Returns the seconds on the clock, and those of the processor."""
    work, starts, games = load
    if starts > 1:
        starts = max(1, round(starts * scale))
    else:
        games = max(1, round(games * scale))
    table = make_table("fruit", {"players": 6}, [f"{bot}:work={work}", "dumb"])
    began, used = time.perf_counter(), processor_seconds()
    for _ in range(starts):
        with BotHost(60, sandbox=sandbox) as host:
            for seed in range(games):
                assert not table.start(seed, host=host).run().faults
    return time.perf_counter() - began, processor_seconds() - used


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--pairs", type=int, default=5)
    flags = parser.parse_args()
    # bubblewrap does not wait for its sandbox's process 1, whose time would otherwise be lost.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    require_sandbox()
    with empty_home() as folder:
        bot = Path(folder, "mine.py")
        bot.write_text(BOT)
        play(bot, (0, 1, 1), 1, None)
        for name, load in LOADS.items():
            pairs = [
                (play(bot, load, flags.scale, None), play(bot, load, flags.scale, Sandbox()))
                for _ in range(flags.pairs)
            ]
            for index, clock in enumerate(("on the clock", "of processor time")):
                without = statistics.median(plain[index] for plain, _ in pairs)
                ratio = statistics.median(boxed[index] / plain[index] for plain, boxed in pairs)
                what = f"{name} ({without:.2f} s {clock})"
                report(what, 100 * (ratio - 1), "% more", MOST_PERCENT)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
