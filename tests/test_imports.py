"""Imports point one way, and shared code never names a game."""

import ast
import re
import subprocess
import sys

import pytest

from playhall.engine.registry import game_names
from tests.support import ROOT

LAYERS = ["maps", "engine", "bots", "viz"]
DRAWERS = {"terminal", "window", "streets", "city_picture", "export"}
UI = {"textual", "rich", "pygame"}
SOURCES = sorted(
    path.relative_to(ROOT) for layer in LAYERS for path in (ROOT / layer).rglob("*.py")
)


def imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)


def wrong_imports(parts, source):
    draws = parts[0] == "viz" and DRAWERS & {part.removesuffix(".py") for part in parts}
    later = tuple(f"playhall.{layer}" for layer in LAYERS[LAYERS.index(parts[0]) + 1 :])
    return [
        name
        for name in imported(source)
        if name.startswith((".", *later)) or (name.split(".")[0] in UI and not draws)
    ]


def test_imports_point_one_way_and_only_screens_import_a_ui():
    assert len(SOURCES) > 50
    found = {path: wrong_imports(path.parts, (ROOT / path).read_text("utf-8")) for path in SOURCES}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("engine/match.py", "from playhall import bots"),
        ("bots/x.py", "def f():\n import playhall.viz.cli"),
        ("maps/x.py", "from playhall.engine.errors import BadInput"),
        ("viz/controller.py", "from rich.text import Text"),
        ("engine/x.py", "from .match import Match"),
    ],
)
def test_the_import_check_catches(path, source):
    assert wrong_imports(path.split("/"), source)


def test_shared_code_never_names_a_game():
    names = "|".join(game_names())
    mention = re.compile(rf"""(games|bots)\.({names})\b|["']({names})["']""")
    shared = [path for path in SOURCES if not set(path.parts) & set(game_names())]
    assert [path for path in shared if mention.search((ROOT / path).read_text("utf-8"))] == []


@pytest.mark.parametrize("arguments", [["--help"], *([name, "--json"] for name in game_names())])
def test_help_and_json_load_no_screen(arguments):
    script = (
        "import sys; from playhall.viz.cli.main import main\n"
        f"assert main({arguments}) == 0\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    loaded = set(done.stderr.split())
    assert "playhall.engine.match" in loaded
    assert not loaded & UI
