"""Prices from play-outs, in made-up worlds whose true gaps are known, and then in a real game."""

from random import Random
from types import SimpleNamespace

import pytest

from playhall.engine import BadInput, start
from playhall.engine.analysis import imagined_prices
from playhall.engine.analysis.coach import Coach
from playhall.engine.analysis.imagined_prices import ImaginedPrices
from playhall.engine.analysis.review import Review
from playhall.engine.match.imagination import Imagination
from tests.engine.analysis.judging import judge_at

TURNS = 200


@pytest.fixture
def prices(monkeypatch):
    """A world's luck, which all moves share, is a hundred times a move's own."""

    def prices_of(means, turn=0, play_outs=100):
        def attempt(number, move):
            shared = Random(f"{turn} {number}").gauss(0, 100)
            worth = means[move] + shared + Random(f"{turn} {number} {move}").gauss(0, 1)
            work = imagined_prices.TURN_WORK // play_outs
            return SimpleNamespace(worth=worth, work=work, match=SimpleNamespace(steps=[]))

        monkeypatch.setattr(imagined_prices, "Worlds", lambda _: SimpleNamespace(attempt=attempt))
        coach = SimpleNamespace(seat=0, game=SimpleNamespace(lower_is_better=False))
        return ImaginedPrices(coach, list(means))

    return prices_of


def test_the_luck_of_a_world_cancels_and_the_margin_holds_the_true_gap(prices):
    found = [prices({"hint": 2, "worse": 0}, turn).price("worse") for turn in range(TURNS)]
    assert all(price.gap > price.margin for price in found)
    held = sum(abs(price.gap - 2) <= price.margin for price in found)
    assert 0.9 < held / TURNS < 0.99


def test_one_of_many_equal_moves_is_seldom_blamed(prices):
    means = dict.fromkeys("abcdefgh", 0)
    found = [prices(means, turn).price("b") for turn in range(TURNS)]
    assert sum(price.gap > price.margin for price in found) / TURNS < 0.06
    assert sum(price.best != "a" for price in found) / TURNS < 0.02


def test_a_move_that_is_far_better_than_the_hint_is_found(prices):
    price = prices(dict.fromkeys("abcdefgh", 0) | {"f": 5}).price("b")
    assert price.best == "f"
    assert price.gap == pytest.approx(5, abs=1.5)


def test_a_slow_game_still_gets_a_margin(prices):
    assert prices({"hint": 0, "other": 0}, play_outs=1).price("other").margin > 0


@pytest.fixture
def last_two_coins(monkeypatch):
    """Seat 1 loses by taking both, and the champion gives no prices."""
    monkeypatch.setattr(Coach, "appraise", lambda coach, *moves: None)
    monkeypatch.setattr(imagined_prices, "TURN_WORK", 200)
    match = start("coins", "human", rows=2, coin_points=1, win_points=10).match
    match.submit(0, "1")
    return match


def test_a_champion_with_no_prices_gets_them_from_play_outs(last_two_coins):
    judgement = judge_at(last_two_coins, 1, 1).judge("2 3")
    assert (judgement.kind, judgement.cost, judgement.prospect) == ("estimated", 9, 11)


def test_with_no_sampler_either_the_review_says_why_it_has_no_prices(last_two_coins, monkeypatch):
    def refuse(imagination, rng):
        raise BadInput("It has no sampler.")

    monkeypatch.setattr(Imagination, "imagine", refuse)
    judgement = judge_at(last_two_coins, 1, 1).judge("2 3")
    assert (judgement.cost, judgement.margin, judgement.agrees) == (None, None, False)
    review = Review(last_two_coins, 1, [judgement])
    assert (review.mistakes, review.chart) == ([], None)
    assert "no sampler" in " ".join(review.summary())


def test_a_large_table_plays_the_coachs_own_move_out_at_only_some_turns(monkeypatch):
    monkeypatch.setattr(imagined_prices, "CHARTED_SEATS", 5)
    monkeypatch.setattr(imagined_prices, "TURN_WORK", 200)
    match = start("gunslinger", "human", players=10, seed=1).match
    for _ in range(3):
        for seat in list(match.waiting):
            match.submit(seat, "hold")
    judges = [judge_at(match, 0, step) for step in range(3)]
    own = [judge.judge(judge.hint) for judge in judges]
    assert [each.prospect is not None for each in own] == [True, False, True]
    assert [each.cost for each in own] == [0, 0, 0]
    other = next(move for move in judges[1].moves if move != judges[1].hint)
    assert judges[1].judge(other).margin > 0
