"""Play from the best knowledge that the position allows.

With few coins that is the exact margin in points; with more, exactly who wins; with more still, a
search over the separate groups. While a group is too large for that, cut it up.
"""

from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from playhall.bots.coins.backtrack import Budget, OutOfBudget
from playhall.bots.coins.groups import Search, groups_of, on_grid
from playhall.bots.coins.tables import (
    SCORED_COINS,
    SCORED_ROWS,
    SOLVED_COINS,
    SOLVED_ROWS,
    endgame_margins,
    endgame_winners,
    margins,
    verdicts,
)
from playhall.bots.coins.taker import Taker
from playhall.engine.contract.bot import Appraisal
from playhall.engine.games.coins import CoinsView, run_text, runs_in

WINS = "This wins with best play, whatever the reply."


def clumping(grid: int) -> int:
    """Least when the coins are few and their groups are small."""
    return sum(group.bit_count() ** 2 for group in groups_of(grid))


class Champion(Taker):
    """Plays exactly where it can, and elsewhere splits the board into groups and searches."""

    def __init__(self, budget: Budget = 40_000) -> None:
        self.budget = budget

    def start(self) -> None:
        told = self.briefing
        self.search = Search(told.last == "wins")
        self.proved = 0
        """The latest position that the search settled."""
        if told.rows <= SOLVED_ROWS:
            self.table = verdicts(told.rows, told.last)
        if told.rows <= SCORED_ROWS:
            self.margins = margins(told.rows, told.last, told.coin_points, told.win_points)
        else:
            import_module("playhall.bots.coins.solver")  # so that no move waits for NumPy

    def act(self, view: CoinsView) -> str:
        position = view.position
        if finishes := self._finishes(view):
            return self._best_margin(position, finishes)
        if self._coins_may_pay(position):
            return self._best_trade(position)
        winners = self._winners(position)
        if winners is None:
            return self._searched(position)
        if winners:
            return self.take(self.longest(winners), f"{WINS} So does any marked move.", winners)
        return self._stall(position)

    def appraise(self, view: CoinsView, moves: Sequence[str]) -> Appraisal | None:
        position = view.position
        runs = {text: run for run in runs_in(position) if (text := run_text(run)) in moves}
        if finishes := self._finishes(view):
            return Appraisal({move: finishes[runs[move]] for move in moves}, "points", "exact")
        if self._coins_may_pay(position):
            trades = self._trades(position)
            return Appraisal({move: trades[runs[move]] for move in moves}, "points", "estimated")
        winners = self._winners(position)
        if winners is None and position == self.proved:
            self.search.budget = self.budget
            with suppress(OutOfBudget):
                winners = [run for run in runs.values() if self.search.is_lost(position ^ run)]
        if winners is None:
            return None
        return Appraisal({move: int(runs[move] in winners) for move in moves}, "wins", "exact")

    def _finishes(self, view: CoinsView) -> dict[int, int]:
        """By run, the lead at the end with best play. Empty if there are too many coins to tell."""
        told, position = self.briefing, view.position
        runs = runs_in(position)
        replies: Sequence[int]
        if told.rows <= SCORED_ROWS:
            replies = [self.margins[position ^ run] for run in runs]
        elif len(view.coins) <= SCORED_COINS:
            replies = endgame_margins(position, told.last, told.coin_points, told.win_points)
        else:
            return {}
        lead = view.taken[told.seat] - view.taken[1 - told.seat]
        return {
            run: told.coin_points * (lead + run.bit_count()) - reply
            for run, reply in zip(runs, replies, strict=True)
        }

    def _winners(self, position: int) -> Sequence[int] | None:
        """All the runs that win the last coin's points, if a table can tell."""
        if self.briefing.rows <= SOLVED_ROWS:
            return self.table.winning_runs(position)
        if position.bit_count() <= SOLVED_COINS:
            return endgame_winners(position, self.briefing.last)
        return None

    def _coins_may_pay(self, position: int) -> bool:
        """Whether a long run can be worth more than the win, which counts for one or the other."""
        extra = max(map(int.bit_count, runs_in(position))) - 1
        return extra * self.briefing.coin_points > 2 * self.briefing.win_points

    def _trades(self, position: int) -> dict[int, int]:
        """By run, the points for its coins, and for the win where that is known."""
        told, winners = self.briefing, self._winners(position) or ()
        return {
            run: told.coin_points * run.bit_count() + 2 * told.win_points * (run in winners)
            for run in runs_in(position)
        }

    def _best_of(self, position: int, worth: dict[int, int]) -> list[int]:
        """The runs that are worth most. The win is given up only for more points, never as many."""
        most, winners = max(worth.values()), self._winners(position) or ()
        best = [run for run in worth if worth[run] == most]
        return [run for run in best if run in winners] or best

    def _best_margin(self, position: int, finishes: dict[int, int]) -> str:
        best = self._best_of(position, finishes)
        lead = finishes[best[0]]
        finish = f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
        why = f"With best play this finishes {finish} on points. No move beats the marked ones."
        return self.take(self.rng.choice(best), why, best)

    def _best_trade(self, position: int) -> str:
        best = self._best_of(position, self._trades(position))
        why = "Coins pay well beside the win here, and this move earns the most."
        return self.take(self.rng.choice(best), why, best)

    def _searched(self, position: int) -> str:
        self.search.budget = self.budget
        guesses: list[int] = []
        with suppress(OutOfBudget):
            guesses = self.search.balancing_runs(position)
            run = self.search.winning_run(position)
            self.proved = position
            return self.take(run, WINS, [run]) if run else self._stall(position)
        if guesses:
            why = "No win is certain yet, but this leaves groups that balance, which often wins."
            return self.take(guesses[0], why, guesses)
        why = "No win is in sight yet. This cuts the coins into small groups, easier to work out."
        return self.take(self._best_cut(position), why)

    def _best_cut(self, position: int) -> int:
        grid = on_grid(position)
        left = {run: clumping(grid ^ on_grid(run)) for run in runs_in(position)}
        least = min(left.values())
        return self.longest([run for run in left if left[run] == least])

    def _stall(self, position: int) -> str:
        coin = self.rng.choice([run for run in runs_in(position) if run.bit_count() == 1])
        why = "Every move loses to best play. Taking one coin leaves the most room for a mistake."
        return self.take(coin, why)
