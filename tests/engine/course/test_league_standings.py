"""Rank ranges hold for a whole class at once, as simulated leagues show."""

from random import Random

import pytest

from playhall.engine.course.league_draw import draw_heats
from playhall.engine.course.league_standings import heat_sums, order_of
from playhall.engine.tournament.schedule import FIELD
from tests.support import sample, thorough_only


def simulated_ranks(skills, seats, rng):
    """A strong tablemate takes from the others, a table shares its luck, and some luck is rare."""
    totals = []
    for heat in draw_heats(len(skills), seats, 36, rng):
        scores = [0] * len(skills)
        for table in heat:
            rows = [row for row in table if row != FIELD]
            shared = rng.gauss(0, 50) - sum(skills[row] for row in rows) / seats
            for row in rows:
                disaster = 600 * (rng.random() < 0.02)
                scores[row] = round(skills[row] + shared + rng.gauss(0, 100) - disaster)
        totals.append(scores)
    order = order_of(heat_sums(totals, 1), lower_is_better=False)
    return [order.rank(row) for row in range(len(skills))]


def is_true(ranks, skills):
    """Equal bots could be put in any order, so each one's range must hold all of their places."""
    return all(
        best <= 1 + sum(other > skill for other in skills)
        and worst >= sum(other >= skill for other in skills)
        for (best, worst), skill in zip(ranks, skills, strict=True)
    )


@pytest.mark.parametrize(("bots", "seats"), [(3, 12), (20, 2), (30, 12)])
@pytest.mark.parametrize("step", [0, 5])
def test_all_the_ranges_are_true_in_19_leagues_of_20(bots, seats, step):
    """With no step the bots are equal. A small one is the hardest order to get right."""
    rng, leagues = Random(1), sample(200)
    skills = [-step * place for place in range(bots)]
    wrong = sum(not is_true(simulated_ranks(skills, seats, rng), skills) for _ in range(leagues))
    assert wrong <= leagues / 20


def test_a_clear_order_gets_narrow_ranges_that_are_true():
    skills = [-100 * place for place in range(30)]
    ranks = simulated_ranks(skills, 12, Random(1))
    assert is_true(ranks, skills)
    assert max(worst - best for best, worst in ranks) < 10


@thorough_only
def test_the_ranges_of_300_bots_in_three_tiers_are_true_and_tell_the_tiers_apart():
    rng, skills = Random(1), [-600 * (place // 100) for place in range(300)]
    leagues = [simulated_ranks(skills, 12, rng) for _ in range(20)]
    assert sum(not is_true(ranks, skills) for ranks in leagues) <= 1
    assert all(worst <= 200 for ranks in leagues for _, worst in ranks[:100])
