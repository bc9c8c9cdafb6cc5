"""Says why a move wins, by the groups that it leaves and the answers to their replies."""

from playhall.bots.coins.groups import groups_of, on_grid
from playhall.bots.coins.tables import SCORED_ROWS
from playhall.bots.coins.verdict import mover_wins
from playhall.engine.games.coins import Briefing, Options, coins_in, runs_in
from playhall.engine.games.coins.triangle import mask_of
from playhall.engine.support.text import counted, listed
from playhall.viz.model.contrast import Contrast

QUICK_COINS = 13
"""On a board too large for a table, a screen waits for a search of no more than this."""


def winning_runs(rules: Briefing | Options, position: int) -> list[int]:
    """Only for a position that `mover_wins` can settle."""
    last_wins = rules.last == "wins"
    return [
        run for run in runs_in(position) if not mover_wins(rules.rows, position ^ run, last_wins)
    ]


def why_it_wins(rules: Briefing | Options, left: int) -> str:
    """`left` is the mask of the coins that a winning move leaves."""
    if left.bit_count() < 2:
        return "It leaves them the last coin." if left else "It takes the last coin."
    if _sizes(left)[0] == 1:
        whose = "theirs" if left.bit_count() % 2 else "yours"
        return f"It leaves {_shape(left)}. They go one a move, so the last is {whose}."
    runs = sorted(runs_in(left), key=int.bit_count)
    replies = [
        f"if {_named(run)}, you take {_named(winning_runs(rules, left ^ run)[0])}"
        for run in (runs[0], runs[-1])
        if run != left
    ]
    return f"It leaves {_shape(left)}. You can answer whatever they take: {'; '.join(replies)}."


def contrast_in(rules: Briefing | Options, position: int, played: str, better: str) -> Contrast:
    taken, best = (mask_of(map(int, move.split())) for move in (played, better))
    best_left = position ^ best
    if rules.rows <= SCORED_ROWS or position.bit_count() <= QUICK_COINS:
        winners = winning_runs(rules, position)
        if best in winners:
            is_lost = taken not in winners and taken != position
            flaw = "Now they can force a win." if is_lost else ""
            return Contrast(flaw, why_it_wins(rules, best_left))
    if not best_left:
        return Contrast()
    took = counted(best.bit_count(), "coin")
    return Contrast(merit=f"It takes {took}, and leaves {_shape(best_left)}.")


def _sizes(position: int) -> list[int]:
    return sorted((group.bit_count() for group in groups_of(on_grid(position))), reverse=True)


def _shape(position: int) -> str:
    sizes = _sizes(position)
    if sizes[0] == 1:
        return counted(len(sizes), "lone coin")
    return f"groups of {listed(sizes)}" if sizes[1:] else f"a group of {sizes[0]}"


def _named(run: int) -> str:
    return listed(coins_in(run))
