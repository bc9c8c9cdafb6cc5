"""With --in-process, bots are kept apart as if each had a process of its own."""

import json
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

from playhall.engine.players.remote.host import BotHost
from playhall.engine.table.seating import make_table
from tests.support import PATIENCE, PLAY

BOT = """import os, sys
from playhall.engine import Bot
{top}
class Mine(Bot):
    def act(self, view):
        {act}
        return "take" if view.must_take else move
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)

    return write


def notes(host, entries, seed):
    """The first note of each seat."""
    match = make_table("fruit", {}, entries).start(seed, notes=True, host=host).run()
    assert match.faults == ()
    by_seat = {}
    for step in match.steps:
        for seat, note in step.notes.items():
            by_seat.setdefault(seat, note.text)
    return [by_seat[seat] for seat in sorted(by_seat)]


@pytest.mark.parametrize(
    ("helper", "top", "act"),
    [
        ("helper.py", "import helper", "move = helper.MOVE"),
        ("tools_of/plan.py", "", "from tools_of.plan import MOVE as move"),
        (
            "lib/helper.py",
            "sys.path.insert(0, os.path.dirname(__file__) + '/lib'); import helper",
            "move = helper.MOVE",
        ),
    ],
    ids=["beside it", "late, from a package", "on a path of its own"],
)
def test_two_bots_with_helpers_of_one_name_score_as_in_processes(write, cli, helper, top, act):
    for folder, move in (("a", "take"), ("b", "pass")):
        write(f"{folder}/bot.py", BOT.format(top=top, act=act))
        write(f"{folder}/{helper}", f"MOVE = {move!r}")

    def scores(bots, *flags):
        flags = ("--seed", 1, "--json", "--time-limit", PATIENCE, "--strict", *flags)
        status, out, _ = cli("fruit", "--bots", bots, *flags)
        assert status == 0
        return json.loads(out)["scores"]

    inside = scores("./a/bot.py,./b/bot.py", "--in-process")
    assert inside == scores("./a/bot.py,./b/bot.py")
    assert inside != scores("./a/bot.py,./a/bot.py", "--in-process")
    assert inside != scores("./b/bot.py,./b/bot.py", "--in-process")


def test_a_helper_is_not_mixed_up_with_the_callers_module_or_pythons(write, monkeypatch):
    callers = ModuleType("helper")
    monkeypatch.setitem(sys.modules, "helper", callers)
    act = "move = helper.MOVE; self.note(f'{move} {colorsys.ONE_THIRD:.2f}')"
    write("bot.py", BOT.format(top="import colorsys, helper", act=act))
    write("helper.py", "MOVE = 'pass'")
    write("colorsys.py", "raise SystemExit")
    path = list(sys.path)
    with BotHost(in_process=True) as host:
        assert notes(host, ["./bot.py", "./bot.py"], 1) == ["pass 0.33"] * 2
    assert sys.modules["helper"] is callers
    assert sys.path == path


def test_a_bots_chdir_lasts_for_it_and_moves_nothing_of_ours(write, cli, tmp_path):
    top = "os.chdir(os.path.dirname(__file__))"
    write("a/bot.py", BOT.format(top=top, act="move = open('move.txt').read()"))
    write("a/move.txt", "pass")
    write("stays.py", BOT.format(top="", act="move = open('here.txt').read()"))
    write("here.txt", "take")
    flags = ("--games", 4, "--in-process", "--strict", "--out", "results")
    assert cli("tournament", "fruit", "--bots", "./a/bot.py,./stays.py", *flags)[0] == 0
    assert Path.cwd() == tmp_path
    assert len(Path("results/games.jsonl").read_text().splitlines()) == 4


def test_a_loaded_copy_serves_one_seat_and_never_the_same_deal_twice(write):
    write("helper.py", "import os\nNAME = os.urandom(8).hex()")
    write("bot.py", BOT.format(top="import helper", act="move = 'take'; self.note(helper.NAME)"))
    with BotHost(in_process=True) as host:
        first, other_deal, first_again = (
            set(notes(host, ["./bot.py"] * 2, seed)) for seed in (1, 2, 1)
        )
    assert len(first) == len(first_again) == 2
    assert other_deal == first
    assert not first_again & first


def test_a_debugger_stops_in_the_users_file_and_lists_the_lines_that_run(write):
    act = "open(__file__, 'w').close(); breakpoint(); move = 'the original'"
    write("bot.py", BOT.format(top="", act=act))
    command = [*PLAY, "tournament", "fruit", "--compare", "./bot.py", "--in-process"]
    done = subprocess.run(command, input="list\nquit\n", capture_output=True, text=True)
    assert done.returncode == 130
    assert "bot.py(" in done.stdout
    assert "move = 'the original'" in done.stdout
