"""Coin Triangle for a learner. An action is a run of the full board."""

from collections.abc import Sequence

from playhall.engine.games.coins.triangle import coin_count, run_text, runs_on
from playhall.engine.games.coins.views import Briefing, CoinsView
from playhall.engine.rl.encoding import Encoding, Parts, flags


class CoinsEncoding(Encoding[Briefing, CoinsView]):
    def actions(self) -> Sequence[str]:
        return [run_text(run) for run in runs_on(self.briefing.rows)]

    def observe(self, view: CoinsView) -> Parts:
        seat, count = self.briefing.seat, coin_count(self.briefing.rows)
        return {
            "seat": flags(2, [seat]),
            "coins": flags(count, (coin - 1 for coin in view.coins)),
            "taken": (view.taken[seat] / count, view.taken[1 - seat] / count),
        }


ENCODING = CoinsEncoding
