"""Splits a position into groups of touching coins, and searches over the groups.

No run crosses a gap, so a move changes one group and leaves the rest alone. Groups that offer the
same choices are of one *kind*, wherever they lie and however they bend. A position is then just a
list of kinds. Thousands of positions share each list, which lets the search see far ahead.

A kind's *nim value* is the size of the Nim heap that plays the same way. When the last coin wins,
a position is lost exactly when the nim values of its groups XOR to 0.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import count
from operator import xor

from playhall.bots.coins.backtrack import OutOfBudget
from playhall.engine.games.coins import coins_in, runs_in
from playhall.engine.games.coins.triangle import COORDINATES, MAX_ROWS

GRID_WIDTH = MAX_ROWS + 1
"""A group is a bit mask on a square grid. One column is blank, so that no shift wraps round."""
LINE_SHIFTS = (1, GRID_WIDTH, GRID_WIDTH + 1)
"""The shift from a coin to the next, in each of the three directions that a run can take."""
LARGEST_GROUP = 13
SPLIT_COST = 3
"""The budget spent on each run of a new group. Trying one move in the search costs 1."""
LONE_COIN = 0
"""The kind of a group that has only one coin."""

Kinds = tuple[int, ...]


@lru_cache(maxsize=1024)
def on_grid(position: int) -> int:
    """The position as a bit mask on the square grid."""
    cells = [COORDINATES[coin] for coin in coins_in(position)]
    return sum(1 << (row * GRID_WIDTH + column) for row, column in cells)


def groups_of(grid: int) -> Iterator[int]:
    """Each group of touching coins, shifted so that its first coin is bit 0."""
    while grid:
        group = 0
        grown = grid & -grid  # the lowest coin
        first = grown.bit_length() - 1
        while grown != group:
            group = grown
            right = group | group << 1
            left = group | group >> 1
            grown = grid & (right | left | right << GRID_WIDTH | left >> GRID_WIDTH)
        grid ^= group
        yield group >> first


def runs_in_group(group: int) -> Iterator[int]:
    for index in range(group.bit_length()):
        coin = 1 << index
        if group & coin:
            yield coin
            for shift in LINE_SHIFTS:
                run = coin
                next_coin = coin << shift
                while group & next_coin:
                    run |= next_coin
                    next_coin <<= shift
                    yield run


def normalized(kinds: Kinds) -> Kinds:
    """The kinds in order, without pairs of lone coins.

    Such a pair changes nothing: if one coin is taken, the player who is winning takes the other.
    """
    lone = kinds.count(LONE_COIN)
    return tuple(sorted(kinds)[lone - lone % 2 :])


class Search:
    """Works out who wins a position. Set `budget` before each use; results are kept."""

    def __init__(self, last_wins: bool) -> None:
        self.last_wins = last_wins
        self.budget = 0
        self.kind_of_group = {1: LONE_COIN}
        self.kind_with_choices: dict[frozenset[Kinds], int] = {}
        self.choices: list[list[tuple[int, Kinds]]] = [[(0, ())]]
        """For each kind, its moves: the nim value and the kinds of what each move leaves."""
        self.nim_values = [1]
        """The nim value of each kind."""
        self.lost: dict[Kinds, bool] = {(): last_wins}

    def is_lost(self, position: int) -> bool:
        """Whether the player to move loses. Raises OutOfBudget if the search cannot tell."""
        return self._is_lost(self._kinds_on_grid(on_grid(position)))

    def balancing_runs(self, position: int) -> list[int]:
        """The runs that leave a nim value of 0, longest first.

        If the last coin wins, they are the winning runs. If it loses, they are the best guesses.
        """
        grid = on_grid(position)
        self._kinds_on_grid(grid)
        runs = sorted(runs_in(position), key=int.bit_count, reverse=True)
        return [
            run for run in runs if not self._nim_value(self._kinds_on_grid(grid ^ on_grid(run)))
        ]

    def winning_run(self, position: int) -> int | None:
        """The longest run that the search proved to win, or None if the position is lost."""
        if self.is_lost(position):
            return None
        if self.last_wins:
            return self.balancing_runs(position)[0]
        grid = on_grid(position)
        runs = sorted(runs_in(position), key=int.bit_count, reverse=True)
        left = {run: self._kinds_on_grid(grid ^ on_grid(run)) for run in runs}
        proved = next((run for run in runs if self.lost.get(left[run])), None)
        # The search ignores pairs of lone coins, so it may not have met any of these positions.
        return proved or next(run for run in runs if self._is_lost(left[run]))

    def _spend(self, work: int) -> None:
        self.budget -= work
        if self.budget < 0:
            raise OutOfBudget

    def _nim_value(self, kinds: Kinds) -> int:
        return reduce(xor, [self.nim_values[kind] for kind in kinds], 0)

    def _kinds_on_grid(self, grid: int) -> Kinds:
        return normalized(tuple([self._kind_of(group) for group in groups_of(grid)]))

    def _kind_of(self, group: int) -> int:
        """The number of a group's kind. A group that offers new choices gets a new number."""
        if group not in self.kind_of_group:
            if group.bit_count() > LARGEST_GROUP:
                raise OutOfBudget
            runs = list(runs_in_group(group))
            self._spend(SPLIT_COST * len(runs))
            choices = frozenset([self._kinds_on_grid(group ^ run) for run in runs])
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
        """Whether some move wins. Moves that leave a nim value of 0 usually do, so go first."""
        total_value = self._nim_value(kinds)
        likely: list[Kinds] = []
        unlikely: list[Kinds] = []
        for kind in dict.fromkeys(kinds):
            self._spend(len(self.choices[kind]))
            index = kinds.index(kind)
            others_value = total_value ^ self.nim_values[kind]
            others = kinds[:index] + kinds[index + 1 :]
            for value, left in self.choices[kind]:
                after = normalized(others + left)
                lost = self.lost.get(after)
                if lost:
                    return True
                if lost is None:
                    if value == others_value:
                        likely.append(after)
                    else:
                        unlikely.append(after)
        return any(map(self._is_lost, likely + unlikely))
