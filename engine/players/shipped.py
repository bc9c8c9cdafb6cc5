"""Finds the shipped bots that can play on in a saved game, without running anything it names."""

from playhall.engine.contract.bot import Roster
from playhall.engine.contract.options import settings_of, split_assignments
from playhall.engine.contract.registry import shipped_bots
from playhall.engine.players.entries import Entry, read_entries
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import canonical


def champion_entry(roster: Roster, role: str) -> Entry:
    """The `hard` level's bot for a role."""
    return read_entries(roster.levels["hard"](role, 1), roster)[0]


def shipped_entry(name: str, roster: Roster) -> Entry | None:
    """The shipped bot that a seat's name stands for, or None.

    The name comes from a replay, which must not be able to start a program or open a file. So
    parameters with a reader of their own, which might open a file, are dropped.
    """
    bot, _, rest = name.partition(":")
    if bot not in shipped_bots(roster):
        return None
    settings = settings_of(shipped_bots(roster)[bot])
    harmless = {word for word, setting in settings.items() if not setting.read}
    kept = [
        assignment
        for assignment in split_assignments(rest)
        if canonical(assignment.partition("=")[0]) in harmless
    ]
    try:
        return read_entries([":".join([bot, *kept])], roster)[0]
    except BadInput:
        return read_entries([bot], roster)[0]
