"""Fruit Salad: take the bowl in front of you, or pass it on and hope for a better one."""

from playhall.engine.games.fruit.deal import Deal, Options
from playhall.engine.games.fruit.platter import FRUITS, Counts, Platter
from playhall.engine.games.fruit.rules import FruitSalad
from playhall.engine.games.fruit.views import (
    PASS,
    TAKE,
    Briefing,
    Decision,
    FruitOverview,
    FruitView,
    Sighting,
    position_of,
    value_of,
)

__all__ = [
    "FRUITS",
    "PASS",
    "TAKE",
    "Briefing",
    "Counts",
    "Deal",
    "Decision",
    "FruitOverview",
    "FruitSalad",
    "FruitView",
    "Options",
    "Platter",
    "Sighting",
    "position_of",
    "value_of",
]
