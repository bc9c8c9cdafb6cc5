"""Who wins a position with best play, where that is cheap to tell."""

from playhall.bots.coins.backtrack import OutOfBudget
from playhall.bots.coins.groups import Search
from playhall.bots.coins.tables import SCORED_ROWS, verdicts

FEW_COINS = 14


def mover_wins(rows: int, standing: int, last_wins: bool) -> bool | None:
    """Whether the player to move wins the last-coin game, or None if that takes long to tell.

    `standing` has coin c in bit c - 1: `view.position`, or `mask_of(overview.coins)`. On an empty
    board, the player to move is the one who did not take the last coin.
    """
    if rows <= SCORED_ROWS:
        return not verdicts(rows, "wins" if last_wins else "loses").is_lost(standing)
    if standing.bit_count() > FEW_COINS:
        return None
    search = Search(last_wins)
    search.budget = 20_000
    try:
        return not search.is_lost(standing)
    except OutOfBudget:
        return None
