"""Every command shows players by name, and a replay keeps the names and the game's main seat."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest

from playhall.engine import BadInput, load_replay, play
from playhall.engine.replay.recorder import Recorder
from playhall.engine.replay.saved_games import replay_folder, saved_games
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.studying import open_review
from tests.support import controller_for

CRASHES = """
from playhall.engine import Bot

class Mine(Bot):
    def act(self, view):
        raise KeyError("oops")
"""
ADA, BOB = (f"./{'term/' * 24}{student}/bot.py" for student in ("ada", "bob"))


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(file="game.jsonl", **header):
    """Save a game of three seats, with these keys in place of its header's."""
    play("fruit", "3xdumb", seed=1, record=file)
    first, *rest = Path(file).read_text().splitlines(keepends=True)
    Path(file).write_text("".join([json.dumps(json.loads(first) | header), "\n", *rest]))
    return str(file)


def test_a_games_words_show_names_and_its_json_keeps_the_entries(cli):
    Path(ADA).parent.mkdir(parents=True)
    Path(ADA).write_text(CRASHES)
    table = ["fruit", "--bots", f"Zoë={ADA},best=g1-v0", "--seed", "1", "--in-process"]
    _, out, err = cli(*table, "--ui", "none", "--strict")
    assert "Fault by Zoë (seat 0)" in out
    assert "--strict: Zoë (seat 0)" in err
    _, out, _ = cli(*table, "--ui", "plain", "--record", "game.jsonl")
    assert "Zoë (seat 0) crashed" in out
    assert "best" in out
    assert "g1-v0" not in out
    result = json.loads(cli("replay", "game.jsonl", "--check", "--json")[1])
    assert (result["seats"], result["names"]) == ([ADA, "g1-v0"], ["Zoë", "best"])
    assert "Review of Zoë (seat 0)" in cli("review", "game.jsonl", "--ui", "plain")[1]
    checked = cli("check-bot", "fruit", f"Zoë={ADA}", "--games", "1", "--in-process")[1]
    assert "\nZoë: " in checked


def test_scores_line_up_after_names_in_any_script(cli):
    out = cli("fruit", "--bots", "李=dumb,Zoe\u0308=dumb", "--ui", "none")[1]
    assert re.search(r"李   \d+\n.*Zoe\u0308  \d", out)


def test_a_replay_with_no_names_gets_short_ones(cli):
    replay_folder().mkdir(parents=True)
    file = saved(replay_folder() / "old.jsonl", seats=[ADA, BOB, "/long/ago/cut/cy…"])
    assert load_replay(file).names == ("ada", "bob", "cy…")
    assert "  ada, bob, cy…\n" in cli("replay", "--ui", "plain")[1]


def test_the_list_of_saved_games_shortens_an_older_results_winner():
    replay_folder().mkdir(parents=True)
    match = play("coins", "greedy", rows=3, seed=1)
    match.seats = match.names = (ADA, BOB)
    file = replay_folder() / "old.jsonl"
    with closing(Recorder(match, file)) as recorder:
        recorder.catch_up()
    file.write_text(re.sub(r',"names":\[.*?\]', "", file.read_text()))
    assert saved_games()[0].outcome == load_replay(file).headline != match.headline


def test_names_from_a_file_are_cleaned_and_kept_apart():
    file = saved(seats=["a", "b", "c"], names=["x\x1b[2J", "x\x07[2J", ""])
    assert load_replay(file).names == ("x?[2J", "x?[2J#2", "c")


@pytest.mark.parametrize("header", [{"names": ["one"]}, {"focus": 3}, {"focus": -1}])
def test_names_or_a_focus_that_do_not_fit_are_damage(header):
    with pytest.raises(BadInput, match="line 1 is damaged"):
        load_replay(saved(**header))


def test_taking_over_keeps_the_names_of_those_who_stay(cli):
    file = saved(seats=["dumb", "dumb", ADA], names=["one", "two", "ada"])
    kept = json.loads(cli("replay", file, "--at", "1", "--resume", "--json")[1])["names"]
    assert kept[:2] == ["one", "two"]
    assert kept[2] != "ada"
    changed = cli("replay", file, "--at", "1", "--bots", "dumb,new=dumb", "--json")[1]
    assert json.loads(changed)["names"] == ["one", "new", "new"]


def test_a_named_person_plays_as_any_person_does():
    named = controller_for("cops", "idle-robber,ada=human,4xmcgruff")
    with closing(named):
        assert (named.playback.seats, named.match.names[1]) == ((1,), "ada")
        assert named.playback.presenter.heeds_switch


@pytest.mark.parametrize(
    ("header", "seat"),
    [
        ({}, 0),
        ({"seats": ["g1-v0:gamma=1.2", "./mine.py", "cmd:x"]}, 1),
        ({"seats": ["dumb", "dumb", "MyClass"]}, 2),
        ({"seats": ["dumb", "./mine.py", "human"]}, 2),
        ({"seats": ["./other.py", "dumb", "dumb"], "focus": 1}, 1),
    ],
)
def test_a_review_starts_from_the_seat_that_the_game_is_about(cli, header, seat):
    file = saved(**header)
    assert json.loads(cli("review", file, "--json")[1])["seat"] == seat
    with closing(Controller(load_replay(file), Preferences())) as viewer:
        open_review(viewer)
        assert viewer.coaching.asked.seat == viewer.followed == seat


def test_a_matchs_focus_and_names_are_recorded():
    match = play("fruit", "3xdumb", seed=1)
    match.names, match.focus = ("a", "b", "b"), 2
    Recorder(match, Path("game.jsonl")).close()
    replay = load_replay("game.jsonl")
    assert (replay.names, replay.focus) == (match.names, 2)
