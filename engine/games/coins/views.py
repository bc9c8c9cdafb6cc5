"""What a seat knows, and what a spectator sees. Nothing in this game is hidden."""

from typing import Literal

from msgspec import Struct

from playhall.engine.contract.game import Event, Overview, View
from playhall.engine.games.coins.triangle import mask_of

Last = Literal["loses", "wins"]
"""What happens to the player who takes the last coin."""


class Briefing(Struct, frozen=True):
    seat: int
    rows: int
    last: Last
    coin_points: int
    win_points: int


class Taking(Event, frozen=True):
    """One move: a seat took these coins."""

    turn: int
    seat: int
    coins: tuple[int, ...]


class CoinsView(View, frozen=True):
    news: tuple[Taking, ...]
    """The seat's own last move, and the reply."""
    turn: int
    """The number of the next move, counted from 1. Seat 0 plays the odd-numbered moves."""
    coins: tuple[int, ...]
    """The coins still on the board. A bit mask would be too large for some JSON readers."""
    taken: tuple[int, int]
    """How many coins each seat has."""

    @property
    def position(self) -> int:
        """The coins still on the board, as a bit mask."""
        return mask_of(self.coins)


class CoinsOverview(Overview, frozen=True):
    news: tuple[Taking, ...]
    turn: int
    coins: tuple[int, ...]
    taken: tuple[int, int]
