"""Tells a screen who wins a position with best play, where that is quick to work out."""

from contextlib import suppress
from functools import lru_cache

from playhall.bots.coins.backtrack import OutOfBudget
from playhall.bots.coins.groups import Search
from playhall.bots.coins.tables import (
    SCORED_ROWS,
    SOLVED_ROWS,
    TableNotSaved,
    endgame_winners,
    saved_win_table,
    verdicts,
)
from playhall.engine.games.coins.views import Last

FEW_COINS = 18
BUDGET = 3_000


def mover_wins(rows: int, position: int, last_wins: bool) -> bool | None:
    """Whether the player to move wins the game, or None if that would take long to work out.

    `position` is the bit mask of the coins left. On an empty board, the player to move is the one
    who did not take the last coin. There is always an answer up to SCORED_ROWS rows, with at most
    FEW_COINS coins left, and up to SOLVED_ROWS rows if that table has been saved.
    """
    last: Last = "wins" if last_wins else "loses"
    if rows <= SCORED_ROWS:
        return not verdicts(rows, last).is_lost(position)
    if rows <= SOLVED_ROWS:
        with suppress(TableNotSaved):
            return not saved_win_table(rows, last).is_lost(position)
    if position.bit_count() <= FEW_COINS:
        return _endgame_won(position, last)
    return None


@lru_cache(maxsize=256)
def _endgame_won(position: int, last: Last) -> bool:
    search = Search(last == "wins")
    search.budget = BUDGET
    try:
        return not search.is_lost(position)
    except OutOfBudget:
        return bool(endgame_winners(position, last))
