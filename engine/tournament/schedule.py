"""Every game of a tournament, as plain data. A game's number fixes its seats and its seeds."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import Annotated, Any, Literal

from msgspec import DecodeError, Meta, Struct, field, json

from playhall.engine.contract.registry import load_game
from playhall.engine.players.names import shown_names
from playhall.engine.support.errors import BadInput
from playhall.engine.support.seeds import EXTRA_SEED_BITS, derive

VERSION = 2
"""The format of a new tournament's folder."""
FIELD = -1
"""Stands for the row of an opponent that fills a seat, but is not listed in the standings."""
MAX_GAMES = 200_000_000

Index = Annotated[int, Meta(ge=0)]
PositiveCount = Annotated[int, Meta(ge=1, le=MAX_GAMES)]
SeatOrder = Literal["rotated", "cycled", "shuffled"]
"""How a line-up moves through the seats.

`rotated` plays each deal in every rotation. The others play each deal once: `cycled` in the next
rotation, and `shuffled` in a random order.
"""

# These structs are stored in run.json. `field(name=...)` gives a key there that differs.


class Member(Struct, frozen=True):
    """One of the tournament's bots. Elsewhere, a member is given by its index in the schedule."""

    name: str
    digest: str | None = None
    """A hash of the files of a user's bot, to notice when they change."""
    label: str | None = None
    """The name that the user gave it."""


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
    repeats: tuple[int, ...] = ()
    """For each of its candidates, how often that entry was given before. Empty if none was.

    It changes the line-up's seeds, so that an entry given twice does not play the same games.
    """


class Seating(Struct, frozen=True):
    """The member and the row in each seat of one game."""

    members: tuple[int, ...]
    rows: tuple[int, ...]


class ScheduledGame(Struct, frozen=True):
    """All that a game's number fixes. Tables and deals are counted from 0."""

    table_index: int
    deal: int
    seating: Seating
    seed: int
    bot_seed: int | None
    """Only format 1 has it. Otherwise the bots' seeds follow from `seed`, as in any game."""


class ScheduledTable(Struct, frozen=True, dict=True):
    """One table of the tournament. Each line-up plays each of its deals."""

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
    seat_order: SeatOrder = "rotated"

    def games_of(self, line_up: LineUp) -> int:
        """How many games a line-up plays on each deal."""
        return line_up.rotations if self.seat_order == "rotated" else 1

    @cached_property
    def _line_up_starts(self) -> list[int]:
        """Within a deal, the index of each line-up's first game, and then the number of games."""
        return [0, *accumulate(map(self.games_of, self.line_ups))]

    @cached_property
    def _seats_by_role(self) -> list[list[int]]:
        return seats_by_role(self.roles)

    @property
    def games_a_deal(self) -> int:
        """How many games are played on each deal."""
        return self._line_up_starts[-1]

    @cached_property
    def row_members(self) -> list[int]:
        """The member that each row stands for."""
        member_of: dict[int, int] = {}
        for line_up in self.line_ups:
            member_of.update(zip(line_up.rows, line_up.members, strict=True))
        return [member_of[row] for row in range(len(self.rows))]

    def line_up_at(self, deal: int, game_in_deal: int) -> tuple[LineUp, int]:
        """The line-up that plays one of a deal's games, and by how many seats it is rotated."""
        which = bisect_right(self._line_up_starts, game_in_deal) - 1
        line_up = self.line_ups[which]
        if self.seat_order == "cycled":
            return line_up, deal % line_up.rotations
        return line_up, game_in_deal - self._line_up_starts[which]

    def seating(self, line_up: LineUp, rotation: int, seed: int) -> Seating:
        """Who sits where in a game with this seed. Bots move only among their role's seats."""
        shuffler = Random(derive(seed, "seats")) if self.seat_order == "shuffled" else None
        if rotation == 0 and shuffler is None:
            return Seating(line_up.members, line_up.rows)
        came_from = [0] * len(self.roles)
        for seats in self._seats_by_role:
            order = shuffler.sample(seats, len(seats)) if shuffler else seats
            for index, seat in enumerate(seats):
                came_from[seat] = order[(index - rotation) % len(seats)]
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
    version: int = 1
    """The folder format that it was made for. Format 1 seeds the bots by each game's number."""
    until_decided: bool = False
    """Whether the run may stop early, once the order of the bots is established."""
    reader_version: int = 1
    """The game's `reader_version` when the options were read."""

    @cached_property
    def _table_starts(self) -> list[int]:
        """The number of each table's first game, and then one more than the last game's."""
        sizes = (table.deals * table.games_a_deal for table in self.tables)
        return list(accumulate(sizes, initial=1))

    @property
    def total(self) -> int:
        """The number of games."""
        return self._table_starts[-1] - 1

    @cached_property
    def full_options(self) -> list[object]:
        """Each table's options, to compare two runs by.

        An option that the game has gained since the run was saved takes its default. Options that
        cannot be read stay as text.
        """
        options_type = load_game(self.game).options_type
        options = []
        for table in self.tables:
            try:
                options.append(json.decode(table.options_json, type=options_type))
            except (DecodeError, BadInput, RecursionError):
                options.append(table.options_json)
        return options

    @cached_property
    def member_names(self) -> list[str]:
        """The name that each member is shown by."""
        members = self.members
        return shown_names([each.name for each in members], [each.label for each in members])

    def row_names(self, table_index: int) -> list[str]:
        """The name that each of a table's rows is shown by. They are all different."""
        return numbered(self.member_names[each] for each in self.tables[table_index].row_members)

    def games_at(self, table_index: int) -> range:
        """The numbers of a table's games."""
        return range(self._table_starts[table_index], self._table_starts[table_index + 1])

    def locate(self, number: int) -> tuple[int, int, int]:
        """The indexes, from 0, of a game's table, of its deal, and of the game within the deal."""
        table_index = bisect_right(self._table_starts, number) - 1
        game_at_table = number - self._table_starts[table_index]
        deal, game_in_deal = divmod(game_at_table, self.tables[table_index].games_a_deal)
        return table_index, deal, game_in_deal

    def game_at(self, number: int) -> ScheduledGame:
        """A game's seed and seating. Neither depends on a bot's name, or on the other line-ups."""
        table_index, deal, game_in_deal = self.locate(number)
        table = self.tables[table_index]
        line_up, rotation = table.line_up_at(deal, game_in_deal)
        purpose = f"table {table_index} deal {deal}"
        if line_up.repeats:
            purpose += f" repeats {line_up.repeats}"
        seed = derive(self.seed, purpose) >> EXTRA_SEED_BITS
        bot_seed = derive(seed, f"bots of game {game_in_deal}") if self.version == 1 else None
        seating = table.seating(line_up, rotation, seed)
        return ScheduledGame(table_index, deal, seating, seed, bot_seed)


def numbered(names: Iterable[str]) -> list[str]:
    """The names, with the second of a kind renamed to `name#2`, and so on."""
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name}#{seen[name]}")
    return distinct


def seats_by_role(roles: tuple[str, ...]) -> list[list[int]]:
    """Group the seats by role. `roles` is each seat's role."""
    groups: dict[str, list[int]] = {}
    for seat, role in enumerate(roles):
        groups.setdefault(role, []).append(seat)
    return list(groups.values())
