"""Mistakes that programs of this kind are known to make, where no other test would notice."""

import ast
import errno
import json
import os
import re
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

import pytest

from playhall.engine import play
from playhall.engine.players.remote.program import read_python
from playhall.engine.replay.saved_games import replay_folder
from playhall.engine.support.seeds import draw_seed
from playhall.viz.cli.main import main
from playhall.viz.cli.screens import choose_screen
from tests.support import PATIENCE, PLAY, ROOT, needs_linux, needs_posix

BOT = """import os
from playhall.engine import Bot
class Mine(Bot):
    def act(self, view):
        self.note(str(os.getpgrp()))
        return "take"
"""


def sources(*folders):
    paths = [path for folder in folders for path in sorted((ROOT / folder).rglob("*.py"))]
    assert all((ROOT / folder).is_dir() for folder in folders)
    return {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}


def lacks_an_encoding(call):
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    if ast.unparse(call.func) == "os.open":
        return False
    if any(keyword.arg == "encoding" for keyword in call.keywords):
        return False
    if name in ("read_text", "write_text"):
        return len(call.args) < 1 + (name == "write_text")
    words = [each.value for each in call.args if isinstance(each, ast.Constant)]
    binary = any(re.fullmatch(r"[rwax]\+?b\+?", str(word)) for word in words)
    # Our own methods of that name take no mode.
    opens_a_file = isinstance(call.func, ast.Name) or words or not call.args
    return name in ("open", "fdopen") and bool(opens_a_file) and not binary


def guessed_encodings(source):
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    return [ast.unparse(call) for call in calls if lacks_an_encoding(call)]


def test_no_text_file_is_left_to_the_systems_encoding():
    assert len(guessed_encodings("open(p); p.open('w'); p.read_text(); p.write_text(t)")) == 4
    shipped = sources("engine", "maps", "bots", "viz", "assets", "examples")
    opening = re.compile(r"(open|_text)\(")
    found = {name: guessed_encodings(s) for name, s in shipped.items() if opening.search(s)}
    assert {name: calls for name, calls in found.items() if calls} == {}


def test_the_terminal_keeps_to_characters_of_one_cell_that_are_no_emoji():
    allowed = set("°±·×“”†•…‹›←↑→↓√╸▀▁▂▃▄▅▆▇█▌▲►▼◄◊○●")
    allowed |= set("─│└┘├┤┬┴┼╭╮╯╰━┃┏┓┗┛═║")
    # The last four name characters in order to recognise them.
    others = "window|draw|report|course/page|model/direction|model/printable|session/keyboard"
    others += "|course/gradebook_canvas"
    shown = {n: s for n, s in sources("viz").items() if not re.search(others, n)}
    strange = {n: {c for c in s if not c.isascii()} - allowed for n, s in shown.items()}
    assert {name: found for name, found in strange.items() if found} == {}


def test_rules_and_shipped_bots_never_read_a_clock():
    clock = re.compile(r"^\s*(from|import) (time|datetime)\b", re.MULTILINE)
    assert [name for name, s in sources("bots", "engine/games").items() if clock.search(s)] == []


def test_drawn_seeds_are_too_many_to_tabulate_and_exact_in_json():
    assert 2**50 < max(draw_seed() for _ in range(50)) < 2**53


@needs_posix("it reads process groups")
def test_ctrl_c_cannot_reach_a_users_bot(tmp_path):
    (bot := tmp_path / "mine.py").write_text(BOT, "utf-8")
    match = play("fruit", [str(bot), "dumb"], notes=True)
    assert int(match.steps[0].notes[0].text) != os.getpgrp()


def test_a_python_bot_exits_at_the_end_of_its_input():
    command = read_python(__file__, "").command
    assert subprocess.run(command, input=b"", timeout=PATIENCE).returncode == 0


@pytest.mark.parametrize("piped", [None, "stdin", "stdout", "stderr"])
def test_any_one_pipe_means_plain_mode(monkeypatch, piped):
    monkeypatch.setenv("TERM", "xterm")
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, Namespace(isatty=lambda name=name: name != piped))
    chosen = choose_screen(Namespace(ui=None, json=None)).name
    assert chosen == ("plain" if piped else "terminal")


def test_drawing_prints_no_banner(tmp_path):
    play("fruit", "dumb,dumb", record=tmp_path / "game.jsonl")
    loud = {name: value for name, value in os.environ.items() if not name.startswith("PYGAME")}
    for arguments in ("export game.jsonl game.png", "map show town --out town.png --no-advice"):
        command = [*PLAY, *arguments.split(), "--json"]
        done = subprocess.run(command, cwd=tmp_path, env=loud, capture_output=True, check=True)
        assert json.loads(done.stdout)


def test_a_folder_is_named_as_one_even_by_windows_error(cli, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "open", refuse)
    assert "is a folder" in cli("replay", tmp_path, "--check")[2]


def test_windows_error_for_a_closed_pipe_is_as_quiet_as_any_other(monkeypatch, tmp_path):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    with (tmp_path / "out").open("wb") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Namespace(write=write, fileno=file.fileno))
        assert main(["--version"]) == 0


@pytest.mark.parametrize("number", [errno.EINVAL, errno.EPIPE])
def test_an_error_from_anywhere_else_is_not_taken_for_a_closed_pipe(monkeypatch, number):
    def fail(_):
        raise OSError(number, "Not from stdout")

    monkeypatch.setattr("playhall.viz.cli.main.run_command", fail)
    with pytest.raises(OSError, match="Not from stdout"):
        main(["--version"])


@pytest.mark.parametrize("arguments", ["rules cops", "coins --json", "coins --ui plain"])
def test_a_reader_that_has_gone_is_no_error(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as gone:
        command = [*PLAY, *arguments.split()]
        done = subprocess.run(command, input=b"", stdout=gone, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


@needs_linux("only it has /dev/full")
def test_a_full_disk_under_the_output_is_named():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*PLAY, "coins", "--json"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"No space left" in done.stderr


@pytest.mark.parametrize("changed", [0, 1, -86_400, 2**35])
def test_a_saved_game_with_an_odd_time_is_listed_with_the_others(cli, changed):
    folder = replay_folder()
    folder.mkdir(parents=True)
    for name in ("odd", "usual"):
        play("coins", "random", record=folder / f"{name}.jsonl")
    os.utime(folder / "odd.jsonl", (changed, changed))
    status, out, _ = cli("replay", "--json")
    assert (status, "odd.jsonl" in out, "usual.jsonl" in out) == (0, True, True)
    assert cli("stats")[0] == 0


@pytest.mark.parametrize(
    ("source", "ui", "chosen"),
    [("pipe", None, "plain"), ("pipe", "window", "window"), (os.devnull, None, "window")],
)
def test_piped_input_is_not_left_unread_behind_a_window(monkeypatch, source, ui, chosen):
    monkeypatch.setattr("playhall.viz.cli.screens.has_desktop", lambda: True)
    monkeypatch.setattr("playhall.viz.cli.screens.why_no_window", lambda: None)
    if source == "pipe":
        descriptor, other_end = os.pipe()
        os.close(other_end)
    else:
        descriptor = os.open(source, os.O_RDONLY)
    with os.fdopen(descriptor, encoding="utf-8") as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        screen = choose_screen(Namespace(ui=ui, json=None), "cops")
    assert (screen.name, "--ui window" in screen.notice) == (chosen, chosen == "plain")
