"""Fruit Salad in the window."""

from playhall.viz.games.fruit.drawn_board.board import FruitDrawnBoard

__all__ = ["FruitDrawnBoard"]
