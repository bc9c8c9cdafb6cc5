"""The robber's and the cops' prices, and the estimate, agree with what happens in real games."""

from statistics import fmean

import pytest

from playhall.bots.cops.prices.estimate import estimate
from playhall.bots.cops.prices.outlook import Outlook
from playhall.bots.cops.prices.pursuit import Pursuit
from playhall.bots.cops.prices.robber import RobberPrices
from playhall.engine import play
from playhall.engine.games.cops.city_file import read_city
from playhall.engine.testing import situation
from playhall.viz.session.decisions import judge_seat

TABLE = {"map": "town", "cops": 4, "max_moves": 40}


@pytest.fixture(scope="module")
def games():
    return [play("cops", "diary-robber,diary-cop,mcgruff", seed=s, **TABLE) for s in range(30)]


def positions(match):
    """Each position in which the robber has just moved, and the moves until its arrest."""
    chase, end = match.opening(), match.position()
    for step in match.steps:
        chase.advance(step.moves)
        if chase.phase == "inform":
            yield chase, (end.world - chase.world + 1) // 2 if end.captors else None


def test_a_pursuit_sees_a_net_sooner_than_room_does(games):
    outlook = Outlook(games[0].options.map, TABLE["cops"], TABLE["max_moves"])
    streets, doomed, free = outlook.streets, [], []
    for match in games:
        for chase, left in positions(match):
            corner, move = streets.number[chase.pieces[0].corner], chase.world // 2 + 1
            posts = tuple(map(streets.post, chase.pieces[1:]))
            by_room = 1 - outlook.risk(outlook.room(corner, streets.cover(posts)[0]), move)
            if left in (3, 4, None):
                chances = by_room, Pursuit(outlook).chance(corner, posts, move)
                (doomed if left else free).append(chances)
    by_room, pursued = (
        fmean(each[n] for each in free) - fmean(each[n] for each in doomed) for n in (0, 1)
    )
    assert pursued > by_room > 0


def test_the_estimate_is_higher_for_a_robber_who_will_get_away(games):
    seen = [(estimate(chase)[0], left) for match in games for chase, left in positions(match)]
    escapes = fmean(score for score, left in seen if left is None)
    assert escapes > 2 * fmean(score for score, left in seen if left and left <= 3)


def test_a_caught_robbers_mistakes_gather_before_the_arrest(games):
    last, earlier = [], []
    for match in [each for each in games if each.position().captors][:12]:
        severities = [each.severity for each in judge_seat(match, 0)]
        last += severities[-8:]
        earlier += severities[:-8]
    assert fmean(last) > 2 * fmean(earlier)


@pytest.mark.parametrize(("squad", "seat"), [("diary-cop,mcgruff", 1), ("champion-cop,deputy", 2)])
def test_to_make_no_plan_is_neither_advised_in_place_of_one_nor_charged(squad, seat):
    match = play("cops", f"diary-robber,{squad}", seed=2, max_moves=8)
    plans = [each for each in judge_seat(match, seat) if each.played.startswith("plan")]
    assert plans
    assert [
        each for each in plans if each.is_mistake and "plan" in (each.played, each.advice.move)
    ] == []


def test_a_leader_who_leaves_the_mcgruffs_without_orders_is_charged():
    match = play("cops", "diary-robber,random-cop,mcgruff", seed=2, map="town", max_moves=20)
    assert any(each.is_mistake and each.played == "plan" for each in judge_seat(match, 1))


@pytest.mark.parametrize(("moves_left", "is_mistake"), [(3, False), (1, True)])
def test_a_bank_that_can_wait_a_move_is_not_lost(moves_left, is_mistake):
    city = read_city("lakeside")
    bank = max(city.banks, key=lambda each: city.foot.steps_from(city.hq)[each])
    beside = city.foot.next[bank][0]
    turn = situation("cops", seat=0, at=beside, world=2 * (100 - moves_left))
    rob, wait = f"move {bank}", f"move {beside}"
    prices = RobberPrices(turn.briefing, turn.view).appraise([rob, wait], [])
    assert (prices.worth[rob] - prices.worth[wait] > prices.margins[wait]) == is_mistake
