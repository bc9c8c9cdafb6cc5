"""Every game of a tournament, as plain data. A game's number fixes its seats and its seeds."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from playhall.engine.support.seeds import derive

FIELD = -1
"""Stands for the row of an opponent that fills a seat, but is not listed in the standings."""
MAX_GAMES = 200_000_000
_EXTRA_SEED_BITS = 64 - 53  # JSON readers in other languages keep only 53 bits exact

Index = Annotated[int, Meta(ge=0)]
PositiveCount = Annotated[int, Meta(ge=1, le=MAX_GAMES)]

# These structs are stored in run.json. `field(name=...)` gives a key there that differs.


class Member(Struct, frozen=True):
    """One of the tournament's bots. Elsewhere, a member is given by its index in the schedule."""

    name: str
    digest: str | None = None
    """A hash of the files of a user's bot, to notice when they change."""


class StandingsRow(Struct, frozen=True):
    """A line of a table's standings. Elsewhere, a row is given by its index at its table."""

    bot: str
    role: str


class LineUp(Struct, frozen=True):
    """Bots that play each other. For fairness, they rotate through the seats of their roles."""

    members: tuple[Index, ...]
    """The member in each seat, before any rotation."""
    rows: tuple[int, ...]
    """The row that each seat's score counts for, or FIELD."""
    rotations: PositiveCount = field(name="turns")
    """How many different seatings the rotation gives."""


class Seating(Struct, frozen=True):
    """The member and the row in each seat of one game."""

    members: tuple[int, ...]
    rows: tuple[int, ...]


class ScheduledTable(Struct, frozen=True, dict=True):
    """One table of the tournament. Each deal is played by each line-up in each rotation."""

    label: str
    options: dict[str, Any]
    """The game's options, as a user would type them."""
    options_json: str = field(name="contents")
    """The options in full, including the contents of any files that they name."""
    roles: tuple[str, ...]
    rows: tuple[StandingsRow, ...]
    line_ups: tuple[LineUp, ...]
    deals: PositiveCount
    counted_games: PositiveCount = field(name="unit")
    """How many of a deal's games `--games` counts: all of them, or those of one candidate."""

    @cached_property
    def _line_up_starts(self) -> list[int]:
        """Within a deal, the index of each line-up's first game, and then the number of games."""
        return [0, *accumulate(line_up.rotations for line_up in self.line_ups)]

    @cached_property
    def _seats_by_role(self) -> list[list[int]]:
        return seats_by_role(self.roles)

    @property
    def games_a_deal(self) -> int:
        """How many games are played on each deal."""
        return self._line_up_starts[-1]

    def seating(self, game_in_deal: int) -> Seating:
        """Who sits where in one of a deal's games, which are counted from 0."""
        which = bisect_right(self._line_up_starts, game_in_deal) - 1
        line_up = self.line_ups[which]
        rotation = game_in_deal - self._line_up_starts[which]
        if rotation == 0:
            return Seating(line_up.members, line_up.rows)
        came_from = [0] * len(self.roles)
        for seats in self._seats_by_role:
            for index, seat in enumerate(seats):
                came_from[seat] = seats[(index - rotation) % len(seats)]
        return Seating(
            tuple([line_up.members[seat] for seat in came_from]),
            tuple([line_up.rows[seat] for seat in came_from]),
        )


class Schedule(Struct, frozen=True, dict=True):
    """A whole tournament. Its games are numbered from 1: table by table, and deal by deal."""

    game: str
    title: str
    seed: int
    time_limit: float | None
    members: tuple[Member, ...]
    tables: tuple[ScheduledTable, ...] = field(name="heats")

    @cached_property
    def _table_starts(self) -> list[int]:
        """The number of each table's first game, and then one more than the last game's."""
        sizes = (table.deals * table.games_a_deal for table in self.tables)
        return list(accumulate(sizes, initial=1))

    @property
    def total(self) -> int:
        """The number of games."""
        return self._table_starts[-1] - 1

    def locate(self, number: int) -> tuple[int, int, int]:
        """The indexes, from 0, of a game's table, of its deal, and of the game within the deal."""
        table_index = bisect_right(self._table_starts, number) - 1
        game_at_table = number - self._table_starts[table_index]
        deal, game_in_deal = divmod(game_at_table, self.tables[table_index].games_a_deal)
        return table_index, deal, game_in_deal

    def seeds(self, table_index: int, deal: int, game_in_deal: int) -> tuple[int, int]:
        """The seed of a deal, which all of its games share, and the seed of one game's bots."""
        seed = derive(self.seed, f"table {table_index} deal {deal}") >> _EXTRA_SEED_BITS
        return seed, derive(seed, f"bots of game {game_in_deal}")


def seats_by_role(roles: tuple[str, ...]) -> list[list[int]]:
    """Group the seats by role. `roles` is each seat's role."""
    groups: dict[str, list[int]] = {}
    for seat, role in enumerate(roles):
        groups.setdefault(role, []).append(seat)
    return list(groups.values())
