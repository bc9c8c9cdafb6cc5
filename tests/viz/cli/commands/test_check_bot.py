"""`check-bot` finds a fault, places it, and gives commands that really repeat it."""

import json

import pytest

from playhall.engine.contract.registry import game_names
from playhall.engine.table.trial_tables import load_trials
from tests.support import words_of


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a bot whose `act` is these lines, the first of them being line 4."""
    monkeypatch.chdir(tmp_path)

    def write(*lines):
        head = "from playhall.engine import Bot\nclass Mine(Bot):\n    def act(self, view):\n"
        (tmp_path / "my bot.py").write_text(head + "".join(f"        {x}\n" for x in lines))
        return "./my bot.py"

    return write


@pytest.mark.parametrize("game", game_names())
def test_every_trial_table_plays(cli, game):
    for rival, _ in load_trials(game).rivals.values():
        status, out, _ = cli("check-bot", game, rival, "--games", len(load_trials(game).tables))
        assert status == 0
        assert "no faults" in out


def test_each_distinct_fault_is_explained_and_repeated(cli, write):
    bot = write("1 / (self.briefing.bowl_size - 100)", "return 'pass'")
    status, out, _ = cli("check-bot", "fruit", bot, "--games", 5, "--json")
    illegal, crash = json.loads(out)["faults"]
    assert (status, illegal["kind"], illegal["view"]["must_take"]) == (1, "illegal", True)
    assert illegal["count"] > 1
    assert crash["briefing"]["bowl_size"] == 100
    source = "1 / (self.briefing.bowl_size - 100)"
    assert crash["place"] == {"file": "my bot.py", "line": 4, "source": source}
    for fault in (illegal, crash):
        (again,) = json.loads(cli(*words_of(fault["repeat"])[1:], "--json")[1])["faults"]
        assert again | {"count": 0} == fault | {"count": 0}
        watched = json.loads(cli(*words_of(fault["watch"])[1:], "--json")[1])["faults"][0]
        assert watched == {key: fault[key] for key in ("seat", "step", "kind", "message")}


def test_a_random_fault_of_a_role_is_repeated(cli, write):
    bot = write("assert self.rng.random() > 0.05", "return self.moves(view)[0]")
    out = cli("check-bot", "cops", f"cop={bot}", "--seed", 7, "--games", 1, "--json")[1]
    (fault,) = json.loads(out)["faults"]
    watched = json.loads(cli(*words_of(fault["watch"])[1:], "--json")[1])["faults"][0]
    assert (watched["seat"], watched["step"]) == (fault["seat"], fault["step"])


def test_a_neighbours_line_is_shown_and_the_bots_words_stay_text(cli, write, tmp_path):
    (tmp_path / "helper.py").write_text("def think():\n    raise ValueError('\\x1b[2J')\n")
    status, out, _ = cli("check-bot", "coins", write("import helper", "helper.think()"), "--strict")
    assert status == 1
    assert "helper.py, line 2:\n      raise ValueError" in out
    assert "coins: [1, 2, 3" in out
    assert "1 fault, 1 distinct, in 1 game" in out
    assert "\x1b" not in out


def test_a_stuck_bot_is_not_waited_for_in_every_game(cli, write):
    out = cli("check-bot", "gunslinger", write("while True: pass"), "--time-limit", 0.05, "--json")
    report = json.loads(out[1])
    assert [fault["kind"] for fault in report["faults"]] == ["timeout"]
    assert report["games"] < 20


def test_printing_leaves_the_json_whole(cli, write):
    bot = write("print('hello')", "return 'take'")
    status, out, err = cli("check-bot", "fruit", bot, "--in-process", "--json")
    assert (status, json.loads(out)["faults"]) == (0, [])
    assert "hello" in err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["fruit", "./my bot.py"], "line 4"),
        (["fruit", "./missing.py"], "no such file"),
        (["fruit", "human"], "not one bot"),
        (["cops", "./my bot.py"], "--role"),
        (["cops", "mcgruff", "--role", "robber"], "plays cop"),
    ],
)
def test_what_cannot_start_is_bad_input(cli, write, arguments, words):
    write("return (")
    status, out, err = cli("check-bot", *arguments)
    assert (status, out) == (2, "")
    assert words in err


def test_a_slow_check_says_how_far_it_has_got(cli, monkeypatch):
    monkeypatch.setattr("playhall.viz.cli.progress.LOG_SECONDS", 0)
    assert "Checking: 0 of 1 games" in cli("check-bot", "coins", "greedy", "--games", "1")[2]


def test_a_shipped_bot_imported_by_its_folder_is_given_its_package(cli, tmp_path):
    (tmp_path / "sub.py").write_text("from bots.gunslinger.g5 import G5", encoding="utf-8")
    assert "imported as playhall.bots" in cli("check-bot", "gunslinger", tmp_path / "sub.py")[2]
