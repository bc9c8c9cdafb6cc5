"""Chooses the name that each entry is shown by: the shortest part of it that tells it apart."""

import itertools
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from playhall.engine.contract.registry import registered
from playhall.engine.support.text import canonical, clean

MAX_NAME = 120
"""The most characters in a shown name."""
PYTHON_FILE = re.compile(r"((?:[A-Za-z]:)?[^:]*?\.py)(?::(.*))?", re.IGNORECASE)
"""An entry that is a Python file: its path, and then any class and parameters."""

# These are compiled on first use, since most games have no user's bot to name.
_WORD = r"""(?:"[^"]*"|'[^']*'|\S)+"""
_EXTENSION = r"(?<=.)\.([a-z][a-z0-9]{0,4}|PY|EXE)$"
_SETTING_START = r":(?=\s*[\w-]+\s*=)"
_FOLDERS_IN_VALUE = r"(?<=[= ])[^= ]*[/\\](?=.)"
_LAUNCHER = (
    r"(?i)(python|pypy|py|java|node|deno|bun|ruby|perl|php|lua|julia|rscript|(ba|z)?sh"
    r"|dotnet|mono|go|cargo|uv|env|run)[\d.]*(\.exe)?"
)
_OPTIONS_WITH_A_VALUE = ("-cp", "-classpath", "--class-path")
_WHOLE_WORDS = re.compile(r".*[-_ .]")
_FITS_ANY_BOARD = 8  # characters
_LEAST_KEPT = 2
_MAX_PARTS = 40
"""How many of a path's last parts are looked at."""

_Path = tuple[str, ...]
_Entry = tuple[str, str | None]
"""An entry's text and its label."""


class _Program(NamedTuple):
    """The text of a user's file or command, taken apart."""

    path: _Path
    """The folders and words that lead up to the bot's own file or class, which comes last."""
    settings: tuple[str, ...]
    """What follows the path, each with its separator: `:depth=3`, or ` --depth 3`."""


def shown_names(bots: Sequence[str], labels: Sequence[str | None]) -> list[str]:
    """The name to show for each entry, from its text and any label that the user gave it.

    Equal entries get equal names, and different entries different ones.
    """
    entries = list(zip(bots, labels, strict=True))
    names = _name_each(tuple(dict.fromkeys(entries)))
    return [names[entry] for entry in entries]


@lru_cache(maxsize=512)  # a tournament seats the same entries for game after game
def _name_each(entries: tuple[_Entry, ...]) -> dict[_Entry, str]:
    programs = {bot: program for bot, _ in entries if (program := _take_apart(bot))}
    fixed = {
        (bot, label): label or bot
        for bot, label in sorted(entries, key=lambda entry: not entry[1])  # labels choose first
        if label or bot not in programs
    }
    chosen = _name_programs(programs, reserved=["human", *fixed.values()])
    return _number_repeats(
        fixed | {entry: chosen[entry[0]] for entry in entries if entry not in fixed}
    )


def default_names(bots: Sequence[str]) -> list[str]:
    """The names to show when the user gave none."""
    return shown_names(bots, [None] * len(bots))


def is_command(bot: str) -> bool:
    """Whether an entry's text starts with `cmd:`, or with the prefix of another protocol."""
    prefix, colon, _ = bot.partition(":")
    return bool(colon) and prefix.lower() in ("cmd", *registered("speakers"))


def _take_apart(bot: str) -> _Program | None:
    """The parts of a file or a command. Any other entry is short already, and gives None."""
    if is_command(bot):
        return _take_command_apart(bot.partition(":")[2])
    found = PYTHON_FILE.fullmatch(bot)
    if not found:
        # Older replays and tournaments hold long paths with their ends cut off.
        path = _split_path(re.sub(r"[/\\]…$", "…", bot))[-_MAX_PARTS:]
        return _Program(path, ()) if bot.endswith("…") and len(path) > 1 else None
    settings = re.split(_SETTING_START, found[2]) if found[2] else []
    return _Program(
        _split_path(found[1])[-_MAX_PARTS:], tuple(f":{setting}" for setting in settings)
    )


def _take_command_apart(command: str) -> _Program | None:
    words = [re.sub("[\"']", "", word) for word in re.findall(_WORD, command)]
    end = _own_word(words) + 1
    path = tuple(part for word in words[:end] for part in _split_path(word))[-_MAX_PARTS:]
    arguments = "".join(f" {word}" for word in words[end:])
    return _Program(path, tuple(re.split(r"(?= --?[A-Za-z])", arguments))) if path else None


def _own_word(words: list[str]) -> int:
    """The index of the word that is the bot itself, after any interpreter and its options."""
    for index, word in enumerate(words):
        parts = _split_path(word)
        is_option = word.startswith("-") or (
            index > 0 and words[index - 1] in _OPTIONS_WITH_A_VALUE
        )
        if parts and not is_option and not re.fullmatch(_LAUNCHER, parts[-1]):
            return index
    return len(words) - 1


