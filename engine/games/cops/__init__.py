"""Cops & Robbers, from the ICFP Programming Contest 2005, with its twist."""

from playhall.engine.games.cops.moves import (
    CAR,
    FOOT,
    ROBBER,
    Action,
    Claim,
    Kind,
    Order,
    Push,
    Stride,
    ballot,
    inform,
    plan,
    register,
)
from playhall.engine.games.cops.rules import CopsAndRobbers, Options
from playhall.engine.games.cops.views import (
    COPS,
    LAST_WORLD,
    ROBBER_SEAT,
    Briefing,
    CopsOverview,
    CopsView,
    Piece,
)

__all__ = [
    "CAR",
    "COPS",
    "FOOT",
    "LAST_WORLD",
    "ROBBER",
    "ROBBER_SEAT",
    "Action",
    "Briefing",
    "Claim",
    "CopsAndRobbers",
    "CopsOverview",
    "CopsView",
    "Kind",
    "Options",
    "Order",
    "Piece",
    "Push",
    "Stride",
    "ballot",
    "inform",
    "plan",
    "register",
]
