import statistics
from random import Random

import pytest

from playhall.bots.fruit import G1V0, G1V1, Fixed
from playhall.bots.fruit.future_bowl import closed_form, sampled, squared_clusters
from playhall.engine.games.fruit import Briefing, FruitSalad, FruitView, Sighting, value_of
from tests.support import near, reseated_games, scores_by_bot

LIKES = tuple(range(1, 13))
BOWL = (0, 0, 0, 0, 3, 1, 0, 2, 3, 1, 1, 1)


def decide(bot, bowl=BOWL, seat=0, round_=0, passes=11, news=()):
    bot.sit(FruitSalad(), Briefing(12, seat, sum(bowl), LIKES), seed=0, noting=True)
    view = FruitView(
        None, news, round_, 0, bowl, value_of(bowl, LIKES), True, not passes, passes, 0
    )
    bot.see(view)
    return bot.act(view)


@pytest.mark.parametrize(
    ("version", "shares", "remaining", "ev", "sd", "linear", "quadratic"),
    [
        (G1V0, (0.055276, 0.180905), "8 8 8 8 23 8 8 15 23 8 8 8", 80.301, 16.102, 91.035, 99.604),
        (
            G1V1,
            (0.038869, 0.169611),
            "6 6 6 6 21 11 6 16 21 11 11 11",
            86.636,
            15.987,
            97.294,
            105.802,
        ),
    ],
)
def test_the_worked_example(version, shares, remaining, ev, sd, linear, quadratic):
    for shape, threshold in (("linear", linear), ("quadratic", quadratic)):
        bot = version(threshold=shape)
        assert decide(bot) == ("take" if (version, shape) == (G1V0, "linear") else "pass")
        estimate = bot.estimate()
        assert (estimate[0], estimate[4]) == pytest.approx(shares, abs=1e-6)
        assert bot.remaining(estimate) == [int(count) for count in remaining.split()]
        expected = {"bowl": 97, "threshold": threshold, "EV": ev, "SD": sd}
        assert bot.latest_note.gauges == pytest.approx(expected, abs=1e-3)
        assert bot.latest_note.heat["elderberries"] == pytest.approx(shares[1], abs=1e-4)


def test_squared_clusters():
    assert [squared_clusters(size) for size in (1, 2, 12)] == pytest.approx([1, 10 / 3, 26.88996])


def test_sampling_agrees_with_the_closed_form():
    platter = [8, 8, 8, 8, 23, 8, 8, 15, 23, 8, 8, 8]
    exact = closed_form(platter, LIKES, 12)
    assert sampled(platter, LIKES, 12, 10_000, Random(0)) == pytest.approx(
        exact, abs=4 * 16.1 / 100
    )
    assert decide(bot := G1V0(samples=10_000)) == "take"
    assert bot.latest_note.gauges["EV"] == pytest.approx(exact[0], abs=0.65)
    assert bot.latest_note.gauges["EV"] != round(exact[0], 4)


@pytest.mark.parametrize("shape", ["linear", "quadratic"])
def test_the_threshold_comes_down_to_ev_at_the_last_free_choice(shape):
    decide(bot := G1V0(threshold=shape, gamma=5), passes=1)
    assert bot.latest_note.gauges["threshold"] == bot.latest_note.gauges["EV"]


def test_gamma_raises_the_threshold():
    assert decide(G1V0(gamma=1.3)) == "pass"


@pytest.mark.parametrize(("seat", "carried"), [(7, True), (8, False)])
def test_round_0_carries_over_only_beyond_the_first_third(seat, carried):
    apples = Sighting(0, 5, (12, *[0] * 11))
    decide(bot := G1V0(), seat=seat, round_=1, passes=seat, news=(apples,))
    assert (bot.estimate()[0] > 0.3) == carried


def test_fixed_takes_a_bowl_that_just_meets_its_bar():
    bowl = (0, 0, 0, 0, 0, 0, 17, 3, 0, 0, 0, 0)  # 143, which is 1.1 * 6.5 * 20
    assert decide(Fixed(), bowl) == "take"
    assert decide(Fixed(bar=1.11), bowl) == "pass"


@pytest.mark.parametrize(("bot", "mean"), [("g1-v0", 184.4), ("g1-v1", 184.9)])
def test_one_g1_among_dumb_players_scores_as_on_the_2013_simulator(bot, mean):
    scores = scores_by_bot(reseated_games("fruit", f"{bot},11xdumb", 2_000))[bot]
    assert statistics.fmean(scores) == near(mean, 0.5, scores)
