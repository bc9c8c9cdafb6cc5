"""How much can be scored among 11 dumb at bowl 12, `uniform`, by players that are told more.

Least-squares Monte Carlo: from the last bowl back, fit the worth of waiting to what the seat knows,
and take a bowl that beats the fit. Fits are scored on their own data, which flatters them a little.
"""

from random import Random

import numpy as np

from playhall.engine.games.fruit import FruitSalad, Options, position_of

SEATS, DEALS, TASTES, BATCHES = 12, 1000, 12, 5


def counted(now, before, platter):
    return [now.sum(1), before.sum(1)]


def clustered(now, before, platter):
    new, old = counted(now, before, platter)
    shapes = [(now > 0).sum(1), (now == 1).sum(1), (before > 0).sum(1), now[:, -1]]
    return [new, old, new * new, old * old, new * old, np.maximum(old - new, 0), *shapes]


def told_the_platter(now, before, platter):
    left = platter - now.sum(1)
    return [left, left == 0, left == 1, left == 2]


PLAYERS = {
    "told the mix, counting fruit": counted,
    "told the mix, reading clusters too": clustered,
    "told the platter itself": told_the_platter,
}


def reaching(bowls, place, rng):
    """The bowls that get past so many dumb players."""
    bowls = list(bowls)
    for _ in range(place):
        del bowls[next((n for n in range(len(bowls)) if rng.random() < 0.5), -1)]
    return bowls


def gain(player, bowls, before, platter, tastes):
    """Over the mean of the bowls offered, which is 78 in the long run."""
    values = (bowls * tastes[:, None]).sum(2)
    kept = values[:, -1]
    for turn in reversed(range(bowls.shape[1] - 1)):
        known = player(bowls[:, : turn + 1], before, platter)
        worths = [(counts * tastes).sum(1) for counts in known]
        spreads = [(counts * tastes**2).sum(1) for counts in known[:2]]
        facts = np.column_stack([np.ones(len(kept)), *worths, *spreads])
        waiting = facts @ np.linalg.lstsq(facts, kept)[0]
        kept = np.where(values[:, turn] >= waiting, values[:, turn], kept)
    return (kept - values.mean(1)).mean()


def batch(seed):
    rng, shuffler = Random(seed), np.random.default_rng(seed)
    deals = [FruitSalad().deal(Options(), rng) for _ in range(DEALS)]
    platter = np.array([deal.platter for deal in deals] * TASTES)
    scores = np.full(len(PLAYERS), 156.0)
    for seat in range(SEATS):
        tastes = shuffler.permuted(np.tile(np.arange(12) - 5.5, (len(platter), 1)), axis=1)
        before = np.zeros((len(platter), 0, 12))
        for round_ in (0, 1):
            place = position_of(seat, SEATS, round_)
            bowls = np.array([reaching(deal.bowls[round_], place, rng) for deal in deals])
            bowls = np.concatenate([bowls] * TASTES)
            gains = [gain(player, bowls, before, platter, tastes) for player in PLAYERS.values()]
            scores += np.array(gains) / SEATS
            before = bowls
    return scores


STUDENTS_T = 2.776  # for 5 batches
batches = np.array([batch(seed) for seed in range(BATCHES)])
for name, scores in zip(PLAYERS, batches.T, strict=True):
    print(f"{name:36} {scores.mean():.2f} ± {STUDENTS_T * scores.std(ddof=1) / BATCHES**0.5:.2f}")
