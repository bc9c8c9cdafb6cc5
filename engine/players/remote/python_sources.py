"""Finds the modules that make up a Python bot, by reading its imports. Nothing is run."""

import ast
import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

_IMPORTS_BY_NAME = (b"import_module", b"__import__")


def imported_files(path: Path, read: Callable[[Path], bytes]) -> list[Path]:
    """A Python file, and the modules and packages beside it that it imports, even indirectly."""
    folder = path.parent
    found = [path]
    for module in found:  # the list grows as imports are found
        with contextlib.suppress(OSError, SyntaxError, ValueError):
            for name in _imported_names(read(module)):
                top = name.partition(".")[0]
                beside = [*folder.glob(f"{top}.py"), *sorted(folder.glob(f"{top}/**/*.py"))]
                found += [file for file in beside if file not in found]
    return found


def reachable_files(path: Path, read: Callable[[Path], bytes]) -> list[Path]:
    """`imported_files`, and if they import by a computed name, every module beside them too."""
    found = imported_files(path, read)
    if any(call in read(file) for file in found for call in _IMPORTS_BY_NAME):
        folder = path.parent
        found += folder.glob("*.py")
        for package in folder.glob("*/__init__.py"):
            found += package.parent.rglob("*.py")
    return found


def _imported_names(source: bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
