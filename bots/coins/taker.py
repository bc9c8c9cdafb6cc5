"""The moves and the explanations that these bots share."""

from collections.abc import Sequence

from playhall.engine import Bot
from playhall.engine.games.coins import Briefing, CoinsView, coins_in, run_text
from playhall.engine.support.text import counted, listed


class Taker(Bot[Briefing, CoinsView]):
    def take(self, run: int, why: str, good: Sequence[int] = ()) -> str:
        """The move, with a note that marks it and the other `good` runs on the board."""
        if self.noting:
            self.note(why, heat=dict.fromkeys(map(run_text, good), 1), path=coins_in(run))
        return run_text(run)

    def take_one(self, view: CoinsView, why: str) -> str:
        return self.take(1 << self.rng.choice(view.coins) - 1, f"{why}, so I take one coin.")

    def longest(self, runs: Sequence[int]) -> int:
        most = max(map(int.bit_count, runs))
        return self.rng.choice([run for run in runs if run.bit_count() == most])

    def take_winner(self, run: int, winners: Sequence[int]) -> str:
        named = listed(("-".join(map(str, _ends(winner))) for winner in winners), 12)
        return self.take(
            run, f"{counted(len(winners), 'move wins', 'moves win')}: {named}.", winners
        )


def _ends(run: int) -> Sequence[int]:
    coins = coins_in(run)
    return sorted({coins[0], coins[-1]})
