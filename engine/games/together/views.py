"""What a friend knows, and what a spectator sees. A friend never learns its coordinates."""

from msgspec import Struct

from playhall.engine.contract.game import Event, Overview, View
from playhall.engine.games.together.torus import Board, Square

Pieces = tuple[int, ...]
"""Piece numbers, in ascending order. Friend i starts with piece i."""


class Briefing(Struct, frozen=True):
    players: int
    seat: int
    board: Board
    max_rounds: int


class Meeting(Event, frozen=True):
    """Friends shared a square, and pooled what they held."""

    round: int
    players: tuple[int, ...]
    held: Pieces


class TogetherView(View, frozen=True):
    news: tuple[Meeting, ...]
    round: int
    """The round to come, from 1."""
    held: Pieces
    players: tuple[tuple[int, ...], ...]
    """Who stands on each of the nine squares, in the order of MOVES."""
    trails: tuple[Pieces, ...]
    """The pieces ever carried onto each of them."""


class TogetherOverview(Overview, frozen=True):
    news: tuple[Meeting, ...]
    round: int
    squares: tuple[Square, ...]
    held: tuple[Pieces, ...]
    last_moves: tuple[str | None, ...]
    trails: tuple[Pieces, ...]
    """The trail on every square of the board, row by row."""
