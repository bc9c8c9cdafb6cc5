"""Coin Triangle: two players take turns to remove a straight run of coins."""

from playhall.engine.games.coins.rules import CoinTriangle, Options
from playhall.engine.games.coins.triangle import (
    coins_in,
    full_board,
    mask_of,
    run_text,
    runs_in,
)
from playhall.engine.games.coins.views import Briefing, CoinsOverview, CoinsView, Taking

__all__ = [
    "Briefing",
    "CoinTriangle",
    "CoinsOverview",
    "CoinsView",
    "Options",
    "Taking",
    "coins_in",
    "full_board",
    "mask_of",
    "run_text",
    "runs_in",
]
