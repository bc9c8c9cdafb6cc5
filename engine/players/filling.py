"""Gives every seat an entry: those that were asked for, and a level's bots for the rest."""

from collections.abc import Sequence

from playhall.engine.contract.bot import Roster
from playhall.engine.players.entries import HUMAN, Entry, check_labels, read_entries
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.text import canonical, counted

DEFAULT_LEVEL = "medium"


def check_level(typed: str, roster: Roster) -> str:
    """The level that a user named, or BadInput."""
    level = canonical(typed)
    if level not in roster.levels:
        raise unknown("level", level, roster.levels)
    return level


def seat_entries(
    roles: Sequence[str],
    entries: Sequence[Entry],
    roster: Roster,
    level: str,
    person: int | None,
    holders: Sequence[Entry] = (),
) -> tuple[Entry, ...]:
    """Give every seat an entry. `roles` and `holders` are by seat, and so is the result.

    The entries of each role fill its seats in order, and the last one repeats. If a role has no
    entry, its seats keep their present `holders`, or without those, get the level's bots.
    """
    if person is not None and not 0 <= person < len(roles):
        raise BadInput(f"--seat must be from 0 to {len(roles) - 1} at this table, not {person}.")
    empty = [seat for seat in range(len(roles)) if seat != person]
    if len(entries) > len(empty):
        raise _too_many(len(entries), len(empty), "seat")
    # An entry with no role of its own takes the role of the seat that it lines up with.
    asked = [
        (entry.role or roles[seat], entry) for entry, seat in zip(entries, empty, strict=False)
    ]
    for role, _ in asked:
        if role not in roles:
            raise unknown("role", role, dict.fromkeys(roles))
    seated = [HUMAN] * len(roles)
    for role in dict.fromkeys(roles):
        seats = [seat for seat in empty if roles[seat] == role]
        chosen = [entry for its_role, entry in asked if its_role == role]
        if len(chosen) > len(seats):
            raise _too_many(len(chosen), len(seats), f"{role} seat")
        if holders and not chosen:
            chosen = [holders[seat] for seat in seats]
        elif seats and not chosen:
            chosen = read_entries(roster.levels[level](role, len(seats)), roster)
        for index, seat in enumerate(seats):
            seated[seat] = chosen[min(index, len(chosen) - 1)]
    check_labels(seated)
    return tuple(seated)


def _too_many(asked: int, free: int, noun: str) -> BadInput:
    return BadInput(
        f"--bots fills {counted(asked, noun)}, but the table has {free} free. Shorten the list."
    )
