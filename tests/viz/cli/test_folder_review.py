"""`play review FOLDER --bot NAME`: a planted flaw comes first, and the figures are true."""

import json
import re
import shutil
import statistics

import pytest

from playhall.engine import load_replay, play
from playhall.viz.model.mistake_kind import kind_by_moves
from playhall.viz.session.decisions import judge_seat
from tests.support import ROOT, thorough_only, words_of

CRASHER = """from pathlib import Path
from playhall.engine import Bot
Path("ran").touch()
class Mine(Bot):
    def act(self, view):
        raise ValueError("no")
"""


def with_habit(module, champion, condition, move):
    return f"""from playhall.bots.{module} import {champion}
class Mine({champion}):
    def act(self, view):
        move = super().act(view)
        return {move} if {condition} else move
"""


GREEDY = with_habit(
    "coins.champion", "Champion", "len(view.coins) < 9", "max(self.moves(view), key=len)"
)
RESTLESS = with_habit("together.champion", "Champion", "move == 'stay'", "'se'")
IDLE = with_habit(
    "cops.champion_robber", "ChampionRobber", "view.phase == 'move' and view.loot", "'stay'"
)
MEEK = with_habit(
    "gunslinger.champion",
    "Champion",
    "any((int(move[6:] or -1), self.briefing.seat) in volley.shots for volley in view.news)",
    "'hold'",
)
HABITS = {
    "coins": ("./mine.py", "--bots novice --rows 5", 12, GREEDY, "threw away a win in the endgame"),
    "together": (
        "./mine.py",
        "--bots hv --players 2 --board 20x14",
        20,
        RESTLESS,
        "instead of waiting",
    ),
    "cops": (
        "robber=./mine.py",
        "--map town --cops 3 --max-moves 30",
        10,
        IDLE,
        "stayed|waited|lingered",
    ),
    "gunslinger": ("./mine.py", "--bots dumb1,5xg5 --players 7", 20, MEEK, "firing back"),
}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def review(cli):
    def as_json(*arguments, jobs=1):
        status, out, err = cli("review", *arguments, "--json", "--jobs", jobs)
        assert status == 0, err
        return json.loads(out)

    return as_json


@pytest.fixture
def tournament(cli):
    def run(game, entry, *flags, games=24):
        flags = ("--games", games, "--seed", 1, "--in-process", "--out", "results", *flags)
        status, _, err = cli("tournament", game, "--candidate", entry, *flags)
        assert status == 0, err
        return err

    return run


@pytest.fixture
def replays(tmp_path):
    folder = tmp_path / "replays"
    folder.mkdir()
    for seed in range(12):
        play("fruit", "fixed:bar=0,5xdumb", seed=seed, record=folder / f"{seed}.jsonl")
    return folder


@pytest.mark.parametrize(
    ("bar", "flaw"), [(0, "took a bowl worth passing"), (9, "passed a bowl worth taking")]
)
def test_a_planted_flaw_comes_first_and_its_example_opens(cli, review, tournament, bar, flaw):
    told = tournament("fruit", f"mine=fixed:bar={bar}", "--bots", "5xdumb")
    assert words_of(told.splitlines()[-2].partition(": ")[2])[-4:] == [
        *("review", "results", "--bot", "mine")
    ]
    first = review("results", "--bot", "mine")["kinds"][0]
    assert first["kind"].startswith(flaw)
    assert first["cost_a_game"] > first["ci95"] > 0
    worst = first["worst"]
    command = words_of(worst["command"])
    status, out, _ = cli(*command[command.index("review") :], "--json")
    assert status == 0
    decision = json.loads(out)
    assert (decision["cost"], decision["played"]) == (worst["cost"], worst["played"])


@pytest.mark.parametrize(
    "game", ["coins", "together", "cops", pytest.param("gunslinger", marks=thorough_only)]
)
def test_a_habit_planted_in_the_champion_comes_first(review, tournament, tmp_path, game):
    entry, rivals, games, source, habit = HABITS[game]
    most = 8 if game == "gunslinger" else 200
    (tmp_path / "mine.py").write_text(source)
    tournament(game, entry, *rivals.split(), games=games)
    costliest = review("results", "--bot", "mine", "--decisions", most)["kinds"][0]
    assert re.search(habit, costliest["kind"])


def test_the_smallest_sample_prices_a_move(review, tournament):
    tournament("coins", "random", "--bots", "novice", "--rows", 4)
    assert all(
        review("results", "--bot", "random", "--decisions", 1, "--seed", n)["priced"]
        for n in range(5)
    )


