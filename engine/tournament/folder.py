"""The `--out` folder: the schedule in run.json, and a line for each game in games.jsonl."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import structs

from playhall.engine.replay.file_format import Stamp
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import replace_file, unreadable
from playhall.engine.support.text import listed
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.schedule import FIELD, MAX_GAMES, Schedule, ScheduledTable
from playhall.engine.tournament.tally import Tally

FORMAT = "playhall-tournament"
VERSION = 1
RUN, GAMES = "run.json", "games.jsonl"
_ELSEWHERE = "Choose another folder for --out."
_DECODER = msgspec.json.Decoder(PlayedGame)


class _Run(Stamp):
    schedule: Schedule


class Folder(contextlib.ExitStack):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.damaged = 0
        """Lines that could not be used, a torn last one aside."""
        self._log: BinaryIO | None = None
        self._sound = 0

    def stored(self) -> Schedule | None:
        """The schedule of the run that is here, if there is one."""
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
            schedule = msgspec.json.decode(data, type=_Run).schedule
            sound = all(_is_sound(heat, len(schedule.members)) for heat in schedule.tables)
            if stamp.format == FORMAT and sound and 0 < schedule.total <= MAX_GAMES:
                return schedule
        raise BadInput(f"{file} is damaged, or is not a tournament's. Use another folder.")

    def check(self, schedule: Schedule) -> None:
        """Refuse a folder that holds anything but this very tournament. Nothing is changed."""
        if stored := self.stored():
            if why := _difference(stored, schedule):
                raise BadInput(
                    f"{self.path} holds a different tournament: {why}.\n"
                    "Put that back to carry on, or choose another folder for --out."
                )
            return
        try:
            # A dot file may be the desktop's, or the draft of a run.json that was cut short.
            used = any(file.name[0] != "." for file in self.path.iterdir())
        except FileNotFoundError:
            return
        except OSError as error:
            raise BadInput(f"{self.path} cannot be used: {error.strerror}. {_ELSEWHERE}") from None
        if used:
            raise BadInput(f"{self.path} holds other files, and no tournament. {_ELSEWHERE}")

    def open(self, tally: Tally) -> None:
        """Take the folder for this run, and add the games that it holds to `tally`."""
        self.check(tally.schedule)
        with self._writing():
            self.path.mkdir(parents=True, exist_ok=True)
            if not (self.path / RUN).exists():
                run = _Run(FORMAT, VERSION, tally.schedule)
                replace_file(self.path / RUN, msgspec.json.encode(run) + b"\n")
            self._log = self.enter_context((self.path / GAMES).open("ab", buffering=0))
            if not _locked(self.enter_context((self.path / ".lock").open("ab"))):
                raise BadInput(f"Another tournament is using {self.path}. Wait for it, or stop it.")
            self.load(tally)
            self._log.truncate(self._sound)

    def load(self, tally: Tally) -> None:
        for played in self.games(tally):
            tally.add(played)

    def games(self, tally: Tally) -> Iterator[PlayedGame]:
        """The saved games that fit the tally's schedule."""
        self._sound = self.damaged = 0
        try:
            with (self.path / GAMES).open("rb") as file:
                for line in file:
                    if not line.endswith(b"\n"):
                        return  # the writer was stopped in the middle of it
                    self._sound += len(line)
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
        assert self._log
        data = msgspec.json.Encoder().encode_lines(games)
        with self._writing():
            while data:
                data = data[self._log.write(data) :]

    def write(self, name: str, data: bytes) -> None:
        with self._writing():
            replace_file(self.path / name, data)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput(
                f"{self.path} cannot be written: {error.strerror}.\n"
                "Free some space, close its files in other programs, or choose another folder."
            ) from None


def _locked(file: BinaryIO) -> bool:
    """Take a lock that ends with this process, however it ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # a network drive with no locks
    return True


def _is_sound(heat: ScheduledTable, members: int) -> bool:
    rows = {row for line_up in heat.line_ups for row in line_up.rows} - {FIELD}
    return bool(rows) and (
        rows == set(range(len(heat.rows)))
        and all(len(one.members) == len(one.rows) == len(heat.roles) for one in heat.line_ups)
        and all(member < members for one in heat.line_ups for member in one.members)
    )


def _difference(old: Schedule, new: Schedule) -> str | None:
    if old.game != new.game:
        return f"its game is {old.game}"
    if [one.name for one in old.members] != [one.name for one in new.members]:
        return f"its bots are {listed(one.name for one in old.members)}"
    if changed := [a.name for a, b in zip(old.members, new.members, strict=True) if a != b]:
        return f"the files of {listed(changed)} have changed"
    if old.seed != new.seed:
        return f"its seed is {old.seed}"
    if old.time_limit != new.time_limit:
        return f"its --time-limit is {old.time_limit or 'the default'}"
    if [heat.contents for heat in old.tables] != [heat.contents for heat in new.tables]:
        return "the game's options, or the files that they name, differ"
    for was, now in zip(old.tables, new.tables, strict=True):
        if structs.replace(now, label=was.label, deals=was.deals) != was:
            return "the line-ups differ"
        if was.deals != now.deals:
            return f"its --games is {was.deals * was.unit}"
    return None
