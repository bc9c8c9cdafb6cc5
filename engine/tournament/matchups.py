"""Decides who plays whom at one table, in each of the three kinds of tournament."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from playhall.engine.contract.bot import Roster
from playhall.engine.players.entries import Entry
from playhall.engine.players.filling import seat_entries
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import canonical, counted, listed
from playhall.engine.tournament.schedule import FIELD, StandingsRow

_RESERVED = "\0"
"""The name of a placeholder that keeps a seat for a candidate. No bot can have this name."""

Identity = tuple[str, str, str | None]
Roles = tuple[str, ...]
"""Each seat's role."""
Seats = list[tuple[Entry, int]]
"""For each seat: its entry, and the row of the standings that its score counts for."""


class Matchups(Struct, frozen=True):
    """The rows of a table's standings, and the line-ups that play for them."""

    rows: list[StandingsRow]
    line_ups: list[Seats]
    repeats: list[tuple[int, ...]]
    """For each line-up, its `LineUp.repeats`."""
    uses_level: bool = False
    """Whether any seat was left for the level's bots."""


def identity_of(entry: Entry) -> Identity:
    """A key that is equal for entries that are the same bot, under the same name."""
    return entry.name, repr(entry.program), entry.label


def _times_given_before(candidates: Sequence[Entry]) -> list[int]:
    seen: Counter[tuple[Identity, str | None]] = Counter()
    counts = []
    for entry in candidates:
        key = identity_of(entry), entry.role
        counts.append(seen[key])
        seen[key] += 1
    return counts


def _as_repeats(counts: Iterable[int]) -> tuple[int, ...]:
    counts = tuple(counts)
    return counts if any(counts) else ()


def all_together(roles: Roles, bots: Sequence[Entry], roster: Roster, level: str) -> Matchups:
    """For `--bots` alone: one line-up, with a row for each different bot in each role."""
    rows: list[StandingsRow] = []
    row_of: dict[tuple[Identity, str], int] = {}
    seats = []
    for entry, role in zip(seat_entries(roles, bots, roster, level, None), roles, strict=True):
        key = (identity_of(entry), role)
        if key not in row_of:
            row_of[key] = len(rows)
            rows.append(StandingsRow(entry.name, role))
        seats.append((entry, row_of[key]))
    return Matchups(rows, [seats], [()], _has_others([entry for entry, _ in seats], bots))


def _has_others(seated: Sequence[Entry], given: Sequence[Entry]) -> bool:
    """Whether a seat holds an entry that was not given, even if it is the same bot as one."""
    return not set(map(id, seated)) <= set(map(id, given))


def each_against_field(
    roles: Roles, bots: Sequence[Entry], candidates: Sequence[Entry], roster: Roster, level: str
) -> Matchups:
    """For `--compare`: a line-up for each candidate, against the same opponents.

    The candidate takes every seat of its role that `bots` leave free.
    """
    taken = Counter(entry.role or role for entry, role in zip(bots, roles, strict=False))
    free = Counter(roles) - taken
    rows = []
    line_ups = []
    uses_level = False
    for row, candidate in enumerate(candidates):
        role = _role_of(candidate, list(free or Counter(roles)))
        if not free[role]:
            raise BadInput(
                f"--bots leaves no {role} seat for {candidate.name}, at a table of "
                f"{counted(len(roles), 'seat')}. Shorten the list."
            )
        placeholders = [Entry(_RESERVED, candidate.make, role)] * free[role]
        seated = seat_entries(roles, [*bots, *placeholders], roster, level, None)
        uses_level |= _has_others(seated, [*bots, *placeholders])
        rows.append(StandingsRow(candidate.name, role))
        line_ups.append(
            [(candidate, row) if entry.name == _RESERVED else (entry, FIELD) for entry in seated]
        )
    repeats = [_as_repeats([count]) for count in _times_given_before(candidates)]
    return Matchups(rows, line_ups, repeats, uses_level)


def round_robin(roles: Roles, candidates: Sequence[Entry]) -> Matchups:
    """For `--round-robin`: a line-up for each pair of candidates.

    In a game with several roles, a line-up has one candidate for each role, in all of its seats.
    """
    sides = list(dict.fromkeys(roles))
    rows = [StandingsRow(entry.name, _role_of(entry, sides)) for entry in candidates]
    entered = [(entry, row) for row, entry in enumerate(candidates)]
    given_before = _times_given_before(candidates)
    if len(sides) == 1:
        if len(roles) != 2:
            raise BadInput(
                f"--round-robin needs two seats or two roles, and this table has {len(roles)} "
                "seats alike. Drop it, to try each candidate on the same deals."
            )
        pairs = [list(pair) for pair in itertools.combinations(entered, 2)]
        repeats = [_as_repeats(sorted(given_before[row] for _, row in pair)) for pair in pairs]
        return Matchups(rows, pairs, repeats)
    by_side = {
        side: [(entry, row) for entry, row in entered if rows[row].role == side] for side in sides
    }
    if missing := [side for side in sides if not by_side[side]]:
        raise BadInput(f"--round-robin needs a {listed(missing)} in --compare too. Add one.")
    line_ups = []
    repeats = []
    for one_a_side in itertools.product(*by_side.values()):
        line_ups.append([one_a_side[sides.index(role)] for role in roles])
        repeats.append(_as_repeats(given_before[row] for _, row in one_a_side))
    return Matchups(rows, line_ups, repeats)


def _role_of(candidate: Entry, possible: Sequence[str]) -> str:
    if candidate.role:
        return canonical(candidate.role)
    if len(possible) > 1:
        prefixes = " or ".join(f"{role}=" for role in possible)
        raise BadInput(f"Which role does {candidate.name} play? Put {prefixes} before it.")
    return possible[0]
