"""A series is several deals at one table, with the players moving on a seat after each.

Screens call it a match. A *player* here is numbered by the seat that they had in the first deal.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from string import ascii_uppercase

from msgspec import Struct, structs

from playhall.engine.contract.game import AnyGame, Outcome, Verdict
from playhall.engine.match.match import Match
from playhall.engine.support.seeds import EXTRA_SEED_BITS, derive
from playhall.engine.table.seating import Table

MAX_DEALS = 100


class SeriesRow(Struct, frozen=True):
    """How one player stands after some deals."""

    place: int
    """From 1. Players who are level share a place."""
    player: int
    name: str
    scores: tuple[int, ...]
    total: int
    wins: int
    losses: int


class Scoring:
    """How a series is won. It needs no table, so the stats can apply it to saved games."""

    def __init__(self, game: AnyGame, roles: Sequence[str], names: Sequence[str]) -> None:
        self._game = game
        self._roles = roles
        self._names = names

    @property
    def goes_by_wins(self) -> bool:
        """Totals cannot decide it if a winner may be outscored, or if roles score differently."""
        return not self._game.best_score_wins or len(set(self._roles)) > 1

    def seat_of(self, player: int, deal: int) -> int:
        """Each player goes round the seats of their own role. Deals count from 0."""
        seats = [seat for seat, role in enumerate(self._roles) if role == self._roles[player]]
        return seats[(seats.index(player) + deal) % len(seats)]

    def ranked(self, outcomes: Sequence[Outcome | None]) -> list[SeriesRow]:
        """The best first, given the deals so far in order. An unfinished deal does not count."""
        rows = [self._unplaced_row(player, outcomes) for player in range(len(self._roles))]
        sign = 1 if self._game.lower_is_better else -1

        def rank_key(row: SeriesRow) -> int:
            return -row.wins if self.goes_by_wins else sign * row.total

        rows.sort(key=lambda row: (rank_key(row), sign * row.total))
        keys = [rank_key(row) for row in rows]
        return [structs.replace(row, place=keys.index(rank_key(row)) + 1) for row in rows]

    def verdict(self, rows: Sequence[SeriesRow], player: int) -> Verdict:
        """What the whole series is to one player."""
        own = next(row for row in rows if row.player == player)
        if self.goes_by_wins or is_one_team(rows):
            if own.wins == own.losses:
                return "drew"
            return "won" if own.wins > own.losses else "lost"
        if own.place > 1:
            return "lost"
        return "drew" if rows[-1].place == 1 else "won"

    def _unplaced_row(self, player: int, outcomes: Sequence[Outcome | None]) -> SeriesRow:
        scores = []
        verdicts: Counter[Verdict] = Counter()
        for deal, outcome in enumerate(outcomes):
            if outcome:
                seat = self.seat_of(player, deal)
                scores.append(outcome.scores[seat])
                verdicts[self._game.verdict(outcome, seat)] += 1
        name = self._names[player]
        wins, losses = verdicts["won"], verdicts["lost"]
        return SeriesRow(0, player, name, tuple(scores), sum(scores), wins, losses)


class Series(Scoring):
    def __init__(self, table: Table, deals: int) -> None:
        self.deals = deals
        self.table = _with_distinct_names(_with_named_people(table)) if deals > 1 else table
        super().__init__(table.game, table.game.roles(table.options), self.table.names)

    def table_of(self, deal: int) -> Table:
        entries = list(self.table.entries)
        for player, entry in enumerate(self.table.entries):
            entries[self.seat_of(player, deal)] = entry
        return structs.replace(self.table, entries=tuple(entries))

    def standings(self, matches: Sequence[Match]) -> list[SeriesRow]:
        return self.ranked([match.outcome for match in matches])


def is_one_team(rows: Sequence[SeriesRow]) -> bool:
    """Whether everyone has fared alike in every deal, as in a cooperative game."""
    return len({(row.scores, row.wins) for row in rows}) == 1


def seed_of_deal(seed: int, deal: int) -> int:
    """The first deal has the series' own seed, and so is the game that the seed gives alone."""
    return derive(seed, f"series deal {deal}") >> EXTRA_SEED_BITS if deal else seed


def _with_named_people(table: Table) -> Table:
    """Several people become Person A, Person B and so on, unless they have names already."""
    entries = list(table.entries)
    if len(table.people) > 1:
        for letter, seat in zip(cycle(ascii_uppercase), table.people):
            label = entries[seat].label or f"Person {letter}"
            entries[seat] = structs.replace(entries[seat], label=label)
    return structs.replace(table, entries=tuple(entries))


def _with_distinct_names(table: Table) -> Table:
    """Seats no longer tell copies of a bot apart, so a second `g5` is shown as `g5#2`."""
    taken = set(table.names)
    seen = set()
    entries = []
    for entry, name in zip(table.entries, table.names, strict=True):
        if name in seen:
            number = next(n for n in range(2, len(taken) + 2) if f"{name}#{n}" not in taken)
            name = f"{name}#{number}"
            taken.add(name)
            entry = structs.replace(entry, label=name)
        seen.add(name)
        entries.append(entry)
    return structs.replace(table, entries=tuple(entries))
