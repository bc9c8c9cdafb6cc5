"""Every game of a tournament, as plain data. A game's number fixes its seats and its seeds."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from playhall.engine.support.seeds import derive

FIELD = -1
"""The row of a seat that only makes up the numbers."""
MAX_GAMES = 200_000_000

Index = Annotated[int, Meta(ge=0)]
Count = Annotated[int, Meta(ge=1, le=MAX_GAMES)]


class Member(Struct, frozen=True):
    """One of the tournament's bots."""

    name: str
    digest: str | None = None
    """Of a user's bot's files."""


class StandingsRow(Struct, frozen=True):
    """A line of a table's standings."""

    bot: str
    role: str


class LineUp(Struct, frozen=True):
    members: tuple[Index, ...]
    """By seat, before any rotation."""
    rows: tuple[int, ...]
    """By seat, the row that its score counts for."""
    turns: Count
    """Its distinct rotations."""


class Seating(Struct, frozen=True):
    members: tuple[int, ...]
    rows: tuple[int, ...]


class ScheduledTable(Struct, frozen=True, dict=True):
    """One table of the tournament. Each deal is played by each line-up in each rotation."""

    label: str
    options: dict[str, Any]
    """As they are typed."""
    contents: str
    """The options in full, as JSON, with what their files held."""
    roles: tuple[str, ...]
    rows: tuple[StandingsRow, ...]
    line_ups: tuple[LineUp, ...]
    deals: Count
    unit: Count
    """How many of a deal's games `--games` counts: all, or those of one candidate."""

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(line_up.turns for line_up in self.line_ups)]

    @cached_property
    def _seats(self) -> list[list[int]]:
        return seats_by_role(self.roles)

    @property
    def games_a_deal(self) -> int:
        return self._starts[-1]

    def seating(self, place: int) -> Seating:
        """Who sits where in this game of a deal."""
        at = bisect_right(self._starts, place) - 1
        line_up, turn = self.line_ups[at], place - self._starts[at]
        if not turn:
            return Seating(line_up.members, line_up.rows)
        source = [0] * len(self.roles)
        for seats in self._seats:
            for index, seat in enumerate(seats):
                source[seat] = seats[(index - turn) % len(seats)]
        return Seating(
            tuple([line_up.members[seat] for seat in source]),
            tuple([line_up.rows[seat] for seat in source]),
        )


class Schedule(Struct, frozen=True, dict=True):
    game: str
    title: str
    seed: int
    time_limit: float | None
    members: tuple[Member, ...]
    tables: tuple[ScheduledTable, ...] = field(name="heats")  # as run.json has it

    @cached_property
    def _firsts(self) -> list[int]:
        return list(accumulate((heat.deals * heat.games_a_deal for heat in self.tables), initial=1))

    @property
    def total(self) -> int:
        """Games are numbered from 1 to this."""
        return self._firsts[-1] - 1

    def locate(self, number: int) -> tuple[int, int, int]:
        """A game's heat, its deal, and its place in the deal."""
        heat = bisect_right(self._firsts, number) - 1
        deal, place = divmod(number - self._firsts[heat], self.tables[heat].games_a_deal)
        return heat, deal, place

    def seeds(self, heat: int, deal: int, place: int) -> tuple[int, int]:
        """The seed of the deal, which its games share, and that of one game's bots."""
        seed = derive(self.seed, f"table {heat} deal {deal}") >> 11  # exact in any JSON reader
        return seed, derive(seed, f"bots of game {place}")


def seats_by_role(roles: tuple[str, ...]) -> list[list[int]]:
    return [[seat for seat, own in enumerate(roles) if own == one] for one in dict.fromkeys(roles)]
