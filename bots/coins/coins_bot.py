"""The base class of the Coin Triangle bots."""

from collections.abc import Sequence

from playhall.engine import Bot
from playhall.engine.games.coins import Briefing, CoinsView, coins_in, run_text
from playhall.engine.support.text import counted, listed

MAX_RUNS_LISTED = 12


class CoinsBot(Bot[Briefing, CoinsView]):
    """A bot with helpers that turn a run into a move, and explain the move in a note."""

    def take(self, run: int, why: str, good: Sequence[int] = ()) -> str:
        """Return the move that takes `run`, and note why. The note marks the `good` runs too."""
        if self.noting:
            self.note(why, heat=dict.fromkeys(map(run_text, good), 1), path=coins_in(run))
        return run_text(run)

    def take_one(self, view: CoinsView, why: str) -> str:
        """Take one coin at random."""
        coin = self.rng.choice(view.coins)
        return self.take(1 << (coin - 1), f"{why}, so I take one coin.")

    def longest(self, runs: Sequence[int]) -> int:
        """The longest of the runs. Ties are broken at random."""
        most = max(map(int.bit_count, runs))
        return self.rng.choice([run for run in runs if run.bit_count() == most])

    def take_winner(self, run: int, winners: Sequence[int]) -> str:
        """Take `run`, with a note that lists all the winning runs."""
        how_many = counted(len(winners), "move wins", "moves win")
        names = listed(map(_short_name, winners), MAX_RUNS_LISTED)
        return self.take(run, f"{how_many}: {names}.", winners)


def _short_name(run: int) -> str:
    """A run written as its two ends, such as `4-11`, or as its only coin."""
    coins = coins_in(run)
    if len(coins) == 1:
        return str(coins[0])
    return f"{coins[0]}-{coins[-1]}"
