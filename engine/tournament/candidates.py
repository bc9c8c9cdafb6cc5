"""Entries that stand for several bots: a folder of files, or a sweep over parameters."""

import itertools
import math
import os
import re
from collections.abc import Iterable
from pathlib import Path

from playhall.engine.contract.bot import Roster
from playhall.engine.players.entries import HUMAN, Entry, read_entries
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import unreadable, user_path
from playhall.engine.support.text import canonical, quoted

MAX_CANDIDATES = 300
_ROLE = re.compile(r"\s*([A-Za-z][\w-]*\s*=\s*)?(.*\S|)\s*", re.DOTALL)
_ASSIGNMENT = re.compile(r"(:\s*[\w-]+\s*=)")
_COMMAND = re.compile(r"\s*([0-9]+\s*[xX×*]\s*)?([\w-]+\s*=\s*)?([\w-]{2,}):")


def expand_entries(texts: Iterable[str], roster: Roster, sweeps: bool) -> tuple[Entry, ...]:
    """One entry for each seat or candidate that `texts` ask for."""
    single = [file for text in texts for file in _unfolded(text, roster)]
    if sweeps:
        single = [one for text in single for one in _swept(text, roster)]
    entries = read_entries(single, roster)
    if HUMAN in entries:
        raise BadInput("A tournament has no seat for a person. Name bots only.")
    return tuple(entries)


def _unfolded(text: str, roster: Roster) -> list[str]:
    found = _ROLE.fullmatch(text)
    assert found
    role, name = found[1] or "", found[2]
    folder = user_path(name)
    if not name or canonical(name) in roster.bots or not os.path.isdir(folder):  # noqa: PTH112
        return [text]
    if not (files := _bot_files(folder)):
        raise BadInput(f"The folder {folder} holds no bot files. Put .py files directly in it.")
    return [role + (str(file) if file.is_absolute() else f"./{file.as_posix()}") for file in files]


def left_out(texts: Iterable[str]) -> list[Path]:
    """What the folders among `texts` hold that may be somebody's bot, and is not entered."""
    names = [found[2] for text in texts if (found := _ROLE.fullmatch(text))]
    folders = [user_path(name) for name in names if name and os.path.isdir(user_path(name))]  # noqa: PTH112
    return [
        path
        for folder in folders
        for path in sorted(folder.iterdir())
        if path.name[0] not in "._" and path.suffix.lower() != ".py"
    ]


def _bot_files(folder: Path) -> list[Path]:
    """Its Python files in name order, but for those that only serve the others."""
    try:
        sources = {
            file: file.read_bytes()
            for file in sorted(folder.iterdir(), key=lambda file: (file.name.lower(), file.name))
            if file.suffix.lower() == ".py" and file.is_file() and file.name[0] not in "._"
        }
    except OSError as error:
        raise unreadable(Path(error.filename or folder), error) from None
    imports = rb"(?m)^\s*(?:from\s+(\w+)|import\s+([\w, ]+))"
    lines = [b" ".join(line) for code in sources.values() for line in re.findall(imports, code)]
    imported = set(re.findall(rb"\w+", b" ".join(lines)))
    return [
        file
        for file, code in sources.items()
        if b"def act" in code
        or not (os.fsencode(file.stem) in imported or file.name.startswith(("test_", "conftest")))
    ]


def _swept(text: str, roster: Roster) -> list[str]:
    if (found := _COMMAND.match(text)) and canonical(found[3]) not in roster.bots:
        return [text]  # a command's slashes are its own
    parts = _ASSIGNMENT.split(text)  # the bot, then each `:name=` and its value in turn
    choices = [_values(part) if at and at % 2 == 0 else [part] for at, part in enumerate(parts)]
    if math.prod(map(len, choices)) > MAX_CANDIDATES:
        raise BadInput(f"{quoted(text)} is over {MAX_CANDIDATES} candidates. Try fewer values.")
    return ["".join(chosen) for chosen in itertools.product(*choices)]


def _values(text: str) -> list[str]:
    """`0.4/0.8` is two values, and `tables/mine.bin` is one."""
    values = [value.strip() for value in text.split("/")]
    plain = all(
        re.fullmatch(r"[\w-]+|[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?", value) for value in values
    )
    return values if plain and not os.path.lexists(text) else [text]
