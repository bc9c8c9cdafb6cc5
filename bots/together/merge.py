"""The `merge` bot, which picks one of two other strategies by the size of the board."""

from playhall.bots.together.hv import HorizontalVertical
from playhall.bots.together.mixed import Mixed
from playhall.bots.together.shared_rules import ExplainedMove
from playhall.engine.games.together import TogetherView

SMALL_BOARD = 500


class Merge(Mixed, HorizontalVertical):
    """Player 6: mixed on a board of up to 500 squares, and hv on a larger one."""

    def start(self) -> None:
        super().start()
        self.way = Mixed if self.briefing.board.area <= SMALL_BOARD else HorizontalVertical
        """The class whose strategy this bot plays."""

    def own_move(self, view: TogetherView) -> ExplainedMove:
        return self.way.own_move(self, view)

    def rest(self, view: TogetherView) -> ExplainedMove:
        return self.way.rest(self, view)
