"""The two promises: nothing public disappears, and what was stored still opens.

`PLAYHALL_REWRITE=1` adds what is new to public.txt. Nothing is ever taken out of that file.
"""

import inspect
import json
import os
import re
import shutil
from importlib import import_module

import msgspec
from msgspec import inspect as shapes

from playhall.bots.coins import memory
from playhall.engine import load_replay, play, start
from playhall.engine.contract.options import settings_of
from playhall.engine.contract.registry import (
    game_names,
    load_game,
    load_roster,
    registered,
    shipped_bots,
)
from playhall.engine.course import course_folder
from playhall.engine.replay import file_format
from playhall.engine.room import journal
from playhall.engine.stats.daily import today
from playhall.engine.support.toml_files import shipped
from playhall.engine.tournament import folder
from playhall.viz.cli.router import COMMANDS, parser_of
from playhall.viz.lesson.script import LessonScene
from tests.past_games import save_game
from tests.support import ROOT

PAGE = (ROOT / "docs" / "stability.md").read_text("utf-8")
API = (ROOT / "docs" / "python-api.md").read_text("utf-8") + (
    ROOT / "docs" / "adding-a-game.md"
).read_text("utf-8")
STORED = ROOT / "tests" / "stored"
NAMES = [
    (module, name)
    for module, names in re.findall(r"^\| `(playhall[\w.]+)` \| (.*) \|", PAGE, re.MULTILINE)
    for name in re.findall(r"`(\w+)`", names)
]


def arguments(label, thing):
    yield label
    if inspect.isfunction(thing):
        for place, parameter in enumerate(inspect.signature(thing).parameters.values()):
            by_place = parameter.kind <= parameter.POSITIONAL_OR_KEYWORD
            yield f"{label}({parameter.name}{f', argument {place}' * by_place})"


def python_names():
    driver = start("coins", "greedy", rows=2)
    replay = load_replay(STORED / "taken-over-v1.jsonl")
    examples = {"Driver": driver, "Match": driver.match, "Replay": replay}
    for module, name in NAMES:
        thing = getattr(import_module(module), name)
        yield from arguments(f"{module}.{name}", thing)
        for member in dir(examples.get(name, thing)) if inspect.isclass(thing) else ():
            if re.search(rf"[`. ]{member}[`(]", API) and not member.startswith("_"):
                yield from arguments(f"{module}.{name}.{member}", getattr(thing, member, None))


def fields(label, shape, seen=()):
    """Every field of a record, and of the records inside it."""
    if isinstance(shape, shapes.StructType):
        for field in shape.fields if shape.cls not in seen else ():
            yield f"{label}: {shape.cls.__name__}.{field.encode_name}"
            yield from fields(label, field.type, (*seen, shape.cls))
    for part in ("type", "item_type", "value_type", "types", "item_types"):
        inside = getattr(shape, part, ())
        for each in inside if isinstance(inside, tuple) else [inside]:
            yield from fields(label, each, seen)


def game_parts(game):
    match = start(game, level="easy").match
    for told in (match.briefings[0], match.view(0), match.overview()):
        yield from fields(game, shapes.type_info(type(told)))
    yield from (f"{game}: option {word}" for word in settings_of(load_game(game).options_type))
    for name, bot in shipped_bots(load_roster(game)).items():
        yield from (f"{game}: bot {name}{p}" for p in ["", *(f":{w}" for w in settings_of(bot))])


def commands():
    added = [name.split(".") for name in registered("commands")]
    for words in [*([word] for word in (*game_names(), *COMMANDS)), *added]:
        flags = [flag for action in parser_of(words)._actions for flag in action.option_strings]
        yield from (" ".join(["play", *words, flag]) for flag in flags if flag != "-h")
    yield from (f"play demo {name}" for name in shipped("lessons"))
    yield from (f"play tournament {name}" for name in shipped("plans"))
    keys = fields("lesson", shapes.type_info(LessonScene))
    yield from (key.replace("LessonScene", "Scene") for key in keys)  # as a lesson's file says it


def json_keys(cli, tmp_path):
    def keys(label, value):
        for key, inner in value.items() if isinstance(value, dict) else ():
            yield f"{label} .{key}"
            yield from keys(f"{label} .{key}", inner) if key != "options" else ()
        for inner in value[:1] if isinstance(value, list) else ():
            yield from keys(label, inner)

    game = STORED / "taken-over-v1.jsonl"
    (tmp_path / "home" / "replays").mkdir(parents=True)
    shutil.copy(game, tmp_path / "home" / "replays")
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("Student,ID,Section\nada,1,A\n")
    out = ["--out", tmp_path / "grades", "--jobs", 1, "--gradebook", sheet]
    for label, rest in {
        "replay": [],
        "replay --check": [game],
        "review": [game],
        "export": [game, tmp_path / "out.png", "--size", "320x180"],
        "puzzle": ["coins", "--seed", 1],
        "review --bot": ["greedy", STORED / "tournament-v1", "--jobs", 1],
        "bots": [],
        "demo --list": [],
        "tournament": [STORED / "tournament-v1"],
        "solve coins": ["--rows", 3],
        "train coins": ["--games", 2, "--rows", 3, "--memory", tmp_path / "memory.json"],
        "map show": ["town"],
        "stats": ["coins", "--par-seconds", 0],
        "grade": [*(STORED / "course-v1" / name for name in ("hw", "class")), "--no-sandbox", *out],
    }.items():
        if label == "stats":
            save_game("coins", daily=today(), options={"rows": 2})
            (tmp_path / "home" / "replays" / "damaged.jsonl").touch()
        yield from keys(f"play {label} --json", json.loads(cli(*label.split(), *rest, "--json")[1]))


