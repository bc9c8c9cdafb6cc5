"""Reads a list of bots, such as `9xg5,g1-v0:gamma=1.2`, into an entry for each seat."""

import copy
import re
from collections.abc import Callable, Collection, Iterable, Sequence, Sized
from functools import partial
from pathlib import Path

from msgspec import Struct, structs

from playhall.engine.contract.bot import AnyBot, Bot, Roster
from playhall.engine.contract.game import DEFAULT_ROLE, AnyGame
from playhall.engine.contract.options import accept_all, split_assignments
from playhall.engine.contract.registry import shipped_bots
from playhall.engine.match.records import PERSON
from playhall.engine.players.folders import bots_in, is_folder, passed_over
from playhall.engine.players.names import PYTHON_FILE, is_command, shown_names
from playhall.engine.players.prefixes import (
    MAX_SEATS,
    refuse_mistyped_role,
    split_prefixes,
    without_prefixes,
)
from playhall.engine.players.remote.program import Program, read_command, read_python
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.system import split_command
from playhall.engine.support.text import canonical, clean, quoted

_MAX_QUOTED_COMMAS = 100

EntrySpec = str | type[AnyBot] | AnyBot
"""How a user asks for a bot: as text, as a Bot class, or as a Bot to copy for each seat."""


class Entry(Struct, frozen=True):
    """Who fills a seat: a bot in this process (`make`), a user's `program`, or a person."""

    name: str
    """The entry as the user wrote it, without any count, role or label."""
    make: Callable[[], AnyBot] | None
    """Makes a fresh bot in this process. It is None for a person or a program."""
    role: str | None = None
    program: Program | None = None
    label: str | None = None
    """The name that the user gave it, as in `ada=./bot.py`."""

    @property
    def is_person(self) -> bool:
        return self.make is None and self.program is None

    def with_program(self, program: Program) -> "Entry":
        return structs.replace(self, program=program)


HUMAN = Entry(PERSON, None)


def names_of(entries: Sequence[Entry]) -> list[str]:
    """The name that each of the entries is shown by, beside the others."""
    return shown_names([entry.name for entry in entries], [entry.label for entry in entries])


def warnings_of(entries: Sequence[Entry]) -> list[str]:
    """The helpers and data files that users' Python bots will not find, once for each file."""
    files = list({entry.program.path: entry for entry in entries if entry.program}.values())
    return [
        f"{name}: {warning}"
        for entry, name in zip(files, names_of(files), strict=True)
        for warning in (entry.program.warnings() if entry.program else ())
    ]


def main_files(entries: Iterable[Entry]) -> list[Path]:
    """The file that each user's bot starts from, which a sandbox keeps from its rivals."""
    programs = [entry.program for entry in entries if entry.program]
    files = [Path(each.words[0]) for each in programs if each.path]
    for command in (each for each in programs if not each.path):
        files += [code.start for code in (command.frozen or command.read_files()).code.values()]
    return [file for file in files if file.is_file()]


def split_list(bots: str) -> list[str]:
    """Split a list of bots at its commas, outside any command's quotes, and drop blank items."""
    pieces = bots.split(",")
    items: list[str] = []
    start = 0
    while start < len(pieces):
        end = start + 1
        while _has_open_quote(",".join(pieces[start:end])):
            if end - start > _MAX_QUOTED_COMMAS or end == len(pieces):
                return _without_blanks(items + pieces[start:])  # reading the entry will refuse it
            end += 1
        items.append(",".join(pieces[start:end]))
        start = end
    return _without_blanks(items)


def _without_blanks(items: list[str]) -> list[str]:
    return [item for item in items if item.strip()]


def _has_open_quote(item: str) -> bool:
    if not re.search("[\"']", item):
        return False
    try:
        if is_command(bare := without_prefixes(item)):
            split_command(bare.partition(":")[2])
    except ValueError as error:
        return not isinstance(error, BadInput)
    return False


def roles_for(specs: Iterable[EntrySpec], game: AnyGame) -> Sequence[str]:
    """The roles that `read_entries` needs: the game's under its default options, if any."""
    if not any(isinstance(spec, str) and "=" in spec for spec in specs):
        return ()  # the default options may have a file to read
    return game.roles(game.options_type(**game.defaults({}, False)))


def read_entries(
    specs: Iterable[EntrySpec], roster: Roster, roles: Collection[str] = ()
) -> list[Entry]:
    """One entry for each seat that `specs` ask for. Raises BadInput.

    `roles` are the game's. With the shipped bots' own, they are the words that are not names.
    """
    shipped_roles = [bot.role for bot in roster.bots.values() if bot.role]
    roles = dict.fromkeys([*roles, *shipped_roles] or [DEFAULT_ROLE])
    entries = []
    for spec in specs:
        if isinstance(spec, str):
            entries += _read_text(spec, roster, roles)
        elif isinstance(spec, Bot):
            name = _whole(type(spec).__name__)
            entries.append(Entry(name, partial(copy.deepcopy, spec), spec.role))
        elif isinstance(spec, type) and issubclass(spec, Bot):
            entries.append(Entry(_whole(spec.__name__), spec, spec.role))
        else:
            raise BadInput(f"{quoted(repr(spec))} is no bot. Give a name or a subclass of Bot.")
        check_length(entries)
    return entries


