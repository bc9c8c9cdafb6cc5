"""The keywords of `play` and `start`, and NumPy's values throughout the public API."""

import json

import msgspec
import numpy as np
import pytest

from playhall.engine import BadInput, Bot, load_replay, play, start
from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.testing import situation

HANGS = """
from playhall.engine import Bot

class Mine(Bot):
    def act(self, view):
        while True:
            pass
"""


class Crashes(Bot):
    def act(self, view):
        raise KeyError


def test_strict_stops_at_the_first_fault():
    table = {"bots": [Crashes, "greedy"], "rows": 4, "seed": 1}
    assert play("coins", **table).over
    for match in (play("coins", strict=True, **table), start("coins", strict=True, **table).run()):
        assert (len(match.faults), len(match.steps), match.result().ending) == (1, 1, None)


def test_the_time_limit_holds_after_an_undo_too(tmp_path):
    (file := tmp_path / "hangs.py").write_text(HANGS)
    table = {"bots": [str(file), "greedy"], "rows": 3, "strict": True, "time_limit": 0.07}
    driver = start("coins", **table)
    driver.undo(0)
    faults = [*driver.run().faults, *play("coins", **table).faults]
    driver.close()
    assert [(fault.kind, "0.07" in fault.message) for fault in faults] == [("timeout", True)] * 2


@pytest.mark.parametrize(
    "keyword", [{"time_limit": 0}, {"time_limit": float("nan")}, {"strict": "maybe"}]
)
def test_a_bad_keyword_is_refused_by_name(keyword):
    with pytest.raises(BadInput, match=f"^{next(iter(keyword))} must be"):
        play("coins", "greedy", **keyword)


def test_a_games_own_option_is_not_shadowed(monkeypatch):
    game = type(load_game("coins"))
    fields = [("strict", bool, False), ("time_limit", int, 1)]
    options = msgspec.defstruct("Options", fields, bases=(game.options_type,))
    monkeypatch.setattr(game, "options_type", options)
    match = play("coins", [Crashes, "greedy"], rows=4, strict=True, time_limit=9000)
    assert (match.options.strict, match.options.time_limit, match.over) == (True, 9000, True)


def test_the_json_of_a_game_and_of_its_replay_says_how_it_ended(cli, tmp_path):
    file = tmp_path / "game.jsonl"
    played = json.loads(cli("coins", "--bots", "greedy", "--record", file, "--json")[1])
    checked = json.loads(cli("replay", file, "--check", "--json")[1])
    assert played["ending"] == checked["ending"] == load_replay(file).outcome.ending


def test_numpys_values_give_the_very_same_game(tmp_path):
    play("fruit", "dumb", seed=7, players=3, time_limit=2, record=tmp_path / "python")
    numbers = {"seed": np.uint64(7), "players": np.int8(3), "time_limit": np.float32(2)}
    play("fruit", np.array(["dumb"]), strict=np.True_, record=tmp_path / "numpy", **numbers)
    assert (tmp_path / "python").read_bytes() == (tmp_path / "numpy").read_bytes()


@pytest.mark.parametrize("number", [np.uint8, np.int64, np.uint64])
def test_numpys_integers_are_seats_and_steps(number):
    driver = start("gunslinger", "human,dumb1", players=4, seed=1)
    match = driver.run()
    match.submit(number(0), match.moves(number(0))[0])
    assert match.played(number(1)) == match.played(1)
    for step in (0, 1):
        views = match.view(number(0), number(step)), match.view(0, step)
        assert msgspec.json.encode(views[0]) == msgspec.json.encode(views[1])
    size = (320, 180)
    picture = match.picture(number(1), number(0), size=np.array(size), thoughts=np.False_)
    assert picture == match.picture(1, 0, size=size)
    driver.undo(number(0))
    assert not match.steps


def test_numpys_values_make_up_a_situation():
    turn = situation("gunslinger", seat=np.int64(1), players=np.int64(6), friends=np.array([2]))
    assert turn == situation("gunslinger", seat=1, players=6, friends=[2])
    bot = load_roster("gunslinger").bots["dumb1"]
    assert turn.decide(bot, np.int64(3)) == turn.decide(bot, 3)


@pytest.mark.parametrize("wrong", [1.5, np.float64(1), "1"])
def test_only_whole_numbers_are_seeds_seats_and_steps(wrong):
    match = play("coins", "greedy", rows=3)
    for call in (lambda n: start("coins", seed=n), match.view, match.played):
        with pytest.raises(BadInput):
            call(wrong)
