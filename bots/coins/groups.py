"""Splits a position into groups of touching coins, and searches over those.

No run crosses a gap, so a move changes one group and leaves the rest. Groups that offer the same
choices are one *kind*, wherever they lie and however they bend, and a position is just a list of
kinds. Thousands of positions share each list, which is what lets the search see so far.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import count
from operator import xor

from playhall.bots.coins.backtrack import OutOfBudget
from playhall.engine.games.coins import coins_in, runs_in
from playhall.engine.games.coins.triangle import MOST_ROWS, SPOTS

WIDTH = MOST_ROWS + 1
"""Groups are masks on a grid with a blank column, so a step in any direction is a shift."""
STEPS = (1, WIDTH, WIDTH + 1)
LARGEST_GROUP = 13
SPLITTING = 3
"""The work of splitting a group, where looking at one move of a list of kinds counts 1."""
LONE_COIN = 0

Kinds = tuple[int, ...]


@lru_cache(maxsize=1024)
def on_grid(position: int) -> int:
    return sum(1 << SPOTS[coin][0] * WIDTH + SPOTS[coin][1] for coin in coins_in(position))


def groups_of(grid: int) -> Iterator[int]:
    """Each group, slid to the grid's corner."""
    while grid:
        group, grown = 0, grid & -grid
        first = grown.bit_length() - 1
        while grown != group:
            group = grown
            right, left = group | group << 1, group | group >> 1
            grown = grid & (right | left | right << WIDTH | left >> WIDTH)
        grid ^= group
        yield group >> first


def runs_of(group: int) -> Iterator[int]:
    for place in range(group.bit_length()):
        if group >> place & 1:
            yield 1 << place
            for step in STEPS:
                run, end = 1 << place, 1 << place + step
                while group & end:
                    run, end = run | end, end << step
                    yield run


def tidy(kinds: Kinds) -> Kinds:
    """In order, and without pairs of lone coins: whoever is winning answers one with the other."""
    lone = kinds.count(LONE_COIN)
    return tuple(sorted(kinds)[lone - lone % 2 :])


class Search:
    """Who wins a position. What it settles within one budget is kept for the next."""

    def __init__(self, last_wins: bool) -> None:
        self.last_wins = last_wins
        self.budget = 0
        self.kind_of_group = {1: LONE_COIN}
        self.kind_with_choices: dict[frozenset[Kinds], int] = {}
        self.choices: list[list[tuple[int, Kinds]]] = [[(0, ())]]
        """By kind: what each move leaves of such a group, with the nim value of that."""
        self.nim_values = [1]
        """By kind: the size of the Nim heap that plays the same, if the last coin wins."""
        self.lost: dict[Kinds, bool] = {(): last_wins}

    def is_lost(self, position: int) -> bool:
        """Raises OutOfBudget if it cannot tell."""
        return self._is_lost(self._kinds(on_grid(position)))

    def balancing_runs(self, position: int) -> list[int]:
        """Those that leave a nim value of 0, longest first.

        If the last coin wins, they are the winning runs. If it loses, they are the best guesses.
        """
        grid = on_grid(position)
        self._kinds(grid)
        runs = sorted(runs_in(position), key=int.bit_count, reverse=True)
        return [run for run in runs if not self._nim_value(self._kinds(grid ^ on_grid(run)))]

    def winning_run(self, position: int) -> int | None:
        """The longest of the winning runs that the proof came upon, or None if there is none."""
        if self.is_lost(position):
            return None
        if self.last_wins:
            return self.balancing_runs(position)[0]
        grid = on_grid(position)
        runs = sorted(runs_in(position), key=int.bit_count, reverse=True)
        left = {run: self._kinds(grid ^ on_grid(run)) for run in runs}
        proved = next((run for run in runs if self.lost.get(left[run])), None)
        # The proof may have left out a pair of lone coins, and a move that needs them.
        return proved or next(run for run in runs if self._is_lost(left[run]))

    def _spend(self, work: int) -> None:
        self.budget -= work
        if self.budget < 0:
            raise OutOfBudget

    def _nim_value(self, kinds: Kinds) -> int:
        return reduce(xor, [self.nim_values[kind] for kind in kinds], 0)

    def _kinds(self, grid: int) -> Kinds:
        return tidy(tuple([self._kind(group) for group in groups_of(grid)]))

    def _kind(self, group: int) -> int:
        if group not in self.kind_of_group:
            if group.bit_count() > LARGEST_GROUP:
                raise OutOfBudget
            runs = list(runs_of(group))
            self._spend(SPLITTING * len(runs))
            choices = frozenset([self._kinds(group ^ run) for run in runs])
            if choices not in self.kind_with_choices:
                self.kind_with_choices[choices] = len(self.choices)
                self.choices.append([(self._nim_value(left), left) for left in sorted(choices)])
                reached = {value for value, _ in self.choices[-1]}
                self.nim_values.append(next(value for value in count() if value not in reached))
            self.kind_of_group[group] = self.kind_with_choices[choices]
        return self.kind_of_group[group]

    def _is_lost(self, kinds: Kinds) -> bool:
        if self.last_wins:
            return not self._nim_value(kinds)
        if kinds not in self.lost:
            self.lost[kinds] = not self._has_win(kinds)
        return self.lost[kinds]

    def _has_win(self, kinds: Kinds) -> bool:
        whole = self._nim_value(kinds)
        likely: list[Kinds] = []
        unlikely: list[Kinds] = []
        for kind in dict.fromkeys(kinds):
            self._spend(len(self.choices[kind]))
            place, balance = kinds.index(kind), whole ^ self.nim_values[kind]
            others = kinds[:place] + kinds[place + 1 :]
            for value, left in self.choices[kind]:
                after = tidy(others + left)
                if (lost := self.lost.get(after)) is None:
                    (likely if value == balance else unlikely).append(after)
                elif lost:
                    return True
        return any(map(self._is_lost, likely + unlikely))
