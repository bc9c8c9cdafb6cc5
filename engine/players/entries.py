"""Who can fill a seat, and how a list such as `9xg5,g1-v0:gamma=1.2` is read."""

import copy
import re
from collections.abc import Callable, Iterable, Sized
from functools import partial

from msgspec import Struct, structs

from playhall.engine.contract.bot import AnyBot, Bot, Roster
from playhall.engine.contract.options import accept_all, split_assignments
from playhall.engine.contract.registry import registered
from playhall.engine.players.remote.program import Program, read_command, read_python
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.text import canonical, clean, quoted

MAX_SEATS = 10_000
MAX_NAME = 120
_ROLE = re.compile(r"([A-Za-z_-]+)=(.+)")

EntrySpec = str | type[AnyBot] | AnyBot
"""An entry as it is typed, a Bot class, or a Bot to copy for each seat and game."""


class Entry(Struct, frozen=True):
    name: str
    make: Callable[[], AnyBot] | None
    """Makes a fresh bot in this process. A person and a program have none."""
    role: str | None = None
    program: Program | None = None

    def running(self, program: Program) -> "Entry":
        return structs.replace(self, program=program)


HUMAN = Entry("human", None)


def split_list(bots: str) -> list[str]:
    return [entry for entry in bots.split(",") if entry.strip()]


def read_entries(entrants: Iterable[EntrySpec], roster: Roster) -> list[Entry]:
    """One entry for each seat that `entrants` asks for."""
    entries = []
    for entrant in entrants:
        if isinstance(entrant, str):
            copies, text = _copies(entrant.strip())
            entries += [_typed(text, roster)] * copies
        elif isinstance(entrant, Bot):
            name = clean(type(entrant).__name__, MAX_NAME)
            entries.append(Entry(name, partial(copy.deepcopy, entrant), entrant.role))
        elif isinstance(entrant, type) and issubclass(entrant, Bot):
            entries.append(Entry(clean(entrant.__name__, MAX_NAME), entrant, entrant.role))
        else:
            raise BadInput(f"{quoted(repr(entrant))} is no bot. Give a name or a subclass of Bot.")
        check_length(entries)
    return entries


def check_length(entries: Sized) -> None:
    if len(entries) > MAX_SEATS:
        raise BadInput(f"That list of bots fills over {MAX_SEATS:,} seats. Shorten it.")


def _copies(text: str) -> tuple[int, str]:
    found = re.fullmatch(r"([0-9]+)\s*[xX×*]\s*(.+)", text)
    if not found:
        return 1, text
    if len(found[1]) > 9 or not 1 <= int(found[1]) <= MAX_SEATS:
        raise BadInput(f"{quoted(text)}: the number before the x must be 1 to {MAX_SEATS:,}.")
    return int(found[1]), found[2]


def _typed(text: str, roster: Roster) -> Entry:
    if not (found := _ROLE.fullmatch(text)):
        return _roleless(text, roster)
    role, (copies, rest) = canonical(found[1]), _copies(found[2].strip())
    entry = None if copies > 1 or _ROLE.fullmatch(rest) else _roleless(rest, roster)
    if entry is None or entry.role not in (None, role) or entry is HUMAN:
        raise BadInput(
            f"{quoted(text)}: a role goes just before a bot of your own: 2x{role[:20]}=./my.py"
        )
    return structs.replace(entry, role=role)


def _roleless(text: str, roster: Roster) -> Entry:
    prefix, colon, command = text.partition(":")
    if colon and prefix.lower() in ("cmd", *registered("speakers")):
        return Entry(clean(text, MAX_NAME), None, program=read_command(prefix.lower(), command))
    if found := re.fullmatch(r"((?:[A-Za-z]:)?[^:]*?\.py)(?::(.*))?", text, re.IGNORECASE):
        return Entry(clean(text, MAX_NAME), None, program=read_python(found[1], found[2] or ""))
    if re.search(r"[./\\]", prefix) and not prefix.startswith(tuple(roster.bots)):
        raise BadInput(
            f"{quoted(text)} is no Python file. Give the command that runs it, after cmd:"
        )
    return _named(text, roster)


def _named(text: str, roster: Roster) -> Entry:
    typed, _, rest = text.partition(":")
    assignments = split_assignments(rest)
    name = canonical(typed)
    if name == HUMAN.name:
        if assignments:
            raise BadInput(f"{quoted(text)}: a person takes no parameters. Write just human.")
        return HUMAN
    if name not in roster.bots:
        raise unknown("bot", typed, [*roster.bots, HUMAN.name])
    given: dict[str, str] = {}
    for assignment in assignments:
        key, equals, value = (part.strip() for part in assignment.partition("="))
        if not equals or canonical(key) in given:
            raise BadInput(f"{quoted(text)}: write each parameter once, as {name}:NAME=VALUE.")
        given[canonical(key)] = value
    bot = roster.bots[name]
    if not given:
        return Entry(name, bot, bot.role)
    make = partial(bot, **accept_all(bot, given, f"{name} parameter", f"{name}:"))
    make()  # a constructor may refuse its parameters, and should do so before play
    label = ":".join([name, *(f"{key}={value}" for key, value in given.items())])
    return Entry(clean(label, MAX_NAME), make, bot.role)
