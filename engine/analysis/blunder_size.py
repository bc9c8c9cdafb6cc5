"""How large a loss is a blunder, where the champion does not say."""

from random import Random
from statistics import pstdev
from typing import Any

from playhall.engine.analysis.judgement import WINS
from playhall.engine.analysis.trying import HORIZON, quick_level
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.registry import load_roster
from playhall.engine.match.imagined import UNKNOWN
from playhall.engine.match.match import Match
from playhall.engine.players.play_out import play_out

CHANCE = 0.3
DEVIATIONS = 0.5
MOST_GAMES = 12
MOST_SEATS = 100
"""The most seats in all the games that are played to find the spread of the scores."""


def blunder_size(game: AnyGame, options: Any, role: str, unit: str) -> float:
    """A part of the spread of the role's scores at this table, in games that are not this one."""
    if unit == WINS:
        return CHANCE
    roles = game.roles(options)
    level = quick_level(load_roster(game.name), role)
    scores = []
    for seed in range(max(1, min(MOST_GAMES, MOST_SEATS // len(roles)))):
        match = Match(game, options, game.deal(options, Random(seed)), [UNKNOWN] * len(roles), seed)
        ended = play_out(match, level, seed=seed, steps=HORIZON)
        scores += [score for score, its_role in zip(ended, roles, strict=True) if its_role == role]
    return DEVIATIONS * pstdev(scores) or 1
