"""Finds the data files that a user's bot names, in any language. They are never frozen."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from playhall.engine.players.remote.program import Program

_MAX_SEARCHED = 200_000
"""A file of more bytes is a table or a compiled program."""
_QUOTED_PATH = re.compile(r"""["'`]/?([\w.][\w ./\\-]{0,200})(?=["'`])""")
_COMPILED_PATH = re.compile(rb"(?<![\w./-])[\w/-]{1,100}\.\w{1,12}(?![\w./-])")


def data_changed_since(program: Program, when: float) -> list[Path]:
    """The files that a bot's code or entry names, and that were written after that time."""
    changed = []
    for path in _possible_files(program):
        with suppress(OSError, ValueError):
            if path.suffix != ".py" and path.is_file() and path.stat().st_mtime > when:
                changed.append(path.resolve())
    return sorted(set(changed))


def _possible_files(program: Program) -> set[Path]:
    """Each name, in the working folder, beside the code, and in any folder that is named too."""
    files = program.files()
    names = {word.partition("=")[2].strip() for word in program.words} - {""}
    names |= _quoted_names(files.values())
    here = Path(program.folder)
    home = program.path.parent if program.path else here
    folders = {here, *((home / name).parent for name in [*files, *program.words])}
    return _paths_of(names, folders)


def files_named_in(code: Mapping[Path, bytes], folders: set[Path]) -> list[Path]:
    """The files that this code names, beside itself or in these folders."""
    names = _quoted_names(code.values())
    for compiled in code.values():
        if b"\0" in compiled and len(compiled) < _MAX_SEARCHED:
            names.update(name.decode() for name in _COMPILED_PATH.findall(compiled))
    paths = _paths_of(names, folders | {path.parent for path in code})
    return sorted(filter(os.path.isfile, paths))


def _quoted_names(files: Iterable[bytes]) -> set[str]:
    texts = (code.decode(errors="replace") for code in files if len(code) < _MAX_SEARCHED)
    return {name for text in texts for name in _QUOTED_PATH.findall(text)}


def _paths_of(names: set[str], folders: set[Path]) -> set[Path]:
    inner = {folder / name for folder in folders for name in names}
    folders = folders | set(filter(os.path.isdir, inner))
    return {folder / name for folder in folders for name in names}
