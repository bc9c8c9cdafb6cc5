"""Solving Coin Triangle from nothing. Each figure is a whole process, start-up included."""

import sys

from targets import PLAY, empty_home, missed, report, run

with empty_home():
    report("6 rows solved", run(*PLAY, "solve", "coins")[0], "s", 1)
    spent, memory = run(*PLAY, "solve", "coins", "--rows", "7")
    report("7 rows solved", spent, "s", 60)
    report("7 rows solved", memory, "MB", 1_500)
    game = [
        *PLAY,
        "coins",
        "--bots",
        "champion",
        "--coin-points",
        "7",
        "--win-points",
        "31",
        "--json",
    ]
    report("a champion's game with a new point scheme", run(*game)[0], "s", 5)
    report("the same, once cached", run(*game)[0], "s", 0.5)
sys.exit(bool(missed))
