import math
import statistics

import pytest

from playhall.engine import IllegalMove, Match, play, start
from playhall.engine.games.fruit import Deal, FruitSalad, Options
from playhall.engine.games.fruit.platter import NAMED
from playhall.engine.games.fruit.platter_file import read_platter
from tests.support import LOOSER, reseated_games, sample, scores_by_bot


def only(fruit):
    return tuple(2 * (kind == fruit) for kind in range(12))


@pytest.fixture
def match():
    """Three seats that like fruit i at i + 1, and bowls of two pieces of one fruit."""
    likes = (tuple(range(1, 13)),) * 3
    bowls = ((only(0), only(1), only(2)), (only(2), only(0), only(1)))
    deal = Deal(likes, (2, 2, 2, *[0] * 9), bowls)
    return Match(FruitSalad(), Options(3, 2), deal, ["a", "b", "c"], 0)


def moves(match, script):
    for entry in script.split():
        match.submit(int(entry[0]), entry[1:])


def test_a_whole_game_by_hand(match):
    moves(match, "0pass 1take 0pass 2take 0take  2take 1pass 0take 1take")
    assert match.scores == (6 + 2, 2 + 4, 4 + 6)
    assert match.headline == "c (seat 2) wins with 10"


def test_the_last_bowl_to_reach_a_seat_must_be_taken(match):
    moves(match, "0pass 1pass")
    assert match.moves(2) == ("take",)
    with pytest.raises(IllegalMove, match="must take"):
        match.submit(2, "pass")


def test_a_seat_sees_bowls_after_its_take_but_none_taken_ahead_of_it(match):
    moves(match, "0take 1take 2take  2take")
    assert [(seen.round, seen.number) for seen in match.view(0).news] == [(0, 1), (0, 2)]
    view = match.view(1)
    assert [(seen.number, seen.bowl) for seen in view.news] == [(2, only(2))]
    assert (view.round, view.number, view.bowl, view.passes_left) == (1, 1, only(0), 1)


@pytest.mark.parametrize("seed", range(10))
def test_exactly_k_bowls_reach_each_seat_whatever_is_played(seed):
    match = play("fruit", "dumb", players=7, seed=seed)
    for seat in range(7):
        views = [match.view(seat, n) for n, step in enumerate(match.steps) if seat in step.moves]
        rounds = [view.round for view in views]
        rounds += [seen.round for view in [*views, match.view(seat)] for seen in view.news]
        assert [rounds.count(0), rounds.count(1)] == [7 - seat, seat + 1]


def test_a_fruit_of_weight_zero_never_appears():
    deal = start("fruit", platter="uniform2", bowl=100, seed=1).match.deal
    assert deal.platter[:10] == (0,) * 10
    assert sum(deal.platter) == 1200


@pytest.mark.parametrize("name", ["uniform", "uniform2", "uniform6", "power2"])
def test_named_platters_are_those_of_2013(name, data):
    real = read_platter(str(data / "fruit" / "tournament" / f"{name}.txt")).weights
    ours = NAMED[name].weights
    assert [w / sum(ours) for w in ours] == pytest.approx([w / sum(real) for w in real])


@pytest.mark.parametrize(
    ("players", "bowl", "platter", "sd"),
    [
        (12, 1, "uniform", 5.09),
        (12, 12, "uniform", 24.89),
        (12, 36, "uniform", 44.12),
        (12, 100, "uniform", 73.96),
        (12, 12, "random.txt", 28.83),
        (12, 12, "power2", 48.25),
        (12, 12, "uniform2", 59.01),
        (12, 12, "uniform6", 34.65),
        (3, 12, "uniform", 23.62),
    ],
)
def test_dumb_players_score_as_on_the_2013_simulator(players, bowl, platter, sd, request):
    if platter.endswith(".txt"):
        platter = request.getfixturevalue("data") / "fruit" / "tournament" / platter
    options = {"players": players, "bowl": bowl, "platter": platter}
    scores = scores_by_bot(reseated_games("fruit", "dumb", sample(48_000) // players, **options))[
        "dumb"
    ]
    assert statistics.fmean(scores) == pytest.approx(13 * bowl, abs=4 * sd / math.sqrt(len(scores)))
    assert statistics.stdev(scores) == pytest.approx(sd, rel=0.02 * LOOSER)
