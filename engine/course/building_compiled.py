"""Compiles a Java or C submission in the sandbox, once, and keeps the result or the refusal."""

import shutil
import stat
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock
from msgspec import Struct, structs

from playhall.engine.course.building_recipes import PRODUCTS, RECIPES, Recipe
from playhall.engine.course.building_tools import check_compiler, check_installed, compile_in
from playhall.engine.course.downloads.keeping import BUILT, kept_folder, whole_folder
from playhall.engine.course.finding import FoundBot
from playhall.engine.players.remote.program import Program, digest_of
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import replace_file
from playhall.engine.support.windows_files import replace_patiently

MAX_BYTES = 20_000_000
"""Of what a compiler makes."""
_REFUSED = 1
"""The exit code of a compiler that has found a mistake. Any other means that it was stopped."""


class CannotStart(BadInput):
    """A submission has a bot that will not run. The message is for the student."""


class _Outcome(Struct):
    stamp: str
    """Changes with the compiler, its command and its caps."""
    refusal: str = ""


def compiled(found: FoundBot, course_folder: Path, digest: str, sandbox: Sandbox | None) -> Program:
    """Raises CannotStart, plain BadInput if the machine is at fault, and OSError."""
    main = found.sources[0]
    recipe = RECIPES[main.language](found.sources)
    check_installed(recipe.programs, main.language)
    built = course_folder / BUILT / digest
    built.parent.mkdir(exist_ok=True)
    record = built.with_suffix(".json")
    stamp = _stamp(recipe, sandbox)
    with FileLock(built.with_suffix(".lock")):
        outcome = _read_outcome(record)
        if outcome.stamp != stamp or not (outcome.refusal or (built / PRODUCTS).is_dir()):
            check_compiler(main.language, sandbox)
            record.unlink(missing_ok=True)
            kept = kept_folder(course_folder, digest)
            outcome = _Outcome(stamp, _build(recipe, kept, kept / found.home, built, sandbox))
            replace_file(record, msgspec.json.encode(outcome))
    if outcome.refusal:
        raise CannotStart(f"{main.path} does not compile:\n{outcome.refusal}")
    if not recipe.run:
        raise CannotStart(f"{main.path} has no main. Keep the starter's plumbing.")
    return Program("cmd", tuple(recipe.run), str(built), owns_folder=True)


def _stamp(recipe: Recipe, sandbox: Sandbox | None) -> str:
    compiler = Path(shutil.which(recipe.command[0]) or "").stat()
    caps = sandbox and structs.replace(sandbox, hidden=())  # those paths differ from run to run
    facts = (recipe.command, caps, compiler.st_size, compiler.st_mtime_ns)
    return digest_of([msgspec.json.encode(facts)])


def _read_outcome(record: Path) -> _Outcome:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(record.read_bytes(), type=_Outcome)
    return _Outcome("")


def _build(recipe: Recipe, kept: Path, home: Path, built: Path, sandbox: Sandbox | None) -> str:
    """Fill `built` with the files in `home` and the compiler's products, or return why not."""
    work = built.with_name(f".{built.name}.work")
    shutil.rmtree(work, ignore_errors=True)
    try:
        shutil.copytree(kept, work / "files")
        code, said = compile_in(work / "files", recipe, work / "output", sandbox)
        if code == _REFUSED and said:
            return said
        if code:  # the machine may be why, so this is not remembered
            raise CannotStart(f"The compiler did not finish. {said}".strip())
        if _size_of(work / "output") > MAX_BYTES:
            return f"What it compiles to is over {MAX_BYTES:,} bytes. Make its tables smaller."
        with whole_folder(built) as draft:
            shutil.copytree(home, draft, dirs_exist_ok=True)
            replace_patiently(work / "output", draft / PRODUCTS)
        return ""
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _size_of(folder: Path) -> int:
    statuses = (path.lstat() for path in folder.rglob("*"))
    return sum(status.st_size for status in statuses if stat.S_ISREG(status.st_mode))
