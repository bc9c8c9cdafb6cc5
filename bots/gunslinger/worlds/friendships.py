"""Draws who is whose friend: a graph in which every seat has the same number of neighbours."""

from collections.abc import Sequence
from math import exp
from random import Random

SWAPS_PER_PAIR = 25
MOST_SWAPS = 50_000
"""A huge table gets fewer swaps a pair, and so its friendships heed the shots less."""

Table = Sequence[Sequence[float]]


def draw_friends(
    seat: int, own: Sequence[int], log_odds: Table, rng: Random
) -> list[tuple[int, ...]]:
    """Each seat's friends. `seat` keeps its `own`, and other pairs go by their log odds."""
    players = len(log_odds)
    if 2 * len(own) < players or players * len(own) % 2:
        return [tuple(sorted(each)) for each in _draw_graph(seat, own, log_odds, 1, rng)]
    # Where most pairs are friends, it is easier to draw those that are not.
    everyone = set(range(players))
    strangers = _draw_graph(seat, sorted(everyone - {seat, *own}), log_odds, -1, rng)
    return [tuple(sorted(everyone - {one, *each})) for one, each in enumerate(strangers)]


def _draw_graph(
    seat: int, own: Sequence[int], log_odds: Table, sign: int, rng: Random
) -> list[set[int]]:
    """Start from any graph, and let pairs swap partners by the Metropolis rule."""
    pairs = _any_pairs(seat, own, len(log_odds), rng)
    linked: list[set[int]] = [set() for _ in log_odds]
    for a, b in pairs:
        linked[a].add(b)
        linked[b].add(a)
    pairs = [pair for pair in pairs if seat not in pair]
    count, draw = len(pairs), rng.random
    for swap in range(min(SWAPS_PER_PAIR * count, MOST_SWAPS)):
        first = swap % count
        second, turn = divmod(int(draw() * 2 * count), 2)
        a, b = pairs[first]
        c, d = pairs[second][turn], pairs[second][1 - turn]
        if a == c or b == d or c in linked[a] or d in linked[b]:
            continue
        gain = sign * (log_odds[a][c] + log_odds[b][d] - log_odds[a][b] - log_odds[c][d])
        if gain >= 0 or draw() < exp(gain):
            pairs[first], pairs[second] = (a, c), (b, d)
            for one, old, new in ((a, b, c), (b, a, d), (c, d, a), (d, c, b)):
                linked[one].remove(old)
                linked[one].add(new)
    return linked


def _any_pairs(seat: int, own: Sequence[int], players: int, rng: Random) -> list[tuple[int, int]]:
    """Stand the seats in a ring, and link each to the nearest and, if need be, the one opposite."""
    reach, is_odd = divmod(len(own), 2)
    near = rng.sample(own, len(own))
    far = sorted(set(range(players)) - {seat, *own})
    rng.shuffle(far)
    ring = [seat, *near[:reach], *far, *near[reach : 2 * reach]]
    pairs = []
    if is_odd:
        ring.insert(players // 2, near[-1])
        pairs = [(ring[place], ring[place + players // 2]) for place in range(players // 2)]
    return pairs + [(ring[i], ring[i - gap]) for gap in range(1, reach + 1) for i in range(players)]
