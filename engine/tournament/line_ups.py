"""Turns a plan into a schedule: a table for each mix of options, and the line-ups at it."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

import msgspec

from playhall.engine.contract.options import all_as_typed, as_typed, settings_of
from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.players.entries import Entry
from playhall.engine.support.errors import BadInput, error_context
from playhall.engine.support.text import canonical, counted, listed
from playhall.engine.table.seating import DEFAULT_LEVEL, seat_entries, settle_options
from playhall.engine.tournament.candidates import MAX_CANDIDATES
from playhall.engine.tournament.plan import GAMES, Keys, TournamentPlan
from playhall.engine.tournament.schedule import (
    FIELD,
    MAX_GAMES,
    LineUp,
    Member,
    Schedule,
    ScheduledTable,
    StandingsRow,
    seats_by_role,
)

MAX_TABLES = 2_000
_OPEN = "\0"
"""The name of a seat kept for a candidate. No bot can have it."""

Seats = list[tuple[Entry, int]]
"""By seat, the entry and its row."""
Roles = tuple[str, ...]


def make_schedule(
    plan: TournamentPlan, seed: int, time_limit: float | None = None
) -> tuple[Schedule, tuple[Entry, ...]]:
    """The schedule, and an entry for each of its members. Nothing is started."""
    maker = _Maker(plan.game)
    sweeps = [{key: keys[key] for key in keys if key in maker.settings} for keys in plan.tables]
    if sum(math.prod(map(len, sweep.values())) for sweep in sweeps) > MAX_TABLES:
        raise BadInput(f"That is over {MAX_TABLES:,} tables. Shorten the lists of options.")
    heats = []
    for number, (keys, sweep) in enumerate(zip(plan.tables, sweeps, strict=True), start=1):
        with error_context(
            f"{plan.source}, table {number}" if len(plan.tables) > 1 else plan.source
        ):
            for values in itertools.product(*sweep.values()):
                heats.append(maker.heat(keys, dict(zip(sweep, values, strict=True))))
    members = tuple(Member(entry.name, _digest(entry)) for entry in maker.entries)
    schedule = Schedule(plan.game, plan.title, seed, time_limit, members, tuple(heats))
    if schedule.total > MAX_GAMES:
        raise BadInput(f"That is over {MAX_GAMES:,} games in all. Lower --games.")
    return schedule, tuple(maker.entries)


def _digest(entry: Entry) -> str | None:
    if entry.program is None:
        return None
    files = sorted(entry.program.files().items())
    return blake2b(msgspec.msgpack.encode([data for _, data in files]), digest_size=16).hexdigest()


class _Maker:
    def __init__(self, name: str) -> None:
        self.game, self.roster = load_game(name), load_roster(name)
        self.settings = settings_of(self.game.options_type)
        self.entries: list[Entry] = []
        self._members: dict[tuple[str, str], int] = {}

    def heat(self, keys: Keys, chosen: dict[str, Any]) -> ScheduledTable:
        bots, candidates = keys.get("bots", ()), keys.get("compare", ())
        level, round_robin = keys.get("level", DEFAULT_LEVEL), keys.get("round-robin", False)
        if len(candidates) > MAX_CANDIDATES:
            raise BadInput(f"--compare takes up to {MAX_CANDIDATES} candidates. Shorten the list.")
        if round_robin and (bots or len(candidates) < 2):
            raise BadInput("--round-robin needs two bots or more in --compare, and no --bots.")
        options = self._options(chosen, 2 if round_robin else len(bots) + bool(candidates))
        roles = tuple(self.game.roles(options))
        if round_robin:
            rows, tables = self._pairings(roles, candidates)
        elif candidates:
            rows, tables = self._trials(roles, bots, candidates, level)
        else:
            rows, tables = self._line_up(roles, bots, level)
        line_ups = tuple(self._rotated(roles, seats) for seats in tables)
        unit = min(
            sum(line_up.turns for line_up in line_ups if row in line_up.rows)
            for row in range(len(rows))
        )
        return ScheduledTable(
            ", ".join(f"{key} {_shown(value)}" for key, value in chosen.items()),
            all_as_typed(options),
            msgspec.json.encode(options).decode(),
            roles,
            _numbered(rows),
            line_ups,
            math.ceil(keys.get("games", GAMES.default) / unit),
            unit,
        )

    def _options(self, chosen: dict[str, Any], seats: int) -> Any:
        given = {self.settings[key].name: value for key, value in chosen.items()}
        return settle_options(self.game, given, seats if seats > 1 else 0)

    def _member(self, entry: Entry) -> int:
        key = entry.name, repr(entry.program)
        if key not in self._members:
            self._members[key] = len(self.entries)
            self.entries.append(entry)
        return self._members[key]

    def _rotated(self, roles: Roles, seats: Seats) -> LineUp:
        placed = [(self._member(entry), row) for entry, row in seats]
        periods = [_period([placed[seat] for seat in group]) for group in seats_by_role(roles)]
        members, rows = zip(*placed, strict=True)
        return LineUp(members, rows, math.lcm(*periods))

    def _line_up(
        self, roles: Roles, bots: Sequence[Entry], level: str
    ) -> tuple[list[StandingsRow], list[Seats]]:
        rows: dict[tuple[int, str], int] = {}
        seats = [
            (entry, rows.setdefault((self._member(entry), role), len(rows)))
            for entry, role in zip(
                seat_entries(roles, bots, self.roster, level, None), roles, strict=True
            )
        ]
        return [StandingsRow(self.entries[member].name, role) for member, role in rows], [seats]

    def _trials(
        self, roles: Roles, bots: Sequence[Entry], candidates: Sequence[Entry], level: str
    ) -> tuple[list[StandingsRow], list[Seats]]:
        taken = Counter(entry.role or role for entry, role in zip(bots, roles, strict=False))
        free = Counter(roles) - taken
        rows, tables = [], []
        for row, candidate in enumerate(candidates):
            role = _role_of(candidate, list(free or Counter(roles)))
            if not free[role]:
                raise BadInput(
                    f"--bots leaves no {role} seat for {candidate.name}, at a table of "
                    f"{counted(len(roles), 'seat')}. Shorten the list."
                )
            kept = [Entry(_OPEN, candidate.make, role)] * free[role]
            seated = seat_entries(roles, [*bots, *kept], self.roster, level, None)
            rows.append(StandingsRow(candidate.name, role))
            tables.append([(candidate, row) if e.name == _OPEN else (e, FIELD) for e in seated])
        return rows, tables

    def _pairings(
        self, roles: Roles, candidates: Sequence[Entry]
    ) -> tuple[list[StandingsRow], list[Seats]]:
        sides = list(dict.fromkeys(roles))
        rows = [StandingsRow(entry.name, _role_of(entry, sides)) for entry in candidates]
        entered = [(entry, row) for row, entry in enumerate(candidates)]
        if len(sides) == 1:
            if len(roles) != 2:
                raise BadInput(
                    f"--round-robin needs two seats or two roles, and this table has {len(roles)} "
                    "seats alike. Drop it, to try each candidate on the same deals."
                )
            return rows, [list(pair) for pair in itertools.combinations(entered, 2)]
        teams = {side: [one for one in entered if rows[one[1]].role == side] for side in sides}
        if missing := [side for side in sides if not teams[side]]:
            raise BadInput(f"--round-robin needs a {listed(missing)} in --compare too. Add one.")
        return rows, [
            [meeting[sides.index(role)] for role in roles]
            for meeting in itertools.product(*teams.values())
        ]


def _shown(value: object) -> object:
    return ("on" if value else "off") if isinstance(value, bool) else as_typed(value)


def _role_of(entry: Entry, possible: Sequence[str]) -> str:
    if entry.role:
        return canonical(entry.role)
    if len(possible) > 1:
        ways = " or ".join(f"{role}=" for role in possible)
        raise BadInput(f"Which role does {entry.name} play? Put {ways} before it.")
    return possible[0]


def _period(ring: list[tuple[int, int]]) -> int:
    """The fewest turns that bring a ring of seats back to how it was."""
    size = len(ring)
    return next(n for n in range(1, size + 1) if size % n == 0 and ring[n:] + ring[:n] == ring)


def _numbered(rows: Sequence[StandingsRow]) -> tuple[StandingsRow, ...]:
    """A name that comes again becomes `name#2`."""
    seen: Counter[str] = Counter()
    named = []
    for row in rows:
        seen[row.bot] += 1
        named.append(
            row if seen[row.bot] == 1 else StandingsRow(f"{row.bot}#{seen[row.bot]}", row.role)
        )
    return tuple(named)
