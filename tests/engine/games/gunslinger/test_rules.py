import statistics
from random import Random

import pytest

from playhall.engine import BadInput, IllegalMove, Match, start
from playhall.engine.games.gunslinger import Deal, Gunslinger, Options
from tests.support import LOOSER, reseated_games, sample


@pytest.fixture
def match():
    """0 and 1 are friends, as are 2 and 3. Each seat's enemy is two seats on."""
    deal = Deal(((1,), (0,), (3,), (2,)), ((2,), (3,), (0,), (1,)))
    return Match(Gunslinger(), Options(4, 1, 1), deal, list("abcd"), 0)


def volley(match, shots):
    for seat in list(match.waiting):
        match.submit(seat, f"shoot {shots[seat]}" if seat in shots else "hold")


def test_one_hit_does_nothing_and_does_not_carry_over(match):
    volley(match, {0: 2})
    volley(match, {1: 2})
    assert match.view(0).alive == (True,) * 4
    assert match.view(0).quiet == 2


def test_a_dying_seats_shot_counts(match):
    volley(match, {0: 2, 1: 2, 2: 0, 3: 0})
    assert list(match.waiting) == [1, 3]
    assert match.view(1).news[0].died == (0, 2)


def test_a_death_restarts_the_count_and_the_dead_score_too(match):
    for _ in range(9):
        volley(match, {})
    volley(match, {0: 2, 1: 2})
    while not match.over:
        volley(match, {0: 3})
    assert len(match.steps) == 20
    assert match.scores == (3, 2, 1, 1)
    assert [seen.round for seen in match.view(2).news] == list(range(10, 21))


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("shoot 0", "is you"),
        ("shoot 2", "already dead"),
        ("shoot 4", "no seat 4"),
        ("fire", "hold"),
    ],
)
def test_refusals_say_why(match, move, why):
    volley(match, {0: 2, 1: 2})
    with pytest.raises(IllegalMove, match=why):
        match.submit(0, move)


def test_every_valid_table_can_be_dealt_and_no_other():
    game, rng = Gunslinger(), Random(0)
    for n in range(2, 14):
        for friends in range(n + 1):
            for enemies in range(n + 1):
                if friends + enemies < n and n * friends % 2 == 0:
                    options = Options(n, friends, enemies)
                    assert game.fits(options, game.deal(options, rng))
                else:
                    with pytest.raises(BadInput):
                        Options(n, friends, enemies)


@pytest.mark.parametrize(
    ("given", "friends", "enemies"),
    [
        ({}, 2, 2),
        ({"players": 2}, 0, 1),
        ({"players": 3}, 0, 2),
        ({"players": 4}, 1, 2),
        ({"players": 3, "enemies": 1}, 0, 1),
        ({"players": 4, "friends": 2}, 2, 1),
        ({"enemies": 9}, 0, 9),
    ],
)
def test_unset_options_shrink_to_fit(given, friends, enemies):
    options = start("gunslinger", **given).match.options
    assert (options.friends, options.enemies) == (friends, enemies)


@pytest.mark.parametrize(
    ("bot", "score", "rounds"),
    [("dumb", 2.2348, 16.80), ("dumb1", 2.2277, 14.65), ("dumb2", 2.9486, None)],
)
def test_dumb_players_score_as_on_the_2013_simulator(bot, score, rounds):
    games = [(m.scores, len(m.steps)) for m in reseated_games("gunslinger", bot, sample(10_000))]
    assert statistics.fmean(s for scores, _ in games for s in scores) == pytest.approx(
        score, abs=0.01 * LOOSER
    )
    if rounds:
        assert statistics.fmean(length for _, length in games) == pytest.approx(
            rounds, abs=0.1 * LOOSER
        )
