from random import Random
from types import SimpleNamespace

import pytest

from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.course.assignment import Rung
from playhall.engine.course.assignment_file import read_assignment
from playhall.engine.course.blocks import Venue
from playhall.engine.course.rung_games import GameResult, stages_of
from playhall.engine.course.rung_verdicts import goal_of, judge_mean
from playhall.engine.course.rungs import climb
from playhall.engine.players.entries import Entry, read_entries
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.tally import Tally

ASSIGNMENT = """
game = "fruit"
seed = 1
time-limit = 30
fault-cost = 20
bots = "5xdumb"
games = 24
most-games = 96

[[rungs]]
points = 1
no-faults = true

[[rungs]]
points = 2
beat = "dumb"

[[rungs]]
points = 4
beat = "g1-v0"

[[rungs]]
points = 8
mean = 100000
"""
FRUIT = load_game("fruit")


def climbed(folder, names, jobs=1):
    folder.mkdir(exist_ok=True)
    (folder / "assignment.toml").write_text(ASSIGNMENT)
    bots = {name: read_entries([name], load_roster("fruit"))[0] for name in names}
    return climb(Venue(folder, 5, jobs=jobs), read_assignment(folder), bots)


def test_a_bot_gets_the_rungs_that_it_is_as_good_as(tmp_path):
    climbs = climbed(tmp_path, ["dumb", "g1-v0"])
    verdicts = {name: [rung.verdict for rung in each.rungs] for name, each in climbs.items()}
    assert verdicts == {
        "dumb": ["reached", "reached", "missed", "missed"],
        "g1-v0": ["reached", "reached", "reached", "missed"],
    }
    assert [rung.points for rung in climbs["dumb"].rungs] == [1, 2, 0, 0]
    assert climbs["g1-v0"].rungs[2].summary.endswith("for g1-v0: level.")


def test_a_result_is_the_same_among_other_bots_and_workers(tmp_path):
    alone = climbed(tmp_path / "a", ["g1-v1"])
    among = climbed(tmp_path / "b", ["dumb", "champion", "g1-v1", "fixed"], jobs=2)
    assert among["g1-v1"] == alone["g1-v1"]


def test_the_games_are_a_tournament_whose_mean_is_the_one_given(tmp_path):
    rung = climbed(tmp_path, ["dumb", "champion"])["champion"].rungs[3]
    folder = Folder(tmp_path / rung.folder)
    schedule = folder.stored()
    games = list(folder.games(Tally(schedule)))[: rung.games]
    seats = [schedule.game_at(game.game).seating.rows.index(0) for game in games]
    assert (len(games), folder.damaged) == (24, 0)
    assert rung.mean == sum(game.scores[seat] for game, seat in zip(games, seats, strict=True)) / 24


def test_games_are_played_once_and_those_that_were_lost_again(tmp_path):
    first = climbed(tmp_path, ["g1-v1"])
    files = sorted(tmp_path.glob("games/*/games.jsonl"))
    saved = [file.read_bytes() for file in files]
    assert climbed(tmp_path, ["g1-v1"]) == first
    assert [file.read_bytes() for file in files] == saved
    for file, data in zip(files, saved, strict=True):
        file.write_bytes(data[: len(data) // 3])
    assert climbed(tmp_path, ["g1-v1"]) == first
    assert [file.read_bytes().count(b"\n") for file in files] == [x.count(b"\n") for x in saved]


def test_stages_double_in_whole_cycles_of_seats():
    assert stages_of(20, 204, 12) == [24, 48, 96, 192, 204]
    assert stages_of(48, 48, 12) == [48]


def judged(rung, results, game=FRUIT, stages=(50, 100, 200, 400)):
    own = SimpleNamespace(results=results, seats=1, stages=list(stages), folder="")
    return next(filter(None, (judge_mean(rung, game, own, None, games) for games in stages)))


def scoring(scores):
    return [GameResult(score, 0, score, 0, 0, False) for score in scores]


def test_a_rung_in_doubt_gets_the_most_games_and_then_the_points():
    result = judged(Rung("", 5, None, mean=100.1), scoring([90, 110] * 200))
    assert (result.verdict, result.games, result.points) == ("too close", 400, 5)
    assert "worse by 0.1 ± 1.5" in result.summary


def test_a_bot_that_is_as_good_as_asked_seldom_misses():
    rng = Random(1)
    rung = Rung("", 5, None, mean=100)
    results = [judged(rung, scoring(rng.choices(range(50, 151), k=400))) for _ in range(200)]
    assert sum(result.verdict == "missed" for result in results) <= 200 * 0.025


def test_where_lower_is_better_a_lower_mean_is_reached():
    game = load_game("together")
    rung = Rung("", 5, None, mean=100)
    assert judged(rung, scoring([70, 90] * 200), game).verdict == "reached"
    assert judged(rung, scoring([110, 130] * 200), game).verdict == "missed"
    assert goal_of(rung, game) == "Average 100 or less"


def test_with_too_few_games_for_an_interval_the_mean_decides():
    rung = Rung("", 5, None, mean=100)
    assert judged(rung, scoring([1, 2, 3, 4]), stages=[4]).verdict == "missed"
    assert judged(rung, scoring([1, 2, 3, 400]), stages=[4]).verdict == "reached"


def test_costly_faults_do_not_buy_the_benefit_of_the_doubt():
    results = scoring([90, 100] * 200)
    results[0] = GameResult(90, 0, -9_910, 0, 1, False)
    assert judged(Rung("", 5, None, mean=100), results).verdict == "missed"


def test_winning_none_of_a_few_games_does_not_rule_out_a_small_share():
    rung = Rung("", 5, None, mean=0.05, measure="wins")
    result = judged(rung, scoring([0] * 400))
    assert (result.verdict, result.games) == ("missed", 200)


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ({"no_faults": True}, "Make no fault"),
        ({"mean": 0.6, "measure": "wins"}, "Win 60% of your games"),
        ({"beat": Entry("bots/mine.py", None, label="the boss")}, "Do as well as the boss"),
    ],
)
def test_a_goal_is_put_in_words(goal, words):
    assert goal_of(Rung("", 1, None, **goal), FRUIT) == words
