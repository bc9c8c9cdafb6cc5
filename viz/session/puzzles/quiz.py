"""A run of puzzles on one screen, with its score. The next is found while a person thinks."""

from collections.abc import Iterator

from playhall.engine.support.text import counted
from playhall.viz.session.background import BackgroundTask
from playhall.viz.session.preferences import Preferences
from playhall.viz.session.puzzles.ledger import Ledger, Result
from playhall.viz.session.puzzles.puzzle import Puzzle
from playhall.viz.session.puzzles.supply import Supply
from playhall.viz.session.puzzles.wording import wording_of
from playhall.viz.session.review.board_page import Keys
from playhall.viz.session.review.exercise import Exercise


class Quiz:
    def __init__(
        self, supply: Supply, ledger: Ledger, preferences: Preferences, length: int | None = None
    ) -> None:
        """With no `length`, it goes on for as long as there are puzzles."""
        self.preferences = preferences
        self.ledger = ledger
        self.results: list[Result] = []
        self.number = 0
        """Of the puzzle on show, from 1."""
        self._supply = supply
        self._length = length
        self._unmarked: tuple[Puzzle, Exercise] | None = None
        self.search = self._find_next()

    def _find_next(self) -> BackgroundTask[Puzzle]:
        is_last = self.is_complete

        def find() -> Iterator[Puzzle]:
            if not is_last and (puzzle := self._supply.next_puzzle()):
                yield puzzle

        return BackgroundTask(find)

    @property
    def is_complete(self) -> bool:
        """Whether as many have been set as were asked for."""
        return self.number == self._length

    def set_next(self, ways_on: Keys) -> Exercise | None:
        """Call this once `search` has ended. None if there are no more."""
        if self.search.failure:
            raise self.search.failure
        if not self.search.results:
            return None
        (puzzle,) = self.search.results
        self.number += 1
        self.search = self._find_next()
        title = f"Puzzle {self.number}" + (f" of {self._length}" if self._length else "")
        wording = wording_of(puzzle, title)
        exercise = Exercise(
            puzzle.match, puzzle.seat, puzzle.step, self.preferences, wording, ways_on
        )
        self._unmarked = puzzle, exercise
        return exercise

    def mark(self, skipped: bool = False) -> None:
        """Record the puzzle on show, once: if it is done, or if the person has `skipped` it."""
        if self._unmarked is None:
            return
        puzzle, exercise = self._unmarked
        if exercise.is_done or skipped:
            result: Result = "solved late" if exercise.wrong else "solved"
            self.results.append(result if exercise.is_solved else "unsolved")
            self.ledger.add_try(puzzle.key, puzzle.match.game.name, self.results[-1])
            self._unmarked = None

    def close(self) -> None:
        self._supply.stop()
        self.mark(skipped=bool(self._unmarked and self._unmarked[1].wrong))

    @property
    def score(self) -> str:
        """A few words, for a title. Only a first try counts."""
        return (
            f"{self.results.count('solved')} of {len(self.results)} right" if self.results else ""
        )

    def summary(self) -> list[str]:
        """For the end."""
        if not self.results:
            return []
        first, late = self.results.count("solved"), self.results.count("solved late")
        tried = counted(len(self.results), "puzzle")
        after = f", and {late} more after a wrong move" if late else ""
        words = [f"You got {first} of {tried} right first time{after}."]
        if (in_all := len(self.ledger.solved)) > first + late:
            words.append(f"You have solved {in_all:,} in all.")
        return words
