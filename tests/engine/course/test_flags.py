import shutil
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from msgspec import structs

from playhall.engine.contract.registry import game_names, load_game, load_roster, registered
from playhall.engine.course import flags_shipped
from playhall.engine.course.assignment_file import read_assignment
from playhall.engine.course.blocks import Venue
from playhall.engine.course.flags import flags_of
from playhall.engine.course.flags_imports import ShippedCode
from playhall.engine.course.flags_play import play_of
from playhall.engine.course.records import Mark, Submission
from playhall.engine.course.rungs import climb
from playhall.engine.players.entries import read_entries
from playhall.engine.players.remote.program import digest_of
from playhall.engine.players.starters import SUFFIXES
from playhall.viz.cli.commands.new_bot import roles_of, source_of
from tests.engine.course import made_up
from tests.engine.course.made_up import python_bot, write_folder
from tests.support import ROOT, thorough_only

ASSIGNMENT = """
game = "{game}"
role = "{role}"
time-limit = 30
{table}
[[rungs]]
points = 1
no-faults = true
"""
STARTER = source_of(load_game("fruit"), roles_of(load_game("fruit"))[0], ".py")
IS_STARTER = ("Is the starter, with none of its code changed.",)
ROLES = [(game, role) for game in game_names() for role in roles_of(load_game(game))]


def assignment_in(folder, game="fruit", role=None, games=12, table='bots = "5xdumb"'):
    role = role or roles_of(load_game(game))[0]
    text = ASSIGNMENT.format(game=game, role=role, table=table)
    assignment = read_assignment(write_folder(folder, {"assignment.toml": text}))
    (rung,) = assignment.rungs
    brief = structs.replace(rung.table, games=games, most_games=games)  # fewer than a file may ask
    return structs.replace(assignment, rungs=(structs.replace(rung, table=brief),))


def marks_of(folder, assignment, students, played=False):
    """Keeps each student's files as a download's would be, and plays their mine.py if asked."""
    digests = {name: digest_of([repr(files).encode()]) for name, files in students.items()}
    kept = {
        digests[name]: write_folder(folder / "submissions" / digests[name], files)
        for name, files in students.items()
    }
    climbs = {}
    if played:
        roster = load_roster(assignment.game)
        bots = {key: read_entries([str(path / "mine.py")], roster)[0] for key, path in kept.items()}
        climbs = climb(Venue(folder, 7, jobs=1), assignment, bots)
    return [
        Mark(name, "", 0, 1, "ok", "", 0, Submission(name, name, digest), 1, rungs)
        for name, digest in digests.items()
        for rungs in [climbs[digest].rungs if played else ()]
    ]


def flagged(folder, students, played=False, **keys):
    assignment = assignment_in(folder, **keys)
    return flags_of(folder, assignment, marks_of(folder, assignment, students, played))


@pytest.mark.parametrize(
    ("bot", "comment"), [(python_bot, "# Cy's own"), (made_up.java_bot, "/* Cy's\nown */")]
)
def test_a_copy_is_seen_through_names_line_ends_comments_and_a_readme(tmp_path, bot, comment):
    ((name, code),) = bot().items()
    disguised = f"\ufeff{comment}\n{code}".replace("\n", "\r\n")
    flags = flagged(
        tmp_path,
        {
            "Ada": bot(),
            "Cy": {f"other{Path(name).suffix}": disguised, "README.md": "All my own work"},
            "Di": bot(1.2),
            "Ed": bot(1.3),
            "Flo": bot(1.3),
        },
    )
    assert flags["Ada"][0].startswith("Has the same files as Cy, apart from names")
    assert flags["Cy"][0].startswith("Has the same files as Ada, apart from names")
    assert (flags["Di"], flags["Ed"]) == ((), ("Has the same files as Flo.",))


def test_a_helper_module_counts_as_code(tmp_path):
    bot = made_up.python_bot_with_helpers()
    flags = flagged(tmp_path, {"Ada": bot, "Bo": bot | {"helper.py": "BAR = 1.4\n"}})
    assert flags == {"Ada": (), "Bo": ()}


