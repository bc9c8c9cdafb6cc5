"""The `memo` bot, which looks up the winning moves instead of searching for them."""

from playhall.bots.coins.backtrack import Backtrack
from playhall.bots.coins.tables import SOLVED_ROWS, verdicts
from playhall.engine.games.coins import CoinsView, mask_of

REPORTS_OPENING = mask_of([4, 7])
"""The winning first move that the course report gives."""


class Memo(Backtrack):
    """The second phase: looks wins up in a saved table. Past 7 rows, as backtrack."""

    def start(self) -> None:
        rows = self.briefing.rows
        self.table = verdicts(rows, self.briefing.last) if rows <= SOLVED_ROWS else None

    def act(self, view: CoinsView) -> str:
        if self.table is None:
            return super().act(view)
        winners = self.table.winning_runs(view.position)
        if not winners:
            return self.take_one(view, "My table says that no move wins")
        if view.turn == 1 and REPORTS_OPENING in winners:
            return self.take_winner(REPORTS_OPENING, winners)
        return self.take_winner(winners[0], winners)
