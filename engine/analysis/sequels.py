"""Plays out what follows a move and what follows the better one, in one imagined world."""

from bisect import bisect_left
from itertools import accumulate, takewhile

from msgspec import Struct

from playhall.engine.analysis.coach import Coach
from playhall.engine.analysis.judgement import WINS, Judgement
from playhall.engine.analysis.refutation import is_lost, refuted
from playhall.engine.analysis.trying import Attempt, Worlds
from playhall.engine.contract.registry import load_roster
from playhall.engine.match.match import Match
from playhall.engine.support.errors import BadInput

WORK = 20_000
"""The most views that bots are shown in the search for a typical world."""
MOST_WORLDS = 48
MOST_OPEN_WORLDS = 3
"""With no secrets the champions play on, so that a move meets its best reply. They are slow."""
NEAR = 1.5
"""A world shows a price well if its gap is within this factor of it."""


class Sequel(Struct, frozen=True):
    """What follows one move, in an imagined match that holds none of the real one's secrets."""

    match: Match
    seat: int
    start: int
    """The step of `match` at which the move is made. The real step may be another."""
    move: str
    words: str


Pair = tuple[Attempt, Attempt]
"""The move played and the better one, in the same world."""


def typical_pair(coach: Coach, judgement: Judgement, work: int = WORK) -> Pair | None:
    """The quickest refutation, or else the world that best shows the price.

    None if the game has secrets and no sampler. The coach must be at that turn.
    """
    has_secrets = load_roster(coach.game.name).sampler is not None
    worlds = Worlds(coach) if has_secrets else Worlds(coach, "hard")
    can_be_refuted = has_secrets and judgement.is_mistake and judgement.chance is not None
    pairs: list[Pair] = []
    for number in range(MOST_WORLDS if has_secrets else MOST_OPEN_WORLDS):
        try:
            played = worlds.attempt(number, judgement.played)
        except BadInput:
            return None
        better = worlds.attempt(number, judgement.advice.move)
        if can_be_refuted and not pairs:
            at_once = refuted(played, coach.seat)
            if at_once and not refuted(better, coach.seat):
                played = at_once
        pairs.append((played, better))
        work -= played.work + better.work
        if work <= 0 or (not has_secrets and better.worth > played.worth):
            break
    if can_be_refuted and (losses := [pair for pair in pairs if _loses_sooner(pair, coach.seat)]):
        return min(losses, key=lambda pair: (_length(pair[0]), -_gap(pair)))
    telling = sorted((pair for pair in pairs if _gap(pair) > 0), key=_gap)
    if not telling:
        return max(pairs, key=_gap)
    price = (judgement.cost if judgement.unit != WINS else 0) or _middle_gain(telling)
    near = [pair for pair in telling if price / NEAR <= _gap(pair) <= price * NEAR]
    near = [pair for pair in near if all(each.match.over for each in pair)] or near
    if near:  # the more alike the two games end, the less of the gap is later luck
        return max(near, key=lambda pair: (_shared_end(pair), -abs(_gap(pair) - price)))
    # A risky move costs a lot in a few worlds and nothing in the rest, so show one of the few.
    return next((pair for pair in telling if _gap(pair) > price), telling[-1])


def _length(attempt: Attempt) -> int:
    return len(attempt.match.steps) - attempt.start


def _loses_sooner(pair: Pair, seat: int) -> bool:
    """Whether the move played has lost while the better one is still in the game."""
    played, better = pair
    is_sooner = _length(played) < _length(better) and _gap(pair) >= 0
    return is_sooner and is_lost(played.match.game, played.match.position(), seat)


def _middle_gain(telling: list[Pair]) -> float:
    """The gap at which half of all that the better move gains is reached, from the least up."""
    gaps = [_gap(pair) for pair in telling]
    sums = list(accumulate(gaps))
    return gaps[bisect_left(sums, sums[-1] / 2)]


def _shared_end(pair: Pair) -> int:
    """How many of the last steps are the same in both."""
    ends = zip(*(reversed(each.match.steps[each.start :]) for each in pair), strict=False)
    return len(list(takewhile(lambda steps: steps[0].moves == steps[1].moves, ends)))


def _gap(pair: Pair) -> float:
    return pair[1].worth - pair[0].worth
