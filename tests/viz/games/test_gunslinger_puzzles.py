"""No habit solves Gunslinger's puzzles."""

from itertools import islice

from tests.conformance.test_puzzles import puzzles_of
from tests.support import thorough_only


@thorough_only
def test_a_run_has_holds_and_several_kinds_of_shot():
    puzzles = list(islice(puzzles_of("gunslinger", 11), 5))
    holds = [puzzle for puzzle in puzzles if puzzle.best.played == "hold"]
    assert 0 < len(holds) < 4
    assert all(puzzle.explanation for puzzle in holds)
    assert len({puzzle.idea for puzzle in puzzles}) >= 3
