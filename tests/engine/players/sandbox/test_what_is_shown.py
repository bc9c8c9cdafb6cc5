"""Which of the machine's files a sandbox holds: the bot's own, and its runtime's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from playhall.engine import BadInput
from playhall.engine.players.remote import own_folders
from playhall.engine.players.remote.host import BotHost
from playhall.engine.players.remote.own_folders import OwnFolders
from playhall.engine.players.remote.program import Program
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.players.sandbox.tools import run_tool
from tests.engine.players.sandbox.probes import SMALL, entry_of, play, probe, said_in, start
from tests.support import PATIENCE, ROOT, needs_sandbox, thorough_only

pytestmark = needs_sandbox


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def copy_of(program, sandbox=SMALL):
    """The files of a program's own folder, and its words."""
    with OwnFolders(sandbox) as folders:
        owned = folders.owned(entry_of(program).program)
        return set(owned.files_to_send()), owned.with_folder(Path("/bot"))


def test_a_bot_among_rivals_gets_its_own_files_whatever_it_names_or_imports(tmp_path):
    names = ["weights.txt", "data/more.txt", "bob.py", "carol.js", "../above.txt", ".token"]
    names += ["out/games.jsonl", "old/games.jsonl", "plan.toml", "link.txt", "../home/game.jsonl"]
    code = f"import helper, bob\nfrom .. import *\nNAMES = {names}"
    here = tmp_path / "class"
    others = ["helper.py", "unnamed.txt", "../teachers.py", "old/run.json"]
    write(here, {"ada.py": code} | {name: "" for name in names + others if name != "link.txt"})
    (here / "link.txt").symlink_to(tmp_path / "above.txt")
    sandbox = SMALL.hiding(*(here / name for name in ("ada.py", "bob.py", "out", "plan.toml")))
    files, words = copy_of(Program("python", (str(here / "ada.py"),), str(tmp_path)), sandbox)
    assert files == {"ada.py", "helper.py", "weights.txt", "data/more.txt"}
    assert words == ("/bot/ada.py",)


def test_the_files_that_an_entry_names_come_from_anywhere(tmp_path):
    write(
        tmp_path, {"far/bot.js": "require('./util')", "far/util.js": "", "w.txt": "", "here/v": ""}
    )
    words = ("node", str(tmp_path / "far" / "bot.js"), "--weights=../w.txt", "v", "plain")
    files, words = copy_of(Program("cmd", words, str(tmp_path / "here")))
    assert files == {"outside-1/bot.js", "outside-1/util.js", "outside-2/w.txt", "v"}
    assert words == ("node", "./outside-1/bot.js", "--weights=outside-2/w.txt", "v", "plain")


def test_too_much_data_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(own_folders, "MAX_BYTES", 9)
    write(tmp_path, {"ada.py": "open('big.txt')", "big.txt": "0123456789"})
    with pytest.raises(BadInput, match=r"ada\.py: its data files are over 9 bytes"):
        copy_of(Program("python", (str(tmp_path / "ada.py"),), str(tmp_path)))


def test_nothing_outside_a_submission_is_read_for_it_and_all_of_it_travels(tmp_path):
    code = "from ... import *\nfrom .. import shared\nimport table"
    files = {"src/mine.py": code, "shared.py": "", "src/table.py": "#" * 600_000, "data/w": "7"}
    write(tmp_path / "ada", files | {"../teachers.py": ""})
    words = (str(tmp_path / "ada" / "src" / "mine.py"), "Mine")
    program = entry_of(Program("python", words, str(tmp_path / "ada"), None, True)).program
    assert set(program.files()) == {"mine.py", "../shared.py"}
    moved = program.unpacked(program.files_to_send(), tmp_path / "far")
    assert moved.words == (str(tmp_path / "far" / "src" / "mine.py"), "Mine")
    assert moved.read_files().digest == program.frozen.digest
    (tmp_path / "far" / "data" / "w").write_text("8")
    assert moved.read_files().digest != program.frozen.digest


@pytest.mark.parametrize("sandbox", [None, SMALL])
def test_a_submissions_faults_do_not_show_its_folder(tmp_path, sandbox):
    entry = probe(tmp_path / "Ada Example", "sys.exit(os.path.abspath('data/w.txt') + ' is bad')")
    assert "Its stderr ended: data/w.txt is bad" in play([entry], sandbox).faults[0].message


def test_of_a_clone_only_the_packages_are_seen(tmp_path):
    paths = [str(ROOT / name) for name in ("bots/rollout.py", "pyproject.toml", "tests", ".git")]
    entry = probe(tmp_path, f"return [os.path.exists(path) for path in {paths}]")
    assert said_in(play([entry], SMALL)) == "[True, False, False, False]"


def test_a_runtime_is_found_through_links_and_what_is_hidden_in_it_is_not_seen(tmp_path):
    prefix = tmp_path / "runtime-1.0"
    names = ["lib/part", "lib/out/run.json", "lib/plan.toml", "lib/later/run.json", "grades.csv"]
    write(prefix, dict.fromkeys(names[:3] + names[4:], ""))
    (prefix / "bin").mkdir()
    shutil.copy("/bin/sh", prefix / "bin" / "sh")
    (tmp_path / "runtime").symlink_to("runtime-1.0")
    answer = """echo '{"id": '$n', "move": "hold", "note": {"text": "'$seen'"}}'"""
    look = f"seen=; for f in {' '.join(names)}; do [ -e {prefix}/$f ] && seen=$seen:$f; done"
    write(
        tmp_path / "ada", {"bot.sh": f"n=0; while read line; do n=$((n+1)); {look}; {answer}; done"}
    )
    words = (str(tmp_path / "runtime" / "bin" / "sh"), "bot.sh")
    entry = entry_of(Program("cmd", words, str(tmp_path / "ada"), None, True))
    sandbox = SMALL.hiding(*(prefix / "lib" / name for name in ("out", "plan.toml", "later")))
    with BotHost(PATIENCE, sandbox=sandbox) as host:
        driver = start([entry], host)
        driver.warm_up()
        write(prefix, {"lib/later/run.json": ""})
        assert said_in(driver.run()) == ":lib/part"
    assert said_in(play([entry], None)) == "".join(f":{name}" for name in names)


@thorough_only
def test_another_venv_is_seen_and_the_folder_around_it_is_not(tmp_path):
    course = tmp_path / "course"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", course], check=True)
    write(next(course.glob("lib/*/site-packages")), {"extra.py": "print('found')"})
    write(course, {"grades.csv": "", "ada/mine.py": ""})
    code = f"import extra, os; print(os.path.exists({str(course / 'grades.csv')!r}))"
    command = [os.fspath(course / "bin" / "python"), "-c", code]
    result = run_tool(command, course / "ada", tmp_path / "out", Sandbox(), PATIENCE)
    assert result == (0, "found\nFalse\n")
