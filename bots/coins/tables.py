"""The solver's answers, cached on disk and in memory. Only building one imports NumPy."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from playhall.engine.games.coins import coins_in, full_board, runs_in
from playhall.engine.games.coins.triangle import coin_count, runs_on
from playhall.engine.games.coins.views import Last
from playhall.engine.support.cache import cached_table

SOLVED_ROWS = 7
SCORED_ROWS = 6
SOLVED_COINS = 22
SCORED_COINS = 16
"""So few coins, wherever they lie, are solved in the time of a move."""
_LEAST_ROWS = 3  # fills one of the solver's words; its table holds the smaller triangles too


class Unsolved(Exception):
    pass


class Verdicts:
    """Who wins each position of a triangle."""

    def __init__(self, rows: int, last: Last, solve: bool = True) -> None:
        """Without `solve`, raises Unsolved unless the table is saved."""
        solved = max(rows, _LEAST_ROWS)

        def build() -> bytes:
            if not solve:
                raise Unsolved
            from playhall.bots.coins.solver import lost_positions

            return lost_positions(runs_on(solved), last == "wins", f"Solving {solved} rows")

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


@lru_cache(maxsize=2)
def saved_verdicts(rows: int, last: Last) -> Verdicts:
    return Verdicts(rows, last, solve=False)


@lru_cache(maxsize=8)
def margins(rows: int, last: Last, coin_points: int, win_points: int) -> Sequence[int]:
    """By position: the most by which the mover can outscore the other from here on."""

    def build() -> bytes:
        from playhall.bots.coins.solver import best_margins

        doing = f"Scoring {rows} rows"
        return best_margins(runs_on(rows), last == "wins", coin_points, win_points, doing)

    name = f"coins-{rows}-{last}-{coin_points}-{win_points}"
    return memoryview(cached_table(name, 2 * 2 ** coin_count(rows), build)).cast("h")


def _packing(position: int) -> tuple[Callable[[int], int], list[int]]:
    """Renumbers a position's coins without gaps. Gives the renumbering, and the runs under it."""
    bits = {coin: 1 << place for place, coin in enumerate(coins_in(position))}

    def pack(part: int) -> int:
        return sum(bits[coin] for coin in coins_in(part))

    return pack, [pack(run) for run in runs_in(position)]


@lru_cache(maxsize=8)
def endgame_winners(position: int, last: Last) -> Sequence[int]:
    """The winning runs of a position of at most SOLVED_COINS."""
    from playhall.bots.coins.solver import lost_positions

    pack, runs = _packing(position)
    lost, whole = lost_positions(runs, last == "wins"), pack(position)
    left = {run: whole ^ pack(run) for run in runs_in(position)}
    return [run for run, rest in left.items() if lost[rest >> 3] >> (rest & 7) & 1]


@lru_cache(maxsize=8)
def endgame_margins(position: int, last: Last, coin_points: int, win_points: int) -> Sequence[int]:
    """For each run of a position of at most SCORED_COINS, the margin of what it leaves."""
    from playhall.bots.coins.solver import best_margins

    pack, runs = _packing(position)
    table = memoryview(best_margins(runs, last == "wins", coin_points, win_points)).cast("h")
    whole = pack(position)
    return [table[whole ^ run] for run in runs]
