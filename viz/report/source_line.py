"""Finds the line of a bot's source that a fault's message names."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from msgspec import Struct

from playhall.engine.players.entries import Entry
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import read_text
from playhall.engine.support.text import clean

MAX_SOURCE = 5_000_000


class SourceLine(Struct, frozen=True):
    file: str
    line: int
    source: str


def locate(message: str, entry: Entry) -> SourceLine | None:
    """The first source line that the message names, among the files in or near the bot's folder."""
    if entry.program is None:
        return None
    here = Path(entry.program.folder)
    folders = [*((here / word).parent for word in entry.program.words), here]
    for name, line in _mentions(message):
        paths = [folder / name for folder in folders]
        if entry.program.path:  # the file may be in a package beside the bot
            paths += [path for path in folders[0].glob("*/*.py") if path.name == name]
        for path in paths:
            if found := _read_line(path, line, here):
                return found
    return None


def locate_among(message: str, files: Sequence[Path], folder: Path) -> SourceLine | None:
    """The same among only these files of `folder`, for a bot that is not trusted.

    A bot words its own errors, and could name a file that it may not read.
    """
    for name, line in _mentions(message):
        last_part = PureWindowsPath(name).name  # it splits at either kind of slash
        for path in files:
            if path.name == last_part and (found := _read_line(path, line, folder)):
                return found
    return None


def _read_line(path: Path, line: int, folder: Path) -> SourceLine | None:
    with suppress(BadInput, OSError, ValueError, IndexError):
        if path.is_file():
            source = read_text(path, MAX_SOURCE).split("\n")[line - 1]
            shown = path.relative_to(folder) if path.is_relative_to(folder) else path
            return SourceLine(clean(str(shown)), line, clean(source.strip(), 200))
    return None


def _mentions(message: str) -> Iterator[tuple[str, int]]:
    """Each file name and line number that the message may be giving."""
    for found in re.finditer(r", line ([1-9]\d{0,8})\)", message):
        # A file's name may hold brackets of its own, as in `mine (1).py`.
        for bracket in reversed(list(re.finditer(r"\(", message[: found.start()]))):
            yield message[bracket.end() : found.start()], int(found[1])
    for found in re.finditer(r"([^\s:(]+\.\w+):([1-9]\d{0,8})", message):  # as from C's assert
        yield found[1], int(found[2])
