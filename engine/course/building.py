"""Makes a bot that can be seated from a submission's kept files."""

from pathlib import Path

from msgspec import Struct

from playhall.engine.contract.registry import load_game
from playhall.engine.course.building_compiled import CannotStart, compiled
from playhall.engine.course.building_tools import check_node
from playhall.engine.course.downloads.keeping import kept_folder
from playhall.engine.course.finding import FoundBot, NoBot, find_bot
from playhall.engine.course.finding_python import PARSING
from playhall.engine.players.entries import Entry
from playhall.engine.players.freezing import freeze
from playhall.engine.players.remote.program import PYTHON, Program
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import unwritable

__all__ = ["CannotStart", "NoBot", "PreparedBot", "prepare_bot"]


class PreparedBot(Struct, frozen=True):
    entry: Entry
    """Frozen. Its name holds nothing of the student's, and no path."""
    language: str
    main_file: str
    remarks: tuple[str, ...] = ()
    """For the student, where there was a choice of bots."""


def prepare_bot(
    course_folder: Path, digest: str, game: str, role: str, sandbox: Sandbox | None
) -> PreparedBot:
    """Find the bot, and compile it if that is needed and has not been done. Threads may share this.

    Raises NoBot or CannotStart for the student, and plain BadInput for the teacher.
    """
    course_folder = course_folder.resolve()
    kept = kept_folder(course_folder, digest)
    if not kept.is_dir():
        raise BadInput(f"{kept} is missing. Grade the download that held it again.")
    try:
        with PARSING:
            found = find_bot(kept, load_game(game), role)
        program = _program(found, course_folder, digest, sandbox)
    except OSError as error:
        raise unwritable(course_folder, error) from None
    with PARSING:
        (entry,) = freeze([Entry(f"bot-{digest[:12]}", None, role, program)])
    main = found.sources[0]
    return PreparedBot(entry, main.language, main.path.as_posix(), found.remarks)


def _program(found: FoundBot, course_folder: Path, digest: str, sandbox: Sandbox | None) -> Program:
    main = found.sources[0]
    kept = kept_folder(course_folder, digest)
    home = str(kept / found.home)
    if main.language == "Python":
        words = [str(kept / main.path), *filter(None, [found.class_name])]
        return Program(PYTHON, tuple(words), home, owns_folder=True)
    if main.language == "JavaScript":
        check_node(sandbox)
        script = f"./{main.path.relative_to(found.home)}"
        return Program("cmd", ("node", script), home, owns_folder=True)
    return compiled(found, course_folder, digest, sandbox)
