"""Remembers the puzzles that a person has tried, and what was found in each saved game.

The file is only ever added to, so a damaged line costs that line alone.
"""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from playhall.engine.support.files import home

VERSION = 1
Result = Literal["solved", "solved late", "unsolved"]
"""`solved late` is after a worse move. `unsolved` is skipped, or shown."""
Turn = tuple[int, int]
"""A seat, and a step."""


class _Tried(Struct, tag="tried"):
    version: int
    key: str
    game: str
    day: date
    result: Result


class Searched(Struct, tag="searched"):
    version: int
    file: str
    size: int
    turns: tuple[Turn, ...]
    """Those that made puzzles."""
    mistakes: int | None = None
    """How many the search came upon. A line without this has only the turns with one answer."""


class _Stamp(Struct):
    version: int


class Ledger:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "puzzles.jsonl"
        self.solved: set[str] = set()
        self.tried: set[str] = set()
        """Puzzles, by key."""
        self.trouble = ""
        """What a person should be told about the file, if anything."""
        self._last_tried: dict[str, date] = {}
        self._searched: dict[tuple[str, int], Searched] = {}
        self._read()

    def is_due(self, key: str) -> bool:
        """A puzzle that was left unsolved comes back on another day."""
        return key not in self.solved and self._last_tried.get(key) != date.today()

    def search_of(self, file: str, size: int) -> Searched | None:
        """What was found in a saved game. None if it has yet to be searched."""
        return self._searched.get((file, size))

    def add_try(self, key: str, game: str, result: Result) -> None:
        self._add(_Tried(VERSION, key, game, date.today(), result))

    def add_search(self, file: str, size: int, turns: tuple[Turn, ...], mistakes: int) -> None:
        with suppress(UnicodeError):  # a file's name may be in no known encoding
            self._add(Searched(VERSION, file, size, turns, mistakes))

    def _add(self, line: _Tried | Searched) -> None:
        self._take_in(line)
        text = b"\n" + msgspec.json.encode(line)  # the break first, in case a write was cut short
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write(text)
        except OSError as error:
            self.trouble = (
                f"{self.path} cannot be written: {error.strerror}. Solved puzzles may come again."
            )

    def _take_in(self, line: _Tried | Searched) -> None:
        if isinstance(line, Searched):
            self._searched[line.file, line.size] = line
            return
        self.tried.add(line.key)
        if line.result == "unsolved":
            self._last_tried[line.key] = line.day
        else:
            self.solved.add(line.key)

    def _read(self) -> None:
        try:
            texts = self.path.read_bytes().splitlines() if self.path.is_file() else []
        except OSError as error:
            self.trouble = f"{self.path} cannot be read: {error.strerror}."
            return
        decoder = msgspec.json.Decoder(_Tried | Searched)
        for text in texts:
            with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
                version = msgspec.json.decode(text, type=_Stamp).version
                if version == VERSION:
                    self._take_in(decoder.decode(text))
                elif version > VERSION:
                    self.trouble = (
                        f"{self.path} has lines in format {version}, which this Playhall leaves "
                        "unread. Upgrade it, or solved puzzles may come again."
                    )