def check_length(entries: Sized) -> None:
    if len(entries) > MAX_SEATS:
        raise BadInput(f"That list of bots fills over {MAX_SEATS:,} seats. Shorten it.")


def check_labels(entries: Iterable[Entry]) -> None:
    """Refuse a given name that would stand for two different entries."""
    bot_named: dict[str, str] = {}
    for entry in entries:
        if entry.program and not entry.label:
            continue  # it is shown by a name that is free
        name = entry.label or entry.name
        if (first := bot_named.setdefault(name, entry.name)) != entry.name:
            raise BadInput(
                f"The name {quoted(name)} stands for both {clean(first, 200)} and "
                f"{clean(entry.name, 200)}.\nGive one of them another name."
            )


def left_out(texts: Iterable[str], shipped: Collection[str] = ()) -> list[Path]:
    """The things in the folders among `texts` that are not entered, but may be somebody's bot."""
    bare = (without_prefixes(text) for text in texts)
    return [path for text in bare if _names_a_folder(text, shipped) for path in passed_over(text)]


def _names_a_folder(text: str, shipped: Collection[str]) -> bool:
    """A shipped bot or a person wins over a folder of the same name."""
    return canonical(text.partition(":")[0]) not in (*shipped, HUMAN.name) and is_folder(text)


def _read_text(text: str, roster: Roster, roles: Collection[str]) -> list[Entry]:
    """Read one item of a list, which is several entries if it has a count or is a folder."""
    prefixes, bare = split_prefixes(text, roles)
    label = prefixes.label
    if _names_a_folder(bare, shipped_bots(roster)):
        entries = [_read_entry(file, roster) for file in bots_in(bare)]
        labels = [label and f"{label}/{name}" for name in names_of(entries)]
    else:
        entries = [_read_entry(bare, roster)]
        labels = [label]
    if label:
        _check_label_fits(label, entries[0], prefixes.role, roles)
    copies = []
    for entry, its_label in zip(entries, labels, strict=True):
        copies += [_with_prefixes(entry, prefixes.role, its_label, text)] * prefixes.copies
    return copies


def _check_label_fits(label: str, entry: Entry, role: str | None, roles: Collection[str]) -> None:
    if canonical(label) == HUMAN.name and not entry.is_person:
        raise BadInput(f"The name {label} is kept for people. Give the bot another.")
    if not (role or entry.role):
        refuse_mistyped_role(label, roles)


def _with_prefixes(entry: Entry, role: str | None, label: str | None, text: str) -> Entry:
    if role and (entry.is_person or entry.role not in (None, role)):
        raise BadInput(
            f"{quoted(text)}: a role goes just before a bot of your own: 2x{role}=./my.py"
        )
    if label == entry.name:
        label = None
    return structs.replace(entry, role=role or entry.role, label=label) if role or label else entry


def _whole(text: str) -> str:
    """Text that is safe to show, but not shortened: two long paths may differ only at the end."""
    return clean(text, len(text))


def _read_entry(text: str, roster: Roster) -> Entry:
    """Read an entry with no prefixes: a command, a Python file or a name."""
    prefix, _, command = text.partition(":")
    if is_command(text):
        return Entry(_whole(text), None, program=read_command(prefix.lower(), command))
    if found := PYTHON_FILE.fullmatch(text):
        return Entry(_whole(text), None, program=read_python(found[1], found[2] or ""))
    looks_like_path = re.search(r"[./\\]", prefix) or re.match(r"[A-Za-z]:[/\\]", text)
    if looks_like_path and not prefix.startswith(tuple(shipped_bots(roster))):
        raise BadInput(
            f"{clean(text, 300)} is no Python file.\n"
            "Give the command that runs it after cmd:, as in 'cmd:node bot.js'."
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
    bots = shipped_bots(roster)
    if name not in bots:
        raise unknown("bot", typed, [*bots, HUMAN.name])
    given: dict[str, str] = {}
    for assignment in assignments:
        key, equals, value = (part.strip() for part in assignment.partition("="))
        if not equals or canonical(key) in given:
            raise BadInput(f"{quoted(text)}: write each parameter once, as {name}:NAME=VALUE.")
        given[canonical(key)] = value
    bot = bots[name]
    if not given:
        return Entry(name, bot, bot.role)
    make = partial(bot, **accept_all(bot, given, f"{name} parameter", f"{name}:"))
    make()  # a constructor may refuse its parameters, and should do so before play
    in_full = ":".join([name, *(f"{key}={value}" for key, value in given.items())])
    return Entry(_whole(in_full), make, bot.role)
