from functools import partial
from statistics import fmean

import pytest

from playhall.bots.fruit import Champion
from playhall.bots.fruit.champion import bell_excess, gain_of_choosing
from playhall.engine import play
from playhall.engine.games.fruit import Briefing, FruitSalad, FruitView, Sighting, value_of

LIKES = tuple(range(1, 13))


def bowl_of(*fruits):
    return tuple(map(fruits.count, range(12)))


def offered(bowl, passes, players=12, news=(), round_=0):
    bot = Champion().sit(FruitSalad(), Briefing(players, 0, sum(bowl), LIKES), 1, True)
    value = value_of(bowl, LIKES)
    view = FruitView(None, news, round_, 0, bowl, value, True, not passes, passes, 0)
    bot.see(view)
    return bot, view


@pytest.mark.parametrize(("bowls", "gain"), [(1, 0), (2, 0.399), (3, 0.630), (10, 1.276)])
def test_the_textbook_gains_of_choosing_among_normal_draws(bowls, gain):
    assert gain_of_choosing(bowls, partial(bell_excess, 0), 0) == pytest.approx(gain, abs=0.001)


def test_it_is_choosy_only_while_bowls_remain():
    fair = bowl_of(2, 2, 4, 4, 6, 6, 7, 7, 8, 8, 10, 10)
    for passes, move in ((11, "pass"), (1, "take"), (0, "take")):
        bot, view = offered(fair, passes)
        assert bot.act(view) == move
        worth = bot.appraise(view, bot.moves(view)).worth
        assert max(worth, key=worth.get) == move


def test_passing_a_superb_bowl_is_priced_as_a_large_loss():
    bot, view = offered(bowl_of(8, 8, 8, 9, 9, 9, 10, 10, 10, 11, 11, 11), passes=1)
    priced = bot.appraise(view, ["pass", "take"])
    assert (priced.unit, priced.kind, priced.worth["take"]) == ("points", "expected", 126)
    assert priced.worth["pass"] < 105
    assert 1 < priced.margins["pass"] < 3


def test_it_learns_that_a_platter_has_only_poor_fruit():
    news = tuple(Sighting(0, number, bowl_of(0, 0, 0, 1, 1, 1)) for number in range(5))
    bot, view = offered(bowl_of(1, 1, 1, 1, 1, 1), passes=6, news=news, round_=1)
    assert bot.act(view) == "take"
    assert bot.latest_note.heat["apples"] + bot.latest_note.heat["bananas"] > 0.99


def test_having_seen_the_whole_platter_it_knows_the_last_bowl():
    news = (Sighting(0, 0, bowl_of(0, 11)), Sighting(0, 1, bowl_of(4, 5)))
    bot, view = offered(bowl_of(0, 4), passes=1, players=2, news=news, round_=1)
    priced = bot.appraise(view, ["pass"])
    assert (priced.worth, priced.margins) == ({"pass": 12 + 6}, {"pass": 0})


def test_it_outscores_the_reports_bots_on_the_same_deals():
    def score(bot, seed):
        bots = ["dumb"] * 12
        bots[seed % 12] = bot
        return play("fruit", bots, bowl=1, platter="uniform6", seed=seed).scores[seed % 12]

    champion, *g1s = (
        fmean(score(bot, seed) for seed in range(96)) for bot in ("champion", "g1-v0", "g1-v1")
    )
    assert champion > max(g1s) + 0.5
