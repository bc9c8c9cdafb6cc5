"""The folder of saved games: naming a new one, and listing the old ones."""

import itertools
import os
from collections import deque
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from playhall.engine.match.match import Match
from playhall.engine.match.records import aid_words
from playhall.engine.players.entries import HUMAN
from playhall.engine.replay.file_format import (
    FORMAT,
    VERSION,
    BrokenZipError,
    Header,
    ResultLine,
    read_header,
    read_lines,
)
from playhall.engine.replay.recorder import NameTaken, Recorder
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import home
from playhall.engine.support.text import clean

UNFINISHED = "unfinished"
_HEAD, _TAIL = 4_000_000, 16_000  # bytes: more than the first and last lines of most games
_HEADER, _RESULT = msgspec.json.Decoder(Header), msgspec.json.Decoder(ResultLine)


class SavedGame(Struct, frozen=True):
    file: str
    saved: datetime
    game: str | None
    """None if the file cannot be opened."""
    seats: tuple[str, ...]
    outcome: str
    aid: str = ""
    parent: str | None = None
    """The name of the file that it goes on from."""

    @property
    def can_resume(self) -> bool:
        return self.outcome == UNFINISHED and HUMAN.name in self.seats


def replay_folder() -> Path:
    return home() / "replays"


def record_among_saved(match: Match) -> Recorder:
    """Start a new file that is named for the time and the game."""
    folder = replay_folder()
    stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{match.game.name}"
    names = itertools.chain([stem], (f"{stem}-{copy}" for copy in itertools.count(2)))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while True:
            try:
                return Recorder(match, folder / f"{next(names)}.jsonl")
            except NameTaken:
                continue
    except (OSError, BadInput):
        raise BadInput(
            f"Games cannot be saved in {folder}.\n"
            "Set PLAYHALL_HOME to a folder that you may write to, or give --record FILE."
        ) from None


def saved_games(most: int | None = None) -> list[SavedGame]:
    """Newest first. A file that cannot be opened is listed as such, and hides no other."""
    files = []
    with suppress(OSError), os.scandir(replay_folder()) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.name.lower().endswith((".jsonl", ".jsonl.gz")) and entry.is_file():
                    files.append((entry.stat().st_mtime, entry.path))
    return [_glance(file, changed) for changed, file in sorted(files, reverse=True)[:most]]


def _glance(file: str, changed: float) -> SavedGame:
    saved = datetime.fromtimestamp(max(0, changed)).astimezone()
    try:
        header, last = _ends_as_written(file) or _ends(Path(file))
    except (BadInput, BrokenZipError):
        return SavedGame(file, saved, None, (), "cannot be opened")
    try:
        result = _RESULT.decode(last)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        result = ResultLine((), (), "", UNFINISHED)
    seats, parent = (
        tuple(map(clean, header.seats)),
        clean(header.parent.file) if header.parent else None,
    )
    aid = aid_words(result.hints, result.undos, header.parent)
    return SavedGame(file, saved, clean(header.game), seats, clean(result.outcome), aid, parent)


def _ends_as_written(file: str) -> tuple[Header, bytes] | None:
    """The first and last lines, without reading between them. None if anything is unusual."""
    try:
        with open(file, "rb") as stream:  # noqa: PTH123  (a Path costs as much as the reading)
            header = _HEADER.decode(stream.readline(_HEAD))
            stream.seek(max(0, stream.seek(0, os.SEEK_END) - _TAIL))
            _, whole, last = stream.read().rstrip().rpartition(b"\n")
    except (OSError, msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    known = header.format == FORMAT and header.version <= VERSION
    return (header, last) if known and whole else None


def _ends(path: Path) -> tuple[Header, bytes]:
    with closing(read_lines(path)) as lines:
        header = read_header(path, lines)
        return header, "".join(line for _, line in deque(lines, maxlen=1)).encode()
