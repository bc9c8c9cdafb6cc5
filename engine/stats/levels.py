"""Tells from the seats which level a game was played at. A replay does not record it."""

from collections.abc import Sequence

from msgspec import Struct

from playhall.engine.contract.bot import Roster
from playhall.engine.players.filling import seat_entries
from playhall.engine.support.errors import BadInput


class Level(Struct, frozen=True, order=True):
    rank: int
    """0 for a game's first level. Later levels are harder."""
    name: str
    """As `--level` takes it."""
    label: str
    """As screens show it."""


def levels_of(roster: Roster) -> list[Level]:
    return [
        Level(rank, name, roster.label_of(name).name) for rank, name in enumerate(roster.levels)
    ]


def level_of(roster: Roster, roles: Sequence[str], seats: Sequence[str], seat: int) -> Level | None:
    """The level whose bots the person in `seat` played with, in any order, or None.

    In a game with sides only the other side counts, so a person may choose their team-mates.
    """
    others = [other for other in range(len(roles)) if other != seat]
    judged = [other for other in others if roles[other] != roles[seat]] or others
    present = sorted(seats[other] for other in judged)
    for level in reversed(levels_of(roster)):  # of two levels with the same bots, the harder
        try:
            entries = seat_entries(roles, (), roster, level.name, seat)
        except BadInput:  # the roster has no bot for one of the roles
            continue
        if present == sorted(entries[other].name for other in judged):
            return level
    return None


def role_of(roster: Roster, roles: Sequence[str], seats: Sequence[str], seat: int) -> str:
    """The role under which the person in `seat` has their stats. See `Roster.special_roles`."""
    mates = {seats[s] for s, role in enumerate(roles) if role == roles[seat] and s != seat}
    return roster.special_roles.get(mates.pop(), roles[seat]) if len(mates) == 1 else roles[seat]
