"""From a champion's appraisal to a cost, a margin and a grade."""

import pytest

from playhall.engine import Appraisal, IllegalMove, play, start
from playhall.engine.analysis.coach import Coach
from tests.engine.analysis.judging import judge_at


@pytest.fixture
def judged(monkeypatch):
    """Judges a move that the champion puts `gap` below its own. A blunder costs 30."""

    def judge(gap, margin=0, kind="estimated", own=False):
        judge = judge_at(start("coins", "human", rows=3).match)
        hint = judge.judge("1").advice.move
        other = next(move for move in judge.moves if move != hint)
        worth = dict.fromkeys(judge.moves, -100) | {hint: 0, other: -gap}

        def appraise(coach, *moves):
            asked = {move: worth[move] for move in moves}
            margins = dict.fromkeys(moves, margin)
            return Appraisal(asked, "points", kind, margins=margins, blunder=30)

        with monkeypatch.context() as patch:
            patch.setattr(Coach, "appraise", appraise)
            return judge_at(start("coins", "human", rows=3).match).judge(hint if own else other)

    return judge


@pytest.mark.parametrize(
    ("gap", "grade"),
    [(0, None), (0.1, "inaccuracy"), (9.9, "inaccuracy"), (10, "mistake"), (30, "blunder")],
)
def test_a_grade_goes_by_the_share_of_a_blunder(judged, gap, grade):
    judgement = judged(gap, kind="exact")
    assert (judgement.cost, judgement.margin, judgement.grade) == (gap, 0, grade)


@pytest.mark.parametrize("gap", [39, 40])
def test_a_gap_within_its_margin_costs_nothing_however_large(judged, gap):
    judgement = judged(gap, margin=40)
    assert (judgement.gap, judgement.margin, judgement.cost) == (gap, 40, 0)
    assert (judgement.agrees, judgement.grade, judgement.severity) == (True, None, 0)
    assert judgement.words.endswith("as good as far as the coach can tell.")


def test_a_gap_beyond_its_margin_is_told_to_two_digits(judged):
    words = judged(41.26, margin=12.3).words
    assert words.endswith("a blunder that cost about 41 points (± 12) on average.")


def test_an_estimate_that_claims_no_margin_is_given_one(judged):
    assert (judged(1).margin, judged(1).agrees, judged(2).agrees) == (1.5, True, False)


def test_another_move_is_advised_only_if_it_clearly_beats_the_hint(judged):
    assert not judged(-4, margin=5).is_same
    clear = judged(-6, margin=5)
    assert clear.is_same
    assert "closer look" in clear.advice.note.text


def test_the_hint_is_never_a_mistake(judged):
    judgement = judged(-50, margin=5, own=True)
    assert (judgement.is_same, judgement.cost) == (True, 0)


def test_another_spelling_of_the_hint_is_the_hint():
    match = play("cops", seed=1, map="town", max_moves=1)
    step = max(number for number, step in enumerate(match.steps) if 0 in step.moves)
    judge = judge_at(match, 0, step)
    hint = judge.judge(judge.moves[0]).advice.move
    in_full = judge.judge(f"move {hint.split()[1]} robber 0")
    assert (in_full.played != hint, in_full.is_same) == (True, True)


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMove):
        judge_at(start("coins", "human", rows=3).match).judge("1 6")
