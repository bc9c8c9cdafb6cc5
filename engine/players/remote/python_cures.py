"""Notices the helpers, data files and arguments that a Python bot misses, and says the cure."""

import ast
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from traceback import extract_tb

from playhall.engine.players.remote.python_sources import is_taken, nodes_of
from playhall.engine.players.tracebacks import describe_error
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import clean

_MAX_PARSED = 200_000
"""A module of more bytes is a table, and parsing it could turn a crash into a timeout."""
_WRONG_MODULE_ERRORS = (ImportError, AttributeError, NameError, TypeError)
_FINDS_ITS_FOLDER = re.compile(rb"__file__|__path__|chdir|argv\[0\]|\bresources\b|\bget_data\b")
_MADE_UP_PACKAGE = re.compile(r"'bot_[0-9a-f]{8}_files[^']*?([^.']*)'")
_FILE_NAME = re.compile(r"[^\n\0]{1,200}\.[A-Za-z]\w{0,11}")


class Cures:
    """Looks at one bot's files. `words` and `sources` are as for PythonFile.

    `import_path` is where Python's modules and the installed ones are.
    """

    def __init__(
        self, words: Sequence[str], sources: Mapping[str, bytes], import_path: Sequence[str]
    ) -> None:
        self._path = Path(words[0])
        self._import_path = import_path
        self._sources = sources
        nodes = [
            node for code in sources.values() if len(code) < _MAX_PARSED for node in nodes_of(code)
        ]
        self._imports = list(dict.fromkeys(_absolute_imports(nodes)))
        self._texts = _possible_paths(nodes, [word.partition("=")[2] for word in words[1:]])
        self._file_names = [text for text in self._texts if _FILE_NAME.fullmatch(text)]

    def warnings(self, working_folder: Path) -> list[str]:
        """What is wrong before the bot has run. It may never fail, and only play badly."""
        found = list(map(_rename, dict.fromkeys(self._hidden_helpers())))
        if not any(map(_FINDS_ITS_FOLDER.search, self._sources.values())):
            found += self._misplaced(self._file_names, [self._path], working_folder)
        return found

    def describe(self, error: BaseException) -> str:
        """The error in one line, followed by its cure if that is known."""
        # A BadInput's message is written for users, and needs no class name before it.
        message = describe_error(error).replace(f"{BadInput.__module__}.BadInput: ", "")
        message = _MADE_UP_PACKAGE.sub(r"'.\1'", message)
        cure = next((cure for each in _with_causes(error) for cure in self._cures_for(each)), None)
        return f"{message}. {cure}" if cure else message

    def _cures_for(self, error: BaseException) -> Iterator[str]:
        stack = extract_tb(error.__traceback__)
        files = [Path(frame.filename) for frame in stack]
        if isinstance(error, SystemExit) and any(file.name == "argparse.py" for file in files):
            yield (
                "A bot is given no command-line arguments. Give each a default, or make it a "
                f"parameter of __init__ and set it in the entry: {self._path.name}:NAME=VALUE"
            )
        if isinstance(error, ModuleNotFoundError) and error.name in ("bots", "engine"):
            yield f"Playhall's {error.name}/ folder is imported as playhall.{error.name}."
        if isinstance(error, _WRONG_MODULE_ERRORS):
            yield from map(_rename, self._hidden_by(error))
            yield from map(_rename, self._hidden_helpers())
        own_files = [file for file in reversed(files) if self._is_own(file)]
        lines = " ".join(frame.line or "" for frame in stack if self._is_own(Path(frame.filename)))
        try:
            working_folder = Path.cwd()
        except OSError:  # the bot has deleted it
            return
        names = self._files_missed(error, lines)
        yield from self._misplaced(names, [*own_files, self._path], working_folder)

    def _is_own(self, file: Path) -> bool:
        return any(name.rpartition("/")[2] == file.name for name in self._sources)

    # Helpers that another module hides

    def _hidden_helpers(self) -> Iterator[str]:
        """The files and packages beside the bot that it imports, and does not get."""
        for name in self._imports:
            top, *rest = name.split(".")
            inner = "/".join([top, *rest[:1]])
            files = (f"{top}.py", f"{top}/__init__.py", f"{inner}.py")
            file = next((file for file in files if file in self._sources), None)
            # In a folder of bots, random.py is most likely a bot that plays at random.
            if file and b"def act" not in self._sources[file] and self._is_taken(top):
                yield f"{top}/" if "/" in file else file

    def _hidden_by(self, error: BaseException) -> Iterator[str]:
        """A namesake of the module that the error blames, in any folder of the bot's own."""
        module = getattr(error, "obj", None)
        blamed = error.name if isinstance(error, ImportError) else getattr(module, "__name__", None)
        name = str(blamed).partition(".")[0]
        if name in sys.modules and self._is_taken(name):
            for folder in map(Path, sys.path):
                file = folder / f"{name}.py"
                is_loaded = str(file) == getattr(sys.modules[name], "__file__", None)
                if os.path.isfile(file) and not is_loaded and file != self._path:  # noqa: PTH113
                    yield file.name

    def _is_taken(self, name: str) -> bool:
        return is_taken(name, self._import_path, self._path.parent)

    # Data files that are looked for in the working folder

    def _files_missed(self, error: BaseException, lines: str) -> list[str]:
        """The names that the error may have come from not finding. `lines` are those it passed."""
        if isinstance(error, OSError) and isinstance(error.filename, str | bytes | os.PathLike):
            return [os.fsdecode(error.filename)]
        said = describe_error(error)
        named = [name for name in self._file_names if name in said or name in lines]
        if isinstance(error, OSError):  # NumPy's loadtxt says "NAME not found."
            return [*named, said.partition(": ")[2].partition(" not found")[0]]
        if type(error).__module__ == "sqlite3":  # it makes an empty one, and later finds no table
            return [text for text in self._texts if _is_database(self._path.parent / text)]
        return named

    def _misplaced(
        self, names: Sequence[str], modules: Sequence[Path], here: Path
    ) -> Iterator[str]:
        for name in dict.fromkeys(filter(None, names)):
            wanted = here / name
            if _has_content(wanted) or wanted.suffix == ".py" or not wanted.is_relative_to(here):
                continue
            relative = wanted.relative_to(here)
            for module in modules:
                if module.parent != here and _has_content(module.parent / relative):
                    shown = clean(relative.as_posix(), 100)
                    yield (
                        f"{shown} is beside {module.name}, but a bot's files are looked for in the "
                        f"working folder. Open it as Path(__file__).parent / {shown!r}."
                    )
                    break


