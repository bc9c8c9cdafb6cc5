"""Gunslinger in the window."""

from playhall.viz.games.gunslinger.window.board import GunslingerBoard

__all__ = ["GunslingerBoard"]
