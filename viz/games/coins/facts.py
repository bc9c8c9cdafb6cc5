"""What a lesson's formulas can work out about Coin Triangle. In all of it the last coin loses."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from playhall.bots.coins.greedy import Greedy
from playhall.bots.coins.learner import train
from playhall.bots.coins.memory import Memory, Record, blank_memory
from playhall.bots.coins.tables import SCORED_ROWS, verdicts
from playhall.engine.contract.options import Setting, settings_of
from playhall.engine.games.coins import Options, full_board, mask_of, run_text, runs_in
from playhall.engine.games.coins.triangle import coin_count
from playhall.engine.players.entries import Entry

# Limits that keep a lesson's first scene prompt.
_ROWS = Setting("rows", int, None, least=1, most=SCORED_ROWS)
_SEARCHED_ROWS = Setting("rows", int, None, least=1, most=5)
_COIN = Setting("coin", int, None, least=1, most=coin_count(SCORED_ROWS))
_GAMES = Setting("games", int, None, least=1, most=1_000)
_FORGET = Setting("forget", float, 0, least=0, most=1)


def _position(coins: Sequence[int]) -> int:
    return mask_of({_COIN.accept(coin, "A coin") for coin in coins})


def legal_moves(coins: Sequence[int]) -> list[str]:
    return list(map(run_text, runs_in(_position(coins))))


def winning_moves(coins: Sequence[int]) -> list[str]:
    return list(map(run_text, verdicts(SCORED_ROWS, "loses").winning_runs(_position(coins))))


def census(rows: int) -> dict[str, int]:
    table = verdicts(_ROWS.accept(rows, "The rows of census"), "loses")
    return {"positions": table.board + 1, "lost": table.count_lost()}


@lru_cache(maxsize=8)
def work(rows: int) -> dict[str, int]:
    """The moves tried in settling a full board, in `backtrack`'s order, without and with a table.

    A position costs `backtrack` the same each time it is met, so one search can count for both.
    """
    board = full_board(_SEARCHED_ROWS.accept(rows, "The rows of work"))
    settled = {0: (True, 0)}  # whether the mover wins, and what that costs with no table
    tried = 0

    def settle(position: int, runs: list[int]) -> None:
        nonlocal tried
        wins, cost = False, 0
        for run in runs:
            if (left := position ^ run) not in settled:
                settle(left, [other for other in runs if not other & run])
            reply_wins, reply_cost = settled[left]
            tried, cost, wins = tried + 1, cost + 1 + reply_cost, not reply_wins
            if wins:
                break
        settled[position] = wins, cost

    settle(board, runs_in(board))
    return {"backtrack": settled[board][1], "memo": tried}


class _Diary(Memory):
    """A memory that also keeps each game's N and points."""

    entries: list[tuple[int, int]]

    def learn(self, played: Record, points: int, opponent_points: int, forget: float) -> None:
        self.entries.append((played.n, points))
        super().learn(played, points, opponent_points, forget)


def trained(schemes: Sequence[int], games: int, forget: float = 0) -> dict[str, Any]:
    """A new learner, after `games` against `greedy` at each of these win-points in turn."""
    win_points = settings_of(Options)["win-points"]
    return _trained(
        tuple(win_points.accept(points, "A win's points") for points in schemes),
        _GAMES.accept(games, "The games of trained"),
        _FORGET.accept(forget, "The forget of trained"),
    )


@lru_cache(maxsize=16)
def _trained(schemes: tuple[int, ...], games: int, forget: float) -> dict[str, Any]:
    blank, rng = blank_memory(), Random(1)
    diary = _Diary(blank.format, blank.version, blank.table, [])
    for points in schemes:
        diary.entries.clear()
        train(diary, Options(win_points=points), Entry("greedy", Greedy), range(games), forget, rng)
    return {
        "best": diary.best().n,
        "means": {f"N = {record.n}": record.points for record in diary.table},
        "choices": [n for n, _ in diary.entries],
        "points": [points for _, points in diary.entries],
    }


FACTS: dict[str, Callable[..., Any]] = {
    function.__name__: function for function in (legal_moves, winning_moves, census, work, trained)
}
