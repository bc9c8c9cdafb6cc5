"""What a seat is told. Nothing in this game is hidden."""

from typing import Literal

from msgspec import Struct

from playhall.engine.contract.game import Event, Overview, View
from playhall.engine.games.coins.triangle import mask_of

Last = Literal["loses", "wins"]


class Briefing(Struct, frozen=True):
    seat: int
    rows: int
    last: Last
    coin_points: int
    win_points: int


class Taking(Event, frozen=True):
    turn: int
    seat: int
    coins: tuple[int, ...]


class CoinsView(View, frozen=True):
    news: tuple[Taking, ...]
    """The seat's own last move, and the reply."""
    turn: int
    """The move to come, from 1. Seat 0 has the odd ones."""
    coins: tuple[int, ...]
    """Those still on the board. As a mask they would be too wide for some JSON readers."""
    taken: tuple[int, int]
    """How many coins each seat has."""

    @property
    def position(self) -> int:
        return mask_of(self.coins)


class CoinsOverview(Overview, frozen=True):
    news: tuple[Taking, ...]
    turn: int
    coins: tuple[int, ...]
    taken: tuple[int, int]
