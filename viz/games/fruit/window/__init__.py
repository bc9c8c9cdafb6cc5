"""Fruit Salad in the window."""

from playhall.viz.games.fruit.window.board import FruitBoard

__all__ = ["FruitBoard"]
