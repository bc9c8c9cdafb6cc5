"""The champions against guards, and among cops who are no team-mates."""

import pytest

from playhall.bots.cops.beats import Beat
from playhall.bots.cops.belief import Belief, Sign
from playhall.bots.cops.clues import Clues
from playhall.bots.cops.diary_cop import DiaryCop
from playhall.bots.cops.getaway import Streets
from playhall.engine import play
from playhall.engine.games.cops import COPS
from tests.engine.games.cops.scripted import HAMLET, Script
from tests.support import sample

ALONE = "the others neither inform nor obey, so hunt alone"


def moves(match):
    return [step.moves for step in match.steps]


def notes_on_moves(match, seat):
    steps = enumerate(match.steps)
    moving = [step for at, step in steps if match.overview(at).phase == "move"]
    return [step.notes[seat].text for step in moving if seat in step.moves]


def among(others, seat, **options):
    cops = ["champion-cop" if each == seat else others for each in COPS]
    return play("cops", ["diary-robber", *cops], **options)


@pytest.mark.parametrize("cop", ["sentry", "loner"])
def test_a_stranger_tells_nothing_votes_for_low_seats_and_ignores_the_plan(cop):
    match = among(cop, seat=1, seed=0, max_moves=8)
    said = {str(step.moves[2]) for step in match.steps[1:] if 2 in step.moves}
    assert {move for move in said if not move.startswith(("move", "stay"))} == {
        "inform",
        "plan",
        "vote 1 2 3 4 5",
    }
    unled = play("cops", f"diary-robber,idle-cop,{cop}", seed=0, max_moves=1)
    assert unled.steps[-1].moves[2] == match.steps[len(unled.steps) - 1].moves[2]


@pytest.mark.parametrize(("informs", "suspects"), [(True, {"e"}), (False, set())])
def test_the_diarys_cop_hears_a_report_only_with_informs(informs, suspects):
    game = Script().robber("stay")
    game.step({4: "inform Rob e robber 1 100"})
    cop = DiaryCop(informs=informs).sit(game.match.game, game.match.briefings[1], 0, True)
    cop.see(game.view(1))
    assert set(cop.suspects) == suspects


def test_the_robber_gets_past_guards_who_stall_one_that_does_not_adapt():
    for seed in range(sample(5)):
        stalled, adapted = (
            play("cops", f"champion-robber:adapt={adapt},sentry:beat=on", seed=seed).scores[0]
            for adapt in ("false", "true")
        )
        assert stalled <= 2_000
        assert adapted > 4_500


def test_the_robber_learns_a_beat_and_that_the_cop_on_it_gives_no_chase():
    streets = Streets(HAMLET)
    hq, a, b, c, far_off = (streets.number[name] for name in ("hq", "a", "b", "c", "b6"))
    beat = Beat(streets, hq)
    assert beat.next_post(b, 1, far_off) == c
    for post in [a, b, a, hq] * 3 + [a, b]:
        beat.watch(post, far_off)
    assert beat.next_post(b, 1, far_off) == a
    assert beat.next_post(a, 2, far_off) == hq


@pytest.mark.parametrize("seat", [1, 4])
@pytest.mark.parametrize("others", ["loner", "sentry"])
def test_the_cop_notices_that_it_is_alone_and_says_so(others, seat):
    notes = notes_on_moves(among(others, seat, seed=1, max_moves=25, notes=True), seat)
    assert ALONE not in notes[0]
    assert {ALONE in note for note in notes[12:]} == {True}


def test_the_cop_outscores_loners_from_seats_that_win_no_vote():
    leads = []
    for seed in range(sample(20)):
        seat = 2 + seed % 4
        match = among("loner", seat, seed=seed, max_moves=50)
        assert match.overview().elections[seat] == 0
        leads.append(match.scores[seat] - (sum(match.scores[1:]) - match.scores[seat]) / 4)
    assert sum(leads) / len(leads) > 15


def test_among_followers_the_cop_has_nothing_to_adapt_to():
    for seed in range(sample(10)):
        fixed, adapting = (
            play("cops", f"champion-cop:adapt={adapt},mcgruff", seed=seed)
            for adapt in ("false", "true")
        )
        assert moves(adapting) == moves(fixed)


def test_a_clue_lies_where_the_robber_was_until_a_cop_comes_by():
    def clues_after(game):
        belief = Belief(HAMLET, twist=False)
        for step in range(len(game.match.steps) + 1):
            if (view := game.match.view(1, step)).world % 2:
                belief.advance(view)
        belief.learn(Sign(1, 8, frozenset(["c"]), there=True))
        clues = Clues()
        clues.update(belief)
        return clues

    walk = ". . . c start d"
    assert clues_after(Script().turns(walk).robber("stay")).lying == {"c": pytest.approx(1)}
    taken = clues_after(Script().turns(walk, cop2="hq hq hq a b c").robber("stay"))
    assert not taken.lying
    assert [taken.taken_by(body) for body in (1, 2)] == pytest.approx([0, 1])
