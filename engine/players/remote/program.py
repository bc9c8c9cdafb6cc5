"""A user's bot as plain data: a Python file or a command, and the files that make it up."""

import ast
import contextlib
import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePath

from msgspec import Struct, structs

from playhall.engine.contract.options import split_assignments
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import unreadable, user_path
from playhall.engine.support.system import split_command
from playhall.engine.support.text import quoted

PYTHON = "python"
MAX_BYTES = 100_000_000
"""The most bytes in all of one bot's files."""
_CLASS_PATH_FLAGS = ("-cp", "-classpath", "--class-path")
_OUTSIDE = "outside-"  # starts the packed name of a file that is not under the program's folder


class Program(Struct, frozen=True):
    """How to run a user's bot."""

    kind: str
    """`python`, `cmd`, or a protocol that a game has registered."""
    words: tuple[str, ...]
    """The command's words. For Python: the file, then any class name and NAME=VALUE parameters."""
    folder: str
    """The working folder of the bot's process."""

    @property
    def path(self) -> Path | None:
        """The bot's Python file, or None if the bot is a command."""
        return Path(self.words[0]) if self.kind == PYTHON else None

    @property
    def command(self) -> list[str]:
        """The command line that starts the bot's process."""
        if self.kind == PYTHON:
            return [
                sys.executable,
                "-P",
                "-m",
                "playhall.engine.players.remote.python_child",
                *self.words,
            ]
        executable, *arguments = self.words
        is_path = len(PurePath(executable).parts) > 1 or executable.startswith(".")
        if is_path:
            executable = str(Path(self.folder, executable))
        return [executable, *arguments]

    def files(self) -> dict[str, bytes]:
        """The files that another machine needs to run the bot, by relative path."""
        paths = dict(_python_files(self.path) if self.path else self._command_files())
        try:
            if sum(path.stat().st_size for path in paths.values()) > MAX_BYTES:
                raise BadInput(
                    f"{self.words[0]}: its files are over {MAX_BYTES:,} bytes. Trim them."
                )
            return {name: path.read_bytes() for name, path in sorted(paths.items())}
        except OSError as error:
            raise unreadable(Path(error.filename), error) from None

    def _command_files(self) -> Iterator[tuple[str, Path]]:
        """The files that a command's words name, and the classes on a Java class path."""
        folder = Path(self.folder)
        for index, word in enumerate(self.words):
            path = folder / word
            # A command such as /usr/bin/java is installed on each machine, and is not sent.
            is_installed = (
                index == 0 and PurePath(word).is_absolute() and not path.is_relative_to(folder)
            )
            if os.path.isfile(path) and not is_installed:  # noqa: PTH113  (any text may be a word)
                yield _packed_name(index, word), path
            elif index > 0 and self.words[index - 1] in _CLASS_PATH_FLAGS:
                for compiled in path.glob("*.class"):
                    name = f"{_packed_name(index, word)}/{compiled.name}"
                    yield name.removeprefix("./"), compiled

    def unpacked(self, files: Mapping[str, bytes], folder: str | os.PathLike[str]) -> "Program":
        """Write `files` under `folder`, and return a copy of this program that runs from there."""
        for name, data in files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            path.chmod(0o755)
        words = list(self.words)
        if self.path:
            words[0] = str(Path(folder, self.path.name))
        else:
            for index, word in enumerate(self.words):
                name = _packed_name(index, word)
                if name.startswith(_OUTSIDE) and Path(folder, name).exists():
                    words[index] = str(Path(folder, name))
        return structs.replace(self, words=tuple(words), folder=str(folder))


def _packed_name(index: int, word: str) -> str:
    """The relative path under which the file that a command's word names is sent."""
    path = PurePath(word)
    if path.anchor or ".." in path.parts:
        return f"{_OUTSIDE}{index}/{path.name}"
    return path.as_posix()


def _python_files(path: Path) -> Iterator[tuple[str, Path]]:
    """A Python file, and the modules and packages beside it that it imports, even indirectly."""
    folder = path.parent
    found = [path]
    for module in found:  # the list grows as imports are found
        yield module.relative_to(folder).as_posix(), module
        with contextlib.suppress(OSError, SyntaxError, ValueError):
            for name in _imported_names(module.read_bytes()):
                top = name.partition(".")[0]
                beside = [*folder.glob(f"{top}.py"), *sorted(folder.glob(f"{top}/**/*.py"))]
                found += [file for file in beside if file not in found]


def _imported_names(source: bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module


def read_python(file: str, rest: str) -> Program:
    """The program for the entry `FILE:REST`, where REST is any class name and parameters."""
    path = user_path(file)
    try:
        path.open("rb").close()
    except OSError as error:
        raise unreadable(path, error) from None
    return Program(PYTHON, (str(path.absolute()), *split_assignments(rest)), str(Path.cwd()))


def read_command(kind: str, text: str) -> Program:
    """The program for the entry `KIND:TEXT`, such as `cmd:node bot.js`."""
    try:
        words = split_command(text)
    except ValueError:
        raise BadInput(f"{kind}:{quoted(text)} has a quote that is not closed. Close it.") from None
    if not words:
        raise BadInput(f"{kind}: needs a command after it, as in {kind}:./mybot")
    expanded = [str(user_path(word)) if word.startswith("~") else word for word in words]
    return Program(kind, tuple(expanded), str(Path.cwd()))
