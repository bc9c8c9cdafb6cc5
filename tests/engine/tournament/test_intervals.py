import itertools
import math
import random
from fractions import Fraction

import pytest

from playhall.engine.tournament.intervals import Bar, Leads, judge_together


@pytest.mark.parametrize("comparisons", [1, 3])
@pytest.mark.parametrize(
    "sizes", [[1] * 5, [1] * 8, [1] * 11, [1] * 6 + [0] * 30, [9, 10, 11] * 3, [1] * 9 + [500]]
)
def test_of_all_the_ways_that_signs_can_fall_at_most_1_in_20_gives_a_claim(sizes, comparisons):
    ways = list(itertools.product(*({size, -size} for size in sizes)))
    bar = Bar(comparisons)
    claims = sum(bar.judge([Leads.of(leads)]).is_claim for leads in ways)
    assert claims / len(ways) <= 0.05 / comparisons


def test_equal_differences_are_certain_only_when_there_are_enough():
    few, enough, tied = (judge_together([leads])[0] for leads in ([-3] * 5, [-3] * 6, [0] * 5))
    assert (few.verdict, few.is_claim) == ("too few deals", False)
    assert (enough.mean, enough.verdict, enough.is_claim) == (-3, "constant", True)
    assert (tied.verdict, tied.is_claim, tied.is_tie) == ("constant", False, True)
    assert not any(each.is_claim for each in judge_together([[-3] * 6] * 10))


def test_a_lead_is_established_just_when_its_interval_leaves_out_zero():
    rng = random.Random(1)
    series = [[rng.gauss(0.6, 1) for _ in range(50)] for _ in range(40)]
    judged = judge_together(series)
    assert {each.verdict for each in judged} == {"established", "not established"}
    for leads, each in zip(series, judged, strict=True):
        assert each.mean == pytest.approx(math.fsum(leads) / 50)
        assert each.is_claim == (abs(each.mean) > each.ci95)


def test_leads_may_be_fractions_or_sums_or_missing():
    thirds = [Fraction(n, 3) for n in range(12)]
    listed, summed, empty = judge_together([thirds, Leads(12, 66, 506, scale=3), []])
    assert listed == summed
    assert empty.verdict == "too few deals"


def test_looking_after_every_deal_misleads_unless_the_bar_allows_for_it():
    def chance_of_ever_claiming(bar):
        chances = {0: 1.0}  # of each total of leads of 1 or -1, with no claim so far
        for deals in range(1, 301):
            totals = range(-deals, deals + 1, 2)
            chances = {
                total: (chances.get(total - 1, 0) + chances.get(total + 1, 0)) / 2
                for total in totals
                if abs(total) < 70 and not bar.judge([Leads(deals, total, deals)]).is_claim
            }
        return 1 - sum(chances.values())

    assert chance_of_ever_claiming(Bar(1, any_time=True)) < 0.05 < chance_of_ever_claiming(Bar(1))
