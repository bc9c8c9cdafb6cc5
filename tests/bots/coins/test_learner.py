import json
import statistics
import subprocess
import sys

import pytest

from playhall.bots.coins.memory import SWITCHES, blank_memory, read_memory
from playhall.engine import play


@pytest.fixture
def train(cli):
    return lambda *flags, seed=1: json.loads(
        cli("train", "coins", "--json", "--seed", seed, *flags)[1]
    )


def test_it_first_tries_each_n_twice(train):
    assert [(row["n"], row["games"]) for row in train("--games", 16)["table"]] == [
        (n, 2) for n in (0, 10, 11, 12, 13, 14, 15, 36)
    ]


@pytest.mark.parametrize("seed", range(5))
def test_it_is_greedy_when_a_win_is_worth_nothing_and_searches_when_it_is_worth_10(train, seed):
    assert train("--win-points", 0, seed=seed)["best_n"] == 0
    assert train("--win-points", 10, seed=seed)["best_n"] in SWITCHES[1:]


@pytest.mark.parametrize(("n", "coins", "wins"), [(0, 10.5, 0.5), (10, 9.5, 1), (14, 9.5, 1)])
def test_switching_at_n_against_greedy(n, coins, wins):
    bots, results = [f"learner:n={n}", "greedy"], []
    for seed in range(200):
        seat = seed % 2
        match = play("coins", bots[::-1] if seat else bots, win_points=0, seed=seed)
        results.append((match.scores[seat], match.outcome.winners == (seat,)))
    assert statistics.fmean(taken for taken, _ in results) == pytest.approx(coins, abs=0.5)
    assert statistics.fmean(won for _, won in results) == pytest.approx(wins, abs=0.15)


@pytest.mark.parametrize(("old", "new"), [(10, 0), (0, 10)])
def test_forgetting_teaches_an_old_dog_new_tricks(train, tmp_path, old, new):
    def adapts(forget):
        flags = ["--memory", tmp_path / f"dog{forget}.json", "--forget", forget]
        train(*flags, "--games", 500, "--win-points", old)
        return (train(*flags, "--games", 60, "--win-points", new)["best_n"] > 0) == (new > 0)

    assert (adapts(0), adapts(0.2)) == (False, True)


def test_a_run_keeps_the_games_that_another_saved_meanwhile(train, tmp_path):
    flags = ["--memory", tmp_path / "dog.json", "--rows", 4]

    def another_run_first(games, _):
        monkeypatch.undo()
        train(*flags, "--games", 30, seed=2)
        return games

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr("playhall.viz.games.coins.train.tracked", another_run_first)
        table = train(*flags, "--games", 20)["table"]
    assert sum(row["games"] for row in table) == 50
    assert json.loads(flags[1].read_text())["table"] == table


def test_runs_that_save_at_once_lose_no_game(tmp_path):
    script = """
import pathlib, sys
from playhall.bots.coins.memory import GameResult, add_to_file, blank_memory
print(flush=True)
sys.stdin.read()
for _ in range(25):
    add_to_file(pathlib.Path(sys.argv[1]), [GameResult(12, 3, 4)], 0, blank_memory())
"""
    path = tmp_path / "dog.json"
    blank_memory().save(path)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", script, path]
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as other:
        for run in (one, other):
            run.stdout.readline()
        for run in (one, other):
            run.stdin.close()
    assert sum(row.games for row in read_memory(path).table) == 50


def test_a_memory_in_a_missing_folder_is_refused_and_makes_none(cli, tmp_path):
    status, _, err = cli("train", "coins", "--memory", tmp_path / "typo" / "dog.json")
    assert (status, "cannot be written" in err, (tmp_path / "typo").exists()) == (2, True, False)


def test_one_lucky_game_of_a_retrial_does_not_make_an_n_the_best():
    memory = blank_memory()
    for record in memory.table * 2:
        memory.learn(record, 20 if record.n == 12 else 10, 0, forget=0)
    faded = memory.table[0]
    faded.weight, faded.trials_due = 0, 2
    memory.learn(faded, 30, 0, forget=0)
    assert memory.best().n == 12
    memory.learn(faded, 30, 0, forget=0)
    assert memory.best() is faded


def test_a_match_reads_the_memory_and_never_changes_it(train, cli, tmp_path):
    path = tmp_path / "dog.json"
    assert "<- best" in cli("train", "coins", "--memory", path, "--win-points", 0)[1]
    path.write_bytes(saved := path.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    match = play("coins", [f"learner:memory={path}", "greedy"], notes=True)
    assert "N = 0 " in match.steps[0].notes[0].text
    assert path.read_bytes() == saved


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda text: text[:99], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: text.replace('"games": 2', '"games": -2'), "damaged"),
        (lambda text: text.replace('"n": 36', '"n": 37'), "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "Upgrade"),
    ],
)
def test_a_damaged_memory_is_reported_and_left_untouched(train, cli, tmp_path, spoil, said):
    path = tmp_path / "dog.json"
    train("--memory", path)
    path.write_text(spoilt := spoil(path.read_text()))
    for command in (
        ["train", "coins", "--memory", path],
        ["coins", "--bot", f"learner:memory={path}"],
    ):
        status, _, err = cli(*command)
        assert status == 2
        assert said in err
        assert path.read_text() == spoilt
