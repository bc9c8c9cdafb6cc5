"""Estimates how long a game will last, as if each pair of friends met at a steady pace."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, combinations
from math import fsum

from playhall.bots.together.worlds.sightings import mask_of, pieces_in
from playhall.bots.together.worlds.teams import HERDERS
from playhall.engine.contract.game import AnyState
from playhall.engine.games.together.rules import TogetherState

NEARNESS = 0.5
"""The share of a meeting that two friends are taken to have had, if they are neighbours."""
MOST_FRIENDS_PAIRED = 20


@lru_cache(maxsize=4096)
def paces_left(held: tuple[int, ...]) -> float:
    """The time until one of these masks is whole, where 1 is a pair's wait between meetings."""
    holders = [0] * len(held)
    for friend, mask in enumerate(held):
        for piece in pieces_in(mask):
            holders[piece] |= 1 << friend
    # Pieces that the same friends hold come as one, and the more who hold them the sooner.
    bundles = sorted(set(holders), key=int.bit_count)
    rates = []
    for mask, friends in Counter(held).items():
        friend = held.index(mask)
        sources = [bundle.bit_count() for bundle in bundles if not bundle >> friend & 1]
        if not sources:
            return 0.0
        rates.append(friends / fsum(1 / rate for rate in accumulate(sources)))
    return 2 / fsum(rates)  # the meeting that ends the game is counted by both who are in it


def estimate(state: AnyState) -> Sequence[float]:
    """The likely last round. A position does not tell who is playing, so this takes herders."""
    assert isinstance(state, TogetherState)
    board, players = state.options.board, state.options.players
    held = tuple(map(mask_of, state.held))
    left = paces_left(held)
    squares = [(square % board.width, square // board.width) for square in state.squares]
    saved = [0.0]
    for one, other in combinations(range(min(players, MOST_FRIENDS_PAIRED)), 2):
        if held[one] != held[other]:
            apart = max(1, *map(abs, board.offset(squares[one], squares[other])))
            saved.append((left - paces_left(pooled(held, one, other))) * NEARNESS / apart)
    rounds = max(1.0, HERDERS.pace(board) * (left - max(saved))) if left else 0.0
    return [min(state.round - 1 + rounds, state.options.max_rounds)] * players


def pooled(held: Sequence[int], one: int, other: int) -> tuple[int, ...]:
    """What everybody holds once two friends have met."""
    after = list(held)
    after[one] = after[other] = held[one] | held[other]
    return tuple(after)
