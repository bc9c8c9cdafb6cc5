"""The `--out` folder: the schedule in run.json, and a line for each game in games.jsonl."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import structs

from playhall.engine.players.remote.program import digest_of
from playhall.engine.replay.file_format import Stamp
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import replace_file, unreadable
from playhall.engine.support.folder_lock import lock_folder
from playhall.engine.support.text import listed
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.schedule import FIELD, MAX_GAMES, VERSION, Schedule, ScheduledTable
from playhall.engine.tournament.tally import Tally

FORMAT = "playhall-tournament"
RUN, GAMES = "run.json", "games.jsonl"
_CHOOSE_ANOTHER = "Choose another folder for --out."
_DECODER = msgspec.json.Decoder(PlayedGame)


class _RunFile(Stamp):
    """The contents of run.json."""

    schedule: Schedule


class Folder(contextlib.ExitStack):
    """A tournament's folder. Reading needs no lock. To save games, `open` it and later close it."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.damaged = 0
        """How many lines of games.jsonl could not be used. An unfinished last line is not one."""
        self._games_file: BinaryIO | None = None
        self._run_json = b""
        self._complete_bytes = 0
        """The length of games.jsonl up to the end of its last whole line."""

    def stored(self) -> Schedule | None:
        """The schedule in run.json, or None if there is no such file. Raises BadInput."""
        file = self.path / RUN
        try:
            data = file.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise unreadable(file, error) from None
        with contextlib.suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            stamp = msgspec.json.decode(data, type=Stamp)
            if stamp.format == FORMAT and stamp.version > VERSION:
                raise BadInput(
                    f"{self.path} is in tournament format {stamp.version}, and this Playhall "
                    f"reads up to format {VERSION}. Upgrade Playhall to open it."
                )
            schedule = msgspec.json.decode(data, type=_RunFile).schedule
            consistent = all(
                _is_consistent(table, len(schedule.members)) for table in schedule.tables
            )
            if stamp.format == FORMAT and consistent and 0 < schedule.total <= MAX_GAMES:
                return schedule
        raise BadInput(f"{file} is damaged, or is not a tournament's. Use another folder.")

    def check(self, schedule: Schedule) -> None:
        """Refuse a folder that holds anything but this very tournament. Nothing is changed."""
        # Listed first: if another command is starting here, run.json is the first file it writes.
        used = self._has_files()
        if stored := self.stored():
            if why := _difference(stored, schedule):
                raise BadInput(
                    f"{self.path} holds a different tournament: {why}.\n"
                    "Put that back to carry on, or choose another folder for --out. "
                    "--against compares two."
                )
        elif used:
            raise BadInput(f"{self.path} holds other files, and no tournament. {_CHOOSE_ANOTHER}")

    def _has_files(self) -> bool:
        try:
            # Ignore dot files, such as a desktop's own or a run.json that was never finished.
            return any(not file.name.startswith(".") for file in self.path.iterdir())
        except FileNotFoundError:
            return False
        except OSError as error:
            raise BadInput(
                f"{self.path} cannot be used: {error.strerror}. {_CHOOSE_ANOTHER}"
            ) from None

    def open(self, tally: Tally) -> None:
        """Create and lock the folder for this run, and add the games that it holds to `tally`."""
        self.check(tally.schedule)  # so that a folder which is refused gets no lock file
        with self._write_errors():
            self.path.mkdir(parents=True, exist_ok=True)
            taken = f"Another tournament is using {self.path}. Wait for it, or stop it."
            lock_folder(self.path, self, taken)
            self.check(tally.schedule)  # another command may have had the lock in between
            run = _RunFile(FORMAT, tally.schedule.version, tally.schedule)
            self._run_json = msgspec.json.encode(run) + b"\n"
            if not (self.path / RUN).exists():
                replace_file(self.path / RUN, self._run_json)
            self._games_file = self.enter_context((self.path / GAMES).open("ab", buffering=0))
            self.load(tally)
            # Only if need be, so that the file's time stays that of its last game.
            if os.fstat(self._games_file.fileno()).st_size != self._complete_bytes:
                self._games_file.truncate(self._complete_bytes)

    def load(self, tally: Tally) -> None:
        """Add the saved games to `tally`."""
        for played in self.games(tally):
            tally.add(played)

    def games(self, tally: Tally) -> Iterator[PlayedGame]:
        """The saved games that fit the tally's schedule."""
        self._complete_bytes = 0
        self.damaged = 0
        try:
            with (self.path / GAMES).open("rb") as file:
                for line in file:
                    if not line.endswith(b"\n"):
                        return  # the writer was stopped in the middle of it
                    self._complete_bytes += len(line)
                    try:
                        played = _DECODER.decode(line)
                    except (msgspec.DecodeError, UnicodeError, RecursionError):
                        played = None
                    if played and tally.fits(played):
                        yield played
                    else:
                        self.damaged += 1
        except FileNotFoundError:
            return
        except OSError as error:
            raise unreadable(self.path / GAMES, error) from None

    def save(self, games: Sequence[PlayedGame]) -> None:
        """Append games to games.jsonl. Raises BadInput if the file is no longer in place."""
        assert self._games_file
        data = msgspec.json.Encoder().encode_lines(games)
        with self._write_errors():
            while data:
                written = self._games_file.write(data)  # an unbuffered write may be partial
                data = data[written:]
                self._complete_bytes += written
            self._check_in_place(self._games_file)
            if not (self.path / RUN).exists():  # the games cannot be read without it
                replace_file(self.path / RUN, self._run_json)

    def _check_in_place(self, games_file: BinaryIO) -> None:
        """Writing to a file that was deleted or replaced succeeds, and saves nothing."""
        try:
            found = (self.path / GAMES).stat()
        except (FileNotFoundError, NotADirectoryError):
            what = "deleted or moved"
        else:
            is_same = os.path.samestat(found, os.fstat(games_file.fileno()))
            if is_same and found.st_size == self._complete_bytes:
                return
            what = "changed by another program"
        raise BadInput(
            f"{self.path / GAMES} was {what} during the run, so the run has stopped.\n"
            "Run the same command again: it plays the games that are missing."
        )

    def write(self, name: str, data: bytes) -> None:
        """Write or replace another file in the folder, such as a report."""
        with self._write_errors():
            replace_file(self.path / name, data)

    @contextlib.contextmanager
    def _write_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput(
                f"{self.path} cannot be written: {error.strerror}.\n"
                "Free some space, close its files in other programs, or choose another folder."
            ) from None


