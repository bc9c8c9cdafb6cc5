from playhall.bots.coins.backtrack import Backtrack
from playhall.bots.coins.tables import SOLVED_ROWS, verdicts
from playhall.engine.games.coins import CoinsView, mask_of

REPORTS_OPENING = mask_of([4, 7])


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
        opens = view.turn == 1 and REPORTS_OPENING in winners
        return self.take_winner(REPORTS_OPENING if opens else winners[0], winners)
