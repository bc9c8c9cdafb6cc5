"""Coin Triangle's puzzles are endgames in which only one move wins."""

from functools import cached_property
from typing import Protocol

from playhall.engine.games.coins import Briefing, CoinsView, Options, run_text
from playhall.engine.games.coins.triangle import mask_of
from playhall.viz.games.coins.reasons import why_it_wins, winning_runs
from playhall.viz.model.puzzle_setter import PuzzleSetter

FEWEST_COINS = 6
MOST_COINS = 11
MOST_OWN_COINS = 13
"""A person can think through no more, in a game that they have already played."""


class _Presenter(Protocol):
    rules: Briefing | Options
    view: CoinsView


class CoinsPuzzles(PuzzleSetter[_Presenter]):
    options = ({"last": "loses"}, {"last": "wins"})

    @cached_property
    def _position(self) -> int:
        return mask_of(self.presenter.view.coins)

    @cached_property
    def _winners(self) -> list[int]:
        return winning_runs(self.presenter.rules, self._position)

    def is_promising(self) -> bool:
        coins = self._position.bit_count()
        return FEWEST_COINS <= coins <= MOST_COINS and len(self._winners) == 1

    def is_fair(self, answer: str) -> bool:
        is_small = self._position.bit_count() <= MOST_OWN_COINS
        return is_small and list(map(run_text, self._winners)) == [answer]

    def idea(self, answer: str) -> str:
        return f"take {len(answer.split())}"

    def challenge(self, answer: str) -> str:
        rule = self.presenter.rules.last
        return f"Taking the last coin {rule}. Find the only winning move."

    def explanation(self, answer: str) -> str:
        return why_it_wins(self.presenter.rules, self._position ^ self._winners[0])
