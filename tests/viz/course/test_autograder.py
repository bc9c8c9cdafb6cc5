import io
import json
import os
import shlex
import subprocess
import sys
import zipfile
from importlib.metadata import Distribution, PathDistribution

import pytest

from playhall.engine.course.assignment_file import read_assignment
from playhall.engine.support.errors import BadInput
from playhall.viz.course.autograder import write_autograder
from playhall.viz.course.autograder_wheel import wheel_of
from tests.engine.course import made_up
from tests.engine.course.made_up import write_folder
from tests.support import PATIENCE, ROOT, WINDOWS, needs_posix, thorough_only

ASSIGNMENT = """
game = "fruit"
seed = 1
time-limit = 30
bots = "3xdumb"
games = 24
most-games = 24

[[rungs]]
title = "Play by the rules"
points = 5
no-faults = true

[[rungs]]
title = "Do the impossible"
points = 15
mean = 100000
"""
SCRIPTS = ("setup.sh", "run_autograder")
SEED = "424242424242"


def zip_for(folder, text=ASSIGNMENT):
    write_folder(folder, {"assignment.toml": text})
    return zipfile.ZipFile(
        io.BytesIO(write_autograder(folder, read_assignment(folder)).read_bytes())
    )


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("assignment")
    write_folder(folder, {"grades/course.json": "secret", "submissions/ada.py": ""})
    return folder, zip_for(folder)


def test_the_zip_has_both_scripts_at_its_top_and_nothing_that_lay_nearby(written):
    folder, archive = written
    *names, wheel = archive.namelist()
    assert names == [*SCRIPTS, "assignment/assignment.toml"]
    assert wheel.startswith("wheels/playhall-")
    for name in SCRIPTS:
        script = archive.read(name)
        assert script == (folder / "gradescope" / name).read_bytes()
        assert script.startswith(b"#!/usr/bin/env bash\n")
        assert b"\r" not in script
        assert archive.getinfo(name).external_attr >> 16 & 0o777 == 0o755
        assert WINDOWS or os.access(folder / "gradescope" / name, os.X_OK)


def test_the_wheel_holds_all_of_playhall(written, tmp_path):
    archive = written[1]
    with zipfile.ZipFile(io.BytesIO(archive.read(archive.namelist()[-1]))) as wheel:
        names = set(wheel.namelist())
        (record,) = [name for name in names if name.endswith(".dist-info/RECORD")]
        packed = PathDistribution(zipfile.Path(wheel, record).parent)
        assert {line.split(",")[0] for line in packed.read_text("RECORD").splitlines()} == names
        assert any(each.startswith("msgspec") for each in packed.requires)
        assert packed.entry_points.select(group="playhall.games")["fruit"]
    assert {name for name in names if name.startswith("playhall/")} == {
        f"playhall/{path.relative_to(ROOT).as_posix()}"
        for folder in ("assets", "bots", "engine", "maps", "viz")
        for path in (ROOT / folder).rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def test_a_plugin_is_packed_from_where_python_finds_it(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "goofspiel")
    metadata = {
        "METADATA": "Metadata-Version: 2.1\nName: playhall-goofspiel\nVersion: 0.1.0\n",
        "entry_points.txt": "[playhall.games]\ngoofspiel = goofspiel:Goofspiel\n",
    }
    name, data = wheel_of(Distribution.at(write_folder(tmp_path / "a.dist-info", metadata)))
    assert name == "playhall_goofspiel-0.1.0-py3-none-any.whl"
    assert b"class Goofspiel" in zipfile.ZipFile(io.BytesIO(data)).read("goofspiel.py")


def test_the_files_that_the_assignment_names_go_with_it(tmp_path):
    folder = tmp_path / "mine"
    rival = made_up.python_bot("helper.BAR") | {"helper.py": "BAR = 1\n"}
    rival["mine.py"] = "import helper\n" + rival["mine.py"]
    platter = {"my platter.csv": ",".join(["10"] * 12)}
    write_folder(folder, made_up.within("bots", rival) | platter)
    text = ASSIGNMENT.replace('"3xdumb"', '"2x./bots/mine.py,dumb"\nplatter = "my platter.csv"')
    zip_for(folder, text).extractall(tmp_path / "source")
    there, here = read_assignment(tmp_path / "source" / "assignment"), read_assignment(folder)
    assert there.rungs[0].table.digest == here.rungs[0].table.digest


def test_a_file_outside_the_assignments_folder_is_refused(tmp_path):
    write_folder(tmp_path, made_up.python_bot())
    with pytest.raises(BadInput, match=r"mine\.py, which Gradescope would not find"):
        zip_for(tmp_path / "week 1", ASSIGNMENT.replace("3xdumb", "3x../mine.py"))


def test_a_script_that_the_teacher_changed_is_kept_and_zipped(tmp_path):
    edited = "#!/bin/sh\r\necho mine\r\n"
    write_folder(tmp_path, {"gradescope/setup.sh": edited})
    assert zip_for(tmp_path).read("setup.sh") == b"#!/bin/sh\necho mine\n"
    assert (tmp_path / "gradescope" / "setup.sh").read_bytes() == edited.encode()


def run_autograder(written, root, submission, damaged=False):
    """Runs it in a folder that is as setup.sh leaves /autograder, but has this Python."""
    written[1].extractall(root / "source")
    python = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n'
    write_folder(root, {"source/seed.txt": f"{SEED}\r\n", "venv/bin/python": python})
    (root / "venv" / "bin" / "python").chmod(0o755)
    write_folder(root / "submission", submission)
    if damaged:
        (root / "source" / "assignment" / "assignment.toml").write_text("game = ")
    done = subprocess.run(
        [written[0] / "gradescope" / "run_autograder"],
        env=os.environ | {"AUTOGRADER": str(root)},
        capture_output=True,
        text=True,
        timeout=5 * PATIENCE,
    )
    text = (root / "results" / "results.json").read_text("utf-8")
    assert SEED in done.stdout
    assert SEED not in text
    return done, json.loads(text)


@needs_posix("it runs a Bash script")
def test_run_autograder_grades_a_bot_with_its_helpers(written, tmp_path):
    done, results = run_autograder(written, tmp_path, made_up.python_bot_with_helpers())
    assert done.returncode == 0, done.stderr
    assert results["score"] == 5
    assert [test["status"] for test in results["tests"]] == ["passed", "failed"]
    assert results["leaderboard"][1]["value"] > 0


@needs_posix("it runs a Bash script")
@pytest.mark.parametrize(
    ("submission", "reason"),
    [
        (made_up.pdf_only(), "no bot in report.pdf"),
        pytest.param(made_up.syntax_error(), "SyntaxError", marks=thorough_only),
        pytest.param({}, "Hand in", marks=thorough_only),
    ],
    ids=["no bot", "cannot start", "empty"],
)
def test_run_autograder_gives_a_zero_its_reason(written, tmp_path, submission, reason):
    done, results = run_autograder(written, tmp_path, submission)
    assert done.returncode == 0, done.stderr
    assert results["score"] == 0
    assert reason in results["output"]


@needs_posix("it runs a Bash script")
def test_a_student_is_told_if_the_autograder_itself_fails(written, tmp_path):
    done, results = run_autograder(written, tmp_path, made_up.python_bot(), damaged=True)
    assert done.returncode == 2
    assert "tell your teacher" in results["output"]
