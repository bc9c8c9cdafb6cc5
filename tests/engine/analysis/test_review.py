"""What a seat's judgements add up to: their order, the chart and the summary."""

from playhall.engine import play, start
from playhall.engine.analysis.coach import Advice
from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.review import Review
from playhall.engine.contract.notes import Note
from playhall.viz.session.decisions import judge_seat
from tests.engine.analysis.judging import judge_at


def judgement(step, cost, severity=0, unit="points", **fields):
    advice = Advice(0, step, "", Note())
    return Judgement(
        "", "", advice, not cost, "", "", cost, unit, "estimated", severity=severity, **fields
    )


def steps(judgements):
    return [each.advice.step for each in judgements]


def test_mistakes_go_by_grade_and_then_by_cost():
    found = [
        judgement(0, 0, is_same=True),
        judgement(1, 27, 0.9),
        judgement(2, 29, 0.5),
        judgement(3, 9, 1),
    ]
    review = Review(play("coins"), 0, found)
    assert steps(review.mistakes) == [3, 2, 1]
    assert steps(review.costliest_first) == [2, 1, 3, 0]
    assert review.summary()[:2] == [
        "The coach chose the same in 1 of 4 decisions.",
        "It finds 1 blunder and 2 mistakes.",
    ]


def test_costs_in_different_units_are_not_compared():
    found = [judgement(0, 18, 1.8), judgement(1, 1, 3.3, "wins")]
    assert steps(Review(play("coins"), 0, found).mistakes) == [1, 0]


def test_the_chance_of_winning_falls_at_the_blunder_itself():
    match = start("coins", "human", rows=2).match
    blunder = judge_at(match).judge("1")  # taking two would leave the last coin
    match.submit(0, blunder.played)
    chart = Review(match, 0, [blunder]).chart
    assert (chart.label, chart.points) == ("Chance of winning", [(0, 1), (1, 0)])


def test_where_a_low_score_is_best_a_mistake_raises_the_chart():
    match = play("together", seed=1, players=2, board="9x9")
    found = [judgement(0, 4, 1, prospect=20), judgement(3, 0, prospect=25)]
    points = Review(match, 0, found).chart.points
    assert points == [(0, 20), (1, 24), (3, 25), (len(match.steps), match.scores[0])]


def test_luck_is_not_told_from_estimates():
    assert Review(play("fruit"), 0, [judgement(0, 4, 1, prospect=20)]).luck is None


def test_the_summary_counts_every_decision_in_which_the_coach_chose_otherwise():
    found = [judgement(0, 0, is_same=True), judgement(1, 0, gap=1, margin=2)]
    found += [judgement(2, 0, gap=0), judgement(3, 0, gap=0)]
    assert Review(play("coins"), 0, found).summary()[:3] == [
        "The coach chose the same in 1 of 4 decisions.",
        "In 2 it chose otherwise, but rates both moves alike.",
        "In 1 it prefers another move, but is not sure.",
    ]


def test_the_chart_of_a_seat_that_is_out_early_shows_its_result_from_then_on():
    match = play("gunslinger", "dumb1", seed=1)
    seat, views = min(match.past_views().items(), key=lambda item: len(item[1]))
    points = dict(Review(match, seat, judge_seat(match, seat)).chart.points)
    assert len(views) < len(match.steps)
    assert points[len(views)] == match.scores[seat]
