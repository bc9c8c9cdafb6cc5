"""Draws a class into tables, heat after heat. A bot is given by its row, which counts from 0."""

import math
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import TypeAlias

from playhall.engine.tournament.schedule import FIELD

Heat: TypeAlias = list[list[int]]
"""For each table, the row in each of the class's seats. A seat that is left over has FIELD."""


def draw_heats(bots: int, seats: int, heats: int, rng: Random) -> list[Heat]:
    """Every bot has one seat in each heat. Pairs may get more `heats`, to finish a round robin."""
    if seats != 2:
        return [_random_tables(bots, seats, rng) for _ in range(heats)]
    round_robin = bots if bots % 2 else bots - 1  # its number of heats
    if round_robin <= heats:
        heats = math.ceil(heats / round_robin) * round_robin
    return list(islice(_round_robins(bots, rng), heats))


def heats_apart(bots: int, seats: int, heats: int) -> list[Heat]:
    """Heats in which each bot has all the class's seats at a table of its own."""
    return [[[row] * seats for row in range(bots)]] * heats


def _random_tables(bots: int, seats: int, rng: Random) -> Heat:
    """As few tables as will do, with the seats that are left over spread evenly among them."""
    count = math.ceil(bots / seats)
    order = rng.sample(range(bots), bots) + [FIELD] * (count * seats - bots)
    return [rng.sample(order[table::count], seats) for table in range(count)]


def _round_robins(bots: int, rng: Random) -> Iterator[Heat]:
    """The circle method: one bot stays put and the rest move round, until all have met."""
    rows = [*range(bots), FIELD] if bots % 2 else list(range(bots))
    while True:
        fixed, *ring = rng.sample(rows, len(rows))
        for turn in rng.sample(range(len(ring)), len(ring)):
            circle = [fixed, *ring[turn:], *ring[:turn]]
            pairs = [(circle[index], circle[-1 - index]) for index in range(len(rows) // 2)]
            yield [rng.sample(pair, 2) for pair in pairs]
