"""Each rule of the twist, by a small script."""

import pytest

from playhall.engine import IllegalMove
from playhall.engine.games.cops import Piece
from tests.engine.games.cops.scripted import Script


def rich(offers=()):
    """World 2. The robber has 1,000, and these cops are on offer."""
    return Script(twist=True).robber("move b1").cops(dict.fromkeys(offers, "stay; offer"))


def bribed(*seats):
    """World 3. The robber is at its start again."""
    return rich(seats).robber("bribe", f"move start; pick {' '.join(map(str, seats))}")


def test_a_lone_robber_confers_too():
    game = Script(twist=True)
    phases = []
    for _ in range(4):
        phases.append((game.view(0).phase, list(game.match.waiting)))
        game.step()
    assert phases == [(phase, [0]) for phase in ("inform", "plan", "vote", "move")]


def test_a_bribe_needs_50_and_comes_once_a_turn():
    for game in (Script(twist=True).robber(), rich().robber("bribe")):
        with pytest.raises(IllegalMove, match="once a turn, with 50"):
            game.match.submit(0, "bribe")


def test_with_no_offer_ever_a_bribe_must_be_a_push_of_one_real_step():
    game = rich().robber("bribe")
    for move in ("stay", "stay; push 1 hq", "stay; push 1 c", "stay; push 0 start"):
        with pytest.raises(IllegalMove, match="must push"):
            game.match.submit(0, move)
    game.match.submit(0, "stay; push 4 c")
    assert game.view(4).pieces[4].corner == "c"
    assert (game.view(0).loot, game.view(4).loot) == (950, 1000)
    assert [type(event).__name__ for event in game.view(4).news] == ["Robbery"]


def test_a_cop_pushed_onto_the_robber_catches_it():
    game = rich().turns("start").robber("bribe", "move c; push 4 c")
    assert game.match.outcome.ending == "caught"


def test_a_pushed_cop_misses_the_evidence_that_it_stood_on():
    game = rich().turns("start . . d e", cop4="hq hq hq c start").robber("bribe", "stay; push 4 c")
    assert (game.view(4).evidence, len(game.all.evidence)) == ((), 1)


def test_an_offer_stands_and_picking_is_free_and_optional():
    game = rich([2, 4]).turns(".").robber("bribe")
    assert game.view(0).intrigue.offers == (2, 4)
    for move in ("stay; pick 1", "stay; pick 2 2", "stay; push 1 a"):
        with pytest.raises(IllegalMove):
            game.match.submit(0, move)
    game.robber("stay").cops().robber("bribe", "stay; pick 4 2")
    assert (game.view(2).intrigue.dirty, game.view(1).intrigue.dirty) == ((4, 2), ())
    assert game.view(0).loot == 1000
    view = game.cops().robber("bribe").view(0)
    assert (view.intrigue.offers, view.intrigue.must_push) == ((), False)


def test_picking_needs_a_bribe_first():
    with pytest.raises(IllegalMove, match="After a bribe"):
        rich([2]).robber("stay; pick 2")


def test_a_dirty_cop_sees_the_robber_confers_on_both_sides_and_cannot_scheme():
    game = bribed(2)
    assert (game.view(2).pieces[0], game.view(1).pieces[0]) == (Piece("start", "robber"), None)
    assert list(game.match.waiting) == [1, 2, 3, 4, 5]
    for move in ("stay; accuse 1", "stay; offer"):
        with pytest.raises(IllegalMove, match="clean cop"):
            game.until("move").match.submit(2, move)
    assert list(game.cops().match.waiting) == [0, 2]
    assert (game.view(2).world, game.view(1).world) == (4, 3)


def test_the_robber_wins_a_scoundrels_vote_that_nobody_wins():
    game = bribed(2).cops().until("vote")
    game.step({0: "vote 0 2", 2: "vote 2 0"})
    assert game.view(2).talk.winner == 0


def test_talk_must_name_real_players():
    with pytest.raises(IllegalMove, match="Nobody is named"):
        Script(twist=True).match.submit(0, "inform Zed hq robber 0 100")


def test_a_dirty_cop_leaves_evidence_be_and_still_catches_the_robber():
    game = bribed(4).cops().turns(". . d e", cop4="hq hq c start").turns(".", cop4="d")
    assert (game.all.finds[4], len(game.all.evidence)) == (0, 1)
    game.turns(".", cop4="e")
    fifth = sum(game.all.balances) // 5
    assert game.match.scores == (0, fifth + 15 + 60, fifth + 15, fifth + 15, 120, fifth + 15)


def test_a_true_accusation_takes_the_bodies_after_their_last_move():
    game = bribed(4).cops({1: "stay; accuse 4", 4: "move c"})
    assert game.view(4).phase == "out"
    assert list(game.match.waiting) == [0]
    last_heard = game.view(4)
    game.robber("stay")
    assert game.view(2).talk.voters == (1, 2, 3, 5)
    assert game.view(1).bodies(1) == {1: Piece("hq", "cop-foot"), 4: Piece("c", "cop-car")}
    assert game.view(1).smell == 1
    game.cops({1: "move a; move start car 4"})
    assert game.match.scores == (0, 2 * 1000 + 15 + 60 + 60, 1015, 1015, 0, 1015)
    assert game.view(4) == last_heard


def test_accusations_are_judged_before_the_capture():
    game = bribed(4).cops({4: "move c"}).robber("stay").cops({2: "stay; accuse 4", 4: "move start"})
    assert game.match.scores[2] == 2 * 1000 + 15 + 60


def test_a_false_accusation_is_published_silences_the_accuser_and_costs_half():
    game = rich([2, 3]).robber("bribe", "move start; pick 2").cops({1: "stay; accuse 3 2"})
    game.robber("stay").cops({1: "stay; accuse 2"}).robber("stay")
    assert game.view(5).intrigue.false_accusations == ((1, 3, 3),)
    assert game.all.intrigue.dirty == (2,)
    assert game.to_world(200).match.scores[1] == (15 + 60) // 2


@pytest.mark.parametrize(("world", "heir"), [(3, 2), (5, 4), (7, 4), (9, 1), (11, 1)])
def test_rival_accusers_take_turns_at_the_first_claim(world, heir):
    game = bribed(3).to_world(world).cops(dict.fromkeys([1, 2, 4], "stay; accuse 3"))
    assert game.all.intrigue.controllers[3] == heir
    assert game.all.intrigue.false_accusations == ()


def test_an_escape_pays_each_dirty_brain_an_eighth_of_the_net_loot():
    game = rich().robber("bribe", "move start; push 1 a").cops({2: "stay; offer", 3: "stay; offer"})
    game.robber("bribe", "stay; pick 3 2").to_world(200)
    assert game.match.scores == (950 - 2 * 118, 20 + 60, 118 + 30 + 60, 118 + 30, 20, 20)


def test_a_cop_that_offers_in_world_3_and_is_never_picked_earns_49():
    game = Script(twist=True).to_world(3).cops({2: "stay; offer"}).to_world(200)
    assert game.match.scores[2] - game.match.scores[3] == 49
