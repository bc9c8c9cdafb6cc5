"""Ten times the seats, rounds, corners or games: time and memory against the size of the job.

The job is what must be produced: a view for each decision, a result for each game. Each run is a
process of its own, and what an empty run costs is taken off.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from targets import PLAY, missed, report, run

SLACK = 1.5
"""For noise, and for caches that fit a small job and not a large one."""
GAME = """
import json, resource, sys, time
from playhall.engine.table.seating import make_table
game, bots, options = json.loads(sys.argv[1])
table = make_table(game, options, bots)
before, start = resource.getrusage(0).ru_maxrss, time.process_time()
steps = table.start(1).run().steps
spent, grown = time.process_time() - start, resource.getrusage(0).ru_maxrss - before
print(json.dumps([sum(len(step.moves) for step in steps), spent, grown / 1e3]))
"""


def game(*table):
    runs = [subprocess.check_output([sys.executable, "-c", GAME, json.dumps(table)]) for _ in "abc"]
    return min(map(json.loads, runs), key=lambda figures: figures[1])


def compare(what, small, large):
    job = large[0] / small[0]
    print(f"       {what}: {job:.1f} times the job; {small[2]:.0f} MB and then {large[2]:.0f} MB")
    report(f"{what}: time", large[1] / small[1], "times", round(SLACK * job, 1))
    report(f"{what}: memory", max(large[2], 2) / max(small[2], 2), "times", round(SLACK * job, 1))


def seats(name, bots, few, **options):
    sizes = (game(name, bots, {"players": n, **options}) for n in (few, 10 * few))
    compare(f"{name}, {few} seats and {10 * few:,}", *sizes)


seats("fruit", "g1-v0", 50)
seats("gunslinger", "dumb", 100)
seats("together", "random", 20, board="100x100", max_rounds=300)
walk = {"players": 2, "board": "100x100"}
compare(
    "together, 2,000 rounds and 20,000",
    *(game("together", "herd2", walk | {"max_rounds": n}) for n in (2_000, 20_000)),
)
with tempfile.TemporaryDirectory() as folder:
    chases = []
    for corners in (200, 2_000):
        run(
            *PLAY,
            "map",
            "new",
            city := str(Path(folder, f"{corners}.graphml")),
            "--corners",
            str(corners),
            "--seed",
            "1",
        )
        decisions, *cost = game("cops", [], {"map": city})
        chases.append([decisions * corners, *cost])  # its cops weigh every corner at each turn
    compare("cops, 200 corners and 2,000", *chases)
tournament = [*PLAY, "tournament", "coins", "--bots", "random", "--jobs", "1", "--games"]
compare("3,000 games and 30,000", *([n, *run(*tournament, str(n))] for n in (3_000, 30_000)))
sys.exit(bool(missed))