def _rename(helper: str) -> str:
    name = helper.removesuffix(".py").removesuffix("/")
    owner = "Python's own" if name in sys.stdlib_module_names else "the installed"
    return (
        f"`import {name}` gives {owner} module, which hides your {helper}. "
        f"Rename yours, as in my_{helper}, and import that."
    )


def _absolute_imports(nodes: Sequence[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _possible_paths(nodes: Sequence[ast.AST], parameters: Sequence[str]) -> list[str]:
    """The strings in a bot's code and its entry, with any database's address cut to its path."""
    constants = (node.value for node in nodes if isinstance(node, ast.Constant))
    texts = [text for text in (*constants, *parameters) if isinstance(text, str)]
    return [re.sub(r"^file:|^sqlite:///|\?.*", "", text) for text in dict.fromkeys(texts)]


def _with_causes(error: BaseException | None) -> list[BaseException]:
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def _has_content(path: Path) -> bool:
    """An empty file does not count: opening a database that is not there leaves one."""
    try:
        return path.is_dir() or path.stat().st_size > 0
    except (OSError, ValueError):
        return False


def _is_database(path: Path) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113  (any text may be tried)
        return False
    try:
        with path.open("rb") as file:
            return file.read(6) == b"SQLite"
    except OSError:
        return False
