"""The `champion` bot, which uses the most exact method that the position allows.

With few coins left, it looks up the final lead in points. With more, it looks up who wins. With
more still, it searches over the separate groups of coins (`groups.py`). While a group is too large
for that search, it cuts the group up.
"""

from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from playhall.bots.coins.backtrack import Budget, OutOfBudget
from playhall.bots.coins.coins_bot import CoinsBot
from playhall.bots.coins.groups import Search, groups_of, on_grid
from playhall.bots.coins.proofs import EVEN, appraise_by_proof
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
from playhall.engine.contract.bot import Appraisal
from playhall.engine.games.coins import CoinsView, run_text, runs_in

WINS = "This wins with best play, whatever the reply."
BLUNDER_COINS = 4
"""Giving up a lead of this many coins is a blunder, unless the win is worth more."""


def clumping(grid: int) -> int:
    """A score for how hard a position is to search: low for few coins in small groups."""
    return sum(group.bit_count() ** 2 for group in groups_of(grid))


class Champion(CoinsBot):
    """Plays exactly where it can, and elsewhere splits the board into groups and searches."""

    def __init__(self, budget: Budget = 40_000) -> None:
        self.budget = budget

    def start(self) -> None:
        briefing = self.briefing
        self.search = Search(briefing.last == "wins")
        self.proved = 0
        """The latest position that the search settled."""
        if briefing.rows <= SOLVED_ROWS:
            self.table = verdicts(briefing.rows, briefing.last)
        if briefing.rows <= SCORED_ROWS:
            self._margins()  # so that no move waits for the table
        else:
            import_module("playhall.bots.coins.solver")  # or for NumPy

    def _margins(self) -> Sequence[int]:
        """The bot does not hold this table, so that a copy of the bot need not either."""
        briefing = self.briefing
        return margins(briefing.rows, briefing.last, briefing.coin_points, briefing.win_points)

    def act(self, view: CoinsView) -> str:
        position = view.position
        if leads := self._final_leads(view):
            return self._take_best_lead(position, leads)
        if self._coins_can_outweigh_win(position):
            return self._take_most_points(position)
        winners = self._winning_runs(position)
        if winners is None:
            return self._take_by_search(position)
        if winners:
            return self.take(self.longest(winners), f"{WINS} So does any marked move.", winners)
        return self._stall(position)

    def appraise(self, view: CoinsView, moves: Sequence[str]) -> Appraisal:
        briefing, position = self.briefing, view.position
        legal = {run_text(run): run for run in runs_in(position)}
        runs = {move: legal[move] for move in moves}
        winners = self._winning_runs(position)
        points, is_exact = self._final_leads(view), True
        if not points and self._coins_can_outweigh_win(position):
            points, is_exact = self._immediate_points(position), False
        if not (points and (briefing.coin_points or briefing.win_points)):
            if winners is None:
                return appraise_by_proof(self.search, self.budget, position, runs)
            wins = {move: int(run in winners) for move, run in runs.items()}
            return Appraisal(wins, "wins", "exact", chance=float(max(wins.values())))
        best = self._best_runs(position, {run: points[run] for run in runs.values()})[0]
        return Appraisal(
            {move: points[run] for move, run in runs.items()},
            "points",
            "exact" if is_exact else "estimated",
            measure="the final lead"
            if is_exact
            else "the coins taken, and the win where it is known",
            chance=EVEN if winners is None else float(best in winners),
            blunder=max(briefing.win_points, BLUNDER_COINS * briefing.coin_points),
        )

    def _final_leads(self, view: CoinsView) -> dict[int, int]:
        """Each run's final lead in points with best play. Empty if there are too many coins."""
        briefing = self.briefing
        position = view.position
        runs = runs_in(position)
        replies: Sequence[int]
        if briefing.rows <= SCORED_ROWS:
            table = self._margins()
            replies = [table[position ^ run] for run in runs]
        elif len(view.coins) <= SCORED_COINS:
            replies = endgame_margins(
                position, briefing.last, briefing.coin_points, briefing.win_points
            )
        else:
            return {}
        lead = view.taken[briefing.seat] - view.taken[1 - briefing.seat]
        return {
            run: briefing.coin_points * (lead + run.bit_count()) - reply
            for run, reply in zip(runs, replies, strict=True)
        }

    def _winning_runs(self, position: int) -> Sequence[int] | None:
        """Every run that wins the game, or None if no table covers the position."""
        if self.briefing.rows <= SOLVED_ROWS:
            return self.table.winning_runs(position)
        if position.bit_count() <= SOLVED_COINS:
            return endgame_winners(position, self.briefing.last)
        return None

    def _coins_can_outweigh_win(self, position: int) -> bool:
        """Whether the extra coins of the longest run are worth more than winning.

        A win counts twice in the lead: one player gains its points, and the other does not.
        """
        extra = max(map(int.bit_count, runs_in(position))) - 1
        return extra * self.briefing.coin_points > 2 * self.briefing.win_points

    def _immediate_points(self, position: int) -> dict[int, int]:
        """What each run adds to the lead: its coins, and the win if it is known to win."""
        briefing = self.briefing
        points = {run: briefing.coin_points * run.bit_count() for run in runs_in(position)}
        for run in self._winning_runs(position) or ():
            points[run] += 2 * briefing.win_points
        return points

    def _best_runs(self, position: int, worth: dict[int, int]) -> list[int]:
        """The runs that are worth most. Among equals, runs that also win the game come first."""
        most = max(worth.values())
        winners = self._winning_runs(position) or ()
        best = [run for run in worth if worth[run] == most]
        return [run for run in best if run in winners] or best

    def _take_best_lead(self, position: int, leads: dict[int, int]) -> str:
        best = self._best_runs(position, leads)
        lead = leads[best[0]]
        if lead > 0:
            finish = f"{lead} ahead"
        elif lead < 0:
            finish = f"{-lead} behind"
        else:
            finish = "level"
        winners = self._winning_runs(position) or ()
        result = "wins" if best[0] in winners else "loses"
        why = f"With best play this {result}, {finish} on points. No move beats the marked ones."
        return self.take(self.rng.choice(best), why, best)

    def _take_most_points(self, position: int) -> str:
        best = self._best_runs(position, self._immediate_points(position))
        why = "Coins pay well beside the win here, and this move earns the most."
        return self.take(self.rng.choice(best), why, best)

    def _take_by_search(self, position: int) -> str:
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
        """The run that leaves the smallest groups."""
        grid = on_grid(position)
        left = {run: clumping(grid ^ on_grid(run)) for run in runs_in(position)}
        least = min(left.values())
        return self.longest([run for run in left if left[run] == least])

    def _stall(self, position: int) -> str:
        """Take one coin, to make a lost game last."""
        coin = self.rng.choice([run for run in runs_in(position) if run.bit_count() == 1])
        why = "Every move loses to best play. Taking one coin leaves the most room for a mistake."
        return self.take(coin, why)