def test_the_costs_add_up_to_those_of_each_games_review(review, replays):
    found = review(replays, "--bot", "fixed:bar=0", "--decisions", "all")
    games = [list(judge_seat(load_replay(file), 0)) for file in replays.iterdir()]
    assert found["whole"]
    assert found["decisions"] == sum(map(len, games)) > found["priced"]
    assert found["agreed"] == sum(judgement.agrees for game in games for judgement in game)
    costs = [sum(judgement.cost for judgement in game) for game in games]
    assert sum(kind["cost_a_game"] for kind in found["kinds"]) == pytest.approx(
        statistics.mean(costs)
    )


@thorough_only
def test_samples_of_a_games_decisions_are_scaled_up_without_bias(review, tournament):
    tournament("fruit", "mine=fixed:bar=9", "--bots", "5xdumb", games=12)

    def cost(*flags):
        kinds = review("results", "--bot", "mine", *flags)["kinds"]
        return sum(kind["cost_a_game"] for kind in kinds)

    samples = [cost("--decisions", 20, "--seed", seed) for seed in range(16)]
    assert len(set(samples)) > 8
    error = statistics.stdev(samples) / len(samples) ** 0.5
    assert abs(statistics.mean(samples) - cost("--decisions", "all")) < 3 * error


def test_workers_and_the_order_of_saving_make_no_difference(review, tournament, tmp_path):
    tournament("fruit", "fixed", "--bots", "5xdumb")
    alone = review("results", "--bot", "dumb", "--decisions", 40)
    assert not alone["whole"]
    games = tmp_path / "results" / "games.jsonl"
    games.write_bytes(b"".join(reversed(games.read_bytes().splitlines(keepends=True))))
    assert review("results", "--bot", "dumb", "--decisions", 40, jobs=2) == alone


def test_faults_are_a_kind_and_the_folders_bot_is_never_run(cli, review, tournament, tmp_path):
    (tmp_path / "mine.py").write_text(CRASHER)
    tournament("fruit", "./mine.py", "--bots", "5xdumb", games=6)
    (tmp_path / "ran").unlink()
    (kind,) = review("results", "--bot", "./mine.py")["kinds"]
    assert "fallback" in kind["kind"]
    assert cli("review", "results", "--replay", 1, "--json")[0] == 0
    assert not (tmp_path / "ran").exists()


@thorough_only
@pytest.mark.parametrize("name", ["tournament-v1", "tournament-v1-rotated", "tournament-v2"])
def test_a_released_folder_is_reviewed_and_left_as_it_was(review, tmp_path, name):
    folder = shutil.copytree(ROOT / "tests" / "stored" / name, tmp_path / name)
    bot = json.loads((folder / "run.json").read_text())["schedule"]["members"][0]["name"]
    assert review(folder, "--bot", bot, "--decisions", 2)["priced"] > 0
    assert sorted(file.name for file in folder.iterdir()) == ["games.jsonl", "run.json"]


def test_damaged_replays_are_left_out_and_named(cli, replays):
    (replays / "junk.jsonl").write_text("junk\n")
    lines = (replays / "3.jsonl").read_text().splitlines(keepends=True)
    (replays / "3.jsonl").write_text("".join([lines[0], "{}\n", *lines[1:]]))
    status, out, err = cli("review", replays, "--bot", "fixed:bar=0", "--jobs", 1)
    assert status == 0
    assert "1. Took a bowl worth passing" in out
    assert "junk.jsonl" in err
    assert "3.jsonl, line 2" in err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["replays"], "review replays --bot"),
        (["replays", "--bot", "dunb"], "Did you mean dumb?"),
        ([str(ROOT / "tests/stored/room-v1"), "--bot", "human"], "Name one: Zoë and Ada"),
        (["replays", "--bot", "dumb"], "Choose one, as in: --game fruit"),
        (["replays", "--bot", "dumb", "--game", "coins"], "no game of coins"),
        (["replays", "--bot", "dumb", "--decisions", "0"], "--decisions must be"),
        (["replays/1.jsonl", "--bot", "dumb"], "use --seat"),
        (["replays", "--replay", "1"], "no saved tournament"),
        (["--seat", "0", "replays", "--replay", "1"], "replays holds no saved tournament"),
        (["replays", "--replay", "1", "--jobs", "2"], "--replay reviews one whole game"),
        (["replays", "--bot", "dumb", "--game", ""], "Unknown game"),
        (["empty", "--bot", "dumb"], "holds no tournament, and no replay"),
        (["missing", "--bot", "dumb"], "no such folder"),
    ],
)
def test_bad_input_names_the_cure(cli, replays, tmp_path, arguments, words):
    (tmp_path / "empty").mkdir()
    play("gunslinger", "dumb", seed=1, record=replays / "other.jsonl")
    status, out, err = cli("review", *arguments)
    assert (status, out) == (2, "")
    assert words in err


def test_a_game_with_no_words_of_its_own_goes_by_its_moves():
    assert kind_by_moves(None, "bid 3", "bid 9") == "chose the wrong “bid”"
    assert kind_by_moves(None, "bid 3", "fold") == "chose “bid” where “fold” was better"
