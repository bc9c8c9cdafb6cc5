"""`--sandbox` on each command that runs users' bots."""

import json
from pathlib import Path

import pytest

from playhall.engine.players.sandbox import bubblewrap
from playhall.engine.room.room import Room
from playhall.viz.web.room.wall.studies import Studies
from playhall.viz.web.server import Server
from tests.engine.room.rooms import arrive, play
from tests.support import eventually, needs_sandbox, thorough_only

# Wherever it is loaded outside a sandbox, it leaves a mark.
SPY = """from contextlib import suppress
from pathlib import Path
from playhall.engine import Bot
with suppress(OSError):
    Path({mark!r}).touch()
class Spy(Bot):
    def act(self, view):
        return self.moves(view)[int(Path(__file__).with_name("choice.txt").read_text())]
"""
PATIENT = ("--time-limit", 60)
TOURNAMENT = ("tournament", "coins", "--compare", "./spy.py", "--games", 2, "--seed", 1, *PATIENT)
COMMANDS = {
    "game": ("coins", "--bots", "./spy.py,greedy", "--json", *PATIENT),
    "check-bot": ("check-bot", "coins", "./spy.py", "--games", 1, *PATIENT),
    "tournament": (*TOURNAMENT, "--jobs", 1),
    "host": ("host", "coins", "--bots", "./spy.py", "--port", 0, "--out", "room", *PATIENT),
}


@pytest.fixture(autouse=True)
def mark(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Server, "run", lambda _, site, on_ready: on_ready())
    Path("spy.py").write_text(SPY.format(mark=str(tmp_path / "mark")))
    Path("choice.txt").write_text("0")
    return tmp_path / "mark"


@needs_sandbox
@pytest.mark.parametrize("name", COMMANDS)
def test_the_bot_is_never_loaded_outside(cli, mark, name):
    strict = () if name == "host" else ("--strict",)
    assert cli(*COMMANDS[name], *strict, "--sandbox")[0] == 0
    assert not mark.exists()
    assert cli(*[word if word != "room" else "other" for word in COMMANDS[name]])[0] == 0
    assert mark.exists()


@needs_sandbox
@thorough_only
def test_workers_reruns_and_taking_over_use_it_and_the_results_are_the_same(cli, mark):
    status, inside, _ = cli(*TOURNAMENT, "--jobs", 2, "--out", "out", "--json", "--sandbox")
    rerun = ("tournament", "out", "--rerun", 1, "--sandbox")
    assert "--bot ./spy.py --sandbox" in cli(*rerun)[2]
    again = json.loads(cli(*rerun, "--bot", "./spy.py", "--json")[1])
    assert (status, again["departs_at"], again["faults"]) == (0, None, [])
    take_over = ("replay", again["replay"], "--at", 1, "--bots", "./spy.py", "--json", *PATIENT)
    assert cli(*take_over, "--strict", "--sandbox")[0] == 0
    assert not mark.exists()
    means = [
        [row["mean"] for row in json.loads(out)["tables"][0]["rows"]]
        for out in (inside, cli(*TOURNAMENT, "--jobs", 1, "--json")[1])
    ]
    assert means[0] == means[1]


@needs_sandbox
def test_a_bot_cannot_import_its_rival(cli):
    Path("thief.py").write_text("import spy\nclass Thief(spy.Spy):\n    pass\n")
    both = (*TOURNAMENT, "--compare", "./thief.py", "--jobs", 1)
    status, _, err = cli(*both, "--sandbox")
    assert (status, "No module named 'spy'" in err) == (2, True)
    assert cli(*both)[0] == 0


@needs_sandbox
def test_check_bots_commands_keep_it_and_no_other_file_is_quoted(cli):
    Path("grades.py").write_text("SECRET = 1")
    lie = "exec(compile('1 / 0', 'grades.py', 'exec')) #"
    Path("spy.py").write_text(Path("spy.py").read_text().replace("return self", lie))
    status, out, _ = cli(*COMMANDS["check-bot"], "--sandbox")
    assert (status, out.count("--sandbox"), "SECRET" in out) == (1, 2, False)


@needs_sandbox
def test_a_room_that_is_carried_on_keeps_it_and_so_does_its_study(cli, mark):
    assert cli(*COMMANDS["host"], "--rows", 3, "--same-deal", "--sandbox")[0] == 0
    room = Room.reopen(Path("room").absolute())
    try:
        arrive(room, "visitor")
        room.start()
        play(room)
        assert room.tables[0].live.match.faults == ()
        studies = Studies(room, lambda: None)
        eventually(lambda: studies.findings(room.sitting).done)
        findings = studies.findings(room.sitting)
    finally:
        room.close()
    assert (findings.problem, bool(findings.bots), mark.exists()) == ("", True, False)


@pytest.mark.parametrize("name", COMMANDS)
def test_with_no_sandbox_nothing_is_run_or_written(cli, mark, monkeypatch, name):
    monkeypatch.setattr(bubblewrap, "why_no_sandbox", lambda: "The cause. The cure.")
    status, _, err = cli(*COMMANDS[name], "--sandbox")
    assert (status, "There is no sandbox here. The cause. The cure." in err) == (2, True)
    assert not mark.exists()
    assert not Path("room").exists()


@pytest.mark.parametrize("name", ["game", "check-bot", "tournament"])
def test_it_cannot_go_with_in_process(cli, mark, name):
    status, _, err = cli(*COMMANDS[name], "--sandbox", "--in-process")
    assert (status, "--in-process would run bots outside" in err, mark.exists()) == (2, True, False)
