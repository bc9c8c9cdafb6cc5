"""Runs compilers, and first tries them, so that no student pays for a fault of the machine's."""

import re
import shutil
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path, PurePosixPath

from msgspec import structs

from playhall.engine.course.building_recipes import PRODUCTS, RECIPES, Recipe
from playhall.engine.course.finding import read_source
from playhall.engine.players.remote.program import Program
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.players.sandbox.tools import run_tool
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import clean
from playhall.engine.support.windows_files import replace_patiently

MAX_SECONDS = 60
_LINES_SHOWN = 12
_PACKAGES = {
    "JavaScript": "Node.js (on Debian, nodejs)",
    "Java": "a Java Development Kit (on Debian, default-jdk-headless)",
    "C": "a C compiler (on Debian, gcc and libc6-dev)",
}
_WORD_START = r"""(?<![^\s'"`‘(])"""
_THIS_FOLDER = re.compile(rf"{_WORD_START}\.[/\\]")
_FOLDERS = re.compile(rf"""{_WORD_START}(?:[A-Za-z]:)?(?:[/\\][^/\\:'"`]++)+[/\\]""")


def compile_in(
    files: Path, recipe: Recipe, output: Path, sandbox: Sandbox | None
) -> tuple[int, str]:
    """The compiler's exit code, and the start of its message. `files` may be changed."""
    recipe.prepare(files)
    if sandbox:  # an assignment's limit is for its bots
        sandbox = structs.replace(sandbox, memory_mb=max(sandbox.memory_mb, Sandbox().memory_mb))
    code, said = run_tool(recipe.command, files, output, sandbox, MAX_SECONDS)
    return code, _shortened(said)


def _shortened(said: str) -> str:
    """The first lines, with no folder of this machine's."""
    lines = []
    for line in list(filter(str.strip, said.splitlines()))[:_LINES_SHOWN]:
        is_quoted_code = line[0].isspace() and not line.lstrip().startswith("from ")
        if not is_quoted_code:
            line = _FOLDERS.sub("", _THIS_FOLDER.sub("", line[:1_000]))
        lines.append(clean(line, 200))
    return "\n".join(lines)


def check_installed(programs: Iterable[str], language: str) -> None:
    for name in programs:
        if not shutil.which(name):
            raise BadInput(
                f"A submission is in {language}, and {name} is not on this machine's PATH.\n"
                f"Install {_PACKAGES[language]}, open a new terminal, and run this again."
            )


@cache
def check_compiler(language: str, sandbox: Sandbox | None) -> None:
    """Raise BadInput unless a right program can be compiled and run."""
    name, text = RECIPES[language].sample
    recipe = RECIPES[language]([read_source(PurePosixPath(name), text.encode())])
    with tempfile.TemporaryDirectory(prefix="playhall-", ignore_cleanup_errors=True) as work:
        files, output = Path(work, "files"), Path(work, "output")
        files.mkdir()
        (files / name).write_text(text, "utf-8")
        code, said = compile_in(files, recipe, output, sandbox)
        if not code:
            replace_patiently(output, files / PRODUCTS)
            command = Program("cmd", tuple(recipe.run), str(files)).command
            code, said = run_tool(command, files, output, sandbox, MAX_SECONDS)
    if code:
        raise _does_not_work(language, said, sandbox)


def check_node(sandbox: Sandbox | None) -> None:
    check_installed(["node"], "JavaScript")
    _try_node(sandbox)


@cache
def _try_node(sandbox: Sandbox | None) -> None:
    # The starter's plumbing uses `?.`, which an old node refuses.
    command = ["node", "-e", "process?.pid"]
    with tempfile.TemporaryDirectory(prefix="playhall-", ignore_cleanup_errors=True) as work:
        code, said = run_tool(command, Path(work), Path(work, "output"), sandbox, MAX_SECONDS)
    if code:
        raise _does_not_work("JavaScript", said, sandbox)


def _does_not_work(language: str, said: str, sandbox: Sandbox | None) -> BadInput:
    cure = f"Install {_PACKAGES[language]} afresh, and run this again."
    if sandbox and sandbox.memory_mb < Sandbox().memory_mb:
        cure += f" Or give the assignment's bots more than {sandbox.memory_mb} MB of memory."
    return BadInput(
        f"A submission is in {language}, and even a right program in it fails on this machine:\n"
        f"{_shortened(said)}\n{cure}"
    )
