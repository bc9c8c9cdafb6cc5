"""Each bot's mean rounds over rows 21 to 40 of the 2004 tournament, at 100 games a row."""

import math
import statistics
from itertools import count, product

from playhall.engine import play
from playhall.engine.registry import load_roster

GAMES = 100
ROWS = list(product([2, 3, 5, 9], ["15x22", "35x35", "76x50", "2x75", "92x1"]))

for bot in load_roster("together").bots:
    seeds = count()
    rows = [
        [
            play("together", bot, players=n, board=b, seed=next(seeds)).scores[0]
            for _ in range(GAMES)
        ]
        for n, b in ROWS
    ]
    mean = statistics.fmean(map(statistics.fmean, rows))
    error = math.sqrt(sum(map(statistics.variance, rows)) / GAMES) / len(ROWS)
    print(f"{bot:8} {mean:7.1f} ± {error:.1f}", flush=True)
