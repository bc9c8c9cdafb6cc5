"""The drawn board of Fruit Salad."""

from playhall.viz.games.fruit.drawn_board.board import FruitDrawnBoard

__all__ = ["FruitDrawnBoard"]