def test_partners_and_those_with_nothing_kept_are_no_copies(tmp_path):
    assignment = assignment_in(tmp_path)
    students = {name: python_bot() for name in "ABC"} | {name: {} for name in "DEFG"}
    changes = {name: {"group": "1"} for name in "AB"} | {name: {"problem": "Big."} for name in "DE"}
    marks = [
        structs.replace(
            mark, submission=structs.replace(mark.submission, **changes.get(mark.student, {}))
        )
        for mark in marks_of(tmp_path, assignment, students)
    ]
    assert {
        name: flags for name, flags in flags_of(tmp_path, assignment, marks).items() if flags
    } == {
        "A": ("Has the same files as C.",),
        "B": ("Has the same files as C.",),
        "C": ("Has the same files as A and B.",),
    }


@pytest.mark.parametrize(("game", "role"), ROLES)
def test_untouched_starters_accuse_nobody(tmp_path, game, role):
    students = {
        f"{name}{suffix}": {f"{name}{suffix}": source_of(load_game(game), role, suffix)}
        for name in ("ada", "bo")
        for suffix in SUFFIXES
    }
    assert set(flagged(tmp_path, students, game=game, role=role, table="").values()) == {IS_STARTER}


def test_the_teachers_own_starters_count_too(tmp_path):
    write_folder(tmp_path / "starter", python_bot(0.7) | made_up.c_bot(0.7))
    flags = flagged(tmp_path, {"A": python_bot(0.7), "B": made_up.c_bot(0.7)})
    assert flags == dict.fromkeys("AB", IS_STARTER)


def subclass_of(bot):
    return {"mine.py": f"from {bot.__module__} import {bot.__name__} as B\nclass Mine(B): ...\n"}


def crasher(error):
    return {"mine.py": python_bot()["mine.py"].replace("view):", f"view):\n        raise {error}")}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    assignment = assignment_in(folder)
    students = {
        "Ada": python_bot(0.75),
        "Bo": python_bot("(3 / 4)"),
        "Cy": python_bot(1.5),
        "Di": made_up.subclass_of_the_champion(),
        "Ed": subclass_of(load_roster("fruit").bots["dumb"]),
        "Flo": {"mine.py": STARTER.replace("class Mine", "class Flo")},
        "Gus": crasher("KeyError"),
        "Hal": crasher("OSError"),
    }
    return folder, assignment, marks_of(folder, assignment, students, played=True)


def test_the_same_play_is_flagged_and_crashing_alike_is_not(played):
    assert flags_of(*played) == {
        "Ada": ("Makes the same moves as Bo, in all 12 games.",),
        "Bo": ("Makes the same moves as Ada, in all 12 games.",),
        "Cy": (),
        "Di": (
            "Makes the same moves as the shipped bot champion, in all 12 games.",
            "Imports a shipped bot: playhall.bots.fruit.Champion (mine.py, line 1).",
        ),
        "Ed": (  # it tosses a coin, so its seed has to be right
            "Makes the same moves as the shipped bot dumb, in all 12 games.",
            "Imports a shipped bot: playhall.bots.fruit.dumb.Dumb (mine.py, line 1).",
        ),
        "Flo": ("Makes the same moves as the starter, in all 12 games.",),
        "Gus": (),
        "Hal": (),
    }


def test_a_shipped_bot_thinks_once_over_a_turn_that_two_students_met(played, tmp_path, monkeypatch):
    folder, assignment, marks = played
    ignored = shutil.ignore_patterns("cache")
    course = shutil.copytree(folder, tmp_path / "course", ignore=ignored)
    finder = flags_shipped.TwinFinder(course, assignment)
    play = play_of(course, marks[3])
    assert finder.twin_of(play) == "champion"
    monkeypatch.setattr(flags_shipped, "_answers_of", lambda *_: iter(()))
    assert finder.twin_of(structs.replace(play, fingerprint="a classmate's")) == "champion"


