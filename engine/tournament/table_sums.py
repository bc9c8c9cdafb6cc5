"""The running sums of one table's results. They are whole numbers, so their order cannot matter."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from typing import TypeAlias

from msgspec import Struct

from playhall.engine.contract.game import AnyGame
from playhall.engine.tournament.intervals import Leads
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.schedule import FIELD, ScheduledTable

ScoreAndGame: TypeAlias = tuple[int, int]
"""A score, and the number of the game in which it was made."""


class RowSums(Struct):
    """What is kept for one row of the standings, beside its scores and wins."""

    moves: int = 0
    microseconds: int = 0
    faults: int = 0
    saw_fallback: bool = False
    """Whether any seat had a fault in one of the row's games."""
    lowest: ScoreAndGame | None = None
    highest: ScoreAndGame | None = None
    """The game's number is negated here, so that a tie goes to the earlier game."""


class PairSums(Struct):
    """One row's results in its games against one other row."""

    seats: int = 0
    score: int = 0
    wins: int = 0


class _Result(Struct, gc=False):
    """The little that is kept of a game until its deal is whole."""

    game: int
    rows: tuple[int, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...] | None
    faulty_seats: tuple[int, ...]


class MeasureSums:
    """Each row's sums of one measure, which a seat gets once a game: its score, or 1 for a win."""

    def __init__(self, seats: Sequence[int], games: Sequence[int]) -> None:
        self._seats = seats
        self._games = games
        self.deals = 0
        self.totals = [0] * len(seats)
        self.squares = [0] * len(seats)
        self.products = [[0] * (row + 1) for row in range(len(seats))]
        """`products[a][b]`, for b <= a, sums over deals row a's total times row b's total."""
        self._game_squares = [0] * len(seats)
        """Sums over games the square of the row's total in the game."""
        self._this_deal = [0] * len(seats)

    def add_game(self, rows: Sequence[int], values: Sequence[int]) -> None:
        """Add a value for each seat. A deal's games come together, and then `end_deal`."""
        in_game: dict[int, int] = {}
        for row, value in zip(rows, values, strict=True):
            if value and row != FIELD:
                in_game[row] = in_game.get(row, 0) + value
                self.squares[row] += value * value
        for row, total in in_game.items():
            self._this_deal[row] += total
            self._game_squares[row] += total * total

    def end_deal(self) -> None:
        self.deals += 1
        totals = self._this_deal
        for row, total in enumerate(totals):
            if total:
                self.totals[row] += total
                pairs = zip(self.products[row], totals, strict=False)
                self.products[row] = [product + total * other for product, other in pairs]
        self._this_deal = [0] * len(totals)

    def mean(self, row: int) -> float | None:
        return self.totals[row] / (self.deals * self._seats[row]) if self.deals else None

    def leads(self, one: int, other: int) -> Leads:
        """The sums of one row's leads over another.

        A deal's lead is a difference of two means. Scaled by both rows' numbers of seats it is a
        whole number, so the sums stay exact.
        """
        seats = self._seats[one]
        others_seats = self._seats[other]
        scale = seats * others_seats
        total = self.totals[one] * others_seats - self.totals[other] * seats
        squares = (
            self.products[one][one] * others_seats**2
            - 2 * self.products[max(one, other)][min(one, other)] * scale
            + self.products[other][other] * seats**2
        )
        least_variance = 0.0
        if seats != others_seats and self.deals:
            # Of two equal bots, the one in fewer seats may go a long time without a rare score
            # that the other gets now and then. The other's seats show how much luck there is.
            larger = one if seats > others_seats else other
            least_variance = self._variance_among_seats(larger) * (1 / seats + 1 / others_seats)
        return Leads(self.deals, total, squares, scale, least_variance)

    def _variance_among_seats(self, row: int) -> float:
        """How much a row's seats differ from each other within a game."""
        seats = self._seats[row] // self._games[row]
        if seats < 2:
            return 0.0
        scatter = seats * self.squares[row] - self._game_squares[row]
        return scatter / (seats * (seats - 1) * self._games[row] * self.deals)


