"""Coin Triangle's puzzles are endgames in which only one move wins."""

from functools import cached_property
from typing import Protocol

from playhall.bots.coins.groups import groups_of, on_grid
from playhall.bots.coins.verdict import mover_wins
from playhall.engine.games.coins import Briefing, CoinsView, Options, coins_in, run_text, runs_in
from playhall.engine.games.coins.triangle import mask_of
from playhall.engine.support.text import listed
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

    def _winners(self, position: int) -> list[int]:
        rows, last_wins = self.presenter.rules.rows, self.presenter.rules.last == "wins"
        return [run for run in runs_in(position) if not mover_wins(rows, position ^ run, last_wins)]

    def is_promising(self) -> bool:
        coins = self._position.bit_count()
        return FEWEST_COINS <= coins <= MOST_COINS and len(self._winners(self._position)) == 1

    def is_fair(self, answer: str) -> bool:
        is_small = self._position.bit_count() <= MOST_OWN_COINS
        return is_small and list(map(run_text, self._winners(self._position))) == [answer]

    def idea(self, answer: str) -> str:
        return f"take {len(answer.split())}"

    def challenge(self, answer: str) -> str:
        rule = self.presenter.rules.last
        return f"Taking the last coin {rule}. Find the only winning move."

    def explanation(self, answer: str) -> str:
        left = self._position ^ self._winners(self._position)[0]
        if left.bit_count() < 2:
            return "It leaves them the last coin." if left else "It takes the last coin."
        sizes = sorted((group.bit_count() for group in groups_of(on_grid(left))), reverse=True)
        if sizes[0] == 1:
            whose = "theirs" if len(sizes) % 2 else "yours"
            return f"It leaves {len(sizes)} lone coins. They go one a move, so the last is {whose}."
        shape = f"groups of {listed(sizes)}" if sizes[1:] else f"a group of {sizes[0]}"
        runs = sorted(runs_in(left), key=int.bit_count)
        replies = [
            f"if {_named(run)}, you take {_named(self._winners(left ^ run)[0])}"
            for run in (runs[0], runs[-1])
        ]
        return f"It leaves {shape}. You can answer whatever they take: {'; '.join(replies)}."


def _named(run: int) -> str:
    return listed(coins_in(run))