def _split_path(path: str) -> _Path:
    return tuple(part for part in re.split(r"[/\\]", path) if part not in ("", "."))


def _name_programs(programs: dict[str, _Program], reserved: Iterable[str]) -> dict[str, str]:
    """Give each program its shortest name, and then longer ones for as long as it clashes."""
    taken = {canonical(name) for name in reserved}
    path_names = _path_names({program.path for program in programs.values()})
    uses = Counter(program.path for program in programs.values())
    setting_uses = Counter(
        (program.path, setting)
        for program in programs.values()
        for setting in set(program.settings)
    )
    choices = {}
    for bot, (path, settings) in programs.items():
        telling = [setting for setting in settings if setting_uses[path, setting] < uses[path]]
        brief = "".join(re.sub(_FOLDERS_IN_VALUE, "", setting) for setting in telling)
        shortest, *longer = path_names[path]
        names = [shortest + brief, *(name + "".join(telling) for name in [shortest, *longer])]
        choices[bot] = [name for name in dict.fromkeys(names) if canonical(name) not in taken]
        choices[bot].append(bot)
    while True:
        wanted = Counter(names[0] for names in choices.values())
        clashing = [names for names in choices.values() if wanted[names[0]] > 1 and names[1:]]
        if not clashing:
            return {bot: names[0] for bot, names in choices.items()}
        for names in clashing:
            del names[0]


def _path_names(paths: set[_Path]) -> dict[_Path, list[str]]:
    """The names that each path could go by, best first."""
    namesakes = defaultdict(list)
    for path in paths:
        namesakes[_stem(path[-1])].append(path)
    folders: dict[_Path, _Path] = {}
    for group in namesakes.values():
        if len(group) > 1:
            folders |= _telling_folders(group)
    # In a class with a folder each, a student whose file has an odd name goes by folder too.
    classes = {path[:-2] for path, telling in folders.items() if telling == path[-2:-1] != ()}
    files_in = Counter(path[:-1] for path in paths)
    names = {}
    for path in paths:
        stem = _stem(path[-1])
        telling = folders.get(path, ())
        if path not in folders and path[:-2] in classes - {()} and files_in[path[:-1]] == 1:
            telling = path[-2:-1]
        best = ["/".join(telling), "/".join([*telling, stem])] if telling else [stem]
        names[path] = best + ["/".join(path[-length:]) for length in range(1, len(path) + 1)]
    shortened = _without_shared_starts({choices[0] for choices in names.values()})
    return {path: [shortened[choices[0]], *choices] for path, choices in names.items()}


def _without_shared_starts(names: set[str]) -> dict[str, str]:
    """Shorten `assignment_3_ada` and `assignment_3_maximilian`, which a board would cut alike."""
    alike = defaultdict(list)
    for name in names:
        alike[name[:_FITS_ANY_BOARD]].append(name)
    shortened: dict[str, str] = {}
    for group in alike.values():
        starts = [name[:-_LEAST_KEPT] for name in group]
        shared = os.path.commonprefix(starts)  # noqa: RUF071  (these are words, not paths)
        found = _WHOLE_WORDS.match(shared)
        is_long = len(group) > 1 and max(map(len, group)) > 2 * _FITS_ANY_BOARD
        start = found.end() if found and is_long else 0
        shortened |= {name: name[start:] for name in group}
    return shortened


def _telling_folders(paths: list[_Path]) -> dict[_Path, _Path]:
    """For files of one name, the fewest folders that tell each from the others, if any do."""
    folders = {path: path[:-1] for path in paths}
    while all(folders.values()) and len({folder[-1] for folder in folders.values()}) == 1:
        folders = {path: folder[:-1] for path, folder in folders.items()}
    uses = Counter(ending for folder in folders.values() for ending in _endings(folder))
    files_in = Counter(folders.values())
    telling = {}
    for path, folder in folders.items():
        unique = (ending for ending in _endings(folder) if uses[ending] == 1)
        telling[path] = () if files_in[folder] > 1 else next(unique, folder)
    return telling


def _endings(path: _Path) -> list[_Path]:
    return [path[-length:] for length in range(1, len(path) + 1)]


def _stem(file: str) -> str:
    return re.sub(_EXTENSION, "", file)


def _number_repeats(names: dict[_Entry, str]) -> dict[_Entry, str]:
    """Make the names safe to show, and number any that are still the same: `ada`, `ada#2`."""
    numbered = {}
    used = set()
    for entry, name in names.items():
        endings = itertools.chain([""], (f"#{number}" for number in itertools.count(2)))
        attempts = (clean(name, MAX_NAME - len(ending)) + ending for ending in endings)
        numbered[entry] = next(attempt for attempt in attempts if attempt not in used)
        used.add(numbered[entry])
    return numbered
