import statistics

import pytest

from playhall.bots.gunslinger import G5, Dumb2, G5Trigger
from playhall.engine import play
from playhall.engine.games.gunslinger import Briefing, Gunslinger, GunslingerView, Volley
from tests.support import LOOSER, near, reseated_games, sample, scores_by_bot

ME, FRIEND, ENEMY, NEUTRAL, OTHER = range(5)


def after(bot, *rounds, dead=(), enemies=(ENEMY,)):
    """The bot's move and its weights, after rounds given as {shooter: target}."""
    bot.sit(Gunslinger(), Briefing(5, ME, (FRIEND,), enemies), seed=0, noting=True)
    news = tuple(Volley(n, tuple(shots.items()), ()) for n, shots in enumerate(rounds, 1))
    alive = tuple(seat not in dead for seat in range(5))
    view = GunslingerView(None, news, len(rounds) + 1, alive, 0)
    bot.see(view)
    return bot.act(view), {int(seat): weight for seat, weight in bot.latest_note.heat.items()}


def test_an_enemy_that_shot_me():
    assert after(G5(), {ENEMY: ME}) == ("shoot 2", {ENEMY: 20})
    assert after(G5(), {ENEMY: ME}, {}) == ("shoot 2", {ENEMY: 15})
    assert after(bot := G5(), {ENEMY: ME}, {ME: ENEMY, ENEMY: ME}) == ("shoot 2", {ENEMY: 28})
    assert bot.latest_note.reasons == {"2": "enemy 5, shot me 15, opened fire 5, under fire 3"}


def test_a_neutral_that_just_shot_me_is_shot_only_when_no_enemy_lives():
    assert after(G5(), {NEUTRAL: ME}) == ("hold", {ENEMY: 5, NEUTRAL: 3})
    assert after(G5(), {NEUTRAL: ME}, dead=[ENEMY]) == ("shoot 3", {NEUTRAL: 3})


def test_a_neutral_that_keeps_shooting_a_friend():
    results = [after(G5(), *[{NEUTRAL: FRIEND}] * n, dead=[ENEMY]) for n in range(1, 7)]
    assert [weights[NEUTRAL] for _, weights in results] == [3, 2, 3, 4, 5, 6]
    assert [move for move, _ in results] == [*["shoot 3"] * 4, "hold", "shoot 3"]


def test_only_events_among_the_living_count():
    assert after(G5(), {ENEMY: FRIEND, OTHER: ENEMY})[1] == {ENEMY: 5 + 6 + 3}
    assert after(G5(), {ENEMY: FRIEND, OTHER: ENEMY}, dead=[FRIEND, OTHER]) == ("hold", {ENEMY: 5})


def test_g5_trigger_fires_first_unless_it_has_no_enemy():
    assert after(G5Trigger())[0] == "shoot 2"
    assert after(G5Trigger(), enemies=())[0] == "hold"
    assert after(G5Trigger(), {}, enemies=())[0] != "hold"
    assert after(G5Trigger(), {}, dead=[ENEMY, NEUTRAL, OTHER])[0] == "hold"


def test_g5_triggers_weights():
    rounds = [{FRIEND: ENEMY, ENEMY: ME, NEUTRAL: ME}, {ENEMY: FRIEND, OTHER: NEUTRAL}]
    rounds += [{OTHER: FRIEND, ME: OTHER, NEUTRAL: ENEMY}]
    assert after(G5Trigger(), *rounds)[1] == {ENEMY: 10 + 10 + 8 + 10, NEUTRAL: 5 + 5 + 2, OTHER: 9}
    assert after(G5Trigger(), *rounds, dead=[ENEMY, FRIEND])[1] == {NEUTRAL: 15, OTHER: 5}
    assert after(G5Trigger(), {OTHER: ENEMY}, {FRIEND: ENEMY})[1][ENEMY] == 15


def test_dumb2_shoots_its_lowest_living_enemy():
    assert after(Dumb2(), {}, enemies=(2, 3, 4), dead=[2])[0] == "shoot 3"


@pytest.mark.parametrize(("n", "friends", "enemies"), [(3, 0, 2), (10, 2, 2), (90, 40, 40)])
def test_among_g5s_nobody_fires(n, friends, enemies):
    match = play("gunslinger", "g5", players=n, friends=friends, enemies=enemies, seed=n)
    assert match.scores == (friends + 1,) * n
    assert len(match.steps) == 10


@pytest.mark.parametrize(
    ("bots", "friends", "enemies", "g5", "dumb1"),
    [("9xg5,dumb1", 2, 2, 2.8224, 2.4597), ("2xg5,dumb1", 0, 1, 1.3083, 0.9507)],
)
def test_g5_scores_as_on_the_2013_simulator(bots, friends, enemies, g5, dumb1):
    games = reseated_games("gunslinger", bots, sample(10_000), friends=friends, enemies=enemies)
    scores = scores_by_bot(games)
    assert statistics.fmean(scores["g5"]) == pytest.approx(g5, abs=0.02 * LOOSER)
    assert statistics.fmean(scores["dumb1"]) == pytest.approx(dumb1, abs=0.05 * LOOSER)


@pytest.mark.parametrize(("field", "mean"), [("9xg5", 3.19), ("9xdumb1", 2.42), ("9xdumb2", 2.90)])
def test_g5_trigger_scores_as_an_independent_implementation_does(field, mean):
    games = reseated_games("gunslinger", f"g5-trigger,{field}", 1_500)
    scores = scores_by_bot(games)["g5-trigger"]
    assert statistics.fmean(scores) == near(mean, 0.02, scores)
