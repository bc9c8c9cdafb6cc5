"""A game from another package gets all of Playhall, and the generic parts suit any game."""

import ast
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import EntryPoint
from types import SimpleNamespace
from xml.etree import ElementTree

import pygame
import pytest
from PIL import Image

from playhall import engine
from playhall.engine import BadInput, Bot, BySeat, Event, Roster
from playhall.engine.contract.registry import load, load_game, registered
from playhall.engine.table.trial_tables import odd_options
from playhall.viz.drawing.layout import FrameLayout
from playhall.viz.games.generic.choices import keys_of
from playhall.viz.games.generic.facts import seat_facts, sentence, shared_facts
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.game_keys import press
from playhall.viz.terminal.board import load_text_board
from playhall.viz.window.surface_pen import pen_for
from tests.support import ROOT, controller_for, settle

EXAMPLE = ROOT / "examples" / "goofspiel"
SOURCE = (EXAMPLE / "goofspiel.py").read_text("utf-8")
BIDS = "".join(f"bid {card}\n" for card in range(1, 8))
# One process runs all the commands, since starting up is most of their cost.
COMMANDS = """
import contextlib, io, json, sys
from playhall.viz.cli.main import main
for arguments, typed in map(json.loads, sys.__stdin__):
    sys.stdin = io.StringIO(typed)
    with contextlib.redirect_stdout(io.StringIO()) as out:
        status = main(arguments)
    print(json.dumps([status, out.getvalue()]), flush=True)
"""
LAUNCH = """
from playhall.viz.home.home_menu import HomeMenu
from playhall.viz.session.menu_page import MenuPage
page = MenuPage("dark")
page.open(HomeMenu(page, print))
page.press("left")
assert page.frame().front_door.chosen.button.label == "Goofspiel"
page.press("o")
print(ascii(page.frame().card))
page.press("enter")
print(*page.command)
"""


def test_the_example_is_short_and_uses_only_public_names():
    assert len(SOURCE.splitlines()) < 165
    used = set(re.findall(r"\bengine\.(\w+)", SOURCE))
    for node in ast.walk(ast.parse(SOURCE)):
        assert not isinstance(node, ast.Import)
        if isinstance(node, ast.ImportFrom) and node.module == "playhall.engine":
            used |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module not in sys.stdlib_module_names:
            assert ast.unparse(node).startswith(("from playhall import engine", "from collections"))
    assert {"Game", "option"} <= used <= set(engine.__all__)


def test_the_walk_through_quotes_the_example():
    page = (ROOT / "docs" / "adding-a-game.md").read_text("utf-8")
    files = [path.read_text("utf-8") for path in EXAMPLE.iterdir() if path.is_file()]
    excerpts = re.findall(r"```(?:python|toml)\n(.*?)```", page, flags=re.DOTALL)
    assert len(excerpts) > 5
    assert [text for text in excerpts if not any(text in file for file in files)] == []


@pytest.fixture
def installed(tmp_path):
    """The environment of a process that has the example's wheel installed."""
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(EXAMPLE, source, ignore=shutil.ignore_patterns("build", "*.egg-info"))
    build = "import setuptools.build_meta as backend; backend.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as wheel:
        wheel.extractall(site)
    return os.environ | {"PYTHONPATH": str(site), "PLAYHALL_KITS": str(EXAMPLE / "kit.py")}


@pytest.fixture
def play(installed, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", COMMANDS], cwd=tmp_path, env=installed, **pipes
    ) as process:

        def run(words, typed=""):
            print(json.dumps([shlex.split(words), typed]), file=process.stdin, flush=True)
            status, out = json.loads(process.stdout.readline())
            assert status == 0, out
            return out

        yield run


