from typing import Annotated

from playhall.bots.coins.taker import Taker
from playhall.engine.contract.options import option
from playhall.engine.games.coins import CoinsView, runs_in

BUDGET = 50_000
Budget = Annotated[int, option("Positions to search for each move", 1, 10**9)]


class OutOfBudget(Exception):
    pass


def winning_run(position: int, last_wins: bool, budget: int) -> int | None:
    """Depth first, on an explicit stack and with no table. None if the position is lost."""
    runs = runs_in(position)
    stack = [(position, runs, iter(runs))]
    path: list[int] = []  # the run being tried at each level
    while True:
        position, runs, untried = stack[-1]
        if (run := next(untried, None)) is not None:
            if (budget := budget - 1) < 0:
                raise OutOfBudget
            path.append(run)
            left = [other for other in runs if not other & run]
            stack.append((position ^ run, left, iter(left)))
            continue
        stack.pop()
        if not position and not last_wins:  # taking the last coin lost: try another run
            path.pop()
        elif len(path) < 2:
            return path[0] if path else None
        else:  # lost, so the level above is won, and the run that led there was a bad one
            stack.pop()
            del path[-2:]


class Backtrack(Taker):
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
