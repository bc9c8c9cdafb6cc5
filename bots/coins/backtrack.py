"""The `backtrack` bot, and its depth-first search for a winning move."""

from typing import Annotated

from playhall.bots.coins.coins_bot import CoinsBot
from playhall.engine.contract.options import option
from playhall.engine.games.coins import CoinsView, runs_in

BUDGET = 50_000
Budget = Annotated[int, option("Positions to search for each move", 1, 10**9)]


class OutOfBudget(Exception):
    """A search did all the work that it was allowed, and has no answer."""


def winning_run(position: int, last_wins: bool, budget: int) -> int | None:
    """A run that wins against any reply, or None if the position is lost.

    The search remembers no positions. It raises OutOfBudget after trying `budget` runs.
    """
    runs = runs_in(position)
    stack = [(position, runs, iter(runs))]
    path: list[int] = []  # the run being tried at each level of the stack
    while True:
        position, runs, untried = stack[-1]
        run = next(untried, None)
        if run is not None:
            budget -= 1
            if budget < 0:
                raise OutOfBudget
            path.append(run)
            replies = [other for other in runs if not other & run]
            stack.append((position ^ run, replies, iter(replies)))
            continue
        stack.pop()
        if not position and not last_wins:
            # The latest run took the last coin and lost, so try another.
            path.pop()
        elif len(path) < 2:
            return path[0] if path else None
        else:
            # This position is lost, so its parent is won, and the run into the parent was bad.
            stack.pop()
            del path[-2:]


class Backtrack(CoinsBot):
    """The report's first phase: searches every line of play, as far as its budget goes."""

    def __init__(self, budget: Budget = BUDGET) -> None:
        self.budget = budget

    def act(self, view: CoinsView) -> str:
        try:
            run = winning_run(view.position, self.briefing.last == "wins", self.budget)
        except OutOfBudget:
            return self.take_one(view, f"{self.budget:,} positions were not enough to find a win")
        if run is None:
            return self.take_one(view, "I searched every line and none wins")
        return self.take(run, "I searched every reply, and this move wins.", [run])
