"""A user's bot as plain data: a Python file or a command, and the files that make it up."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from hashlib import blake2b, file_digest
from pathlib import Path, PurePath

import msgspec
from msgspec import Struct, structs

from playhall.engine.contract.options import split_assignments
from playhall.engine.contract.registry import registered
from playhall.engine.players.remote.command_code import CLASS_PATH_FLAGS, Code, code_of, read_all
from playhall.engine.players.remote.command_lookup import is_path, with_whole_path
from playhall.engine.players.remote.python_sources import imported_files, name_from, reachable_files
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import unreadable, user_path
from playhall.engine.support.system import split_command
from playhall.engine.support.text import quoted

PYTHON = "python"
MAX_BYTES = 100_000_000
"""The most bytes in all of one bot's files."""
_MAX_PARSED = 500_000
"""In a submission, a module of more bytes is a table. Parsing it could take gigabytes."""
_IMPORT_FROM_ABOVE = re.compile(rb"\bfrom\s*\.\s*\.")
_OUTSIDE = "outside-"  # starts the packed name of a file that is not under the program's folder


class FrozenFiles(Struct, frozen=True, eq=False):
    """A bot's files as they were at one moment. Each reading is equal only to itself."""

    digest: str
    """A hash of the files that the entry names or imports. Saved runs hold it."""
    packed: dict[str, bytes]
    """The files that another machine needs, by relative path."""
    code: dict[str, Code]
    """For a command, the code of each path in it that is run."""

    def __repr__(self) -> str:
        return f"FrozenFiles({self.digest})"


class Program(Struct, frozen=True):
    """How to run a user's bot."""

    kind: str
    """`python`, `cmd`, or a protocol that a game has registered."""
    words: tuple[str, ...]
    """The command's words. For Python: the file, then any class name and NAME=VALUE parameters."""
    folder: str
    """The working folder of the bot's process."""
    frozen: FrozenFiles | None = None
    """The files to play. With None, they are read when the bot is first seated."""
    owns_folder: bool = False
    """Whether all that is in `folder` is this bot's, as in a submission."""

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
        if is_path(executable):
            executable = str(Path(self.folder, executable))
        return [executable, *arguments]

    @property
    def first_input(self) -> bytes:
        """What a new process is sent before its first game: a Python bot's modules."""
        if not self.path:
            return b""
        # Saying where each game's class is saves the process a search of the installed packages.
        games = {name: (point.module, point.attr) for name, point in registered("games").items()}
        return msgspec.json.encode({"type": "files", "files": self.files(), "games": games}) + b"\n"

    def files(self) -> dict[str, bytes]:
        """The bot's code, by relative path."""
        return (self.frozen or self.read_files()).packed

    def files_to_send(self) -> dict[str, bytes]:
        """What another machine needs for `unpacked`. Raises BadInput."""
        if not self.owns_folder:
            return self.files()
        try:
            return {name: path.read_bytes() for name, path in self._whole_folder().items()}
        except OSError as error:
            raise unreadable(Path(error.filename), error) from None

    def _whole_folder(self) -> dict[str, Path]:
        folder = Path(self.folder)
        paths = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
        plain = (path for path in paths if "__pycache__" not in path.relative_to(folder).parts)
        return dict(sorted((name_from(folder, path), path) for path in plain))

    def with_folder(self, folder: PurePath) -> tuple[str, ...]:
        """The words of a program that owns its folder, if that were at `folder`."""
        return tuple(
            str(folder / path.relative_to(self.folder))
            if path.is_relative_to(self.folder)
            else word
            for word, path in zip(self.words, map(PurePath, self.words), strict=True)
        )

    def warnings(self) -> list[str]:
        """What a Python bot's code shows that it will not find, each with its cure."""
        if not self.path:
            return []
        # Imported late, as most games have no user's bot.
        from playhall.engine.players.remote.python_cures import Cures
        from playhall.engine.players.remote.python_imports import path_of_a_process

        return Cures(self.words, self.files(), path_of_a_process()).warnings(Path(self.folder))

    def read_files(self) -> FrozenFiles:
        """Read the bot's files, each of them once. Raises BadInput."""
        read = self._reader()
        try:
            if self.owns_folder:
                return self._read_own_folder(read)
            named = self._python_files(read) if self.path else self._command_files()
            packed = {name: read(path) for name, path in sorted(dict(named).items())}
        except OSError as error:
            raise unreadable(Path(error.filename), error) from None
        # The digest leaves out what is added below, so that it matches those of earlier releases.
        digest = digest_of(packed.values())
        code: dict[str, Code] = {}
        if self.path:
            home = self.path.parent
            loadable = read_all(reachable_files(self.path, read), read)
        else:
            home = Path(self.folder).resolve()
            code = code_of(self.words, home, read)
            loadable = {path: data for one in code.values() for path, data in one.files.items()}
        for path, data in loadable.items():
            if self.path or path.is_relative_to(home):
                packed[name_from(home, path)] = data
        return FrozenFiles(digest, packed, code)

    def _read_own_folder(self, read: Callable[[Path], bytes]) -> FrozenFiles:
        """Such a folder never changes, so only a Python bot's modules are kept in memory.

        Nothing outside it is read, whatever the bot imports.
        """
        own = self._whole_folder()
        digest = digest_of(name.encode(errors="replace") + _hash_of(own[name]) for name in own)
        if not self.path:
            return FrozenFiles(digest, {}, {})
        small = {path for path in own.values() if path.stat().st_size <= _MAX_PARSED}
        found = reachable_files(self.path, lambda path: read(path) if path in small else b"")
        modules = {self.path, *small.intersection(found)}
        packed = {name_from(self.path.parent, path): read(path) for path in sorted(modules)}
        return FrozenFiles(digest, packed, {})

    def _reader(self) -> Callable[[Path], bytes]:
        """A function that reads each file only once, and no more than MAX_BYTES in all."""
        total = 0

        @cache
        def read(real_path: Path) -> bytes:
            nonlocal total
            size = real_path.stat().st_size
            if total + size > MAX_BYTES:
                raise BadInput(
                    f"{self.words[0]}: its files are over {MAX_BYTES:,} bytes. Trim them."
                )
            total += size
            return real_path.read_bytes()

        return lambda path: read(Path(os.path.realpath(path)))

    def _python_files(self, read: Callable[[Path], bytes]) -> Iterator[tuple[str, Path]]:
        path = Path(self.words[0])
        for file in imported_files(path, read):
            yield name_from(path.parent, file), file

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
            elif index > 0 and self.words[index - 1] in CLASS_PATH_FLAGS:
                for compiled in path.glob("*.class"):
                    name = f"{_packed_name(index, word)}/{compiled.name}"
                    yield name.removeprefix("./"), compiled

    def unpacked(self, files: Mapping[str, bytes], folder: str | os.PathLike[str]) -> "Program":
        """Write `files` under `folder`, and return a copy of this program that runs from there."""
        imports_from_above = any(map(_IMPORT_FROM_ABOVE.search, files.values()))
        if self.path and imports_from_above and not self.owns_folder:
            folder = Path(folder, *self.path.parent.parts[1:])  # it may name any folder above it
        for name, data in files.items():
            path = Path(os.path.normpath(Path(folder, name)))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            path.chmod(0o755)
        words = list(self.words)
        if self.owns_folder:
            words = list(self.with_folder(Path(folder)))
        elif self.path:
            words[0] = str(Path(folder, self.path.name))
        else:
            for index, word in enumerate(self.words):
                name = _packed_name(index, word)
                if name.startswith(_OUTSIDE) and Path(folder, name).exists():
                    words[index] = str(Path(folder, name))
        return structs.replace(self, words=tuple(words), folder=str(folder), frozen=None)


