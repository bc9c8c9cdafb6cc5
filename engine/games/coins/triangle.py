"""The triangle's geometry. Coins are numbered from 1, row by row from the tip.

A set of coins is stored as a bit mask, with coin c in bit c - 1. A *position* is the mask of the
coins on the board. A *run* is the mask of one coin, or of neighbouring coins in a straight line.
A smaller triangle is the top of a larger first, so a mask means the same on a board of any size.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

MAX_ROWS = 10
COORDINATES = {
    row * (row + 1) // 2 + column + 1: (row, column)
    for row in range(MAX_ROWS)
    for column in range(row + 1)
}
"""Each coin's row and column, both counted from 0."""
_COIN_AT = {coordinates: coin for coin, coordinates in COORDINATES.items()}


def coin_count(rows: int) -> int:
    return rows * (rows + 1) // 2


def full_board(rows: int) -> int:
    return (1 << coin_count(rows)) - 1


def mask_of(coins: Iterable[int]) -> int:
    return sum([1 << (coin - 1) for coin in coins])


@lru_cache(maxsize=1024)
def coins_in(mask: int) -> tuple[int, ...]:
    return tuple(coin for coin in range(1, mask.bit_length() + 1) if (mask >> (coin - 1)) & 1)


@lru_cache(maxsize=1024)
def run_text(run: int) -> str:
    return " ".join(map(str, coins_in(run)))


def grid_label(coin: int) -> int:
    """The coin's number in the course report, where a run's coins are 1, 10 or 11 apart."""
    row, column = COORDINATES[coin]
    return 10 * (column + 1) + row + 1


def run_between(end: int, other_end: int) -> int | None:
    """The run between two coins, both included, or None if they are not in a straight line."""
    row, column = COORDINATES[min(end, other_end)]
    last_row, last_column = COORDINATES[max(end, other_end)]
    down = last_row - row
    across = last_column - column
    if down and across not in (0, down):
        return None
    row_step = 1 if down else 0
    column_step = 1 if across else 0
    length = max(down, across) + 1
    return mask_of(_COIN_AT[row + i * row_step, column + i * column_step] for i in range(length))


@cache
def all_runs(rows: int) -> tuple[int, ...]:
    """Every run on a full board, lowest-numbered first."""
    coins = range(1, coin_count(rows) + 1)
    runs = [run_between(first, last) for first in coins for last in coins if first <= last]
    return tuple(sorted(filter(None, runs), key=coins_in))


def runs_in(position: int) -> list[int]:
    """The runs that can be taken from a position, lowest-numbered first."""
    if not position:
        return []
    highest_coin = position.bit_length()
    rows = COORDINATES[highest_coin][0] + 1
    return [run for run in all_runs(rows) if run & position == run]
