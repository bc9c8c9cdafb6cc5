"""Why the chase ended as it did, and the moment that decided it."""

import re

import pytest

from playhall.engine import play
from playhall.viz.games.cops.ending import ending
from tests.engine.games.cops.scripted import HAMLET
from tests.viz.games.cops.playing import scripted


def walk(role, corners):
    return scripted(role, *[f"move {corner}" for corner in corners.split()])


def chase(robber, cop, **options):
    bots = [walk("robber", robber), walk("cop", cop), "idle-cop:transport=foot"]
    return play("cops", bots, map=HAMLET, cops=2, **options)


def test_a_robber_in_a_dead_end_is_told_when_it_lost_its_last_way_out():
    match = chase("d e", "a b c start d e")
    told = ending(match, 0)
    assert told.why == "cop 1 caught you on move 6"
    assert told.turning_point == "After move 5, at E, you had no safe way out."
    assert match.overview(told.step).world == 8
    assert ending(match, 1).why == "you caught the robber on move 6"
    assert ending(match, 2).why == "cop 1 caught the robber on move 6"


def test_a_robber_that_had_several_ways_out_is_not_advised_against_the_review():
    told = ending(chase("start start c", "a b c"), 0)
    assert told.turning_point == "On move 3 you stepped in a cop's reach, but 3 corners were safe."


def test_an_escape_gives_the_loot_and_the_nearest_miss():
    match = chase("b1 b1 b1 b1 b1 b2", "a b c start c", max_moves=6)
    told = ending(match, 1)
    assert told.details[-1].text == "When time ran out, the robber was at B2."
    assert told.why == f"the robber got away with ${match.scores[0]:,}"
    assert ending(match, 0).turning_point == "On move 5 cop 1 was 1 step from you at B1."


def test_a_cop_that_lost_is_told_of_the_better_step_that_it_could_see():
    match = chase("b1 b1 b1 b1 b1 b2", "a b c start c", max_moves=6)
    told = ending(match, 1)
    assert told.turning_point == "On move 5 a step to B1 (100%) would have caught it."
    assert match.overview(told.step).world == 9
    assert "next bank" in " ".join(line.text for line in ending(match, 2).details)


@pytest.mark.parametrize("seed", range(3))
def test_the_figures_of_an_ending_add_up_and_its_moment_fits_a_line(seed):
    bots = "diary-robber,diary-cop,turncoat,mcgruff"
    match = play("cops", bots, map="town", twist=True, cops=4, max_moves=25, seed=seed)
    for seat, score in enumerate(match.scores):
        told = ending(match, seat)
        assert len(told.turning_point) <= 78
        for line in told.details:
            if line.text.startswith("You scored"):
                terms = re.findall(r"(d|[+-]) ([\d,]+) ", line.text)
                signed = [int(n.replace(",", "")) * (-1 if s == "-" else 1) for s, n in terms]
                assert sum(signed) == score
                break
        else:
            assert seat == 0 or score == 0


def test_the_card_and_the_headline_agree_on_what_the_robber_got_away_with():
    robber = scripted("robber", "move b1", "bribe", "stay; pick 1")
    match = play("cops", [robber, "turncoat", "idle-cop"], map=HAMLET, twist=True, max_moves=3)
    told = ending(match, 2)
    assert "$875" in match.headline
    assert told.why == "the robber got away with $875"
    assert "The robberies took $1,000, less $125 on bribed cops." in [x.text for x in told.details]
    assert ending(match, 1).details[0].text.startswith("You scored 60 for most plans chosen + 125")


def test_a_captor_with_a_name_of_its_own_is_called_by_it():
    class Maigret(walk("cop", "a b c start d e")):
        pass

    bots = [walk("robber", "d e"), Maigret, "idle-cop:transport=foot"]
    match = play("cops", bots, map=HAMLET, cops=2)
    assert ending(match, 0).why == "cop 1 (Maigret) caught you on move 6"
