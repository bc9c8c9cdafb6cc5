from playhall.bots.coins.backtrack import Budget, OutOfBudget
from playhall.bots.coins.tables import SCORED_ROWS, SOLVED_ROWS, margins, verdicts
from playhall.bots.coins.taker import Taker
from playhall.engine.games.coins import CoinsView, runs_in


class Search:
    """Who wins a position, remembering every one that it has settled."""

    def __init__(self, last_wins: bool) -> None:
        self.lost = {0: last_wins}
        self.budget = 0

    def is_lost(self, position: int, runs: list[int]) -> bool:
        if position not in self.lost:
            if self.budget <= 0:
                raise OutOfBudget
            self.budget -= 1
            runs = [run for run in runs if run & position == run]
            self.lost[position] = not any(self.is_lost(position ^ run, runs) for run in runs)
        return self.lost[position]

    def winning_runs(self, position: int, budget: int) -> list[int]:
        """Those that it proves within the budget. Long runs first, as they leave less to prove."""
        self.budget = budget
        runs = sorted(runs_in(position), key=int.bit_count, reverse=True)
        winners = []
        for run in runs:
            try:
                winners += [run] if self.is_lost(position ^ run, runs) else []
            except OutOfBudget:
                break
        return winners


class Champion(Taker):
    """Plays for the best margin in points: exactly up to 6 rows, and to win beyond."""

    def __init__(self, budget: Budget = 30_000) -> None:
        self.budget = budget

    def start(self) -> None:
        told = self.briefing
        self.search = Search(told.last == "wins")
        if told.rows <= SCORED_ROWS:
            self.margins = margins(told.rows, told.last, told.coin_points, told.win_points)
        elif told.rows <= SOLVED_ROWS:
            self.table = verdicts(told.rows, told.last)

    def act(self, view: CoinsView) -> str:
        told, position = self.briefing, view.position
        if told.rows <= SCORED_ROWS:
            return self._best_margin(view)
        if told.win_points <= told.coin_points and told.coin_points:
            return self.take(self.longest(runs_in(position)), "Coins pay more than the win does.")
        if told.rows <= SOLVED_ROWS:
            winners = self.table.winning_runs(position)
        else:
            winners = self.search.winning_runs(position, self.budget)
        if winners:
            return self.take_winner(self.longest(winners), winners)
        return self.take_one(view, "I see no win, and a long game leaves room for mistakes")

    def _best_margin(self, view: CoinsView) -> str:
        told, position = self.briefing, view.position
        gains = {
            run: told.coin_points * run.bit_count() - self.margins[position ^ run]
            for run in runs_in(position)
        }
        best = [run for run, gain in gains.items() if gain == self.margins[position]]
        lead = gains[best[0]] + told.coin_points * (
            view.taken[told.seat] - view.taken[1 - told.seat]
        )
        finish = f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
        why = f"With best play I finish {finish} on points. No move beats the marked ones."
        return self.take(self.rng.choice(best), why, best)
