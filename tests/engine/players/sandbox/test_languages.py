"""Honest bots in every language play in the sandbox just as they do outside."""

import re
from pathlib import Path

import pytest

from playhall.engine.players.remote.program import Program
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.players.sandbox.tools import run_tool
from playhall.viz.cli.router import run_command
from tests.engine.players.sandbox.probes import entry_of, play, said_in
from tests.support import PATIENCE, needs, needs_sandbox, thorough_only

pytestmark = needs_sandbox

PYTHON = """import os
from pathlib import Path
import numpy
import helper
from playhall.bots.gunslinger import ROSTER
from playhall.engine import Bot
class Mine(Bot):
    def act(self, view):
        world = self.imagine()
        weights = numpy.loadtxt(Path(__file__).parent / "weights.txt")
        total = (numpy.ones((200, 200)) @ numpy.ones(200))[0] + weights.sum() + helper.SEVEN
        self.note(f"{total:g} {len(world.seats)} {'g5' in ROSTER.bots} {__file__} {os.getcwd()}")
        return "hold"
"""


@pytest.mark.parametrize(
    ("owns_folder", "where"), [(True, "/bot/src/mine.py /bot"), (False, "/bot/mine.py /bot")]
)
def test_a_python_bot_has_its_helpers_its_data_numpy_and_playhall(tmp_path, owns_folder, where):
    source = tmp_path / "Ada Example" / "src"
    source.mkdir(parents=True)
    (source / "mine.py").write_text(PYTHON)
    (source / "helper.py").write_text("SEVEN = 7")
    (source / "weights.txt").write_text("1 2")
    words = (str(source / "mine.py"),)
    entry = entry_of(Program("python", words, str(source.parent), None, owns_folder))
    assert said_in(play([entry], Sandbox())) == f"210 2 True {where}"


@pytest.mark.parametrize("owns_folder", [True, pytest.param(False, marks=thorough_only)])
@pytest.mark.parametrize(
    ("file", "build", "command"),
    [
        pytest.param("mine.js", "", "node ./mine.js", marks=needs("node")),
        pytest.param("mine.c", "cc mine.c -o {output}/mine", "./built/mine", marks=needs("cc")),
        pytest.param(
            "Mine.java",
            "javac -d {output} Mine.java",
            "java -cp built MAIN",
            marks=[needs("javac", "java"), thorough_only],
        ),
    ],
)
def test_a_starter_is_built_and_plays(tmp_path, monkeypatch, file, build, command, owns_folder):
    monkeypatch.chdir(tmp_path)
    assert run_command(["new-bot", "gunslinger", file]) == 0
    if build:
        assert run_tool(build.split(), tmp_path, Path("built"), Sandbox(), PATIENCE) == (0, "")
    if "MAIN" in command:
        before_main = Path(file).read_text().partition("void main(")[0]
        command = command.replace("MAIN", re.findall(r"(?m)^\w*\s*class (\w+)", before_main)[-1])
    entry = entry_of(Program("cmd", tuple(command.split()), str(tmp_path), None, owns_folder))
    inside, outside = play([entry], Sandbox()), play([entry], None)
    assert inside.faults == ()
    assert [step.moves for step in inside.steps] == [step.moves for step in outside.steps]
