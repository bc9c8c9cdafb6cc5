"""Reads a submission's code for flags: what it is when stripped bare, and what it imports."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath

from msgspec import Struct

from playhall.engine.contract.registry import load_game
from playhall.engine.course.assignment import Assignment
from playhall.engine.course.finding import NoBot, find_bot, read_source
from playhall.engine.course.finding_names import is_test
from playhall.engine.course.finding_sources import MOST_READ, Source, language_of, text_of
from playhall.engine.course.flags_cache import remembered
from playhall.engine.course.flags_imports import ShippedCode
from playhall.engine.players.remote.program import digest_of
from playhall.engine.players.starters import SUFFIXES, starter_code
from playhall.engine.support.text import clean

_STARTER_FOLDER = "starter"
_QUOTED = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
_LONG_QUOTED = r"""\"{3}.*?(?:\"{3}|\Z)|'{3}.*?(?:'{3}|\Z)"""
# Group 1 is quoted text, which is kept even if it has a comment's mark in it.
_PYTHON_COMMENT = re.compile(
    rf"#[^\n]*|^[ \t]*+(?:{_LONG_QUOTED})|({_LONG_QUOTED}|{_QUOTED})", re.S | re.M
)
_OTHER_COMMENT = re.compile(rf"//[^\n]*|/\*.*?(?:\*/|\Z)|({_QUOTED})", re.S)
_FINDS_MODULES_AS_IT_RUNS = re.compile(r"import_module|__import__|sys\.path")


class Code(Struct, frozen=True):
    fingerprint: str
    """Is the same for bots that differ only in file names, comments and spacing."""
    shipped_imports: tuple[str, ...] = ()
    """Each as `MODULE (FILE, line N)`."""
    is_starter: bool = False


class CodeReader:
    def __init__(self, course_folder: Path, assignment: Assignment) -> None:
        self._course_folder = course_folder
        self._game = load_game(assignment.game)
        self._role = assignment.role
        self._shipped = ShippedCode(assignment.game)
        self._starters = {_fingerprint([_starter(assignment, suffix)]) for suffix in SUFFIXES}
        # The teacher may have changed the starters, or given one a helper.
        handed_out = assignment.path.parent / _STARTER_FOLDER
        for path in handed_out.glob("*"):
            if language_of(path.name) and path.is_file():
                source = read_source(PurePosixPath(path.name), path.read_bytes())
                self._starters.add(_fingerprint([source]))
        self._starters.add(_fingerprint(self._sources(handed_out)))

    def read(self, digest: str) -> Code:
        code = remembered(self._course_folder, digest, Code, partial(self._read, digest))
        if code.fingerprint in self._starters:
            return Code(code.fingerprint, is_starter=True)
        return code

    def _read(self, digest: str) -> Code:
        folder = self._course_folder / "submissions" / digest
        sources = self._sources(folder)
        if not sources:
            return Code(digest if any(folder.glob("*")) else "")
        imports = [
            clean(f"{module} ({name}, line {line})", 200)
            for name, text in _python_texts(folder, sources).items()
            for module, line in self._shipped.imported_by(text).items()
        ]
        return Code(_fingerprint(sources), tuple(imports))

    def _sources(self, folder: Path) -> Sequence[Source]:
        """The bot's own file and those that it needs, or none if there is no bot."""
        try:
            return find_bot(folder, self._game, self._role).sources
        except NoBot:
            return ()


def _starter(assignment: Assignment, suffix: str) -> Source:
    code = starter_code(assignment.game, assignment.role, suffix)
    return read_source(PurePosixPath(f"starter{suffix}"), code.encode())


def _fingerprint(sources: Iterable[Source]) -> str:
    return digest_of(sorted(filter(None, map(_bare, sources))))


def _bare(source: Source) -> bytes:
    comment = _PYTHON_COMMENT if source.language == "Python" else _OTHER_COMMENT
    code = comment.sub(lambda found: found[1] or "", re.sub(r"\r\n?", "\n", source.text))
    return "".join(code.split()).encode(errors="replace")


def _python_texts(folder: Path, sources: Sequence[Source]) -> dict[str, str]:
    """By name, the modules that the bot may run. A student's tests may import what they like."""
    texts = {str(each.path): each.text for each in sources if each.language == "Python"}
    if any(map(_FINDS_MODULES_AS_IT_RUNS.search, texts.values())):
        for path in sorted(folder.rglob("*.py")):
            name = path.relative_to(folder).as_posix()
            if name not in texts and path.is_file() and not is_test(PurePosixPath(name)):
                texts[name] = text_of(path.read_bytes()[:MOST_READ])
    return texts
