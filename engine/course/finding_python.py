"""Finds the bots in a Python file by its syntax tree, or by its look if it has none."""

import ast
import re
import sys
import threading
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import NamedTuple

from playhall.engine.course.finding_sources import Likeness, Source
from playhall.engine.players.remote.python_sources import nodes_of

PARSING = threading.RLock()
"""Held while Python is parsed, which changes the warning filters of every thread."""
_LOOKS_LIKE_A_BOT = re.compile(r"\bdef\s++act\b|\bclass\b[^\n]{0,200}\bBot\b|\bplayhall\.bots\b")
_IMPORT_LINE = re.compile(r"(?m)^[ \t]*+(?:from|import)\b(.*)")


class PythonClass(NamedTuple):
    name: str
    bases: frozenset[str]
    """Their names where they were defined, without their modules."""
    likeness: Likeness
    role: str | None


def read_python(path: PurePosixPath, text: str) -> Source:
    nodes = _nodes(text)
    if not nodes:
        likeness = Likeness.CLEAR if _LOOKS_LIKE_A_BOT.search(text) else Likeness.SLIGHT
        lines = [line for line in _IMPORT_LINE.findall(text) if "playhall" not in line]
        names = re.findall(r"\w+", " ".join(lines))
        return Source(path, "Python", text, likeness, frozenset(names), is_broken=True)
    likeness = max((each.likeness for each in _classes(nodes)), default=Likeness.NONE)
    imports = {part for _, name in _imports(nodes) for part in _own_parts(name)}
    return Source(path, "Python", text, likeness, frozenset(imports))


def _own_parts(dotted: str) -> list[str]:
    """The parts of an import that may be the student's files. Playhall's `engine` is not."""
    parts = dotted.split(".")
    if parts[0] == "playhall":
        return []
    return parts[:1] if parts[0] in sys.stdlib_module_names else parts


def classes_of(source: Source) -> list[PythonClass]:
    """The classes that a file defines outside its functions, in their order."""
    return _classes(_nodes(source.text))


def with_heirs(bots: Collection[str], classes: Collection[PythonClass]) -> set[str]:
    """The names in `bots`, and those of the classes that extend one, even indirectly."""
    heirs: dict[str, list[str]] = {}
    for each in classes:
        for base in each.bases:
            heirs.setdefault(base, []).append(each.name)
    found = list(bots)
    for name in found:  # the list grows as heirs are found
        found += heirs.pop(name, ())
    return set(found)


def _nodes(text: str) -> list[ast.AST]:
    with PARSING:
        return list(nodes_of(text.encode(errors="replace")))


def _imports(nodes: list[ast.AST]) -> list[tuple[str, str]]:
    """Each imported name, with the dotted name of what it stands for."""
    imports = []
    for node in nodes:
        if isinstance(node, ast.Import):
            imports += [(each.asname or each.name.split(".")[0], each.name) for each in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            imports += [(each.asname or each.name, f"{module}.{each.name}") for each in node.names]
    return imports


def _classes(nodes: list[ast.AST]) -> list[PythonClass]:
    origins = dict(_imports(nodes))
    statements = nodes[:1]
    classes = []
    for node in statements:  # the list grows with the insides of `if` and `try`
        if isinstance(node, ast.ClassDef):
            classes.append(node)
        elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.expr):
            statements += ast.iter_child_nodes(node)
    return [_read_class(node, origins) for node in sorted(classes, key=lambda node: node.lineno)]


def _read_class(node: ast.ClassDef, origins: dict[str, str]) -> PythonClass:
    bases = [_dotted(base, origins) for base in node.bases]
    names = frozenset(base.rpartition(".")[2] for base in bases)
    foreign = [base for base in bases if base.split(".")[0] not in sys.stdlib_module_names]
    acts = any(isinstance(each, ast.FunctionDef) and each.name == "act" for each in node.body)
    if "Bot" in names or any(base.startswith("playhall.bots.") for base in bases):
        likeness = Likeness.CLEAR
    elif acts or any(not base.startswith(("playhall.", "numpy.", "msgspec.")) for base in foreign):
        likeness = Likeness.SLIGHT
    else:
        likeness = Likeness.NONE
    return PythonClass(node.name, names, likeness, _role_of(node))


def _dotted(base: ast.expr, origins: dict[str, str]) -> str:
    """Where a base class comes from, as in `playhall.engine.Bot`."""
    parts: list[str] = []
    while isinstance(base, ast.Subscript | ast.Attribute):
        if isinstance(base, ast.Attribute):
            parts.insert(0, base.attr)
        base = base.value
    name = base.id if isinstance(base, ast.Name) else ""
    if name in origins:
        return ".".join([origins[name], *parts])
    return ".".join([origins.get("*", "builtins"), name, *parts])


def _role_of(node: ast.ClassDef) -> str | None:
    for statement in node.body:
        match statement:
            case ast.Assign([ast.Name("role")], ast.Constant(str(role))):
                return role
    return None