def test_nothing_public_has_disappeared(cli, tmp_path):
    file = ROOT / "tests" / "public.txt"
    promised = set(file.read_text("utf-8").splitlines())
    parts = (part for game in game_names() for part in game_parts(game))
    present = {*python_names(), *parts, *commands(), *json_keys(cli, tmp_path)}
    assert sorted(promised - present) == []
    if os.environ.get("PLAYHALL_REWRITE"):
        file.write_text("".join(f"{line}\n" for line in sorted(present)), "utf-8")
    else:
        assert sorted(present - promised) == [], "new and public: add it with PLAYHALL_REWRITE=1"


def test_the_page_names_all_that_is_exported_and_each_formats_version():
    exported = import_module("playhall.engine").__all__
    assert sorted(name for module, name in NAMES if module == "playhall.engine") == sorted(exported)
    told = re.findall(r"\| ([0-9]+) \| `(playhall-\w+)` \|", PAGE)
    assert told == [
        (str(each.VERSION), each.FORMAT)
        for each in (file_format, folder, memory, journal, course_folder)
    ]


def test_a_stored_replay_with_a_parent_a_hint_and_an_undo_opens_whole():
    replay = load_replay(STORED / "taken-over-v1.jsonl")
    assert (replay.complete, replay.hints, replay.undos, replay.parent.step) == (True, 1, 1, 2)


def test_a_stored_tournament_opens_whole_even_if_its_bots_have_changed(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(
        load_roster("coins").bots["random"], "act", lambda b, view: b.moves(view)[0]
    )
    shutil.copytree(STORED / "tournament-v1", tmp_path / "run")
    told = json.loads(cli("tournament", tmp_path / "run", "--json")[1])
    assert (told["complete"], told["played"]) == (True, 8)
    assert [row["bot"] for row in told["tables"][0]["rows"]] == ["greedy", "learner:n=10"]
    for game in map(json.loads, (tmp_path / "run" / "games.jsonl").read_text().splitlines()):
        opened = cli("tournament", tmp_path / "run", "--replay", game["game"], "--json")[1]
        assert json.loads(opened)["scores"] == game["scores"]


def test_a_stored_memory_opens_whole():
    file = STORED / "learner-v1.json"
    assert msgspec.to_builtins(memory.read_memory(str(file))) == json.loads(file.read_text())
    assert play("coins", [f"learner:memory={file}", "greedy"], seed=1).faults == ()


def test_a_stored_tournament_of_format_2_opens_whole(cli, tmp_path):
    run = shutil.copytree(STORED / "tournament-v2", tmp_path / "run")
    told = json.loads(cli("tournament", run, "--json")[1])
    assert [
        [(row["name"], row["mean"], row["wins"]) for row in table["rows"]]
        for table in told["tables"]
    ] == [
        [("keen", 6, 0), ("random", 4, 0), ("random#2", 4.25, 0)],
        [("keen", 14, 0.75), ("random", 6, 0.25)],
        [("keen", 16.5, 1), ("random", 3.5, 0)],
    ]
    for game in map(json.loads, (run / "games.jsonl").read_text().splitlines()):
        opened = json.loads(cli("tournament", run, "--replay", game["game"], "--json")[1])
        assert (opened["scores"], opened["ending"]) == (game["scores"], game["ending"])


def test_a_stored_course_opens_whole_and_goes_on_to_its_next_round(cli, tmp_path):
    course = shutil.copytree(STORED / "course-v1", tmp_path / "course")
    first = (course / "grades" / "rounds" / "1.json").read_bytes()
    (course / "class" / "ada.py").rename(course / "class" / "dee.py")
    given = (course / "hw", course / "class", "--out", course / "grades")
    told = json.loads(cli("grade", *given, "--no-sandbox", "--jobs", 1, "--json")[1])
    keys = ("student", "alias", "points", "status")
    now, before = (
        [[each[key] for key in keys] for each in whole["students"]]
        for whole in (told, json.loads(first))
    )
    assert (told["round"], now[:-1]) == (2, before)
    assert (course / "grades" / "rounds" / "1.json").read_bytes() == first
    assert (course / "grades" / "site" / "round-1.html").is_file()
