"""Finds the code that a command runs: its script, binary or classes, and the modules they load."""

import contextlib
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from playhall.engine.players.remote.python_sources import reachable_files
from playhall.engine.support.errors import BadInput
from playhall.engine.support.system import IS_WINDOWS

CLASS_PATH_FLAGS = ("-cp", "-classpath", "--class-path")
_JAVASCRIPT = (".js", ".mjs", ".cjs", ".ts")
_WINDOWS_CODE = (".exe", ".dll", ".cmd", ".bat", ".ps1")
_CODE_SUFFIXES = (*_JAVASCRIPT, *_WINDOWS_CODE, ".py", ".jar", ".java", ".sh", ".rb", ".pl", ".lua")
_BUILT_OR_BUILT_FROM = (".c", ".cc", ".cpp", ".h", ".go", ".rs", ".class", ".pyc", ".ipynb")
_INTERPRETER = r"(?i)(python|pypy|node|java|ruby|perl)[\d.]*(\.exe)?"
_RELATIVE_PATH = re.compile(rb"""["'`](\.\.?/[^"'`\n\0]{1,200})["'`]""")
_CANNOT_KEEP = (OSError, ValueError, BadInput)
"""A file is unreadable or too big. That must not stop a bot that would run from the disk."""

Reader = Callable[[Path], bytes]


class Code(Struct, frozen=True):
    """What one path in a command runs. Paths are full, with links resolved."""

    start: Path
    """The script, the binary or the folder of classes."""
    files: dict[Path, bytes]


def read_all(paths: Iterable[Path], read: Reader) -> dict[Path, bytes]:
    """Each file's bytes. One that cannot be read is left out, as the bot may never load it."""
    files = {}
    for path in paths:
        with contextlib.suppress(*_CANNOT_KEEP):
            files[path] = read(path)
    return files


def with_class_path(words: Sequence[str]) -> list[str]:
    """The command, with `java Bot` spelled out as `java -cp . Bot`."""
    has_class_path = "CLASSPATH" in os.environ or {*CLASS_PATH_FLAGS, "-jar"} & set(words)
    if Path(words[0]).stem == "java" and not has_class_path:
        return [words[0], "-cp", ".", *words[1:]]
    return list(words)


def paths_in(words: Sequence[str], index: int) -> list[str]:
    """The paths that a word may be: several for a class path, and otherwise the word itself."""
    if _is_class_path(words, index):
        return words[index].split(os.pathsep)
    return [words[index]]


def code_of(words: Sequence[str], folder: Path, read: Reader) -> dict[str, Code]:
    """The code of each file or class folder that the command runs, by the path as it was typed.

    Any other file that the command names is data, which the bot may be writing.
    """
    words = with_class_path(words)
    first = 0 if _is_own_program(words[0], folder) else 1
    code: dict[str, Code] = {}
    for index in range(first, len(words)):
        for word in paths_in(words, index):
            path = folder / word
            with contextlib.suppress(*_CANNOT_KEEP):
                if _is_class_path(words, index) and path.is_dir():
                    files = _classes(path.resolve(), words, read)
                elif os.path.isfile(path) and (index == first or _looks_like_code(path)):  # noqa: PTH113
                    files = _with_modules(path.resolve(), read)
                else:
                    continue
                code[word] = Code(path.resolve(), {file: read(file) for file in files})
    return {word: one for word, one in code.items() if one.files}


def _is_class_path(words: Sequence[str], index: int) -> bool:
    return index > 0 and words[index - 1] in CLASS_PATH_FLAGS


def _is_own_program(word: str, folder: Path) -> bool:
    """Whether a command's first word is the user's file, and not an installed interpreter."""
    path = folder / word
    is_in_folder = IS_WINDOWS and os.path.isfile(path)  # noqa: PTH113  (Windows looks there first)
    is_looked_up = Path(word).name == word and not is_in_folder
    is_on_path = path.parent in map(Path, os.get_exec_path()) and path.parent != folder
    # An interpreter finds its library from where it is, so it would not run from a copy.
    is_interpreter = re.fullmatch(_INTERPRETER, path.name)
    return not (is_looked_up or is_on_path or is_interpreter)


def is_code(path: Path) -> bool:
    """Whether a file may be a program or its source, and so is no data file."""
    return _looks_like_code(path) or path.suffix.lower() in _BUILT_OR_BUILT_FROM


def _looks_like_code(path: Path) -> bool:
    if path.suffix:
        return path.suffix.lower() in _CODE_SUFFIXES
    return not IS_WINDOWS and os.access(path, os.X_OK)  # Windows says so of any file


def _with_modules(path: Path, read: Reader) -> list[Path]:
    if path.suffix == ".py":
        return reachable_files(path, read)
    found = [path]
    if path.suffix in _JAVASCRIPT:
        for script in found:  # the list grows as modules are found
            found += [file for file in _required(script, read(script)) if file not in found]
    return found


def _required(script: Path, source: bytes) -> Iterator[Path]:
    """The JavaScript files that a script names by a relative path, as in `require("./util")`."""
    for relative in _RELATIVE_PATH.findall(source):
        for ending in ("", *_JAVASCRIPT, "/index.js"):
            path = script.parent / (relative.decode(errors="replace") + ending)
            if path.suffix in _JAVASCRIPT and os.path.isfile(path):  # noqa: PTH113
                yield path.resolve()


def _classes(folder: Path, words: Sequence[str], read: Reader) -> list[Path]:
    """The classes in a folder, and those of each package that they or the command name."""
    found = list(folder.glob("*.class"))
    packages = [path for path in folder.iterdir() if os.path.isdir(path)]  # noqa: PTH112
    texts = [os.fsencode(word.replace(".", "/")) for word in words]
    texts += map(read, found)
    for text in texts:  # the list grows as packages are found
        for package in [each for each in packages if os.fsencode(f"{each.name}/") in text]:
            packages.remove(package)
            classes = list(package.rglob("*.class"))
            found += classes
            texts += map(read, classes)
    return found
