"""Coin Triangle's puzzles are endgames in which only one move wins, and a person's own slips."""

from functools import cached_property
from typing import Protocol

from playhall.engine.games.coins import Briefing, CoinsView, Options, runs_in
from playhall.engine.games.coins.triangle import mask_of
from playhall.engine.support.text import counted
from playhall.viz.games.coins.reasons import why_it_wins, winning_runs
from playhall.viz.model.puzzle_setter import PuzzleSetter

FEWEST_COINS = 6
MOST_COINS = 11
MOST_OWN_COINS = 13
"""A person can think through no more, in a game that they have already played."""
MOST_ROWS = 6
MOST_CANDIDATES = 12
"""With more coins, on a board of up to so many rows, the challenge narrows the moves to these."""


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

    @property
    def _is_small(self) -> bool:
        return self._position.bit_count() <= MOST_OWN_COINS

    def is_fair(self, answer: str) -> bool:
        if self._is_small:
            return True
        alike = [run for run in runs_in(self._position) if run.bit_count() == len(answer.split())]
        return self.presenter.rules.rows <= MOST_ROWS and len(alike) <= MOST_CANDIDATES

    def idea(self, answer: str) -> str:
        return f"take {len(answer.split())}"

    def unusual_rule(self) -> str:
        last = self.presenter.rules.last
        return "" if last == Options().last else f"Unusual rule: the last coin {last.upper()}!"

    def challenge(self, answer: str) -> str:
        if not self._is_small:
            return f"Find the best move. It takes {counted(len(answer.split()), 'coin')}."
        if not self._winners:
            return "Best play beats you. Lose by the least."
        is_only = self._winners == [_run(answer)]
        return "Find the only winning move." if is_only else "Finish the most points ahead."

    def clue(self) -> str:
        return "" if self.unusual_rule() else f"Taking the last coin {self.presenter.rules.last}."

    def explanation(self, answer: str) -> str:
        if _run(answer) not in self._winners:
            return "Here the coins count for more than the win." if self._winners else ""
        return why_it_wins(self.presenter.rules, self._position ^ _run(answer))


def _run(move: str) -> int:
    return mask_of(map(int, move.split()))
