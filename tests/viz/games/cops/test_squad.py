"""A person who leads the squad, or plans and votes as one cop among the rest."""

import pytest

from playhall.engine.games.cops import Piece
from playhall.viz.games.cops.picture import planned, routes
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.decisions import judge_seat
from tests.support import controller_for, settle
from tests.viz.games.cops.playing import do, moves_of, sitting


def leading(robber="idle-robber", **options):
    return sitting(1, f"{robber},deputy", **options)


def corners(frame):
    return {body: piece.corner for body, piece in frame.picture.cops.items()}


def panel(frame):
    return [line.text for line in frame.panels[0].items]


@pytest.mark.parametrize(
    "order", [("@:cop 2", "@b"), ("2", "right", "right", "enter")], ids=["mouse", "keys"]
)
def test_a_cop_keeps_heading_for_a_far_corner_while_others_hunt(order):
    c = leading(cops=3)
    assert routes(do(c, "1", "w", *order)) == {2: ("hq", "a", "b")}
    assert panel(do(c, "p")) == ["1) Waits at Hq", "2) Walks to B", "3) Hunts by itself"]
    assert corners(do(c, "p")) == {1: "hq", 2: "b", 3: "b"}
    assert panel(frame_of(c))[:2] == ["1) Waits at Hq", "2) Hunts by itself"]


def test_a_corner_alone_sends_the_nearest_cop_who_has_no_order():
    c = leading()
    assert routes(do(c, "@c", "@c", "@c")) == {
        4: ("hq", "c"),
        5: ("hq", "c"),
        1: ("hq", "a", "b", "c"),
    }
    assert routes(do(c, "f")) == {}


def test_a_click_on_a_crowd_picks_each_of_its_cops_in_turn():
    c = leading()
    asked = [do(c, "@:cop 3 5").prompt.text for _ in range(3)]
    assert asked == [f"Where shall cop {cop} go?" for cop in (3, 5, 3)]


def test_a_cop_at_hq_can_be_put_in_a_car():
    c = leading(cops=2)
    assert do(c, "2", "s", "@c", "p").picture.pieces[2] == Piece("c", "cop-car")


def test_one_key_runs_until_the_orders_are_carried_out_and_undoes_as_one():
    c = leading(cops=2)
    before = frame_of(c).picture
    frame = do(c, "1", "w", "2", "@b", "enter")
    assert (corners(frame), c.orders.why_stopped) == ({1: "hq", 2: "b"}, "Cop 2 got there.")
    assert do(c, "u").picture == before


def test_undo_brings_back_the_orders_of_that_move():
    c = leading(cops=2)
    do(c, "2", "@c", "p", "f", "p")
    assert routes(do(c, "u")) == {2: ("a", "b", "c")}


def test_a_waiting_cop_still_arrests_a_robber_who_is_next_to_it():
    c = leading(cops=2)
    do(c, "1", "w", "2", "@c", "enter")
    assert not c.match.over
    do(c, "2", "w", "p")
    assert c.match.outcome.ending == "caught"


def test_a_leader_who_only_keeps_going_is_asked_at_news_and_not_at_every_move():
    c = settle(controller_for("cops", "deputy", person=1, seed=2, max_moves=15))
    presses = 0
    while not c.match.over:
        do(c, "k")
        presses += 1
    assert 1 < presses <= 5 < c.match.overview().world // 2


def test_a_leader_is_taught_the_goal_and_then_to_give_orders():
    c = settle(controller_for("cops", "deputy", person=1, seed=2))
    assert next(iter(c.playback.presenter.tips())).name == "lead"
    do(c, "k")
    assert "send" in [tip.name for tip in c.playback.presenter.tips()]


def test_the_vote_shows_each_plan_on_the_map_and_says_how_it_differs():
    c = sitting(1, "idle-robber,diary-cop", cops=2)
    frame = do(c, "t", "w", "1", "@x", "2", "w", "p")
    own, other = panel(frame)
    assert own.startswith("1) Your plan: 1 east, 2 waits")
    assert other.startswith("2) Cop 2's plan: ")
    assert planned(frame) == [("hq", "x")]
    assert planned(do(c, "n")) == list(frame.picture.arrows(c.match.view(1).talk.plans[1])) != []
    do(c, "enter")
    assert moves_of(c, 1)[-1] == "vote 2 1"


def test_a_leaders_plans_are_reviewed_and_the_moves_that_follow_from_them_are_not():
    c = leading(cops=2, max_moves=4)
    while not c.match.over:
        do(c, "1", "w", "2", "w", "p")
    played = [judgement.played.split()[0] for judgement in judge_seat(c.match, 1)]
    assert played == ["plan"] * 4
