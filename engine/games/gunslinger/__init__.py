"""Gunslinger: everyone shoots or holds at once, and it takes two shots to kill."""

from playhall.engine.games.gunslinger.deal import Deal, Options
from playhall.engine.games.gunslinger.rules import HOLD, QUIET_ROUNDS, Gunslinger, score_of, shoot
from playhall.engine.games.gunslinger.views import (
    Briefing,
    GunslingerOverview,
    GunslingerView,
    Volley,
)

__all__ = [
    "HOLD",
    "QUIET_ROUNDS",
    "Briefing",
    "Deal",
    "Gunslinger",
    "GunslingerOverview",
    "GunslingerView",
    "Options",
    "Volley",
    "score_of",
    "shoot",
]
