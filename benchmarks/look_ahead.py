"""Imagined worlds a second, and how far `rollout` is ahead of the bot that it rolls out with.

Arguments: `speed` or `strength`, and games to keep to.
"""

import statistics
import sys
import time
from random import Random

from targets import missed, report

from playhall.engine import play
from playhall.engine.match.imagination import Imagination
from playhall.engine.support.student import t_95

# The game, a seat of each role, and the least worlds a second.
SPEEDS = [
    ("fruit", 5, 1_000),
    ("gunslinger", 0, 1_000),
    ("coins", 0, 1_000),
    ("together", 0, 100),
    ("cops", 0, 100),
    ("cops", 1, 100),
]
# The game, the bot to beat, the other seats, the level that it plays out at, and the deals.
CONTESTS = [
    ("fruit", "dumb", "11xdumb", "easy", 100),
    ("gunslinger", "dumb", "9xdumb", "easy", 400),
    ("coins", "novice", "novice", "easy", 100),
    ("cops", "random-robber", "random-cop", "easy", 15),
    ("cops", "random-robber", "diary-cop,mcgruff", "easy", 15),
]
FIRST_SEED = 18_000


def worlds_a_second(game, seat, seed):
    """At the start, the middle and the end of a default game. Reading the views is included."""
    match = play(game, seed=seed)
    views = match.past_views()[seat]
    for turns in (1, len(views) // 2 + 1, len(views)):
        imagination, rng = Imagination(match.game, match.briefings[seat]), Random(0)
        for view in views[:turns]:
            imagination.see(view)
        start = time.process_time()
        for _ in range(300):
            imagination.imagine(rng)
        yield 300 / (time.process_time() - start)


def speed(game, seat, least):
    list(worlds_a_second(game, seat, 0))  # imports and tables
    rates = [rate for seed in range(1, 6) for rate in worlds_a_second(game, seat, seed)]
    what = f"{game}, seat {seat} (median {statistics.median(rates):,.0f}), at its slowest"
    report(what, min(rates), "worlds a second", least, above=True)


def strength(game, base, others, level, deals):
    start = time.process_time()
    seeds = range(FIRST_SEED, FIRST_SEED + deals)
    own, its = (
        [play(game, f"{bot},{others}", seed=seed, strict=True).scores[0] for seed in seeds]
        for bot in (f"rollout:level={level}", base)
    )
    leads = [mine - theirs for mine, theirs in zip(own, its, strict=True)]
    lead = statistics.mean(leads)
    margin = t_95(deals - 1) * statistics.stdev(leads) / deals**0.5
    seconds = (time.process_time() - start) / deals
    print(f"{game} with {others}: rollout {statistics.mean(own):,.2f}, {base} ", end="")
    print(f"{statistics.mean(its):,.2f}, lead {lead:,.2f} ± {margin:,.2f}, {seconds:.2f} s a game")
    report("the least that the lead may be", lead - margin, "points", 0, above=True)


words = set(sys.argv[1:])
games = words - {"speed", "strength"}
for name, measure, rows in (("speed", speed, SPEEDS), ("strength", strength, CONTESTS)):
    for row in rows:
        if (name in words or words == games) and (row[0] in games or not games):
            measure(*row)
sys.exit(bool(missed))
