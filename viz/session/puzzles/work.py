"""Reckons the work of a search for puzzles from counts, in seconds of a typical core."""

from playhall.engine.contract.registry import load_roster
from playhall.engine.match.match import Match

SAMPLE_SECONDS = 30
"""What a roster's `sampled_decisions` take."""
HINT_SHARE = 0.1
MOVE_SECONDS = 0.0001
GAME_SECONDS = 0.02


def judging(match: Match) -> float:
    """The work of judging one decision."""
    usual_seats = len(match.game.roles(match.game.options_type()))
    size = max(1, len(match.seats) / usual_seats)
    return size * SAMPLE_SECONDS / load_roster(match.game.name).sampled_decisions


def hinting(match: Match) -> float:
    """The work of finding the coach's move, without a price."""
    return HINT_SHARE * judging(match)


def following(match: Match) -> float:
    """The work of going through a game once."""
    return GAME_SECONDS + MOVE_SECONDS * sum(len(step.moves) for step in match.steps)