def _packed_name(index: int, word: str) -> str:
    """The relative path under which the file that a command's word names is sent."""
    path = PurePath(word)
    if path.anchor or ".." in path.parts:
        return f"{_OUTSIDE}{index}/{path.name}"
    return path.as_posix()


def _hash_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file_digest(file, "blake2b").digest()


def digest_of(files: Iterable[bytes]) -> str:
    return blake2b(msgspec.msgpack.encode(list(files)), digest_size=16).hexdigest()


def read_python(file: str, rest: str) -> Program:
    """The program for the entry `FILE:REST`, where REST is any class name and parameters."""
    path = user_path(file)
    try:
        path.open("rb").close()
    except OSError as error:
        raise unreadable(path, error) from None
    # A relative import counts the folders above the file, and `..` is none.
    path = path.parent.resolve() / path.name if ".." in path.parts else path.absolute()
    return Program(PYTHON, (str(path), *split_assignments(rest)), str(Path.cwd()))


def read_command(kind: str, text: str) -> Program:
    """The program for the entry `KIND:TEXT`, such as `cmd:node bot.js`."""
    try:
        words = split_command(text)
    except ValueError:
        raise BadInput(f"{kind}:{quoted(text)} has a quote that is not closed. Close it.") from None
    if not words or not words[0]:
        raise BadInput(f"{kind}: needs a command after it, as in {kind}:./mybot")
    expanded = [str(user_path(word)) if word.startswith("~") else word for word in words]
    return Program(kind, tuple(with_whole_path(expanded, Path.cwd())), str(Path.cwd()))
