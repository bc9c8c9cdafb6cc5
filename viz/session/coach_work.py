"""Reckons the coach's work in seconds of a typical core, from counts that no machine changes."""

from playhall.engine.contract.registry import load_roster
from playhall.engine.match.match import Match

SAMPLE_SECONDS = 30
"""What a roster's `sampled_decisions` take."""
HINT_SECONDS = 0.001
MOVE_SECONDS = 0.0001
GAME_SECONDS = 0.01


def usual_pricing(game: str) -> float:
    """The work of pricing one decision, at a table of the usual size."""
    return SAMPLE_SECONDS / load_roster(game).sampled_decisions


def pricing(match: Match) -> float:
    return _size(match) * usual_pricing(match.game.name)


def hinting(match: Match) -> float:
    """The work of finding the coach's move, without a price."""
    return _size(match) * HINT_SECONDS


def following(match: Match) -> float:
    """The work of going through a game once."""
    return GAME_SECONDS + MOVE_SECONDS * sum(len(step.moves) for step in match.steps)


def _size(match: Match) -> float:
    return max(1, len(match.seats) / len(match.game.roles(match.game.options_type())))
