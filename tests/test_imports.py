"""Imports point one way, never in a circle, and shared code never names a game."""

import ast
import re
import subprocess
import sys
from functools import cache
from graphlib import CycleError, TopologicalSorter

import pytest

from playhall.engine.contract.registry import game_names
from playhall.engine.old_paths import OLD_PATHS
from tests.support import ROOT

# From the bottom up. A folder imports only itself and the rows before its own.
ORDER = [
    ["assets", "engine.old_paths"],
    ["maps"],
    ["engine.support"],
    ["engine.contract"],
    ["engine.match"],
    ["engine.players"],
    ["engine.replay"],
    ["engine.analysis"],
    ["engine.table"],
    ["engine.stats", "engine.tournament", "engine.rl", "engine.room"],
    ["engine.course"],
    ["engine.games"],
    ["engine"],
    ["bots"],
    ["viz"],
    ["viz.model"],
    ["viz.drawing"],
    ["viz.session"],
    ["viz.lesson"],
    ["viz.terminal", "viz.window"],
    ["viz.plain"],
    ["viz.home", "viz.export", "viz.report"],
    ["viz.web"],
    ["viz.web.room", "viz.course"],
    ["viz.cli"],
    ["viz.cli.commands"],
    ["viz.games"],
]
HEIGHTS = {folder: height for height, row in enumerate(ORDER) for folder in row}
MAY_IMPORT = {
    "textual": r"viz\.terminal\.",
    "rich": r"viz\.(terminal\.|plain\.|cli\.progress|games\.\w+\.text_board)",
    "pygame": r"viz\.(drawing|window|export|web|"
    r"games\.\w+\.(drawn_board|streets|street_names|city_picture))",
}
UI = set(MAY_IMPORT)
WEB = {"jinja2", "segno", "starlette", "uvicorn", "webbrowser", "websockets", "playhall.viz.web"}


def sources(*folders):
    paths = sorted(path for folder in folders for path in (ROOT / folder).rglob("*.py"))
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths)
    return {
        name.removesuffix(".__init__"): path.read_text("utf-8")
        for name, path in zip(names, paths, strict=True)
    }


SOURCES = sources("assets", "maps", "engine", "bots", "viz")


@cache
def imported(source):
    """Every import, those in a function or under TYPE_CHECKING included."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names]
    return names


def longest_prefix(name, known):
    while name and name not in known:
        name = name.rpartition(".")[0]
    return name


def own_imports(source):
    if source is SOURCES["engine.contract.bot"]:  # it names the types of `imagine`, and no more
        source = re.sub(r"(?m)^if TYPE_CHECKING:.*\n(    .*\n)+", "", source)
    names = (name for name in imported(source) if name.startswith("playhall."))
    return {longest_prefix(name.removeprefix("playhall."), SOURCES) for name in names}


def wrong_imports(module, source):
    home = longest_prefix(module, HEIGHTS)
    folders = {longest_prefix(name, HEIGHTS) for name in own_imports(source)} - {home}
    wrong = [folder for folder in folders if HEIGHTS[folder] >= HEIGHTS[home]]
    for name in imported(source):
        library = name.partition(".")[0]
        if name.startswith(".") or (library in UI and not re.match(MAY_IMPORT[library], module)):
            wrong.append(name)
    return wrong


def circle_in(modules):
    graph = {module: own_imports(source) - {module} for module, source in modules.items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def test_folders_import_only_from_below_and_only_screens_import_a_ui():
    assert len(SOURCES) > 50
    found = {module: wrong_imports(module, source) for module, source in SOURCES.items()}
    assert {module: names for module, names in found.items() if names} == {}


def test_every_file_is_in_a_folder_that_has_a_place_in_the_order():
    loose = {name for name in SOURCES if longest_prefix(name, HEIGHTS) in ("engine", "viz")}
    assert loose == {"engine", "engine.api", "engine.testing", "viz"}


@pytest.mark.parametrize(
    ("module", "source"),
    [
        ("engine.match.match", "from playhall import bots"),
        ("engine.match.match", "from playhall.engine import Driver"),
        ("engine.match.match", "if TYPE_CHECKING:\n import playhall.engine.players.driver"),
        ("engine.rl.encoding", "from playhall.engine.tournament import plan"),
        ("bots.x", "def f():\n import playhall.viz.cli"),
        ("maps.x", "from playhall.engine.support.errors import BadInput"),
        ("viz.session.controller", "from rich.text import Text"),
        ("engine.match.x", "from .match import Match"),
    ],
)
def test_the_import_check_catches(module, source):
    assert wrong_imports(module, source)


def test_no_files_import_one_another_in_a_circle():
    assert circle_in(SOURCES) is None
    lazy = "def f():\n from playhall.viz.session.controller import Controller"
    assert "viz.session.track" in circle_in(SOURCES | {"viz.session.track": lazy})


def test_playhalls_own_code_never_uses_an_old_path():
    old = {"playhall." + path.replace(":", ".") for path in OLD_PATHS}
    present = {f"playhall.{module}" for module in SOURCES}

    def is_old(name):
        found = longest_prefix(name, old | present)
        # `engine.match` is a folder now, so it is old only when a name is taken from it.
        return found in old and (found not in present or found != name)

    assert is_old("playhall.engine.settings.option")
    assert is_old("playhall.engine.match.Match")
    own = SOURCES | sources("tests", "benchmarks", "tools", "examples")
    used = {
        module: [name for name in imported(source) if is_old(name)]
        for module, source in own.items()
        if not module.startswith("tests.release.")
    }
    assert {module: names for module, names in used.items() if names} == {}


def test_shared_code_never_names_a_game():
    names = "|".join(game_names())
    mention = re.compile(rf"""(games|bots)\.({names})\b|["']({names})["']""")
    own_parts = {*game_names(), "old_paths"}
    shared = [module for module in SOURCES if not own_parts & set(module.split("."))]
    assert [module for module in shared if mention.search(SOURCES[module])] == []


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
    assert "playhall.engine.match.match" in loaded
    assert not loaded & (UI | WEB)
