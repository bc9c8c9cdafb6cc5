"""Plays out what follows a move and what follows the better one, in one imagined world."""

from msgspec import Struct

from playhall.engine.analysis.coach import Coach
from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.trying import Attempt, Worlds
from playhall.engine.match.match import Match
from playhall.engine.support.errors import BadInput

WORK = 20_000
"""The most views that bots are shown in the search for a typical world."""
MOST_WORLDS = 24
ENOUGH = 3
"""The search ends when the better move has done better in this many worlds."""


class Sequel(Struct, frozen=True):
    """What follows one move, in an imagined match that holds none of the real one's secrets."""

    match: Match
    seat: int
    start: int
    """The step of `match` at which the move is made. The real step may be another."""
    move: str
    words: str


def typical_attempts(coach: Coach, judgement: Judgement) -> tuple[Attempt, Attempt] | None:
    """The move played and the better one, in a middling world of those that tell them apart.

    The coach must be at that turn. None if the game has secrets and no sampler.
    """
    worlds = Worlds(coach, "hard")
    pairs: list[tuple[Attempt, Attempt]] = []
    telling: list[tuple[Attempt, Attempt]] = []
    work = 0
    while work < WORK and len(pairs) < MOST_WORLDS and len(telling) < ENOUGH:
        try:
            played = worlds.attempt(len(pairs), judgement.played)
        except BadInput:
            return None
        pair = played, worlds.attempt(len(pairs), judgement.advice.move)
        pairs.append(pair)
        work += pair[0].work + pair[1].work
        if _gap(pair) > 0:
            telling.append(pair)
    if not telling:
        return max(pairs, key=_gap)
    return sorted(telling, key=_gap)[len(telling) // 2]


def _gap(pair: tuple[Attempt, Attempt]) -> float:
    return pair[1].worth - pair[0].worth
