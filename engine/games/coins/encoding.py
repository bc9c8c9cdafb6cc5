"""Coin Triangle as numbers for reinforcement learning. Each possible run is an action."""

from collections.abc import Sequence

from playhall.engine.games.coins.triangle import all_runs, coin_count, run_text
from playhall.engine.games.coins.views import Briefing, CoinsView
from playhall.engine.rl.encoding import Encoding, Parts, flags


class CoinsEncoding(Encoding[Briefing, CoinsView]):
    def actions(self) -> Sequence[str]:
        return [run_text(run) for run in all_runs(self.briefing.rows)]

    def observe(self, view: CoinsView) -> Parts:
        seat = self.briefing.seat
        count = coin_count(self.briefing.rows)
        return {
            "seat": flags(2, [seat]),
            "coins": flags(count, (coin - 1 for coin in view.coins)),
            "taken": (view.taken[seat] / count, view.taken[1 - seat] / count),
        }


ENCODING = CoinsEncoding
