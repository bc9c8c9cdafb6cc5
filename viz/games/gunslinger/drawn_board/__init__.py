"""The drawn board of Gunslinger."""

from playhall.viz.games.gunslinger.drawn_board.board import GunslingerDrawnBoard

__all__ = ["GunslingerDrawnBoard"]
