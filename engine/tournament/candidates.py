"""Expands entries that stand for several bots: a folder, or a sweep of a parameter's values."""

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
"""The most candidates, which are the bots that `--compare` lists."""
_ROLE_AND_NAME = re.compile(r"\s*([A-Za-z][\w-]*\s*=\s*)?(.*\S|)\s*", re.DOTALL)
_PARAMETER_NAME = re.compile(r"(:\s*[\w-]+\s*=)")
_BEFORE_COLON = re.compile(r"\s*([0-9]+\s*[xX×*]\s*)?([\w-]+\s*=\s*)?(?P<word>[\w-]{2,}):")
_WORD_OR_NUMBER = r"[\w-]+|[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?"
_IMPORT_LINE = rb"(?m)^\s*(?:from\s+(\w+)|import\s+([\w, ]+))"
_HIDDEN = (".", "_")


def expand_entries(texts: Iterable[str], roster: Roster, sweeps: bool) -> tuple[Entry, ...]:
    """One entry for each seat or candidate that `texts` ask for. `sweeps` allows sweeps."""
    singles = [single for text in texts for single in _expand_folder(text, roster)]
    if sweeps:
        singles = [single for text in singles for single in _expand_sweep(text, roster)]
    entries = read_entries(singles, roster)
    if HUMAN in entries:
        raise BadInput("A tournament has no seat for a person. Name bots only.")
    return tuple(entries)


def left_out(texts: Iterable[str]) -> list[Path]:
    """The things in the folders among `texts` that are not entered, but may be somebody's bot."""
    skipped = []
    for text in texts:
        _, name = _split_role(text)
        if name and _is_folder(user_path(name)):
            for path in sorted(user_path(name).iterdir()):
                if not path.name.startswith(_HIDDEN) and path.suffix.lower() != ".py":
                    skipped.append(path)
    return skipped


def _split_role(text: str) -> tuple[str, str]:
    """Split `ROLE=NAME` into `ROLE=` and `NAME`. With no role, the first part is empty."""
    found = _ROLE_AND_NAME.fullmatch(text)
    assert found
    return found[1] or "", found[2]


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112  (Path.is_dir raises for text too long to be a path)


def _expand_folder(text: str, roster: Roster) -> list[str]:
    """The text of an entry for each bot in the folder that `text` names, or else just `text`."""
    role, name = _split_role(text)
    folder = user_path(name)
    if not name or canonical(name) in roster.bots or not _is_folder(folder):
        return [text]
    files = _bot_files(folder)
    if not files:
        raise BadInput(f"The folder {folder} holds no bot files. Put .py files directly in it.")
    return [role + (str(file) if file.is_absolute() else f"./{file.as_posix()}") for file in files]


def _bot_files(folder: Path) -> list[Path]:
    """The folder's Python files in name order, without tests and modules that others import."""
    try:
        sources = {
            file: file.read_bytes()
            for file in sorted(folder.iterdir(), key=lambda file: (file.name.lower(), file.name))
            if file.suffix.lower() == ".py" and file.is_file() and not file.name.startswith(_HIDDEN)
        }
    except OSError as error:
        raise unreadable(Path(error.filename or folder), error) from None
    imported: set[bytes] = set()
    for code in sources.values():
        for names in re.findall(_IMPORT_LINE, code):
            imported.update(re.findall(rb"\w+", b" ".join(names)))
    bots = []
    for file, code in sources.items():
        is_helper = os.fsencode(file.stem) in imported
        is_test = file.name.startswith(("test_", "conftest"))
        if b"def act" in code or not (is_helper or is_test):
            bots.append(file)
    return bots


def _expand_sweep(text: str, roster: Roster) -> list[str]:
    """Expand `bot:depth=1/2` into `bot:depth=1` and `bot:depth=2`, in every combination."""
    found = _BEFORE_COLON.match(text)
    if found and canonical(found["word"]) not in roster.bots:
        return [text]  # it is a command, whose slashes do not separate values
    bot, *rest = _PARAMETER_NAME.split(text)  # `rest` has each `:name=`, and then its value
    choices = [[bot]]
    for name, value in zip(rest[::2], rest[1::2], strict=True):
        choices += [[name], _split_values(value)]
    if math.prod(map(len, choices)) > MAX_CANDIDATES:
        raise BadInput(f"{quoted(text)} is over {MAX_CANDIDATES} candidates. Try fewer values.")
    return ["".join(chosen) for chosen in itertools.product(*choices)]


def _split_values(text: str) -> list[str]:
    """Split at slashes, unless it is a path: `0.4/0.8` is two values, `tables/mine.bin` one."""
    values = [value.strip() for value in text.split("/")]
    all_simple = all(re.fullmatch(_WORD_OR_NUMBER, value) for value in values)
    return values if all_simple and not os.path.lexists(text) else [text]
