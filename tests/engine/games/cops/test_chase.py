"""Each rule of round 1, by a small script."""

from random import Random

import pytest

from playhall.engine import IllegalMove
from playhall.engine.games.cops import Piece
from playhall.engine.games.cops.city_file import read_city
from playhall.engine.games.cops.referee import elect, refilled, unique_names
from playhall.engine.games.cops.views import Evidence
from tests.conformance.strategies import random_turns
from tests.engine.games.cops.scripted import Script


def destinations(game, seat):
    return {
        move.split()[1] for move in game.until("move").match.moves(seat) if move.count(" ") == 1
    }


def test_walkers_go_either_way_and_cars_keep_to_directions():
    game = Script().turns(".", cop1="a", cop4="a").robber("stay")
    assert destinations(game, 1) == {"hq", "b", "x"}
    assert destinations(game, 4) == {"hq", "b"}
    assert destinations(game, 2) == {"a", "x"}
    assert destinations(game, 5) == {"a", "x", "c"}


def test_transport_changes_either_way_only_at_hq_and_rules_that_very_step():
    game = Script().robber("stay").until("move")
    with pytest.raises(IllegalMove, match="not one step away on foot"):
        game.match.submit(4, "move c foot")
    game.cops({1: "move c car", 4: "move a foot"}).robber("stay").until("move")
    assert (game.all.pieces[1], game.all.pieces[4]) == (
        Piece("c", "cop-car"),
        Piece("a", "cop-foot"),
    )
    with pytest.raises(IllegalMove, match="only at the headquarters"):
        game.match.submit(1, "move b foot")


def test_each_side_has_100_moves_and_ties_at_zero_are_still_ties():
    game = Script().to_world(200)
    assert sum(0 in step.moves for step in game.match.steps[1:]) == 100
    assert game.match.outcome.ending == "escaped"
    assert game.match.scores == (0, 12 + 60, 12, 12, 12, 12)


def test_world_200_is_checked_for_a_capture():
    game = Script().to_world(196).turns(". .", cop4="c start")
    assert (game.all.world, game.match.outcome.ending) == (200, "caught")


def test_a_capture_pays_a_fifth_rounded_down_and_shares_its_bonus():
    game = Script().turns("b1 start . . . b1 b2").to_world(22)
    game.turns(". . . .", cop4="c start b1 b2", cop5="c start b1 b2")
    fifth = sum(game.all.balances) // 5
    assert sum(game.all.balances) % 5
    assert game.match.scores == (0, fifth + 60, fifth, fifth, fifth + 60, fifth + 60)


def test_a_robber_that_walks_into_a_cop_on_a_bank_takes_nothing():
    game = Script().turns("d . . start", cop4="c start b1").robber("move b1")
    assert (game.all.loot, game.all.world) == (0, 9)
    assert game.match.scores == (0, 1272, 1212, 1212, 1272, 1212)


def test_a_robbery_shows_at_once_and_is_refilled_eight_worlds_on():
    game = Script().turns("b1 start . .")
    assert (game.view(0).world, game.view(0).loot, game.view(0).balances[0]) == (8, 1000, 0)
    assert game.robber("stay").view(1).balances == (830, *[834] * 5)


def test_staying_on_a_bank_robs_it_again_and_each_robbery_has_its_refill():
    game = Script().turns("b1 . . . . .").robber("move start")
    assert game.all.loot == 1000 + 830
    assert game.all.balances == refilled(refilled((0, *[834] * 5), 0), 0)


def test_refill_shares_round_toward_zero_and_may_be_negative():
    assert refilled((500, 1000, 489, 500, 505, 0), 0) == (499, 917, 490, 500, 505, 83)


@pytest.mark.parametrize(
    ("cop", "path", "smell"),
    [(1, "a", 0), (1, "a b", 2), (1, "a b c", 1), (4, "c", 1), (4, "a b", 0)],
)
def test_smell_reaches_two_steps_on_foot_and_one_by_car(cop, path, smell):
    game = Script().turns(". . .", **{f"cop{cop}": path}).robber("stay")
    assert (game.view(cop).smell, game.view(0).smell) == (smell, 0)


def test_a_long_road_carries_smell_and_a_possible_change_at_hq_does_not():
    game = Script().robber("move c")
    assert (game.view(4).smell, game.view(1).smell) == (1, 0)


def test_cops_see_the_robber_exactly_when_it_is_on_a_bank_even_an_empty_one():
    game, seen = Script(), []
    for move in ("stay", "move b1", "stay", "move start"):
        seen.append(game.robber(move).view(1).pieces[0])
        game.cops()
    assert seen == [None, Piece("b1", "robber"), Piece("b1", "robber"), None]


