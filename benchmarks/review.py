"""The slowest review, first result and hint in each role of each game, at its default table.

Times are the processor's. A whole review is `play review --json`, with par and the sequels.
"""

import argparse
import os
import sys
import time
from functools import partial
from itertools import product
from pathlib import Path

from targets import PLAY, empty_home, missed, report, run

from playhall.engine import load_replay, play
from playhall.engine.analysis.coach import Coach
from playhall.engine.contract.registry import game_names, load_roster
from playhall.viz.session.decisions import judge_seat

HINTS = 6
LEVELS = ("easy", "medium")
"""Of the bot that is reviewed. One makes more mistakes, and the other lasts longer."""


def busy_seconds(action):
    """Of this process and of its children."""

    def clock():
        return time.process_time() + os.times().children_user + os.times().children_system

    start = clock()
    action()
    return clock() - start


def hint(match, seat, step):
    """From a fresh coach, which must first be shown the seat's whole game, as `h` does."""
    Coach(match, seat).advise(step)


def times_of(file, seat):
    match = load_replay(file)
    turns = [number for number, step in enumerate(match.steps) if seat in step.moves]
    tried = turns[:: max(1, len(turns) // HINTS)] + turns[-4:]
    return (
        busy_seconds(lambda: run(*PLAY, "review", file, "--seat", str(seat), "--json")),
        busy_seconds(lambda: next(judge_seat(match, seat), None)),
        max(busy_seconds(partial(hint, match, seat, step)) for step in tried),
    )


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="GAME", default=game_names())
parser.add_argument("--games", type=int, default=3)
flags = parser.parse_args()
with empty_home() as home:
    for game in flags.names:
        match = play(game)
        once = busy_seconds(partial(Coach, match, 0))
        print(f"       {game}: once, the coach's imports and tables take {once:.2f} s")
        roles = match.game.roles(match.options)
        for role in dict.fromkeys(roles):
            seats = [seat for seat in range(len(roles)) if roles[seat] == role]
            times = []
            for seed, level in product(range(flags.games), LEVELS):
                seat, file = seats[seed % len(seats)], Path(home, f"{game}-{role}-{seed}-{level}")
                entries = list(match.seats)
                entries[seat] = load_roster(game).levels[level](role, 1)[0]
                play(game, entries, seed=seed, record=file)
                times.append(times_of(file, seat))
            whole, first, hinted = map(max, zip(*times, strict=True))
            report(f"{game}, {role}: a whole review", whole, "s", 10)
            report(f"{game}, {role}: its first result", first, "s", 1)
            report(f"{game}, {role}: a hint", hinted, "s", 0.5)
sys.exit(bool(missed))
