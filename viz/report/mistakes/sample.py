"""Draws a fair sample of a bot's games, and has it judged. Counts bound it, never the clock."""

import contextlib
import heapq
from collections import Counter
from collections.abc import Iterator
from functools import partial

from playhall.engine.contract.registry import load_roster
from playhall.engine.support.errors import BadInput
from playhall.engine.support.seeds import derive
from playhall.engine.support.text import listed
from playhall.engine.support.worker_map import map_in_workers
from playhall.viz.report.mistakes.finding import JudgedSeat, find_mistakes
from playhall.viz.report.mistakes.sources import Appearance, Source

FEWEST_GAMES = 30
"""The work is spread over this many games, if there are as many, however long each is."""
MOST_DECISIONS = 1_000_000


class Sample:
    """A bot's appearances in a random order. Each has the same chance."""

    def __init__(
        self, source: Source, name: str, game: str | None, decisions: float | None, seed: int
    ) -> None:
        """`decisions` may be infinite. Raises BadInput if there is nothing to judge."""
        self._source = source
        self._seed = seed
        self._counts: Counter[str] = Counter()
        self.name = name
        self._drawn = self._draw(game)
        self.shares_games = len({each.label for each in self._drawn}) < len(self._drawn)
        """Whether the bot had more than one seat in some game."""
        if not self._drawn:
            which = f" of {game}" if game else ""
            raise BadInput(
                f"{source.path} holds no game{which} that {name} has played.\n"
                "Choose another bot or folder, or carry the tournament on first."
            )
        if len(self._counts) > 1:
            raise BadInput(
                f"{name} played {listed(sorted(self._counts))} in {source.path}. "
                f"Choose one, as in: --game {min(self._counts)}"
            )
        self.game = self._drawn[0].game
        self.available = self._counts[self.game]
        """How many appearances the folder holds."""
        self.decisions = decisions or load_roster(self.game).sampled_decisions
        self.progress = 0.0
        """How much of the judging is done, from 0 to 1."""

    def _draw(self, game: str | None) -> list[Appearance]:
        def wanted() -> Iterator[Appearance]:
            for appearance in self._source.appearances(self.name):
                if game in (None, appearance.game):
                    self._counts[appearance.game] += 1
                    yield appearance

        def lot(appearance: Appearance) -> int:
            return derive(self._seed, f"{appearance.label!r} {appearance.seat}")

        return heapq.nsmallest(MOST_DECISIONS, wanted(), key=lot)

    def judged(self, jobs: int) -> Iterator[JudgedSeat]:
        """What each appearance holds, in order, until the decisions are used up."""
        share = self.decisions / min(FEWEST_GAMES, self.available)
        find = partial(find_mistakes, self._source, self._seed, share)
        work = 0.0
        jobs = min(jobs, len(self._drawn))
        with contextlib.closing(map_in_workers(find, self._drawn, jobs)) as results:
            for count, judged in enumerate(results, 1):
                work += judged.work
                self.progress = min(1, max(work / self.decisions, count / len(self._drawn)))
                yield judged
                if work >= self.decisions:
                    return
