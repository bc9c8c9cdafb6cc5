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


class Program(Struct, frozen=True):
    kind: str
    """`python`, `cmd`, or a protocol that a game has registered."""
    words: tuple[str, ...]
    """The command. For Python: the file, and then a class's name and NAME=VALUE parameters."""
    folder: str
    """Where it runs."""

    @property
    def path(self) -> Path | None:
        return Path(self.words[0]) if self.kind == PYTHON else None

    @property
    def command(self) -> list[str]:
        if self.kind == PYTHON:
            return [
                sys.executable,
                "-P",
                "-m",
                "playhall.engine.players.remote.python_child",
                *self.words,
            ]
        first = Path(self.folder, self.words[0])
        is_path = len(PurePath(self.words[0]).parts) > 1 or self.words[0].startswith(".")
        return [str(first) if is_path else self.words[0], *self.words[1:]]

    def files(self) -> dict[str, bytes]:
        """What another machine needs to run it, by relative path."""
        paths = dict(_imported(self.path) if self.path else self._named())
        try:
            if sum(path.stat().st_size for path in paths.values()) > MAX_BYTES:
                raise BadInput(
                    f"{self.words[0]}: its files are over {MAX_BYTES:,} bytes. Trim them."
                )
            return {name: path.read_bytes() for name, path in sorted(paths.items())}
        except OSError as error:
            raise unreadable(Path(error.filename), error) from None

    def _named(self) -> Iterator[tuple[str, Path]]:
        folder = Path(self.folder)
        for at, word in enumerate(self.words):
            path = folder / word
            installed = at == 0 and PurePath(word).is_absolute() and not path.is_relative_to(folder)
            if os.path.isfile(path) and not installed:  # noqa: PTH113  (any text may be a word)
                yield _key(at, word), path
            elif at and self.words[at - 1] in ("-cp", "-classpath", "--class-path"):
                for compiled in path.glob("*.class"):
                    yield f"{_key(at, word)}/{compiled.name}".removeprefix("./"), compiled

    def unpacked(self, files: Mapping[str, bytes], folder: str | os.PathLike[str]) -> "Program":
        """Write `files` under `folder`. Returns this program, as run from there."""
        for name, data in files.items():
            (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            path.chmod(0o755)
        words = list(self.words)
        if self.path:
            words[0] = str(Path(folder, self.path.name))
        for at, word in enumerate(self.words) if not self.path else ():
            if (key := _key(at, word)).startswith("outside-") and Path(folder, key).exists():
                words[at] = str(Path(folder, key))
        return structs.replace(self, words=tuple(words), folder=str(folder))


def _key(at: int, word: str) -> str:
    path = PurePath(word)
    return f"outside-{at}/{path.name}" if path.anchor or ".." in path.parts else path.as_posix()


def _imported(path: Path) -> Iterator[tuple[str, Path]]:
    """A Python file, and the modules and packages beside it that it comes to import."""
    found, folder = [path], path.parent
    for module in found:
        yield module.relative_to(folder).as_posix(), module
        with contextlib.suppress(OSError, SyntaxError, ValueError):
            for node in ast.walk(ast.parse(module.read_bytes())):
                names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
                names += [node.module] if isinstance(node, ast.ImportFrom) and node.module else []
                for top in (name.partition(".")[0] for name in names):
                    beside = [*folder.glob(f"{top}.py"), *sorted(folder.glob(f"{top}/**/*.py"))]
                    found += [each for each in beside if each not in found]


def read_python(file: str, rest: str) -> Program:
    path = user_path(file)
    try:
        path.open("rb").close()
    except OSError as error:
        raise unreadable(path, error) from None
    return Program(PYTHON, (str(path.absolute()), *split_assignments(rest)), str(Path.cwd()))


def read_command(kind: str, text: str) -> Program:
    try:
        words = split_command(text)
    except ValueError:
        raise BadInput(f"{kind}:{quoted(text)} has a quote that is not closed. Close it.") from None
    if not words:
        raise BadInput(f"{kind}: needs a command after it, as in {kind}:./mybot")
    return Program(
        kind, tuple(str(user_path(w)) if w[:1] == "~" else w for w in words), str(Path.cwd())
    )
