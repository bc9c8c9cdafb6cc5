"""Let's Get Together: nearly blind friends wander a wrapping board until one holds every piece."""

from playhall.engine.games.together.rules import Deal, LetsGetTogether, Options
from playhall.engine.games.together.torus import HEADINGS, HERE, MOVES, STAY, STEPS, Board, Square
from playhall.engine.games.together.views import (
    Briefing,
    Meeting,
    Pieces,
    TogetherOverview,
    TogetherView,
)

__all__ = [
    "HEADINGS",
    "HERE",
    "MOVES",
    "STAY",
    "STEPS",
    "Board",
    "Briefing",
    "Deal",
    "LetsGetTogether",
    "Meeting",
    "Options",
    "Pieces",
    "Square",
    "TogetherOverview",
    "TogetherView",
]
