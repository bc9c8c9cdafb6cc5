"""The folder that `--out` names: its secret seed and aliases in course.json, and its rounds."""

import contextlib
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from playhall.engine.course.assignment import Assignment
from playhall.engine.course.records import Round
from playhall.engine.replay.file_format import Stamp
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import replace_file, unreadable
from playhall.engine.support.folder_lock import lock_folder

FORMAT = "playhall-course"
VERSION = 1
COURSE = "course.json"
_PRIVATE = 0o700
_CHOOSE_ANOTHER = "Choose another folder for --out."

T = TypeVar("T")


class Course(Stamp):
    """The contents of course.json."""

    game: str
    role: str
    seed: int | None = None
    """The secret one. There is none until a class is graded here."""
    aliases: dict[str, str] = msgspec.field(default_factory=dict)
    """By each submission's key."""
    unranked: dict[str, str] = msgspec.field(default_factory=dict)
    """By key, the digest of each submission that the teacher keeps out of the league."""


class CourseFolder(contextlib.ExitStack):
    """A course's folder, which is made if need be, and held until this is closed."""

    def __init__(self, path: Path, assignment: Assignment) -> None:
        """Raises BadInput for a folder that holds anything else. That is left as it was."""
        super().__init__()
        self.path = path
        with self._write_errors(), contextlib.ExitStack() as stack:
            self._read_course(assignment)  # so that a folder which is refused gets no lock file
            path.mkdir(_PRIVATE, parents=True, exist_ok=True)
            lock_folder(path, stack, f"{path} is being graded already. Wait for that, or stop it.")
            self.course = self._read_course(assignment)
            self.rounds = list(self._read_rounds())
            """Oldest first."""
            self.save_course()
            self.push(stack.pop_all())

    def save_course(self) -> None:
        self._write(self.path / COURSE, self.course)

    def save_round(self, latest: Round) -> None:
        """Add a round, or replace the last one if it has the same number."""
        self._write(self._round_file(latest.number), latest)
        self.rounds[latest.number - 1 :] = [latest]

    def _round_file(self, number: int) -> Path:
        return self.path / "rounds" / f"{number}.json"

    def _read_course(self, assignment: Assignment) -> Course:
        file = self.path / COURSE
        if not file.exists():
            # Dot files are a desktop's own, or a course.json that was never finished.
            if self.path.exists() and any(each.name[0] != "." for each in self.path.iterdir()):
                raise BadInput(f"{self.path} holds other files, and no grades. {_CHOOSE_ANOTHER}")
            return Course(FORMAT, VERSION, assignment.game, assignment.role)
        stamp = _read(file, Stamp)
        if stamp.format != FORMAT:
            raise BadInput(f"{file} is not Playhall's. {_CHOOSE_ANOTHER}")
        if stamp.version > VERSION:
            raise BadInput(
                f"{self.path} is in course format {stamp.version}, and this Playhall reads up to "
                f"format {VERSION}. Upgrade Playhall to open it."
            )
        course = _read(file, Course)
        if (course.game, course.role) != (assignment.game, assignment.role):
            what = course.game if course.game != assignment.game else f"the {course.role}"
            raise BadInput(f"{self.path} holds grades for {what}. {_CHOOSE_ANOTHER}")
        return course

    def _read_rounds(self) -> Iterator[Round]:
        for number in itertools.count(1):
            file = self._round_file(number)
            if file.exists():
                yield _read(file, Round)
            elif any(int(each.stem) > number for each in _numbered_files(file.parent)):
                raise BadInput(f"{file} is missing. Put it back, or choose another folder.")
            else:
                return

    def _write(self, file: Path, contents: object) -> None:
        with self._write_errors():
            file.parent.mkdir(exist_ok=True)
            replace_file(file, msgspec.json.format(msgspec.json.encode(contents), indent=1) + b"\n")

    @contextlib.contextmanager
    def _write_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput(
                f"{self.path} cannot be written: {error.strerror}.\n"
                "Free some space, or choose another folder for --out."
            ) from None


def _numbered_files(folder: Path) -> list[Path]:
    return [file for file in folder.glob("*.json") if file.stem.isdecimal()]


def _read(file: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(file.read_bytes(), type=kind)
    except OSError as error:
        raise unreadable(file, error) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise BadInput(
            f"{file} is damaged. Put it back from a copy, or choose another folder for --out."
        ) from None
