"""The mean and standard deviation of the value of a bowl that is filled from a known platter."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from operator import mul
from random import Random

from playhall.engine.games.fruit.deal import LARGEST_CLUSTER


@cache
def squared_clusters(size: int) -> float:
    """The expected sum of the squared cluster sizes in a bowl of `size` pieces.

    A cluster is all of one fruit, so a bowl's variance is this times the variance of one piece.
    """
    expected = [0.0]
    for room in range(1, size + 1):
        clusters = [min(cluster, room) for cluster in range(1, LARGEST_CLUSTER + 1)]
        expected.append(math.fsum(c * c + expected[room - c] for c in clusters) / LARGEST_CLUSTER)
    return expected[size]


def closed_form(
    platter: Sequence[int], preferences: Sequence[int], size: int
) -> tuple[float, float]:
    """The mean and standard deviation, by formula."""
    pieces = sum(platter)
    worths = list(map(mul, platter, preferences))
    total = sum(worths)
    squares = sum(map(mul, worths, preferences))
    spread = math.sqrt(squared_clusters(size) * (pieces * squares - total * total))
    return size * total / pieces, spread / pieces


def sampled(
    platter: Sequence[int], preferences: Sequence[int], size: int, samples: int, rng: Random
) -> tuple[float, float]:
    """The mean and standard deviation, by filling many bowls at random.

    This is the method of the 2013 report, in which serving takes nothing off the platter.
    """
    fruits = range(len(platter))
    weights = list(accumulate(platter))
    total = squares = 0
    for _ in range(samples):
        value = 0
        room = size
        while room:
            (fruit,) = rng.choices(fruits, cum_weights=weights)
            cluster = min(1 + int(rng.random() * LARGEST_CLUSTER), room, platter[fruit])
            value += cluster * preferences[fruit]
            room -= cluster
        total += value
        squares += value * value
    variance = (samples * squares - total * total) / (samples * (samples - 1))
    return total / samples, math.sqrt(variance)