def _is_consistent(table: ScheduledTable, member_count: int) -> bool:
    """Whether a table from a file has line-ups that fit its seats, its rows and the members."""
    for line_up in table.line_ups:
        if not len(line_up.members) == len(line_up.rows) == len(table.roles):
            return False
        if any(member >= member_count for member in line_up.members):
            return False
    rows_used = {row for line_up in table.line_ups for row in line_up.rows} - {FIELD}
    return bool(rows_used) and rows_used == set(range(len(table.rows)))


def _difference(old: Schedule, new: Schedule) -> str | None:
    """The first way in which the stored schedule differs from the new one, in words, or None."""
    if old.game != new.game:
        return f"its game is {old.game}"
    old_names = [member.name for member in old.members]
    if old_names != [member.name for member in new.members]:
        return f"its bots are {listed(old_names)}"
    changed = [
        was.name
        for was, now in zip(old.members, new.members, strict=True)
        # A run that was saved on Windows may not have seen that `./bot` means bot.exe.
        if was.digest not in (now.digest, digest_of(()))
    ]
    if changed:
        return f"the files of {listed(changed)} have changed"
    if old.seed != new.seed:
        return f"its seed is {old.seed}"
    if old.time_limit != new.time_limit:
        return f"its --time-limit is {old.time_limit or 'the default'}"
    if old.until_decided != new.until_decided:
        return f"it was started {'with' if old.until_decided else 'without'} --until-decided"
    if old.full_options != new.full_options:
        return "the game's options, or the files that they name, differ"
    for was, now in zip(old.tables, new.tables, strict=True):
        if (was.seat_order == "shuffled") != (now.seat_order == "shuffled"):
            shuffled = was.seat_order == "shuffled"
            return f"it was started {'with' if shuffled else 'without'} --shuffle"
        as_before = structs.replace(
            now,
            label=was.label,
            options=was.options,
            options_json=was.options_json,
            deals=was.deals,
        )
        if as_before != was:
            return "the line-ups differ"
        if was.deals != now.deals:
            return f"its --games is {was.deals * was.counted_games}"
    return None
