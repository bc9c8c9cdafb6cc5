"""Gives each sandboxed bot a folder that holds its own files, and nothing of anybody else's."""

import contextlib
import os
import shutil
import tempfile
from itertools import takewhile
from pathlib import Path, PurePath

from msgspec import structs

from playhall.engine.players.remote.command_code import is_code, paths_in, with_class_path
from playhall.engine.players.remote.data_files import files_named_in
from playhall.engine.players.remote.program import MAX_BYTES, Program
from playhall.engine.players.remote.python_sources import name_from
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import home as playhall_home

_RUN_FILE = "run.json"
"""Marks a folder that Playhall has written, which holds a seed."""


class OwnFolders(contextlib.ExitStack):
    """Makes such folders for frozen programs. Closing it deletes the copies."""

    def __init__(self, sandbox: Sandbox) -> None:
        super().__init__()
        self._sandbox = sandbox
        self._programs: dict[Program, Program] = {}

    def owned(self, program: Program) -> Program:
        """The program itself if it owns its folder, or else a copy that does. Raises BadInput."""
        if program.owns_folder:
            return program
        if program not in self._programs:
            self._programs[program] = self._copied(program)
        return self._programs[program]

    def _copied(self, program: Program) -> Program:
        files = _OwnFiles(program, self._sandbox)
        try:
            holder = tempfile.TemporaryDirectory(prefix="playhall-", ignore_cleanup_errors=True)
            folder = Path(self.enter_context(holder))
            files.write(folder)
        except OSError as error:
            raise BadInput(
                f"{program.words[0]}: its files cannot be copied to the temporary folder for the "
                f"sandbox: {error.strerror}. Make room there, and see that they can be read."
            ) from None
        assert program.frozen is not None
        frozen = structs.replace(program.frozen, packed=files.code)
        first, *rest = files.words
        words = (str(folder / first) if program.path else first, *rest)
        return Program(program.kind, words, str(folder), frozen, owns_folder=True)


class _OwnFiles:
    """What is a bot's own, in a folder that it may share with rivals and with a run's results.

    The entry is trusted, as whoever runs Playhall typed it. The bot's code is not: what that
    imports or names counts only at or below the code's own folder, and if it is not hidden.
    """

    def __init__(self, program: Program, sandbox: Sandbox) -> None:
        assert program.frozen is not None
        self._hidden = set(sandbox.hiding(playhall_home()).hidden)
        self._here = Path(program.folder)
        self.code: dict[str, bytes] = {}
        self._data: dict[str, Path] = {}
        if path := program.path:
            files = {path.parent / name: code for name, code in program.frozen.packed.items()}
            self._add_code(path, files, PurePath())
            parameters = [self._word(*each) for each in enumerate(program.words[1:], 1)]
            self.words = [path.name, *parameters]
            return
        self.words = with_class_path(program.words)
        for index in range(len(self.words)):
            parts = []
            for part in paths_in(self.words, index):
                if code := program.frozen.code.get(part):
                    place = _place_for(index, part, code.start.name)
                    is_folder = code.start not in code.files
                    self._add_code(code.start, code.files, place if is_folder else place.parent)
                    parts.append(f"./{place}" if place.parts else ".")
                else:
                    parts.append(self._word(index, part) if index else part)
            self.words[index] = os.pathsep.join(parts)

    def _add_code(self, start: Path, files: dict[Path, bytes], place: PurePath) -> None:
        """Put a script or a folder of classes in the folder `place`, with its helpers and data."""
        home = start.parent if start in files else start
        own = {
            path: code for path, code in files.items() if path == start or self._may_see(path, home)
        }
        for path, code in own.items():
            self.code[(place / name_from(home, path)).as_posix()] = code
        for path in files_named_in(own, {home, self._here}):
            if self._may_see(path, home) and not is_code(path) and not _is_private(path, home):
                self._data[(place / name_from(home, path)).as_posix()] = path

    def _may_see(self, path: Path, folder: Path) -> bool:
        real, real_folder = Path(os.path.realpath(path)), folder.resolve()
        if ".." in name_from(folder, path).split("/") or not real.is_relative_to(real_folder):
            return False
        # A hidden folder that holds the bot itself cannot hide the bot's own files.
        between = [real, *takewhile(lambda above: above != real_folder, real.parents)]
        return self._hidden.isdisjoint(map(str, between))

    def _word(self, index: int, word: str) -> str:
        """A word of the entry as it is inside. It may name a data file, alone or after `=`."""
        key, equals, value = word.rpartition("=")
        path = self._here / value.strip()
        if not os.path.isfile(path):  # noqa: PTH113  (any text may be a word)
            return word
        place = _place_for(index, value.strip(), path.name).as_posix()
        self._data[place] = path
        return f"{key}{equals}{place}"

    def write(self, folder: Path) -> None:
        if sum(path.stat().st_size for path in self._data.values()) > MAX_BYTES:
            raise BadInput(
                f"{self.words[0]}: its data files are over {MAX_BYTES:,} bytes, which is too much "
                "to copy into the sandbox. Trim them."
            )
        for name in (*self._data, *self.code):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for name, path in self._data.items():
            shutil.copyfile(path, folder / name)
        for name, code in self.code.items():
            (folder / name).write_bytes(code)
            (folder / name).chmod(0o755)


def _place_for(index: int, word: str, name: str) -> PurePath:
    """Where the file `name`, which a word of the entry leads to, lies in the bot's own folder."""
    path = PurePath(word)
    if path.anchor or ".." in path.parts:
        return PurePath(f"outside-{index}", name)
    return path.with_name(name) if path.name else path


def _is_private(path: Path, home: Path) -> bool:
    """Whether a file is of a kind that is never a bot's data: a dotfile, or one of a run's."""
    parts = name_from(home, path).split("/")
    folders = [home.joinpath(*parts[:count]) for count in range(len(parts))]
    is_of_a_run = any((folder / _RUN_FILE).exists() for folder in folders)
    return is_of_a_run or any(part.startswith(".") for part in parts)
