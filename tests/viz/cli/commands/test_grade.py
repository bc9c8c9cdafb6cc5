import csv
import hashlib
import json
import shutil
import subprocess

import psutil
import pytest

from playhall.engine.players.sandbox.bubblewrap import why_no_sandbox
from tests.engine.course import made_up
from tests.engine.course.made_up import python_bot, write_folder, write_zip
from tests.support import (
    PLAY,
    eventually,
    is_running,
    needs,
    needs_sandbox,
    not_under_wine,
    thorough_only,
)

ASSIGNMENT = """
title = "Homework"
game = "fruit"
seed = 1
time-limit = 30
fault-cost = 20
bots = "5xdumb"
bowl = 3
games = 24
most-games = 24

[[rungs]]
points = 1
no-faults = true

[[rungs]]
points = 2
beat = "fixed:bar=1"
"""
LEAGUE = """
[league]
heats = 2
games = 2
players = 2
"""
CHOOSY, GREEDY = python_bot(1.1), python_bot(0)
SANDBOX = ["--no-sandbox"] if why_no_sandbox() else []


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_folder(tmp_path, {"hw/assignment.toml": ASSIGNMENT})


@pytest.fixture
def grade(cli):
    """Grades with --json, and gives the result with its students by name."""

    def run(submissions, *flags):
        status, out, err = cli("grade", "hw", submissions, "--json", *SANDBOX, *flags)
        assert status == 0, err
        told = json.loads(out)
        return told | {"students": {each["student"]: each for each in told["students"]}}

    return run


@pytest.fixture
def no_pages(monkeypatch):
    """Feedback takes most of the time, and these tests do not read it."""
    monkeypatch.setattr("playhall.viz.cli.commands.grade.write_feedback", lambda *_: None)


def column(told, key):
    return {name: student[key] for name, student in told["students"].items()}


