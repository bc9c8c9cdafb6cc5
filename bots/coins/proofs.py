"""Prices runs in a position that no table covers, by what can be proved of what they leave."""

from collections.abc import Mapping
from contextlib import suppress

from playhall.bots.coins.backtrack import OutOfBudget
from playhall.bots.coins.groups import Search
from playhall.bots.coins.tables import SOLVED_COINS, endgame_winners
from playhall.engine.contract.bot import Appraisal

EVEN = 0.5
"""The worth of a run that is proved neither to win nor to lose."""
MEASURE = "what can be proved, with an open position counted as even"
COMPARED = 2
"""A review asks first for the coach's run and the one played. The rest share one budget."""


def appraise_by_proof(
    search: Search, budget: int, position: int, runs: Mapping[str, int]
) -> Appraisal:
    """Of the runs after the first two, only those that are proved get a price."""
    worth = {}
    for number, (move, run) in enumerate(runs.items()):
        if number <= COMPARED:
            search.budget = budget
        if number < COMPARED:
            worth[move] = _worth(search, position ^ run)
        elif search.budget > 0:
            with suppress(OutOfBudget):
                worth[move] = float(search.is_lost(position ^ run))
    if 1 in worth.values() and EVEN not in worth.values():
        return Appraisal(worth, "wins", "exact", chance=1)
    best = max(worth.values())
    # An open position is really won or lost, so a gap to one or from one may be nothing.
    margins = {move: EVEN for move in worth if EVEN in (worth[move], best)}
    return Appraisal(worth, "wins", "estimated", margins=margins, measure=MEASURE, chance=best)


def _worth(search: Search, left: int) -> float:
    with suppress(OutOfBudget):
        return float(search.is_lost(left))
    if left.bit_count() <= SOLVED_COINS:
        return float(not endgame_winners(left, "wins" if search.last_wins else "loses"))
    return EVEN
