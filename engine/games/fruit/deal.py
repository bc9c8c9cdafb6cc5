"""The options, and all of the game's chance: preferences, the platter and every bowl."""

from collections import Counter
from random import Random
from typing import Annotated

from msgspec import Struct

from playhall.engine.contract.options import option
from playhall.engine.games.fruit.platter import KINDS, NAMED, Counts, Platter
from playhall.engine.games.fruit.platter_file import read_platter

ROUNDS = 2
LARGEST_CLUSTER = 3
WORTHS = range(1, KINDS + 1)


class Options(Struct, frozen=True):
    players: Annotated[int, option("Seats at the table", 2, 1_000)] = 12
    bowl: Annotated[int, option("Pieces of fruit in a bowl", 1, 10_000)] = 12
    platter: Annotated[
        Platter,
        option(
            f"The mix of fruit: {', '.join(NAMED)}, or a file of 12 weights",
            read=read_platter,
            form="NAME|FILE",
            suggest=NAMED,
        ),
    ] = NAMED["uniform"]


class Deal(Struct, frozen=True):
    preferences: tuple[Counts, ...]
    """By seat: the worth of one piece of each fruit."""
    platter: Counts
    bowls: tuple[tuple[Counts, ...], ...]
    """By round, in serving order."""


def deal(options: Options, rng: Random) -> Deal:
    draw = rng.random
    preferences = tuple(tuple(sorted(WORTHS, key=lambda _: draw())) for _ in range(options.players))
    heaviest = max(options.platter.weights)  # scaled, so that the sum cannot overflow
    weights = [weight / heaviest for weight in options.platter.weights]
    pieces = Counter(rng.choices(range(KINDS), weights, k=options.players * options.bowl))
    platter = tuple(pieces[fruit] for fruit in range(KINDS))
    bowls = tuple(_serve(platter, options.bowl, rng) for _ in range(ROUNDS))
    return Deal(preferences, platter, bowls)


def _serve(platter: Counts, size: int, rng: Random) -> tuple[Counts, ...]:
    """Empty a copy of the platter into bowls, a cluster of one fruit at a time."""
    draw = rng.random
    left = list(platter)
    total = sum(left)
    bowls = []
    while total:
        bowl = [0] * KINDS
        room = size
        while room:
            piece = int(draw() * total)
            fruit = 0
            while piece >= left[fruit]:
                piece -= left[fruit]
                fruit += 1
            cluster = 1 + int(draw() * LARGEST_CLUSTER)
            if cluster > room or cluster > left[fruit]:
                cluster = min(room, left[fruit])
            bowl[fruit] += cluster
            left[fruit] -= cluster
            room -= cluster
            total -= cluster
        bowls.append(tuple(bowl))
    return tuple(bowls)


def fits(options: Options, dealt: Deal) -> bool:
    return (
        len(dealt.preferences) == options.players
        and all(sorted(likes) == list(WORTHS) for likes in dealt.preferences)
        and [len(bowls) for bowls in dealt.bowls] == [options.players] * ROUNDS
        and all(sum(bowl) == options.bowl for bowls in dealt.bowls for bowl in bowls)
        and all(tuple(map(sum, zip(*bowls, strict=True))) == dealt.platter for bowls in dealt.bowls)
    )
