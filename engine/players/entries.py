"""Reads a list of bots, such as `9xg5,g1-v0:gamma=1.2`, into an entry for each seat."""

import copy
import re
from collections.abc import Callable, Iterable, Sequence, Sized
from functools import partial

from msgspec import Struct, structs

from playhall.engine.contract.bot import AnyBot, Bot, Roster
from playhall.engine.contract.options import accept_all, split_assignments
from playhall.engine.contract.registry import registered
from playhall.engine.players.names import shown_names
from playhall.engine.players.remote.program import Program, read_command, read_python
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.text import canonical, clean, quoted

MAX_SEATS = 10_000
MAX_NAME = 120
"""The most characters in an entry's name."""
_WITH_ROLE = re.compile(r"([A-Za-z_-]+)=(.+)")
_WITH_COUNT = r"([0-9]+)\s*[xX×*]\s*(.+)"
_PYTHON_FILE = r"((?:[A-Za-z]:)?[^:]*?\.py)(?::(.*))?"  # a path, then any class and parameters

EntrySpec = str | type[AnyBot] | AnyBot
"""How a user asks for a bot: as text, as a Bot class, or as a Bot to copy for each seat."""


class Entry(Struct, frozen=True):
    """Who fills a seat: a bot in this process (`make`), a user's `program`, or a person."""

    name: str
    make: Callable[[], AnyBot] | None
    """Makes a fresh bot in this process. It is None for a person or a program."""
    role: str | None = None
    program: Program | None = None
    label: str | None = None
    """The name that the user gave it, as in `ada=./bot.py`."""

    def with_program(self, program: Program) -> "Entry":
        return structs.replace(self, program=program)


HUMAN = Entry("human", None)


def names_of(entries: Sequence[Entry]) -> list[str]:
    """The name that each of the entries is shown by, beside the others."""
    return shown_names([entry.name for entry in entries], [entry.label for entry in entries])


def split_list(bots: str) -> list[str]:
    """Split a list of bots at its commas, and drop any blank items."""
    return [entry for entry in bots.split(",") if entry.strip()]


def read_entries(specs: Iterable[EntrySpec], roster: Roster) -> list[Entry]:
    """One entry for each seat that `specs` ask for. Raises BadInput."""
    entries = []
    for spec in specs:
        if isinstance(spec, str):
            copies, text = _split_count(spec.strip())
            entries += [_read_with_role(text, roster)] * copies
        elif isinstance(spec, Bot):
            name = clean(type(spec).__name__, MAX_NAME)
            entries.append(Entry(name, partial(copy.deepcopy, spec), spec.role))
        elif isinstance(spec, type) and issubclass(spec, Bot):
            entries.append(Entry(clean(spec.__name__, MAX_NAME), spec, spec.role))
        else:
            raise BadInput(f"{quoted(repr(spec))} is no bot. Give a name or a subclass of Bot.")
        check_length(entries)
    return entries


def check_length(entries: Sized) -> None:
    if len(entries) > MAX_SEATS:
        raise BadInput(f"That list of bots fills over {MAX_SEATS:,} seats. Shorten it.")


def _split_count(text: str) -> tuple[int, str]:
    """Split `9xg5` into 9 and `g5`. With no number, the count is 1."""
    found = re.fullmatch(_WITH_COUNT, text)
    if not found:
        return 1, text
    if len(found[1]) > 9 or not 1 <= int(found[1]) <= MAX_SEATS:
        raise BadInput(f"{quoted(text)}: the number before the x must be 1 to {MAX_SEATS:,}.")
    return int(found[1]), found[2]


def _read_with_role(text: str, roster: Roster) -> Entry:
    """Read an entry that may start with a role, as `cop=./my.py` does."""
    found = _WITH_ROLE.fullmatch(text)
    if not found:
        return _read_entry(text, roster)
    role = canonical(found[1])
    copies, rest = _split_count(found[2].strip())
    if copies == 1 and not _WITH_ROLE.fullmatch(rest):
        entry = _read_entry(rest, roster)
        if entry is not HUMAN and entry.role in (None, role):
            return structs.replace(entry, role=role)
    raise BadInput(
        f"{quoted(text)}: a role goes just before a bot of your own: 2x{role[:20]}=./my.py"
    )


def _read_entry(text: str, roster: Roster) -> Entry:
    """Read an entry with no count and no role: a command, a Python file or a name."""
    prefix, colon, command = text.partition(":")
    if colon and prefix.lower() in ("cmd", *registered("speakers")):
        return Entry(clean(text, MAX_NAME), None, program=read_command(prefix.lower(), command))
    if found := re.fullmatch(_PYTHON_FILE, text, re.IGNORECASE):
        return Entry(clean(text, MAX_NAME), None, program=read_python(found[1], found[2] or ""))
    looks_like_path = re.search(r"[./\\]", prefix)
    if looks_like_path and not prefix.startswith(tuple(roster.bots)):
        raise BadInput(
            f"{quoted(text)} is no Python file. Give the command that runs it, after cmd:"
        )
    return _read_shipped(text, roster)


def _read_shipped(text: str, roster: Roster) -> Entry:
    """Read `human`, or the name of a shipped bot and its parameters."""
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
