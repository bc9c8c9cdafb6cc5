"""A room's folder: making it, holding it against a second server, and listing the saved ones."""

import itertools
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from playhall.engine.room.journal import Journal, read_opening
from playhall.engine.room.line_file import is_whole
from playhall.engine.room.mark_sheets import RESULTS, STANDINGS
from playhall.engine.room.room_state import JOURNAL, RoomState
from playhall.engine.room.settings import Settings
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import file_time, home
from playhall.engine.support.folder_lock import lock_folder
from playhall.engine.support.launcher import play_command
from playhall.engine.support.quoting import path_argument

_PRIVATE = 0o700
"""The replays of games in play hold their secrets."""


class SavedRoom(Struct, frozen=True):
    folder: Path
    game: str
    code: str
    people: int
    sittings: int
    saved: datetime


def rooms_folder() -> Path:
    return home() / "rooms"


def is_room(folder: Path) -> bool:
    """A journal with no whole line is no room: its server died before giving out the code."""
    try:
        with (folder / JOURNAL).open("rb") as file:
            return is_whole(file.readline())
    except OSError as error:
        return isinstance(error, PermissionError)


def check_is_room(folder: Path) -> None:
    if not is_room(folder):
        raise BadInput(
            f"{folder} holds no saved room, which has a file named {JOURNAL}. "
            "Name a room's folder, or a game to open a new room."
        )


def saved_settings(folder: Path) -> Settings:
    """A saved room's latest settings, without opening it. Raises BadInput."""
    check_is_room(folder)
    return _read(folder).settings


def saved_rooms(most: int = 20) -> list[SavedRoom]:
    """The newest rooms under PLAYHALL_HOME, newest first. Damaged ones are left out."""
    times = {}
    for journal in rooms_folder().glob(f"*/{JOURNAL}"):
        with suppress(OSError):
            times[journal.parent] = file_time(journal.stat().st_mtime)
    rooms = []
    for folder in sorted(times, key=times.__getitem__, reverse=True)[:most]:
        with suppress(BadInput):
            room = _read(folder)
            counts = len(room.people), len(room.sittings)
            game = room.settings.choice.game
            rooms.append(SavedRoom(folder, game, room.code, *counts, times[folder]))
    return rooms


def _read(folder: Path) -> RoomState:
    room = RoomState(folder, read_opening(folder / JOURNAL))
    room.catch_up(moves=False)
    return room


def new_folder(game: str) -> Path:
    """A path under PLAYHALL_HOME that is not yet taken."""
    stem = f"{datetime.now().astimezone():%Y-%m-%d-%H%M%S}-{game}"
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for name in names if not (path := rooms_folder() / name).exists())


def hold(folder: Path, stack: ExitStack) -> Journal:
    """Make the folder, and keep it and its journal ours until `stack` closes. Raises OSError."""
    folder.mkdir(_PRIVATE, parents=True, exist_ok=True)
    taken = f"The room in {folder} is already open. Use that one, or stop it first."
    lock_folder(folder, stack, taken)
    (folder / "games").mkdir(_PRIVATE, exist_ok=True)
    for unfinished in (*folder.glob(".*.csv.*.part"), *folder.glob("games/.*.jsonl.*.part")):
        unfinished.unlink()  # left by a server that was killed
    return stack.enter_context(closing(Journal(folder / JOURNAL)))


def check_is_free(folder: Path) -> None:
    """Refuse a folder in which a new room would write over something."""
    if is_room(folder):
        command = play_command("host", path_argument(folder))
        raise BadInput(f"{folder} already holds a room. Choose another, or carry on: {command}")
    taken = [name for name in (RESULTS, STANDINGS) if (folder / name).exists()]
    if taken or any(folder.glob("games/*")):
        what = taken[0] if taken else "games/"
        raise BadInput(f"{folder} already has a {what}. Choose another folder.")