def contents(folder, pattern="**/*"):
    files = (file for file in sorted(folder.glob(pattern)) if file.is_file())
    return {file: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def marks(told):
    return {name: (each["points"], each["rungs"]) for name, each in told["students"].items()}


def test_a_student_checks_one_bot_on_the_published_seed(cli, folder):
    write_folder(folder, {"mine.py": GREEDY["mine.py"].replace("average", "avrage")})
    status, out, _ = cli("grade", "hw", "mine.py", "--jobs", 1)
    assert status == 0
    assert "Homework: mine.py gets 0 of 3 points." in out
    assert "The first: AttributeError" in out
    assert "practice deals" in out
    assert (folder / out.splitlines()[-1].removeprefix("Feedback: ")).is_file()
    assert json.loads((folder / "practice-results/hw/course.json").read_text())["seed"] is None


def test_everybody_gets_a_line_and_nobody_is_named_in_public(grade, folder):
    students = {
        "Ada Quillfeather": {"quill_bot.py": CHOOSY["mine.py"].replace("Mine", "Quillfeather")},
        "Bo Thistledown": GREEDY,
        "Cy Marrowfat": made_up.syntax_error(),
        "Di Pennywhistle": made_up.pdf_only(),
    }
    (folder / "hw" / "assignment.toml").write_text(ASSIGNMENT + LEAGUE)
    write_zip(folder / "all.zip", made_up.moodle(students))
    sheet = "Identifier;Full name;Grade\nParticipant 1001;A;\nParticipant 7;B;\n"
    write_folder(folder, {"sheet.csv": sheet})
    given = contents(folder)
    told = grade("all.zip", "--gradebook", "sheet.csv", "--seed", 123456789012)
    assert list(column(told, "points").values()) == [3, 1, 0, 0]
    assert list(column(told, "status").values()) == ["ok", "ok", "cannot-start", "no-bot"]
    assert "line 5" in told["students"]["Cy Marrowfat"]["reason"]
    assert told["sandbox"] == (None if SANDBOX else "bubblewrap")
    assert len(told["gradebook"]["unmatched_students"]) == 3
    out = folder / "grades"
    lines = csv.DictReader((out / "grades.csv").read_text("utf-8-sig").splitlines())
    assert [line["student"] for line in lines] == list(students)
    assert {key: value for key, value in contents(folder).items() if key in given} == given

    def text_of(part):
        return " ".join(f"{file.name} {file.read_text('utf-8')}" for file in contents(part)).lower()

    surnames = {name: name.split()[1].lower() for name in students}
    site = text_of(out / "site")
    assert told["students"]["Ada Quillfeather"]["alias"].lower() in site
    secrets = ["123456789012", str(folder).lower()]
    assert [word for word in [*surnames.values(), "quill_bot", *secrets] if word in site] == []
    for name, own in surnames.items():
        page = text_of(out / "feedback" / name)
        assert [word for word in [*surnames.values(), *secrets] if word in page] == [own]
    assert all(name in (out / "teacher.html").read_text("utf-8") for name in students)


def test_a_newer_download_is_the_next_round(grade, folder, no_pages):
    write_folder(folder / "one", made_up.folder_each({"ada": CHOOSY, "bo": GREEDY, "cy": GREEDY}))
    write_folder(folder / "two", made_up.folder_each({"ada": CHOOSY, "bo": python_bot(1.12)}))
    first = grade("one", "--jobs", 1)
    kept = contents(folder / "grades", "games/*/*") | contents(folder / "grades", "rounds/*")
    assert grade("one", "--jobs", 1) == first
    shutil.move(folder / "grades", folder / "moved")
    second = grade("two", "--jobs", 1, "--out", "moved")
    shutil.move(folder / "moved", folder / "grades")
    assert (first["round"], second["round"], first["practice"]) == (1, 2, False)
    assert column(second, "alias") == column(first, "alias")
    assert marks(second)["cy"] == marks(first)["cy"]
    assert marks(second)["bo"] != marks(first)["bo"]
    now = contents(folder / "grades", "games/*/*") | contents(folder / "grades", "rounds/*")
    assert now.items() > kept.items()
    assert len({file.parent for file in now.keys() - kept.keys()}) == 2  # bo's games, and a round


@thorough_only
def test_a_late_bot_joins_its_class(grade, folder, no_pages):
    write_folder(folder / "class", made_up.file_each({"ada": GREEDY, "bo": GREEDY}))
    write_folder(folder / "late", made_up.file_each({"cy": GREEDY}))
    grade("class", "--jobs", 1)
    told = grade("late/cy.py", "--out", "grades", "--jobs", 1)
    assert (told["round"], told["practice"]) == (2, False)
    assert marks(told)["cy"] == marks(told)["ada"]


UNFINISHED = {"mine.py": "from playhall.engine import Bot\n\nclass Mine(Bot):\n    def act("}
"""It is graded at once, as it plays no game."""


def test_a_late_file_takes_the_place_of_its_students_work(grade, folder, no_pages):
    write_zip(
        folder / "all.zip", made_up.canvas({"Ada Example": UNFINISHED, "Bo Other": UNFINISHED})
    )
    write_folder(
        folder, {"late/Ada Example.py": GREEDY["mine.py"], "sheet.csv": "Student,ID\nA,1001\n"}
    )
    first = grade("all.zip")
    told = grade("late/Ada Example.py", "--out", "grades", "--gradebook", "sheet.csv", "--jobs", 1)
    assert column(told, "points") == {"exampleada": 1, "otherbo": 0}
    assert column(told, "alias") == column(first, "alias")
    assert (folder / "grades" / "gradebook.csv").read_text().splitlines()[-1] == "A,1001,1"
    assert marks(grade("all.zip", "--jobs", 1)) == marks(told)


def test_another_assignment_keeps_the_aliases_and_not_the_work(cli, grade, folder, no_pages):
    write_zip(folder / "1.zip", made_up.moodle(dict.fromkeys(["A B", "C D", "E F"], UNFINISHED)))
    second = made_up.moodle(dict.fromkeys(["C D", "A B"], UNFINISHED))
    write_zip(folder / "2.zip", {path.replace("_100", "_200"): second[path] for path in second})
    first = grade("1.zip")
    shutil.copytree(folder / "hw", folder / "hw2")
    _, out, err = cli("grade", "hw2", "2.zip", "--json", *SANDBOX)
    assert "no work is carried over" in err
    aliases = {each["student"]: each["alias"] for each in json.loads(out)["students"]}
    assert aliases == {name: first["students"][name]["alias"] for name in ("A B", "C D")}
    write_folder(folder, {"late/E F.py": UNFINISHED["mine.py"] + "self"})
    assert column(grade("late/E F.py", "--out", "grades"), "alias") == column(first, "alias")
    assert (folder / "grades" / "rounds" / "2.csv").read_text("utf-8").count("\n") == 3


def test_an_older_download_is_pointed_out(cli, grade, folder, no_pages):
    write_zip(folder / "1.zip", made_up.canvas({"A B": UNFINISHED, "C D": UNFINISHED}))
    write_zip(folder / "2.zip", made_up.canvas({"A B": made_up.pdf_only(), "C D": UNFINISHED}))
    for download in ("1.zip", "2.zip", "2.zip"):
        assert "newer work" not in cli("grade", "hw", download, *SANDBOX)[2]
    assert "the download of round 1" in cli("grade", "hw", "1.zip", *SANDBOX)[2]


@thorough_only
def test_the_teacher_can_keep_a_bot_out_of_the_league(cli, grade, folder, no_pages):
    (folder / "hw" / "assignment.toml").write_text(ASSIGNMENT + LEAGUE)
    write_folder(folder / "class", made_up.file_each(dict.fromkeys(["ada", "bo", "cy"], GREEDY)))
    status, _, err = cli("grade", "hw", "class", "--unranked", "adda")
    assert (status, "Did you mean ada?" in err) == (2, True)
    told = grade("class", "--unranked", "Ada", "--jobs", 1)
    assert column(told, "rank") == {"ada": None, "bo": [1, 2], "cy": [1, 2]}
    assert told["students"]["ada"]["points"] == 1
    assert grade("class", "--jobs", 1) == told
    assert grade("class", "--unranked=", "--jobs", 1)["students"]["ada"]["rank"] == [1, 3]


def test_each_new_folder_draws_a_secret_seed_and_keeps_it(cli, grade, folder, no_pages):
    write_folder(
        folder / "class", made_up.folder_each({"a": made_up.syntax_error(), "b": {"b.py": ""}})
    )
    seeds = []
    for out in ("one", "two", "one"):
        grade("class", "--out", out)
        seeds.append(json.loads((folder / out / "course.json").read_text())["seed"])
    assert seeds[0] == seeds[2] != seeds[1]
    status, _, err = cli("grade", "hw", "class", "--out", "one", "--seed", 1)
    assert (status, "Leave out --seed" in err) == (2, True)


def test_with_no_sandbox_a_class_is_refused_until_the_risk_is_taken(
    cli, folder, monkeypatch, no_pages
):
    monkeypatch.setattr("playhall.viz.cli.commands.grade.why_no_sandbox", lambda: "None here.")
    marker = folder / "ran"
    bot = {"mine.py": f"open({str(marker)!r}, 'w')\n{GREEDY['mine.py']}"}
    write_folder(folder / "class", made_up.folder_each({"ada": bot, "bo": bot}))
    status, _, err = cli("grade", "hw", "class")
    assert (status, marker.exists()) == (2, False)
    assert all(words in err for words in ("None here.", "your own rights", "WSL", "--no-sandbox"))
    status, out, _ = cli("grade", "hw", "class", "--no-sandbox", "--json", "--jobs", 1)
    assert (status, json.loads(out)["sandbox"], marker.exists()) == (0, None, True)
    status, _, err = cli("grade", "hw", "class/ada", "--jobs", 1)
    assert (status, "your own rights" in err) == (0, True)


@needs_sandbox
def test_a_submission_cannot_read_the_seed_or_a_classmate(grade, folder, no_pages):
    def reading(path):
        return {"mine.py": f"open({str(folder / path)!r})\n{GREEDY['mine.py']}"}

    students = {"ada": reading("grades/course.json"), "bo": reading("class/ada/mine.py")}
    write_folder(folder / "class", made_up.folder_each(students))
    assert set(column(grade("class"), "status").values()) == {"cannot-start"}
    assert set(column(grade("class", "--no-sandbox", "--jobs", 1), "status").values()) == {"ok"}


@pytest.mark.parametrize(
    ("files", "flags", "words"),
    [
        ({"out/notes.txt": "mine"}, ["--out", "out"], "holds other files"),
        ({"out": "a file"}, ["--out", "out"], "another folder"),
        ({"out/course.json": "{"}, ["--out", "out"], "course.json is damaged"),
        (
            {"out/course.json": '{"format": "playhall-course", "version": 2}'},
            ["--out", "out"],
            "Upgrade Playhall",
        ),
        (
            {
                "out/course.json": '{"format": "playhall-course", "version": 1, "game": "coins", '
                '"role": "player"}'
            },
            ["--out", "out"],
            "holds grades for coins",
        ),
        ({}, ["--out", ""], "--out is empty"),
        ({}, ["--gradebook", "gone.csv"], "no such file"),
        ({}, ["--jobs", 2, "--scheduler", "tcp://127.0.0.1:1"], "Keep one"),
        ({"hw/assignment.toml": f"fault-cots = 1\n{ASSIGNMENT}"}, [], "fault-cots"),
    ],
)
def test_a_refusal_changes_nothing(cli, folder, files, flags, words):
    write_folder(folder, GREEDY | files)
    before = sorted(folder.rglob("*")), contents(folder)
    status, _, err = cli("grade", "hw", "mine.py", *flags)
    assert (status, words in err) == (2, True), err
    assert (sorted(folder.rglob("*")), contents(folder)) == before


def test_a_rival_of_the_teachers_that_cannot_start_stops_the_run(cli, folder):
    assignment = ASSIGNMENT.replace("fixed:bar=1", "boss.py")
    write_folder(folder, GREEDY | {"hw/assignment.toml": assignment, "hw/boss.py": "1 / 0"})
    status, _, err = cli("grade", "hw", "mine.py")
    assert (status, "boss.py cannot start" in err) == (2, True)


def test_gradescope_gets_a_result_even_for_no_bot(grade, folder):
    write_folder(folder / "submission", made_up.pdf_only())
    grade("submission", "--gradescope", "results.json")
    assert json.loads((folder / "results.json").read_text("utf-8"))["score"] == 0


@thorough_only
@needs("node", "java", "cc")
@pytest.mark.parametrize(
    "layout",
    [
        lambda students: made_up.canvas(students, resubmitted=students),
        made_up.moodle,
        made_up.gradescope,
        made_up.folder_each,
    ],
    ids=["canvas", "moodle", "gradescope", "folders"],
)
def test_a_class_in_four_languages(grade, folder, layout, no_pages):
    students = {
        "a": made_up.python_bot_with_helpers(),
        "b": made_up.javascript_bot_with_helpers(),
        "c": made_up.java_bot_with_helpers(),
        "d": made_up.c_bot_with_helpers(),
        "e": made_up.syntax_error(),
        "f": made_up.python_bot_with_helpers(),
        "g": made_up.copy_of_the_champion(),
        "h": made_up.subclass_of_the_champion(),
    }
    told = grade(write_zip(folder / "all.zip", layout(students)), "--seed", 2)
    assert column(told, "points") == dict.fromkeys(students, 3) | {"e": 0}
    assert set(column(told, "faults").values()) == {0}
    flags = {name: " ".join(each) for name, each in column(told, "flags").items()}
    assert "same files as f" in flags["a"]
    assert "shipped bot champion" in flags["g"]
    assert "Imports a shipped bot" in flags["h"]


@thorough_only
def test_an_endless_loop_holds_nobody_up(grade, folder):
    assignment = ASSIGNMENT.replace("time-limit = 30", "time-limit = 0.5")
    (folder / "hw" / "assignment.toml").write_text(assignment + LEAGUE)
    students = {"ada": CHOOSY, "bo": GREEDY, "cy": made_up.endless_loop()}
    told = grade(write_folder(folder / "class", made_up.folder_each(students)), "--seed", 2)
    assert column(told, "points") == {"ada": 3, "bo": 1, "cy": 0}
    assert [rank is None for rank in column(told, "rank").values()] == [False, False, True]
    assert "timed out" in told["students"]["cy"]["reason"]


FORGETFUL = {
    "mine.py": """import itertools
from playhall.engine import Bot

turns = itertools.count()

class Mine(Bot):
    def act(self, view):
        return "take" if view.must_take or next(turns) % 3 == 0 else "pass"
"""
}


@thorough_only
def test_marks_are_the_same_with_other_classmates_any_jobs_and_after_a_kill(grade, folder):
    assignment = ASSIGNMENT.replace("most-games = 24", "most-games = 192")
    (folder / "hw" / "assignment.toml").write_text(assignment + LEAGUE)
    students = {"ada": FORGETFUL} | {f"s{n}": python_bot(1 + n / 100) for n in range(4)}
    write_folder(folder / "class", made_up.folder_each(students))
    write_folder(folder / "few", made_up.folder_each({"ada": FORGETFUL, "zed": GREEDY}))
    command = [*PLAY, "grade", "hw", "class", *SANDBOX, "--jobs", "2"]
    for played in ("games/*/games.jsonl", "league/*/games.jsonl"):
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as run:
            eventually(lambda played=played: list(folder.glob(f"grades/{played}")))
            children = psutil.Process(run.pid).children(recursive=True)
            run.kill()
        eventually(lambda children=children: not any(is_running(each.pid) for each in children))
    assert not (folder / "grades" / "grades.csv").exists()
    killed = grade("class", "--jobs", 3)
    seed = json.loads((folder / "grades" / "course.json").read_text())["seed"]
    whole = grade("class", "--jobs", 1, "--seed", seed, "--out", "whole")
    for key in ("points", "rungs", "rank", "alias", "flags"):
        assert column(killed, key) == column(whole, key)
    assert marks(grade("few", "--seed", seed, "--out", "other"))["ada"] == marks(whole)["ada"]


@thorough_only
@not_under_wine("Dask waits for ever for the clock to be as coarse as Windows' is")
def test_a_cluster_gives_the_same_marks(grade, folder, no_pages):
    distributed = pytest.importorskip("distributed")
    (folder / "hw" / "assignment.toml").write_text(ASSIGNMENT + LEAGUE)
    students = {"ada": FORGETFUL, "bo": made_up.python_bot_with_helpers()}
    write_folder(folder / "class", made_up.folder_each(students))
    here = grade("class", "--seed", 2, "--out", "here")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **loopback) as cluster:
        there = grade("class", "--seed", 2, "--scheduler", cluster.scheduler_address)
    for key in ("points", "rungs", "rank", "faults"):
        assert column(there, key) == column(here, key)
