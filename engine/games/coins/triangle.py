"""The triangle's geometry. Coins are numbered from 1, row by row from the tip.

A set of coins is a mask, with coin c in bit c - 1. A run is the mask of neighbouring coins in a
straight line. A smaller triangle is the top of a larger one, so nothing here depends on the rows.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

MOST_ROWS = 10
SPOTS = {
    row * (row + 1) // 2 + column + 1: (row, column)
    for row in range(MOST_ROWS)
    for column in range(row + 1)
}
"""Each coin's row and column, from 0."""
_COIN_AT = {spot: coin for coin, spot in SPOTS.items()}


def coin_count(rows: int) -> int:
    return rows * (rows + 1) // 2


def full_board(rows: int) -> int:
    return (1 << coin_count(rows)) - 1


def mask_of(coins: Iterable[int]) -> int:
    return sum([1 << coin - 1 for coin in coins])


@lru_cache(maxsize=1024)
def coins_in(mask: int) -> tuple[int, ...]:
    return tuple(coin for coin in range(1, mask.bit_length() + 1) if mask >> coin - 1 & 1)


@lru_cache(maxsize=1024)
def run_text(run: int) -> str:
    return " ".join(map(str, coins_in(run)))


def grid_label(coin: int) -> int:
    """The report's numbering, in which a run has a constant difference of 1, 10 or 11."""
    row, column = SPOTS[coin]
    return 10 * (column + 1) + row + 1


def run_between(one: int, other: int) -> int | None:
    """The run with these two ends, or None if they are not in line."""
    (row, column), (last_row, last_column) = SPOTS[min(one, other)], SPOTS[max(one, other)]
    down, across = last_row - row, last_column - column
    if down and across not in (0, down):
        return None
    length = max(down, across)
    return mask_of(
        _COIN_AT[row + step * bool(down), column + step * bool(across)]
        for step in range(length + 1)
    )


@cache
def runs_on(rows: int) -> tuple[int, ...]:
    """Every move of a full board, lowest-numbered first."""
    coins = range(1, coin_count(rows) + 1)
    runs = [run_between(one, other) for one in coins for other in coins if one <= other]
    return tuple(sorted(filter(None, runs), key=coins_in))


def runs_in(position: int) -> list[int]:
    """The moves of a position, lowest-numbered first."""
    rows = SPOTS[position.bit_length()][0] + 1 if position else 0
    return [run for run in runs_on(rows) if run & position == run]