class TableSums:
    """The sums for one table.

    Results count only when every game of their deal has been played, since part of a deal favours
    whoever had the good seats.
    """

    def __init__(self, table: ScheduledTable, game: AnyGame) -> None:
        self._games_a_deal = table.games_a_deal
        self._best_of = min if game.lower_is_better else max
        self._partial_deals: dict[int, list[_Result]] = {}
        self.deals = 0
        """How many deals are complete."""
        self.rows = [RowSums() for _ in table.rows]
        self.seats = [0] * len(table.rows)
        """By row, how many scores it gets in one deal."""
        self.games = [0] * len(table.rows)
        """By row, how many games it plays in one deal."""
        for line_up in table.line_ups:
            for row, count in Counter(line_up.rows).items():
                if row != FIELD:
                    self.seats[row] += count * table.games_of(line_up)
                    self.games[row] += table.games_of(line_up)
        self.scores = MeasureSums(self.seats, self.games)
        self.wins: MeasureSums | None = MeasureSums(self.seats, self.games)
        """None if a game was saved without its winners."""
        self.wins_follow_scores = game.best_score_wins
        """Whether games are won by just their best scorers. One that was not makes it False."""
        self.faulty_games: Counter[int] = Counter()
        """By row, the games in which it had a fault. FIELD stands for all the opponents."""
        self.pairs: dict[tuple[int, int], PairSums] | None = {} if _is_round_robin(table) else None
        """In a round robin, the first row's results against the second."""

    def add(self, deal: int, played: PlayedGame, rows: tuple[int, ...]) -> None:
        """Add a game of this deal. `rows` is the row in each seat."""
        faulty_seats = tuple([fault.seat for fault in played.faults])
        results = self._partial_deals.setdefault(deal, [])
        results.append(_Result(played.game, rows, played.scores, played.winners, faulty_seats))
        if len(results) == self._games_a_deal:
            for result in self._partial_deals.pop(deal):
                self._count(result)
            self.deals += 1
            self.scores.end_deal()
            if self.wins:
                self.wins.end_deal()

    def _count(self, result: _Result) -> None:
        rows, scores = result.rows, result.scores
        won = [0] * len(rows)
        for seat in result.winners or ():
            won[seat] = 1
        self.scores.add_game(rows, scores)
        if result.winners is None:
            self.wins = None
        elif self.wins:
            self.wins.add_game(rows, won)
        if result.winners and self.wins_follow_scores:
            best = self._best_of(scores)
            self.wins_follow_scores = won == [score == best for score in scores]
        if result.faulty_seats:
            self.faulty_games.update({rows[seat] for seat in result.faulty_seats})
        for row, score in zip(rows, scores, strict=True):
            if row != FIELD:
                sums = self.rows[row]
                if result.faulty_seats:
                    sums.saw_fallback = True
                if sums.lowest is None or (score, result.game) < sums.lowest:
                    sums.lowest = score, result.game
                if sums.highest is None or (score, -result.game) > sums.highest:
                    sums.highest = score, -result.game
        if self.pairs is not None:
            for one, other in permutations(set(rows), 2):
                pair = self.pairs.setdefault((one, other), PairSums())
                for row, score, win in zip(rows, scores, won, strict=True):
                    if row == one:
                        pair.seats += 1
                        pair.score += score
                        pair.wins += win


def _is_round_robin(table: ScheduledTable) -> bool:
    """Whether the rows meet each other in pairs, or one for each role, with nobody else there."""
    sides = max(2, len(set(table.roles)))
    if len(set(table.roles)) == 1 and len(table.roles) != 2:
        return False
    return all(FIELD not in each.rows and len(set(each.rows)) == sides for each in table.line_ups)
