import statistics

import pytest

from playhall.bots.gunslinger import Forecaster
from playhall.bots.gunslinger.habits import HABITS
from playhall.engine import play
from playhall.engine.games.gunslinger import Briefing, Gunslinger, GunslingerView, Volley
from tests.support import reseated_games, scores_by_bot


def after(*rounds, players=10, friends=(1, 2), enemies=(3, 4), dead=()):
    """The forecaster in seat 0 and its view, after rounds given as {shooter: target}."""
    bot = Forecaster().sit(
        Gunslinger(), Briefing(players, 0, friends, enemies), seed=0, noting=True
    )
    news = tuple(Volley(n, tuple(shots.items()), ()) for n, shots in enumerate(rounds, 1))
    alive = tuple(seat not in dead for seat in range(players))
    view = GunslingerView(None, news, len(rounds) + 1, alive, len(rounds))
    bot.see(view)
    return bot, view


def test_it_turns_a_peaceful_town_to_its_profit():
    """Here g5 scores exactly 3 in every game."""
    scores = scores_by_bot(reseated_games("gunslinger", "forecaster,9xg5", 80))
    assert statistics.fmean(scores["forecaster"]) > 3.2


def test_it_tells_habits_apart():
    bot, _ = after(*[{5: 3, 6: target} for target in (1, 7, 8, 4, 9)])
    habits = [list(HABITS)[habit] for habit in bot.town.gunmen[..., 0].argmax(0)]
    assert habits[5:7] == ["stubborn", "wild"]
    assert habits[2] == "patient"
    assert bot.town.aim[5, 3] > 0.9
    assert bot.town.friend[5, 3] < 0.01


def test_it_fires_the_second_shot_at_an_enemy_before_the_game_ends():
    bot, view = after(*[{5: 4}] * 9)
    assert bot.act(view) == "shoot 4"
    assert "Seat 4 is an enemy" in bot.latest_note.text
    assert bot.latest_note.gauges["kill chance"] > 0.8


def test_it_opens_fire_only_where_few_can_hate_it():
    bot, view = after()
    assert bot.act(view) in ("shoot 3", "shoot 4")
    bot, view = after(enemies=(3, 4, 5, 6, 7, 8))
    assert bot.act(view) == "hold"


@pytest.mark.parametrize("rounds", [[{}], [{5: 1}] * 3, [{5: 4, 3: 0}, {5: 4, 3: 2, 0: 3}]])
def test_its_own_move_is_the_best_priced_and_never_at_a_friend(rounds):
    bot, view = after(*rounds)
    move = bot.act(view)
    appraisal = bot.appraise(view, bot.moves(view))
    assert (appraisal.kind, appraisal.unit) == ("estimated", "points")
    assert appraisal.worth[move] == max(appraisal.worth.values()) <= 5
    assert max(appraisal.worth["shoot 1"], appraisal.worth["shoot 2"]) < appraisal.worth["hold"]
    assert bot.appraise(view, bot.moves(view)) == appraisal


def test_it_holds_when_only_friends_are_left():
    bot, view = after({}, dead=range(3, 10))
    assert bot.act(view) == "hold"


def test_in_a_huge_town_it_joins_a_fight_against_an_enemy():
    bot, view = after({5: 4}, players=1_000)
    assert bot.act(view) == "shoot 4"
    assert bot.appraise(view, ["hold"]) is None


def test_it_plays_in_a_crowd():
    assert not play("gunslinger", "forecaster,dumb", players=30, seed=1, notes=True).faults
