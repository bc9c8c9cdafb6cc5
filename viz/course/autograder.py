"""Writes an assignment's autograder for Gradescope: two scripts, and a zip that is ready to upload.

None of it is secret, since setup.sh draws the seed on Gradescope. See docs/gradebooks.md.
"""

import os
import re
import sys
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from playhall.assets import read_asset
from playhall.engine.contract.registry import registered
from playhall.engine.course.assignment import Assignment
from playhall.engine.course.assignment_file import FILE_NAME
from playhall.engine.players.entries import Entry
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import read_bytes, read_text, unwritable, user_path
from playhall.engine.support.toml_files import MAX_BYTES, read_document
from playhall.viz.course.autograder_wheel import wheel_of, zipped
from playhall.viz.course.page import write_page

FOLDER = "gradescope"
ZIP_NAME = "autograder.zip"
_SCRIPTS = ("setup.sh", "run_autograder")
_MAX_FILE = 100_000_000
_WORDS = ("title", "idea", "game", "role")
"""The keys that never name a file."""


def write_autograder(folder: Path, assignment: Assignment) -> Path:
    """Write FOLDER in `folder`, and return its zip. Raises BadInput.

    A script that is there already is kept, and goes in the zip: the teacher may have changed it.
    """
    home = folder / FOLDER
    named = {f"assignment/{name}": data for name, data in _assignment_files(assignment).items()}
    scripts = {name: _script(home / name) for name in _SCRIPTS}
    wheels = {f"wheels/{name}": data for name, data in map(wheel_of, _packages(assignment))}
    write_page(home / ZIP_NAME, zipped(scripts | named | wheels))
    return home / ZIP_NAME


def _script(path: Path) -> bytes:
    """The script at `path`, written first if need be. Bash would trip over Windows' line ends."""
    if not path.exists():
        python = f"{sys.version_info.major}.{sys.version_info.minor}"
        write_page(path, read_asset(f"gradescope/{path.name}.tmpl").replace("@PYTHON@", python))
        try:
            path.chmod(0o755)
        except OSError as error:
            raise unwritable(path, error) from None
    return read_text(path, MAX_BYTES).replace("\r\n", "\n").encode()


def _packages(assignment: Assignment) -> list[Distribution]:
    """Playhall, and the plugin that the game comes from, if it does."""
    plugin = registered("games")[assignment.game].dist
    own = distribution("playhall")
    return [own, plugin] if plugin and plugin.name != own.name else [own]


def _assignment_files(assignment: Assignment) -> dict[str, bytes]:
    """The assignment and the files that it names. Others beside it may be students' work."""
    home = Path(os.path.abspath(assignment.path.parent))  # noqa: PTH100  (links stay as they are)
    files = {FILE_NAME: read_bytes(assignment.path, MAX_BYTES)}
    for written in _files_named(read_document(assignment.path).keys, home):
        path = Path(os.path.normpath(home / written))
        if written.is_absolute() or not path.is_relative_to(home):
            raise BadInput(
                f"{assignment.path} names {written}, which Gradescope would not find. "
                "Put it in the assignment's folder, and name it from there."
            )
        files[path.relative_to(home).as_posix()] = read_bytes(path, _MAX_FILE)
    for entry in _teachers_bots(assignment):
        assert entry.program
        beside = entry.program.path.parent if entry.program.path else home
        for name, data in entry.program.files().items():
            path = Path(os.path.normpath(beside / name)).resolve()
            if path.is_relative_to(home.resolve()):
                files[path.relative_to(home.resolve()).as_posix()] = data
    return files


def _files_named(value: object, home: Path) -> Iterator[Path]:
    """The files that a TOML value names, whole or as a part, as in `2x./my.py:table=a.csv`."""
    if isinstance(value, dict):
        value = [each for key, each in value.items() if key not in _WORDS]
    if isinstance(value, list):
        for each in value:
            yield from _files_named(each, home)
    elif isinstance(value, str):
        for part in [value, *re.split(r",|=|:(?![/\\])", value)]:
            written = user_path(re.sub(r"\A\d+x(?=[./~])", "", part.strip()))
            if os.path.isfile(home / written):  # noqa: PTH113  (any text may be a value)
                yield written


def _teachers_bots(assignment: Assignment) -> list[Entry]:
    entries = [rung.beat for rung in assignment.rungs]
    entries += [entry for rung in assignment.rungs for entry in rung.table.keys.get("bots", ())]
    if assignment.league:
        entries += assignment.league.keys.get("bots", ())
    return [entry for entry in entries if entry and entry.program]
