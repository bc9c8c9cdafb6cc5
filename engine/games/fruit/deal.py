"""The options, and everything random in a game: the preferences, the platter and every bowl."""

from collections import Counter
from random import Random
from typing import Annotated

from msgspec import Struct

from playhall.engine.contract.options import option
from playhall.engine.games.fruit.platter import KINDS, NAMED, Counts, Platter
from playhall.engine.games.fruit.platter_file import read_platter

ROUNDS = 2
LARGEST_CLUSTER = 3
"""Fruit is served in clusters: from one to this many pieces of the same fruit."""
WORTHS = range(1, KINDS + 1)
"""The points that a piece can be worth. Each seat gives each of them to one fruit."""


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
    """For each seat, the worth of one piece of each fruit."""
    platter: Counts
    """How many pieces of each fruit there are. Each round serves a whole copy."""
    bowls: tuple[tuple[Counts, ...], ...]
    """The bowls of each round, in serving order."""


def deal(options: Options, rng: Random) -> Deal:
    draw = rng.random
    preferences = tuple(tuple(sorted(WORTHS, key=lambda _: draw())) for _ in range(options.players))
    # Scale the weights down, so that their sum cannot overflow.
    heaviest = max(options.platter.weights)
    weights = [weight / heaviest for weight in options.platter.weights]
    pieces = Counter(rng.choices(range(KINDS), weights, k=options.players * options.bowl))
    platter = tuple(pieces[fruit] for fruit in range(KINDS))
    bowls = tuple(serve(platter, options.bowl, rng) for _ in range(ROUNDS))
    return Deal(preferences, platter, bowls)


def serve(platter: Counts, size: int, rng: Random) -> tuple[Counts, ...]:
    """Empty a copy of the platter into bowls, a cluster of one fruit at a time."""
    draw = rng.random
    left = list(platter)
    total = sum(left)
    bowls = []
    while total:
        bowl = [0] * KINDS
        room = size
        while room:
            # Pick one of the remaining pieces, and find which fruit it is.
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
    """Whether these options could have produced this deal."""
    return (
        len(dealt.preferences) == options.players
        and all(sorted(preferences) == list(WORTHS) for preferences in dealt.preferences)
        and [len(bowls) for bowls in dealt.bowls] == [options.players] * ROUNDS
        and all(sum(bowl) == options.bowl for bowls in dealt.bowls for bowl in bowls)
        and all(_combined(bowls) == dealt.platter for bowls in dealt.bowls)
    )


def _combined(bowls: tuple[Counts, ...]) -> Counts:
    return tuple(sum(counts) for counts in zip(*bowls, strict=True))
