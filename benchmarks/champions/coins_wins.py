"""How often the champion wins at 8 to 10 rows under the default scheme, and its slowest move.

Standings hold points, and the winner may have fewer, so this plays the games itself.
"""

from math import sqrt
from statistics import fmean, stdev
from time import process_time

from playhall.bots.coins import Champion
from playhall.engine import play

FIRST_SEED = 1000
GAMES = {"greedy": 60, "learner": 60}
Z = 1.96
times = []


def timed(bot, view, act=Champion.act):
    start = process_time()
    move = act(bot, view)
    times.append(process_time() - start)
    return move


def game(opponent, rows, seed):
    """Whether the champion won, and its lead in points. It moves first in every other game."""
    seat, bots = seed % 2, [opponent]
    bots.insert(seat, "champion")
    match = play("coins", bots, rows=rows, seed=seed)
    return match.outcome.winners == (seat,), match.scores[seat] - match.scores[1 - seat]


def summary(results):
    """With Wilson's interval, which holds even when every game is won."""
    wins, leads = zip(*results, strict=True)
    won, games = sum(wins), len(wins)
    middle, half = won + Z * Z / 2, Z * sqrt(won * (games - won) / games + Z * Z / 4)
    low, high = ((middle + side * half) / (games + Z * Z) for side in (-1, 1))
    lead = f"{fmean(leads):.1f} ± {Z * stdev(leads) / sqrt(games):.1f}"
    return f"won {won} of {games} ({low:.1%} to {high:.1%}), lead {lead}"


Champion.act = timed
for opponent, games in GAMES.items():
    every = []
    for rows in (8, 9, 10):
        results = [game(opponent, rows, FIRST_SEED + number) for number in range(games)]
        print(f"{opponent}, {rows} rows: {summary(results)}", flush=True)
        every += results
    print(f"{opponent}, in all: {summary(every)}", flush=True)
print(f"slowest move: {max(times):.2f} s")