def test_the_installed_example_gets_everything(installed, play, tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=ROOT, env=installed, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert "Bid your cards for prizes" in play("--help")
    assert "- Every card that was bid is gone" in play("rules goofspiel")
    assert ":spread=0.8" in play("bots goofspiel")

    told = play("goofspiel --human --seed 1 --ui plain --record a.jsonl", f"bid 8\nhint\n{BIDS}")
    assert "You cannot play 'bid 8'" in told
    assert "The obvious card" in told
    assert "Seat 0 (YOU). Scores: 0. Hands: 1 2 3 4 5 6 7." in told
    assert "Pile" not in told
    replayed = play("replay a.jsonl --ui plain")
    assert "Pile" in replayed
    sales = [re.findall(r"^\[r\d\] .*", text, flags=re.MULTILINE) for text in (told, replayed)]
    assert len(sales[0]) == 7
    assert sales[0] == sales[1]
    assert "bid 7" in play("review a.jsonl --json")
    assert json.loads(play("puzzle goofspiel --seed 1 --json"))["puzzles"][0]["answer"]
    play("replay a.jsonl --at 3 --bots matcher --ui none --record b.jsonl")
    assert json.loads(play("replay b.jsonl --json"))["seats"] == ["matcher", "matcher"]
    play("export a.jsonl a.gif --to 1 --size 320x180 --as 0")
    with Image.open(tmp_path / "a.gif") as film:
        assert film.n_frames > 1
    play("export a.jsonl a.svg --at 1")
    assert "Goofspiel" in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()

    hints = play("new-bot goofspiel mine.py")
    assert "What is on sale now." in (tmp_path / "mine.py").read_text("utf-8")
    ranking = hints.splitlines()[-1].strip().removeprefix("play ")
    standings = play(f"{ranking} --games 200 --seed 1 --jobs 1")
    assert re.search(r"^ +1\S* +matcher .*\n +\S+ +mine .* 200 +0 ", standings, flags=re.MULTILINE)
    assert "made from the game's levels" in play("new-assignment goofspiel hw")
    assert "Do as well as matcher" in (tmp_path / "hw" / "handout.html").read_text("utf-8")
    assignment = tmp_path / "hw" / "assignment.toml"
    assignment.write_text(assignment.read_text().replace("= 1600", "= 100"))
    marked = json.loads(play("grade hw hw/starter/mine.py --no-sandbox --jobs 1 --json"))
    assert [(each["status"], each["faults"]) for each in marked["students"]] == [("ok", 0)]
    entry = "./mine.py"
    if shutil.which("node"):
        play("new-bot goofspiel mine.js")
        entry = "'cmd:node mine.js'"
    assert json.loads(play(f"check-bot goofspiel {entry} --games 5 --json"))["moves"] > 20
    decision = (
        "from playhall.engine.testing import situation; from goofspiel import Matcher\n"
        "print(situation('goofspiel', cards=3, prize=3, to_come=[1, 2]).decide(Matcher(0)))"
    )
    form, command, bid = run(sys.executable, "-c", LAUNCH + decision).splitlines()
    assert "cards" in form.lower()
    assert command.startswith("goofspiel --human")
    assert bid == "bid 3"

    suite = ["tests/conformance", "-k", "goofspiel", "-q", "-p", "no:cacheprovider"]
    suite += ["--basetemp", tmp_path / "suite"]
    summary = run(sys.executable, "-m", "pytest", *suite).splitlines()[-1]
    passed, skipped = map(int, re.match(r"(\d+) passed, (\d+) skipped", summary).groups())
    assert passed > 15
    assert skipped == 2  # the stored playthroughs


@pytest.fixture
def generic(monkeypatch):
    """A person at a shipped game that has lost its presenter."""

    def sit(game, **options):
        monkeypatch.delitem(registered("presenters"), game)
        return settle(controller_for(game, person=0, level="easy", **options))

    return sit


def board_text(controller):
    return "\n".join(line.plain for line in _box(controller).lines)


def _box(controller):
    return load_text_board(controller.match.game.name).draw(frame_of(controller), 46, 18)


def window_of(controller):
    layout, surface = FrameLayout(), pygame.Surface((1000, 720))
    frame = frame_of(controller)
    layout.draw(pen_for(surface, frame), frame)
    return layout, surface


@pytest.mark.parametrize("game", ["coins", "cops", "fruit", "gunslinger", "together"])
def test_the_generic_boards_play_any_game_and_mark_the_aim(generic, game):
    controller = generic(game)
    last = controller.match.moves(0)[-1]
    press(controller, "left")
    box = _box(controller)
    assert len(box.lines) <= 18
    assert max(line.cell_len for line in box.lines) <= 46
    assert re.search(rf"\[{re.escape(last[:30])}.*\]", board_text(controller))
    layout, surface = window_of(controller)
    yellow = pygame.Color(frame_of(controller).theme["yellow"])
    filled = {
        target.place
        for x in range(20, 620, 10)
        for y in range(300, 600, 10)
        if all(surface.get_at((x + n, y + n)) == yellow for n in range(5))
        and (target := layout.target_at(pygame.Vector2(x, y)))
    }
    assert filled - {"Seat 4"} == {last}  # that seat's badge is yellow too
    controller.click(last)
    steps = range(1, len(settle(controller).match.steps) + 1)
    assert next(moves[0] for moves in map(controller.match.played, steps) if 0 in moves) == last
    controller.close()


@pytest.mark.parametrize("keys", [["3"], ["/", *"shoot", "space", "3", "enter"]])
def test_a_move_is_keyed_or_typed(generic, keys):
    controller = generic("gunslinger")
    for key in keys:
        press(controller, key)
    assert settle(controller).match.played(1)[0] == "shoot 3"
    controller.close()


def test_keys_suit_their_moves_and_never_clash():
    assert keys_of(["bid 3", "pass", "hold", "take 3", "t", "bid 4"]) == {
        "t": "t",
        "bid 4": "4",
        "pass": "p",
        "bid 3": "a",
        "hold": "d",
        "take 3": "f",
    }
    assert keys_of([f"bid {n}" for n in range(9, 99)]) == {"bid 9": "9"}


def test_fields_become_words_that_stay_text():
    class Said(Event, frozen=True):
        words: str
        is_true: bool
        pairs: tuple[tuple[int, int], ...]
        votes: BySeat[int | None]

    said = Said("hi\x1b[2J", False, ((1, 2), (3, 4)), (None, 5))
    assert sentence(said) == "Said: words hi?[2J; is true no; pairs (1, 2), (3, 4); votes none 5."
    assert [fact.label for fact in shared_facts(said, "words")] == ["Is true", "Pairs"]
    assert list(map(str, seat_facts(said, 1))) == ["Votes: 5"]


def test_levels_run_from_a_roles_first_bot_to_its_last():
    roles = {"a": None, "b": "cat", "c": "cat", "d": "mouse"}
    roster = Roster({name: type(name, (Bot,), {"role": role}) for name, role in roles.items()})
    assert {level: pick("cat", 1) for level, pick in roster.levels.items()} == {
        "easy": ["a"],
        "medium": ["b"],
        "hard": ["c"],
    }


def test_odd_options_come_from_what_is_declared():
    odd = odd_options("coins")
    assert all(options in odd for options in ({}, {"rows": 1}, {"last": "wins"}))
    assert {"players": 12} in odd_options("gunslinger")


def test_a_faulty_package_is_named(monkeypatch, cli):
    games = registered("games")
    monkeypatch.setitem(games, "alias", games["coins"])
    with pytest.raises(BadInput, match="for a game named coins"):
        load_game("alias")
    with pytest.raises(BadInput, match=r"no entry point in the group playhall\.bots"):
        load("bots", "alias")
    point = EntryPoint("alias", "no_such_module:Game", "playhall.games")
    package = SimpleNamespace(name="their-game")
    broken = SimpleNamespace(load=point.load, value=point.value, module=point.module, dist=package)
    monkeypatch.setitem(games, "alias", broken)
    status, _, err = cli("--help")
    assert status == 2
    assert "No module named 'no_such_module'" in err
    assert "Mend the package their-game" in err