def test_evidence_is_left_where_the_robber_was_and_lasts_24_worlds():
    game = Script().turns(". . . . d").to_world(31)
    assert game.all.evidence[0] == Evidence("start", 8)
    assert [clue.label for clue in game.to_world(33).all.evidence] == [16, 24, 32]


def test_evidence_is_collected_after_the_robbers_move_by_all_on_the_corner_in_secret():
    game = Script().to_world(16).turns("d e", cop4="c start", cop5="c start")
    assert game.all.finds == (0,) * 6
    game.robber("stay")
    both = (Evidence("start", 8), Evidence("start", 16))
    assert [game.view(seat).evidence for seat in range(6)] == [(), (), (), (), both, both]
    assert game.view(0).news == ()
    assert (game.all.evidence, game.all.finds) == ((), (0, 0, 0, 0, 2, 2))
    assert game.cops().robber("stay").view(4).evidence == ()


def test_every_cop_hears_all_the_talk_lies_included_and_the_robber_none():
    game = Script().robber("stay")
    game.step({2: "inform Nobody moon robber 200 -100"})
    game.step({3: "plan A e cop-car 2; Nobody moon cop-foot 0"})
    game.step(dict.fromkeys(range(1, 6), "vote 3 1 2 4 5"))
    talk = game.view(5).talk
    assert ([len(claims) for claims in talk.informs], talk.winner) == ([0, 1, 0, 0, 0], 3)
    assert talk.orders[0].corner == "e"
    assert not game.view(0).talk.informs
    assert game.cops().all.pieces[1].corner == "hq"


@pytest.mark.parametrize(
    ("phase", "move", "why"),
    [
        ("inform", "inform A hq robber 201 0", "0 to 200"),
        ("inform", "inform A hq robber 1 101", "-100 to 100"),
        ("inform", "inform " + "A hq robber 1 1;" * 1001, "1,000"),
        ("inform", "stay", "time to inform"),
        ("plan", "plan A h!q cop-car 1", "plan NAME"),
        ("vote", "vote 1 2 3 4 4", "each of 1, 2, 3, 4 and 5 once"),
        ("move", "move a foot 2", "your own pieces"),
        ("move", "stay; offer", "only in the twist"),
    ],
)
def test_refusals(phase, move, why):
    with pytest.raises(IllegalMove, match=why):
        Script().robber("stay").until(phase).match.submit(1, move)


@pytest.mark.parametrize(
    ("ballots", "winner"),
    [
        ("ABCDE ACBDE BACDE BCADE CBADE", "B"),
        ("ABCDE BACDE CABDE DABCE EBACD", "A"),
        ("ABCDE BCDEA CDEAB DEABC EABCD", None),
    ],
)
def test_elections(ballots, winner):
    assert elect("ABCDE", ballots.split()) == winner


def test_shared_names_take_the_contests_seat_numbers():
    names = unique_names(["Rob", *["McGruffX"] * 4, "NoOpCopX"])
    assert names == ("Rob", "McGruff2", "McGruff3", "McGruff4", "McGruff5", "NoOpCopX")
    assert unique_names(["Ax", "Ax", "A1", "A1_", "B", "C"])[:4] == ("A1__", "A2", "A1", "A1_")


def test_a_seat_that_faults_stays_says_nothing_and_votes_in_seat_order():
    game = Script().robber("stay")
    for expected in ("inform", "plan", "vote 1 2 3 4 5", "stay"):
        assert game.match.game.fallback(game.match.briefings[3], game.view(3)) == expected
        game.step()


@pytest.mark.parametrize("twist", [False, True])
def test_random_play_keeps_the_money_and_the_secrets(twist):
    hidden = bribed = 0
    for seed in range(12):
        game, city = Script(twist, read_city("lakeside")), read_city("lakeside")
        while not game.all.loot:  # a random robber seldom finds a bank, and needs one to bribe
            onward = city.foot.next[game.all.pieces[0].corner]
            game.turns(min(onward, key=city.foot.steps_to(city.banks[seed % 6]).__getitem__))
            if game.match.over:
                break
        match = game.match
        for seat in random_turns(match, Random(seed)):
            whole, view = match.overview(), match.view(seat)
            if seat and seat not in whole.intrigue.dirty and whole.names:
                assert view.loot + sum(view.balances) == 6000
                assert bool(view.pieces[0]) == (whole.pieces[0].corner in match.options.map.banks)
                assert (view.intrigue.dirty, view.intrigue.offers, view.world % 2) == ((), None, 1)
                assert not {"Bribery", "Shove"} & {type(event).__name__ for event in view.news}
                hidden += view.pieces[0] is None
                bribed += bool(whole.intrigue.dirty)
            assert (6000 - whole.loot - sum(whole.balances)) % 50 == 0
            assert twist or whole.loot + sum(whole.balances) == 6000
    assert hidden > 1000
    assert bool(bribed) == twist
