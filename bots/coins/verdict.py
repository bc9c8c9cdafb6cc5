"""Who wins a position with best play, where that is cheap to tell."""

from contextlib import suppress
from functools import lru_cache

from playhall.bots.coins.backtrack import OutOfBudget
from playhall.bots.coins.groups import Search
from playhall.bots.coins.tables import (
    SCORED_ROWS,
    SOLVED_ROWS,
    Unsolved,
    endgame_winners,
    saved_verdicts,
    verdicts,
)
from playhall.engine.games.coins.views import Last

FEW_COINS = 18
BUDGET = 3_000


def mover_wins(rows: int, standing: int, last_wins: bool) -> bool | None:
    """Whether the player to move wins the last-coin game, or None if that takes long to tell.

    `standing` has coin c in bit c - 1: `view.position`, or `mask_of(overview.coins)`. On an empty
    board, the player to move is the one who did not take the last coin. It always knows up to
    6 rows, with FEW_COINS left, and at 7 rows if the table has been saved.
    """
    last: Last = "wins" if last_wins else "loses"
    if rows <= SCORED_ROWS:
        return not verdicts(rows, last).is_lost(standing)
    if rows <= SOLVED_ROWS:
        with suppress(Unsolved):
            return not saved_verdicts(rows, last).is_lost(standing)
    return _endgame_won(standing, last) if standing.bit_count() <= FEW_COINS else None


@lru_cache(maxsize=256)
def _endgame_won(standing: int, last: Last) -> bool:
    search = Search(last == "wins")
    search.budget = BUDGET
    try:
        return not search.is_lost(standing)
    except OutOfBudget:
        return bool(endgame_winners(standing, last))
