"""The figures that lessons quote, against the bots and tournaments that they speak of."""

import pytest

from playhall.bots.coins.backtrack import OutOfBudget, winning_run
from playhall.engine import start
from playhall.engine.analysis.coach import Coach
from playhall.engine.games.coins import full_board
from playhall.engine.support.errors import BadInput
from playhall.viz.games.coins.facts import FACTS, work
from playhall.viz.lesson.facts import position_facts
from playhall.viz.lesson.formulas import value_of
from playhall.viz.lesson.lesson import Lesson
from playhall.viz.lesson.script import find_script

SEATS = """
title = "T"
game = "coins"
[[scene]]
tournament = { bots = "memo,random", rows = 1, coin-points = 0, win-points = 4, games = 10 }
bars = { first = "by_seat['seat 0']", second = "by_seat['seat 1']", mine = "(2, 0.25)" }
say = "Whoever moves first takes the only coin, and loses."
"""


@pytest.mark.parametrize("rows", [2, 3, 4])
def test_work_is_the_least_budget_that_backtrack_needs(rows):
    needed = work(rows)["backtrack"]
    winning_run(full_board(rows), False, needed)
    with pytest.raises(OutOfBudget):
        winning_run(full_board(rows), False, needed - 1)


@pytest.mark.parametrize(
    "formula", ["work(6)", "census(7)", "winning_moves([22])", "trained([-1], 5)", "trained([], 0)"]
)
def test_a_figure_out_of_range_is_refused(formula):
    with pytest.raises(BadInput, match="must be a whole number from"):
        value_of(formula, FACTS)


def test_a_chart_shows_seats_whoever_sits_in_them_and_margins_of_its_own(tmp_path):
    (tmp_path / "seats.toml").write_text(SEATS, encoding="utf-8")
    lesson = Lesson(find_script(str(tmp_path / "seats.toml")))
    list(lesson.play_contests())
    bars = lesson.slides[0].card("").chart.bars
    assert [bar.reading for bar in bars] == ["0.00", "4.00", "2.00 ± 0.25"]


def test_a_coach_that_gives_no_prices_has_its_moves_played_out(monkeypatch):
    monkeypatch.setattr(Coach, "appraise", lambda coach, *moves: None)
    match = start("coins", "human", rows=2, coin_points=1, win_points=10).match
    match.submit(0, "1")
    match.submit(1, "2")
    assert position_facts(match, 1)["coach"](1)["worth"] == {"2": 11, "3": 11, "2 3": 2}
