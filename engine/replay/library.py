"""The folder of saved games: naming a new one, and listing the old ones."""

import itertools
from collections import deque
from contextlib import closing
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from playhall.engine.errors import BadInput
from playhall.engine.files import home
from playhall.engine.match import Match
from playhall.engine.replay.lines import BrokenZipError, ResultLine, read_header, read_lines
from playhall.engine.replay.recorder import NameTaken, Recorder
from playhall.engine.text import clean

_TAIL = 64_000  # bytes: more than the result line of the largest table


class SavedGame(Struct, frozen=True):
    file: str
    saved: datetime
    game: str | None
    """None if the file cannot be opened."""
    seats: tuple[str, ...]
    outcome: str


def replay_folder() -> Path:
    return home() / "replays"


def record_in_library(match: Match) -> Recorder:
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


def saved_games() -> list[SavedGame]:
    """Newest first. A file that cannot be opened is listed as such, and hides no other."""
    paths = [*replay_folder().glob("*.jsonl"), *replay_folder().glob("*.jsonl.gz")]
    games = [_glance(path) for path in paths if path.is_file()]
    return sorted(games, key=lambda game: (game.saved, game.file), reverse=True)


def _glance(path: Path) -> SavedGame:
    saved = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    try:
        with closing(read_lines(path)) as lines:
            header = read_header(path, lines)
            if path.suffix == ".gz" or path.stat().st_size < _TAIL:
                last = "".join(line for _, line in deque(lines, maxlen=1))
            else:
                last = _last_line(path)
    except (BadInput, BrokenZipError):
        return SavedGame(str(path), saved, None, (), "cannot be opened")
    try:
        outcome = clean(msgspec.json.decode(last, type=ResultLine).outcome)
    except (msgspec.DecodeError, RecursionError):
        outcome = "unfinished"
    return SavedGame(str(path), saved, clean(header.game), tuple(map(clean, header.seats)), outcome)


def _last_line(path: Path) -> str:
    with path.open("rb") as file:
        file.seek(-_TAIL, 2)
        return file.read().rstrip().rpartition(b"\n")[2].decode(errors="replace")