def test_no_bot_is_stepped_twice_and_a_damaged_cache_is_made_again(played, tmp_path, monkeypatch):
    first = flags_of(*played)
    moved = shutil.copytree(played[0], tmp_path / "moved")
    with monkeypatch.context() as patch:
        patch.delattr(flags_shipped, "stored_match")
        assert flags_of(moved, *played[1:]) == first
    for file in (moved / "cache" / "flags").iterdir():
        file.write_bytes(b'{"na')
    assert flags_of(moved, *played[1:]) == first


@thorough_only
@pytest.mark.parametrize(("game", "role"), ROLES)
def test_a_subclass_of_each_champion_is_flagged_both_ways(tmp_path, game, role):
    roster = load_roster(game)
    champion = roster.bots[roster.levels["hard"](role, 1)[0]]
    students = {"Ada": subclass_of(champion)}
    keys = {"game": game, "role": role, "games": 2, "table": 'level = "easy"'}
    moves, imports = flagged(tmp_path, students, played=True, **keys)["Ada"]
    assert moves.startswith("Makes the same moves as the shipped bot champion")
    assert imports.startswith("Imports a shipped bot")


@pytest.mark.parametrize(
    "line",
    [
        "import playhall.bots.fruit.champion as c",
        "from playhall.bots.fruit.champion import *",
        "from playhall import engine, bots",
        "from playhall.bots.rollout import Rollout",
        "import playhall as p; p.bots.fruit.Champion",
        "def f(): from playhall.bots.fruit.posterior import SeenFruit",
        "import importlib; importlib.import_module('playhall.bots.fruit')",
        "from importlib import import_module as get; get(f'playhall.bots.{game}')",
        "import importlib; importlib.import_module('.bots.fruit', 'playhall')",
        "name = 'playhall.bots.' + 'fruit'; __import__(name)",
        "from playhall.engine.contract import registry; registry.load_roster('fruit')",
    ],
)
def test_an_import_of_a_shipped_bot_is_found(line):
    assert set(ShippedCode("fruit").imported_by(f"import math\n{line}\n").values()) == {2}


def test_a_plugins_bots_are_told_from_the_rules_in_the_same_module(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "goofspiel")
    point = EntryPoint("goofspiel", "goofspiel:ROSTER", "playhall.bots")
    monkeypatch.setitem(registered("bots"), "goofspiel", point)
    code = "import goofspiel\nfrom goofspiel import View\nclass Mine(goofspiel.Matcher): ..."
    assert ShippedCode("goofspiel").imported_by(code) == {"goofspiel.Matcher": 3}


@pytest.mark.parametrize(
    "text",
    [
        STARTER,
        "from playhall.engine import Bot, play_out\nplay_out(world, bots='g1-v0')",
        "from playhall.engine.games.fruit import FruitSalad",
        "from playhall.bots.fruit.worlds.sampler import FruitSampler",
        "import playhall.bots.fruit.worlds.sampler\nplayhall.bots.fruit.worlds.sampler.__name__",
        '"""Unlike playhall.bots.fruit, ..."""\n# from playhall import bots\nx = "playhall.bots"',
        "from . import bots\nimport bots, playhall.botsy",
        "from playhall import bots bots",
    ],
    ids=range(8),
)
def test_harmless_imports_and_mere_words_are_not(text):
    assert ShippedCode("fruit").imported_by(text) == {}


def test_imports_count_in_the_bots_helpers_and_not_in_the_students_tests(tmp_path):
    borrow = "\nfrom playhall import bots\n"
    by_name = "__import__('importlib').import_module('hid' + 'den').BAR"
    flags = flagged(
        tmp_path,
        {
            "Ada": made_up.python_bot_with_helpers() | {"tables/reader.py": borrow},
            "Bo": python_bot(by_name) | {"hidden.py": borrow, "test_mine.py": borrow},
            "Cy": python_bot() | {"test_mine.py": borrow, "compare.py": borrow},
        },
    )
    assert flags == {
        "Ada": ("Imports a shipped bot: playhall.bots (tables/reader.py, line 2).",),
        "Bo": ("Imports a shipped bot: playhall.bots (hidden.py, line 2).",),
        "Cy": (),
    }
