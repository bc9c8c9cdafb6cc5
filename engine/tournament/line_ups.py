"""Turns a plan into a schedule, with a table for each combination of the game's options."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from playhall.engine.contract.options import all_as_typed, as_typed, settings_of
from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.players.entries import Entry
from playhall.engine.players.filling import DEFAULT_LEVEL
from playhall.engine.players.freezing import freeze
from playhall.engine.support.errors import BadInput, error_context
from playhall.engine.support.text import clean
from playhall.engine.table.seating import settle_options
from playhall.engine.tournament.candidates import MAX_CANDIDATES
from playhall.engine.tournament.comparisons import has_rivals
from playhall.engine.tournament.matchups import (
    Identity,
    Roles,
    Seats,
    all_together,
    each_against_field,
    identity_of,
    round_robin,
)
from playhall.engine.tournament.plan import GAMES, GAMES_UNTIL_DECIDED, Keys, TournamentPlan
from playhall.engine.tournament.schedule import (
    FIELD,
    MAX_GAMES,
    VERSION,
    LineUp,
    Member,
    Schedule,
    ScheduledTable,
    SeatOrder,
    StandingsRow,
    numbered,
    seats_by_role,
)

MAX_TABLES = 2_000
_DEALS_FOR_A_ROUND_ROBIN = 30
"""Without --games, a round robin gets this many deals at least. Fewer would show no order."""


def make_schedule(
    plan: TournamentPlan,
    seed: int,
    time_limit: float | None = None,
    *,
    until_decided: bool = False,
    version: int = VERSION,
    tell: Callable[[str], None] | None = None,
) -> tuple[Schedule, tuple[Entry, ...]]:
    """Return the plan's schedule, and a frozen entry for each member. No bot is started.

    To carry on a saved run, give the `version` of its schedule. `tell` is given any warning.
    """
    until_decided = until_decided or plan.until_decided
    builder = _TableBuilder(
        plan.game, version, GAMES_UNTIL_DECIDED if until_decided else GAMES.default
    )
    # A sweep holds the values to try for each game option. Each combination gets a table.
    sweeps = [{key: keys[key] for key in keys if key in builder.settings} for keys in plan.tables]
    if sum(math.prod(map(len, sweep.values())) for sweep in sweeps) > MAX_TABLES:
        raise BadInput(f"That is over {MAX_TABLES:,} tables. Shorten the lists of options.")
    tables = []
    for number, (keys, sweep) in enumerate(zip(plan.tables, sweeps, strict=True), start=1):
        where = f"{plan.source}, table {number}" if len(plan.tables) > 1 else plan.source
        with error_context(where):
            for values in itertools.product(*sweep.values()):
                tables.append(builder.build(keys, dict(zip(sweep, values, strict=True))))
    if tell and builder.warnings:
        tell("\n".join(builder.warnings))
    if tell and not builder.uses_level and any("level" in keys for keys in plan.tables):
        tell("--level seats nobody, as the listed bots fill every seat. Name opponents in --bots.")
    entries = freeze(builder.entries)
    members = tuple(Member(entry.name, _digest(entry), entry.label) for entry in entries)
    schedule = Schedule(
        plan.game,
        plan.title,
        seed,
        time_limit,
        members,
        tuple(tables),
        version,
        until_decided,
        load_game(plan.game).reader_version,
    )
    if schedule.total > MAX_GAMES:
        raise BadInput(f"That is over {MAX_GAMES:,} games in all. Lower --games.")
    if until_decided and not has_rivals(schedule):
        raise BadInput("--until-decided needs two bots of one role. List them in --compare.")
    return schedule, entries


def _digest(entry: Entry) -> str | None:
    frozen = entry.program.frozen if entry.program else None
    return frozen.digest if frozen else None


class _TableBuilder:
    """Builds the tables of one schedule, and numbers the bots as they first appear."""

    def __init__(self, game: str, version: int, default_games: int) -> None:
        self._default_games = default_games
        self._version = version
        self._game = load_game(game)
        self._roster = load_roster(game)
        self.settings = settings_of(self._game.options_type)
        self.entries: list[Entry] = []
        """The entry of each member so far."""
        self.uses_level = False
        """Whether the level's bots have a seat at any table so far."""
        self.warnings: dict[str, None] = {}
        """Those of the options so far, once each."""
        self._member_of: dict[Identity, int] = {}

    def build(self, keys: Keys, option_values: dict[str, Any]) -> ScheduledTable:
        """Build the table that a plan's `keys` describe, for one combination of options."""
        bots = self._as_stored(keys.get("bots", ()))
        candidates = self._as_stored(keys.get("compare", ()))
        level = keys.get("level", DEFAULT_LEVEL)
        is_round_robin = keys.get("round-robin", False)
        if len(candidates) > MAX_CANDIDATES:
            raise BadInput(f"--compare takes up to {MAX_CANDIDATES} candidates. Shorten the list.")
        if is_round_robin and (bots or len(candidates) < 2):
            raise BadInput("--round-robin needs two bots or more in --compare, and no --bots.")

        if is_round_robin:
            options, roles = self._options_and_roles(option_values, 2)
            matchups = round_robin(roles, candidates)
        elif candidates:
            options, roles = self._options_and_roles(option_values, len(bots) + 1)
            matchups = each_against_field(roles, bots, candidates, self._roster, level)
        else:
            options, roles = self._options_and_roles(option_values, len(bots))
            matchups = all_together(roles, bots, self._roster, level)
        self.uses_level |= matchups.uses_level
        self.warnings |= dict.fromkeys(self._game.warnings(msgspec.structs.asdict(options)))

        line_ups = tuple(
            self._line_up(roles, seats, repeats)
            for seats, repeats in zip(matchups.line_ups, matchups.repeats, strict=True)
        )
        seat_order = self._seat_order(keys)
        games = keys.get("games", self._default_games)
        deals, counted_games = _deals_for(games, line_ups, seat_order)
        if "games" not in keys and is_round_robin and self._version > 1:
            deals = max(deals, _DEALS_FOR_A_ROUND_ROBIN)
        return ScheduledTable(
            label=", ".join(f"{key} {_for_label(value)}" for key, value in option_values.items()),
            options=all_as_typed(options),
            options_json=msgspec.json.encode(options).decode(),
            roles=roles,
            rows=_with_distinct_names(matchups.rows),
            line_ups=line_ups,
            deals=deals,
            counted_games=counted_games,
            seat_order=seat_order,
        )

    def _seat_order(self, keys: Keys) -> SeatOrder:
        if keys.get("round-robin"):  # both ways round is every order that there is
            return "rotated"
        if keys.get("shuffle"):
            return "shuffled"
        # A lone candidate that replayed its deal would need a fresh process for each seat.
        return "cycled" if keys.get("compare") and self._version > 1 else "rotated"

    def _as_stored(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        """Format 1 cut each entry's text at 120 characters, so a run that carries one on must."""
        if self._version > 1:
            return entries
        return [msgspec.structs.replace(entry, name=clean(entry.name, 120)) for entry in entries]

    def _options_and_roles(self, option_values: dict[str, Any], seats: int) -> tuple[Any, Roles]:
        """`seats` is how many the entries fill. Two or more set the size of the table."""
        given = {self.settings[key].name: value for key, value in option_values.items()}
        options = settle_options(self._game, given, seats if seats > 1 else 0)
        return options, tuple(self._game.roles(options))

    def _member(self, entry: Entry) -> int:
        key = identity_of(entry)
        if key not in self._member_of:
            self._member_of[key] = len(self.entries)
            self.entries.append(entry)
        return self._member_of[key]

    def _line_up(self, roles: Roles, seats: Seats, repeats: tuple[int, ...]) -> LineUp:
        seated = [(self._member(entry), row) for entry, row in seats]
        periods = [_period([seated[seat] for seat in group]) for group in seats_by_role(roles)]
        members, rows = zip(*seated, strict=True)
        return LineUp(members, rows, math.lcm(*periods), repeats if self._version > 1 else ())


def _deals_for(games: int, line_ups: Sequence[LineUp], seat_order: SeatOrder) -> tuple[int, int]:
    """How many deals give every row `games` games, and how many games each deal counts for."""
    if seat_order == "shuffled":
        return games, 1
    if seat_order == "cycled":  # whole cycles, so that each seat is played equally often
        cycle = math.lcm(*(line_up.rotations for line_up in line_ups))
        return math.ceil(games / cycle) * cycle, 1
    games_by_row: Counter[int] = Counter()
    for line_up in line_ups:
        for row in set(line_up.rows) - {FIELD}:
            games_by_row[row] += line_up.rotations
    fewest = min(games_by_row.values())
    return math.ceil(games / fewest), fewest


def _for_label(value: object) -> object:
    if isinstance(value, bool):
        return "on" if value else "off"
    return as_typed(value)


def _period(ring: list[tuple[int, int]]) -> int:
    """The smallest rotation that leaves a ring of seats as it was."""
    size = len(ring)
    for shift in range(1, size):
        if size % shift == 0 and ring[shift:] + ring[:shift] == ring:
            return shift
    return size


def _with_distinct_names(rows: Sequence[StandingsRow]) -> tuple[StandingsRow, ...]:
    names = numbered(row.bot for row in rows)
    return tuple(StandingsRow(name, row.role) for name, row in zip(names, rows, strict=True))
