"""Fruit Salad's puzzles are a good bowl to pass, or a middling one to take."""

from playhall.engine.games.fruit import PASS
from playhall.viz.games.fruit.seat_presenter import SeatPresenter
from playhall.viz.model.puzzle_setter import PuzzleSetter

TEMPTING = 1.15
"""Anyone would take a bowl that is worth this many times the average."""


class FruitPuzzles(PuzzleSetter[SeatPresenter]):
    def idea(self, answer: str) -> str | None:
        value, average = self.presenter.reached[-1].value, self.presenter.briefing.average
        is_obvious = value < average if answer == PASS else value > TEMPTING * average
        return None if is_obvious else answer

    def challenge(self, answer: str) -> str:
        return "One choice is clearly better. Think of what may still come."
