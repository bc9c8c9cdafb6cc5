"""Lays a league out as a tournament's schedule, with a line-up for each table of each heat."""

import math
from collections.abc import Mapping
from hashlib import blake2b
from pathlib import Path
from random import Random

import msgspec
from msgspec import Struct, structs

from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.course.assignment import Assignment, LeagueRules
from playhall.engine.course.blocks import Venue
from playhall.engine.course.league_draw import draw_heats, heats_apart
from playhall.engine.players.entries import Entry, read_entries
from playhall.engine.players.filling import DEFAULT_LEVEL
from playhall.engine.players.freezing import freeze
from playhall.engine.support.seeds import EXTRA_SEED_BITS, derive
from playhall.engine.tournament.line_ups import make_schedule
from playhall.engine.tournament.plan import TournamentPlan
from playhall.engine.tournament.schedule import (
    FIELD,
    LineUp,
    Member,
    Schedule,
    StandingsRow,
    seats_by_role,
)


class LeagueSchedule(Struct, frozen=True):
    """A row of the schedule's one table is a student's bot. Rows are in the order of aliases."""

    schedule: Schedule
    entries: tuple[Entry, ...]
    """The entry of each of the schedule's members."""
    heats: int
    apart: bool
    """As in a League."""
    folder: str
    """Where its games belong, from the course's folder. Any change to them gives another."""

    @property
    def aliases(self) -> list[str]:
        return [row.bot for row in self.schedule.tables[0].rows]

    @property
    def games(self) -> int:
        """At each table of a heat."""
        return self.schedule.tables[0].deals

    @property
    def tables(self) -> int:
        """In each heat."""
        return len(self.schedule.tables[0].line_ups) // self.heats

    def block(self, heat: int, table: int) -> range:
        """The numbers of the games at one table of one heat. Both count from 0."""
        first = heat * self.tables + table + 1
        return range(first, self.schedule.total + 1, self.heats * self.tables)

    def locate(self, number: int) -> tuple[int, int, int]:
        """A game's heat, its table in the heat, and its place among that table's games."""
        game, line_up = divmod(number - 1, self.heats * self.tables)
        return *divmod(line_up, self.tables), game


def league_schedule(
    venue: Venue, assignment: Assignment, rules: LeagueRules, entrants: Mapping[str, Entry]
) -> LeagueSchedule:
    """`entrants` are by alias. No bot is started."""
    house, house_entries = _house_schedule(assignment, rules)
    (table,) = house.tables
    (house_line_up,) = table.line_ups
    aliases = sorted(entrants)
    entries = freeze(structs.replace(entrants[alias], name=alias, label=None) for alias in aliases)
    members = house.members + tuple(Member(entry.name, _digest(entry)) for entry in entries)
    # The site shows some deals, so a class that has changed its bots gets new ones.
    seed = derive(venue.seed, f"league of {[(each.name, each.digest) for each in members]}")

    seats = [seat for seat, row in enumerate(house_line_up.rows) if row != FIELD]
    apart = len(seats) == 1 or load_game(assignment.game).shares_score
    if apart:
        heats = heats_apart(len(aliases), len(seats), rules.heats)
    else:
        heats = draw_heats(len(aliases), len(seats), rules.heats, Random(derive(seed, "draw")))
    rotations = math.lcm(*map(len, seats_by_role(table.roles)))

    def line_up(heat: int, rows: list[int]) -> LineUp:
        seated, seated_rows = list(house_line_up.members), [FIELD] * len(table.roles)
        for seat, row in zip(seats, rows, strict=True):
            if row != FIELD:
                seated[seat], seated_rows[seat] = len(house.members) + row, row
        # `repeats` gives each heat deals of its own, which all of its tables play.
        return LineUp(tuple(seated), tuple(seated_rows), rotations, repeats=(heat,))

    table = structs.replace(
        table,
        rows=tuple(StandingsRow(alias, assignment.role) for alias in aliases),
        line_ups=tuple(line_up(index, rows) for index, heat in enumerate(heats) for rows in heat),
        deals=rules.games,
        seat_order="shuffled" if table.seat_order == "shuffled" else "cycled",
    )
    schedule = structs.replace(
        house, seed=seed >> EXTRA_SEED_BITS, members=members, tables=(table,)
    )
    key = blake2b(msgspec.json.encode([schedule, venue.caps]), digest_size=8).hexdigest()
    return LeagueSchedule(schedule, house_entries + entries, len(heats), apart, f"league/{key}")


def _house_schedule(
    assignment: Assignment, rules: LeagueRules
) -> tuple[Schedule, tuple[Entry, ...]]:
    """The league's table with a shipped bot in the class's seats. It keeps any left over."""
    roster = load_roster(assignment.game)
    level = roster.levels[rules.keys.get("level", DEFAULT_LEVEL)]
    filler = read_entries(level(assignment.role, 1), roster)[0]
    keys = rules.keys | {"compare": (structs.replace(filler, role=assignment.role),)}
    plan = TournamentPlan(assignment.game, "League", (keys,))
    return make_schedule(plan, 0, assignment.time_limit)


def _digest(entry: Entry) -> str | None:
    program = entry.program
    if program is None or program.frozen is None:
        return None
    # A submission's folder is named by a hash of all its files. The other hash leaves out its data.
    return Path(program.folder).name if program.owns_folder else program.frozen.digest
