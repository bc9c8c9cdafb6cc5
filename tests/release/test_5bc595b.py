"""What people wrote against release 5bc595b still runs. Never edit the files in that folder."""

import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from PIL import Image, ImageColor

from playhall.engine import play
from tests.support import PATIENCE, PLAY

PINNED = Path(__file__).parent / "5bc595b"
PINK = ImageColor.getrgb("#d98cbc")


def test_a_script_prints_what_it_printed(tmp_path):
    printed = subprocess.check_output(
        [sys.executable, PINNED / "api_script.py"], cwd=tmp_path, text=True, timeout=PATIENCE
    )
    assert printed == (PINNED / "api_script.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("game", "file", "others"),
    [
        ("coins", "my_backtrack.py:budget=500", "greedy"),
        ("cops", "my_robber.py", "5xmcgruff"),
        ("fruit", "my_fixed.py", "3xdumb"),
        ("gunslinger", "my_g5.py", "4xdumb"),
    ],
)
def test_a_copy_of_a_shipped_bot_plays_as_a_users_file(game, file, others):
    match = play(game, [str(PINNED / "bots" / file), others], seed=1, notes=True)
    assert match.faults == ()
    assert any(0 in step.notes for step in match.steps)


def test_every_name_that_a_bot_or_a_plugin_could_import_is_there():
    """A line is a module, a name in it, and the members of that name if it is a class."""
    missing = []
    for line in (PINNED / "imports.txt").read_text("utf-8").splitlines():
        module, name, *members = line.split()
        if hasattr(import_module(module), name):
            thing = getattr(import_module(module), name)
            missing += [f"{module}.{name}.{each}" for each in members if not hasattr(thing, each)]
        else:
            missing.append(f"{module}.{name}")
    assert missing == []


@pytest.fixture
def with_plugin(tmp_path):
    """Runs `play` where the plugin is installed, and returns what it prints."""

    def run(*arguments, typed=""):
        done = subprocess.run(
            [*PLAY, *map(str, arguments)],
            input=typed,
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(PINNED / "plugin")},
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def pink_share(file):
    with Image.open(file) as image:
        counts = {colour: count for count, colour in image.convert("RGB").getcolors(1 << 24)}
        return counts.get(PINK, 0) / (image.width * image.height)


def test_a_person_plays_the_plugin_through_its_presenter_and_text_board(with_plugin):
    told = with_plugin("pebbles", "--human", "--seed", 1, "--ui", "plain", typed="1\n3\n2\n")
    assert "The heap\nooooooooo\n[Seen as you]" in told
    assert "How many pebbles?" in told
    assert "YOU took 3 pebbles." in told
    assert "lucky number 1" in told


def test_the_plugins_replay_opens_and_is_drawn_by_its_board(with_plugin, tmp_path):
    replay = PINNED / "plugin" / "played.jsonl"
    checked = json.loads(with_plugin("replay", replay, "--check", "--json"))
    assert (checked["complete"], checked["scores"], checked["hints"]) == (True, [1, 3], 1)
    with_plugin("export", replay, "out.png", "--at", 2)
    assert pink_share(tmp_path / "out.png") > 0.3


def test_a_board_that_paints_the_surface_itself_still_draws(with_plugin, tmp_path):
    with_plugin("gravel", "--record", "game.jsonl", "--ui", "none")
    with_plugin("export", "game.jsonl", "out.png")
    assert pink_share(tmp_path / "out.png") > 0.3


def test_the_plugins_command_and_trials_run(with_plugin):
    assert with_plugin("count", "pebbles", "--heap", 2) == '{"moves": 2}\n'
    checked = json.loads(with_plugin("check-bot", "pebbles", "lucky", "--games", 2, "--json"))
    assert (checked["games"], checked["faults"]) == (2, [])
