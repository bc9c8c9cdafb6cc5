"""The solver's answers, cached on disk and in memory. Only building one imports NumPy."""

from collections.abc import Sequence
from functools import lru_cache

from playhall.engine.cache import cached_table
from playhall.engine.games.coins import full_board, runs_in
from playhall.engine.games.coins.triangle import coin_count
from playhall.engine.games.coins.views import Last

SOLVED_ROWS = 7
SCORED_ROWS = 6
_LEAST_ROWS = 3  # the solver's smallest; its table holds the smaller triangles too


class Verdicts:
    """Who wins each position of a triangle."""

    def __init__(self, rows: int, last: Last) -> None:
        solved = max(rows, _LEAST_ROWS)

        def build() -> bytes:
            from playhall.bots.coins.solver import lost_positions

            return lost_positions(solved, last == "wins")

        self.board = full_board(rows)
        self._bits = cached_table(f"coins-{solved}-{last}", 2 ** coin_count(solved) // 8, build)

    def is_lost(self, position: int) -> bool:
        return bool(self._bits[position >> 3] >> (position & 7) & 1)

    def winning_runs(self, position: int) -> list[int]:
        return [run for run in runs_in(position) if self.is_lost(position ^ run)]

    def count_lost(self) -> int:
        return (int.from_bytes(self._bits, "little") & (2 << self.board) - 1).bit_count()


@lru_cache(maxsize=8)
def verdicts(rows: int, last: Last) -> Verdicts:
    return Verdicts(rows, last)


@lru_cache(maxsize=8)
def margins(rows: int, last: Last, coin_points: int, win_points: int) -> Sequence[int]:
    """By position: the most by which the mover can outscore the other from here on."""

    def build() -> bytes:
        from playhall.bots.coins.solver import best_margins

        return best_margins(rows, last == "wins", coin_points, win_points)

    name = f"coins-{rows}-{last}-{coin_points}-{win_points}"
    return memoryview(cached_table(name, 2 * 2 ** coin_count(rows), build)).cast("h")
