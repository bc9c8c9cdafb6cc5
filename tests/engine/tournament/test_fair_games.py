"""A game is its seed and its line-up, and no bot's process meets a deal twice."""

import json
from collections import Counter

import pytest

from playhall.engine.tournament import order
from playhall.engine.tournament.tally import Tally
from tests.engine.tournament.test_line_ups import schedule_of

RANDOM = """import random
from playhall.engine import Bot
class Mine(Bot):
    def act(self, view):
        return random.choice([self.rng.choice(self.moves(view)), *self.moves(view)])
"""
# Logs a mark that tells one process from another, and a draw that tells the deal.
WITNESS = """import os
from playhall.engine import Bot
MARK = os.urandom(8).hex()
class Witness(Bot):
    def start(self):
        with open("log", "a") as log:
            log.write(f"{MARK} {self.briefing.seat} {self.rng.random()}\\n")
    def act(self, view):
        return self.moves(view)[0]
"""
# Plays differently if an earlier game has shown it the same bowl.
CHEAT = """from playhall.engine import Bot
SHOWN = {}
class Cheat(Bot):
    def __init__(self, forget: bool = False):
        self.forget = forget
    def start(self):
        if self.forget:
            SHOWN.clear()
    def act(self, view):
        met = SHOWN.setdefault((view.round, view.number, view.bowl), self) is not self
        return "pass" if met and not view.must_take else "take"
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows_of(cli, flags):
    status, out, err = cli("tournament", *flags.split(), "--seed", 1, "--json")
    assert status == 0, err
    return json.loads(out)["tables"][0]["rows"]


def means_of(cli, flags):
    return [row["mean"] for row in rows_of(cli, flags)]


def test_a_bot_that_remembers_bowls_plays_as_one_that_forgets(cli, tmp_path):
    (tmp_path / "cheat.py").write_text(CHEAT)
    flags = "fruit --compare ./cheat.py,./cheat.py:forget=true --bots 5xdumb --games 24 --jobs 1"
    remembers, forgets = means_of(cli, flags)
    assert remembers == forgets


@pytest.mark.parametrize("runner", ["--jobs 1", "--jobs 2", "--in-process"])
@pytest.mark.parametrize(
    "kind",
    [
        "fruit --bots ./witness.py,dumb --games 6",
        "fruit --compare dumb,fixed --bots ./witness.py --games 4",
        "coins --compare ./witness.py,greedy,random --round-robin --rows 3 --games 8",
    ],
)
def test_no_process_meets_a_deal_twice(cli, tmp_path, kind, runner):
    (tmp_path / "witness.py").write_text(WITNESS)
    rows_of(cli, f"{kind} {runner} --out out")
    # A seat's seed follows from the game's, so a single game tells what each seat draws there.
    saved = (tmp_path / "out" / "games.jsonl").read_text().splitlines()
    logged = [line.split() for line in (tmp_path / "log").read_text().splitlines()]
    seed_of = {}
    for seed in {seed_of_game(cli, json.loads(line)["game"]) for line in saved}:
        (tmp_path / "log").unlink()
        cli(kind.split()[0], "--bots", "2x./witness.py", "--seed", seed, "--json", "--in-process")
        for line in (tmp_path / "log").read_text().splitlines():
            seed_of[line.split()[2]] = seed
    meetings = Counter((mark, seed_of[draw]) for mark, _, draw in logged)
    assert max(meetings.values()) == 1
    assert len({mark for mark, _ in meetings}) < len(meetings)  # and yet processes are reused


def seed_of_game(cli, number):
    return json.loads(cli("tournament", "out", "--replay", number, "--json")[1])["seed"]


def test_results_depend_on_neither_name_nor_place_nor_company(cli, tmp_path):
    for name in ("a.py", "b.py"):
        (tmp_path / name).write_text(RANDOM)
    table = "gunslinger --bots 5xdumb1 --friends 1 --enemies 1 --games 12 --in-process"
    (alone,) = rows_of(cli, f"{table} --compare ./a.py")
    _, *others, twice = rows_of(cli, f"{table} --compare g5,./b.py,x=./a.py,./a.py,./a.py")
    figures = [(row["mean"], row["sd"]) for row in (alone, *others, twice)]
    assert figures[:4] == [figures[0]] * 4
    assert figures[4] != figures[0]


def test_identical_files_tie_exactly_in_a_round_robin(cli, tmp_path):
    for name in ("a.py", "b.py"):
        (tmp_path / name).write_text(RANDOM)
    flags = "coins --compare ./a.py,random,./b.py --round-robin --games 20 --in-process"
    first, other, last = means_of(cli, flags)
    assert first == last != other


@pytest.mark.parametrize("flags", ["--compare ./a.py,dumb,dumb", "--bot ./a.py --shuffle"])
def test_a_games_seed_and_line_up_repeat_it(cli, tmp_path, flags):
    (tmp_path / "a.py").write_text(RANDOM)
    options = ["--friends", "1", "--enemies", "1", "--in-process"]
    rows_of(cli, f"gunslinger --bots 5xdumb1 {flags} --games 6 --out out {' '.join(options)}")
    for number in range(1, 7):
        game = json.loads(cli("tournament", "out", "--replay", number, "--json")[1])
        bots = ",".join(game["seats"])
        _, out, _ = cli("gunslinger", "--bots", bots, "--seed", game["seed"], "--json", *options)
        again = json.loads(out)
        assert (again["scores"], again["steps"]) == (game["scores"], game["steps"])


@pytest.mark.parametrize(("bots", "seatings"), [(3, 1), (20, 20 * 19)])
def test_with_too_many_processes_to_keep_one_seating_plays_all_its_deals(tmp_path, bots, seatings):
    for number in range(bots):
        (tmp_path / f"bot{number}.py").write_text(RANDOM)
    schedule = schedule_of("coins", compare=".", round_robin=True, games=400)
    stretches = list(order.unplayed_in_order(Tally(schedule)))
    assert sorted(number for each in stretches for number in each) == list(schedule.games_at(0))
    assert len(stretches) == seatings
    if seatings > 1:
        games = [schedule.game_at(number) for number in stretches[7]]
        assert len({game.seating for game in games}) == 1
        assert len({game.seed for game in games}) == schedule.tables[0].deals
