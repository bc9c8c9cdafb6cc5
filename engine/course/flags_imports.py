"""Finds the imports of shipped bots in a Python module's syntax tree. Nothing is run."""

import ast
import re
from collections.abc import Iterator, Mapping

from playhall.engine.contract.registry import load_roster, registered, shipped_bots
from playhall.engine.players.remote.python_sources import nodes_of

_PACKAGE = "playhall.bots"
_LOOK_UPS = ("load_roster", "shipped_bots", "champion_entry", "shipped_entry")
"""Playhall's functions that hand out a shipped bot."""
_IMPORTERS = ("import_module", "__import__")
_DOTTED = re.compile(r"[\w.]{1,200}")
_MOST_NAMED = 10


class ShippedCode:
    """The names under which one game's shipped bots can be imported."""

    def __init__(self, game: str) -> None:
        roster, point = load_roster(game), registered("bots")[game]
        # A plugin's bots may share a module with its rules, which anybody may import.
        bots = [f"{bot.__module__}.{bot.__name__}" for bot in shipped_bots(roster).values()]
        self._shipped = (_PACKAGE, f"{point.module}.{point.attr}", *bots)
        self._packages = {name.partition(".")[0] for name in self._shipped}
        # What `imagine` and `play_out` are built on plays no game.
        parts = [part for part in (roster.sampler, roster.estimate) if part]
        self._harmless = [part.__module__ for part in parts if _within(part.__module__, _PACKAGE)]

    def imported_by(self, text: str) -> dict[str, int]:
        """The first line at which the module reaches each shipped bot, or a part of one."""
        if not any(package in text for package in self._packages):
            return {}
        nodes = list(nodes_of(text.encode(errors="replace")))
        lines: dict[str, int] = {}
        for line, name in sorted(_names_reached(nodes)):
            is_known = any(_within(name, earlier) for earlier in lines)
            if self._is_shipped(name) and not is_known:
                lines[name] = line
                if len(lines) == _MOST_NAMED:
                    break
        return lines

    def _is_shipped(self, name: str) -> bool:
        if any(_within(name, module) for module in self._harmless):
            return False
        is_look_up = _within(name, "playhall") and name.rpartition(".")[2] in _LOOK_UPS
        return is_look_up or any(_within(name, shipped) for shipped in self._shipped)


def _within(name: str, outer: str) -> bool:
    return f"{name}.".startswith(f"{outer}.")


def _names_reached(nodes: list[ast.AST]) -> Iterator[tuple[int, str]]:
    """The line and the full name of all that is imported, or is reached from there by dots."""
    full_names: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                full_names[alias.asname or top] = alias.name if alias.asname else top
                yield node.lineno, alias.name
        elif isinstance(node, ast.ImportFrom) and not node.level:
            for alias in node.names:
                name = f"{node.module}.{alias.name}"
                full_names[alias.asname or alias.name] = name
                yield node.lineno, name
    # In `a.b.c` only the whole counts, since `a.b` may be a package that holds harmless things.
    inner = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        if isinstance(node, ast.Attribute) and node not in inner:
            yield node.lineno, _full_name(node, full_names)
    if any(_imports_by_name(node, full_names) for node in nodes):
        yield from _quoted_names(nodes)


def _full_name(node: ast.expr, full_names: Mapping[str, str]) -> str:
    """What `a.b.c` stands for, or "" if `a` was not imported."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    if isinstance(node, ast.Name) and node.id in full_names:
        return ".".join([full_names[node.id], *reversed(parts)])
    return ""


def _imports_by_name(node: ast.AST, full_names: Mapping[str, str]) -> bool:
    if isinstance(node, ast.Name):
        return full_names.get(node.id, node.id).endswith(_IMPORTERS)
    return isinstance(node, ast.Attribute) and node.attr in _IMPORTERS


def _quoted_names(nodes: list[ast.AST]) -> Iterator[tuple[int, str]]:
    """Quoted text that could name a module, or start its name, as in f"playhall.bots.{game}"."""
    for node in nodes:
        if not isinstance(node, ast.Constant) or not isinstance(node.value, str):
            continue
        if _DOTTED.fullmatch(node.value):
            name = f"playhall{node.value}" if node.value.startswith(".") else node.value
            yield node.lineno, name.rstrip(".")
