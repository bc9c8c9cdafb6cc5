"""Gives out puzzles: a person's own mistakes first, and then fresh ones, a game at a time."""

from collections import deque
from collections.abc import Callable, Container, Sequence
from random import Random

from msgspec import structs

from playhall.engine.support.seeds import derive
from playhall.viz.session.puzzles.fresh import fresh_puzzles
from playhall.viz.session.puzzles.puzzle import Puzzle, Search

OWN_SECONDS = 3
"""The most work that goes into the saved games for one puzzle. The next one carries on."""
FRESH_SECONDS = 1
"""The same for one game's fresh puzzles, before another game has its turn."""
FIRST_SECONDS = 0.5
"""The same for the first puzzle, which a person has to wait for."""


class _Resumable:
    """A search that can be left, and taken up again."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self.is_spent = False

    def go_on(self, seconds: float, is_stopped: Callable[[], bool]) -> Puzzle | None:
        for found in self._search:
            if isinstance(found, Puzzle):
                return found
            seconds -= found
            if seconds <= 0 or is_stopped():
                return None
        self.is_spent = True
        return None


class Supply:
    def __init__(
        self,
        games: Sequence[str],
        seed: int,
        own: Search,
        known: Container[str],
        why_none: Callable[[], str] | None = None,
    ) -> None:
        """`own` comes first, or else `why_none` explains. No fresh puzzle's key is `known`."""
        self._why_none = why_none
        self._own = _Resumable(own)
        order = Random(derive(seed, "puzzle games")).sample(games, len(games))
        self._fresh = deque(_Resumable(fresh_puzzles(game, seed, known)) for game in order)
        self._given: set[str] = set()
        self._stopped = False

    def next_puzzle(self) -> Puzzle | None:
        """None if there are no more. It is slow, and only one thread may call it at a time."""
        while not self._stopped and (self._fresh or not self._own.is_spent):
            puzzle = self._own.go_on(OWN_SECONDS, self._is_stopped) or self._next_fresh()
            if puzzle and puzzle.key not in self._given:
                self._given.add(puzzle.key)
                return self._explained(puzzle)
        return None

    def _explained(self, puzzle: Puzzle) -> Puzzle:
        if puzzle.origin:
            self._why_none = None
        elif self._why_none and self._own.is_spent:
            puzzle, self._why_none = structs.replace(puzzle, why_fresh=self._why_none()), None
        return puzzle

    def stop(self) -> None:
        """Make a search on another thread end soon."""
        self._stopped = True

    def _is_stopped(self) -> bool:
        return self._stopped

    def _next_fresh(self) -> Puzzle | None:
        while self._fresh and not self._stopped:
            search = self._fresh.popleft()
            puzzle = search.go_on(FRESH_SECONDS if self._given else FIRST_SECONDS, self._is_stopped)
            if not search.is_spent:
                self._fresh.append(search)
            if puzzle:
                return puzzle
        return None
