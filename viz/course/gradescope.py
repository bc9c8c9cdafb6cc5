"""Writes one submission's mark as Gradescope's results.json. The student is shown all of it."""

import json
from pathlib import Path

from playhall.engine.contract.registry import load_game
from playhall.engine.course.assignment import Assignment, Rung
from playhall.engine.course.graded import Graded
from playhall.engine.course.records import Mark, RungResult
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import clean, counted
from playhall.viz.course.page import points, write_page

_MAX_LINE = 2_000
_PASSING = ("reached", "too close")


def write_results(path: Path, graded: Graded) -> None:
    """Raises BadInput, as it does unless the latest round has just one student."""
    marks = graded.latest.students
    if len(marks) != 1:
        raise BadInput(
            f"--gradescope is for one submission, and there are {len(marks):,}. "
            "Name one student's folder and a fresh --out, or leave the flag out."
        )
    mark, assignment = marks[0], graded.assignment
    results = {result.title: result for result in mark.rungs}
    document = {
        "score": mark.points,
        "output": _overall(mark),
        # Otherwise Gradescope may take what a bot or a compiler said for HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",  # run_autograder prints the secret seed there
        "tests": [
            _test(number, rung, results.get(rung.title), mark)
            for number, rung in enumerate(assignment.rungs, start=1)
        ],
        "leaderboard": _leaderboard(assignment, mark),
    }
    write_page(path, json.dumps(document, indent=2) + "\n")


def _overall(mark: Mark) -> str:
    parts = [f"{points(mark.points)} of {points(mark.out_of)} points.", mark.reason]
    if mark.main_file:
        parts.append(f"The file that was taken for your bot is {mark.main_file}.")
    if mark.faults:
        parts.append(
            f"It had {counted(mark.faults, 'fault')}. "
            "To have them explained, grade it on your own computer, as the handout shows."
        )
    return _lines(*parts, *mark.submission.remarks)


def _test(number: int, rung: Rung, result: RungResult | None, mark: Mark) -> dict[str, object]:
    passed = result is not None and result.verdict in _PASSING
    if result is None or result.verdict == "not played":
        output = _lines("Not played.", mark.reason)
    else:
        output = _lines(result.goal, result.summary, "" if passed else result.idea)
    return {
        "name": clean(rung.title),
        "number": str(number),
        "score": result.points if result else 0,
        "max_score": rung.points,
        "status": "passed" if passed else "failed",
        "output": output,
    }


def _leaderboard(assignment: Assignment, mark: Mark) -> list[dict[str, object]]:
    """The points, and the mean at the highest rung that has one, which tells equal marks apart."""
    columns: list[dict[str, object]] = [{"name": "Points", "value": mark.points}]
    measured = [result for result in mark.rungs if result.mean is not None]
    if measured:
        top = measured[-1]
        is_score = top.measure == "score"
        lowest_first = is_score and load_game(assignment.game).lower_is_better
        columns.append(
            {
                "name": "Mean score" if is_score else "Share of wins",
                "value": round(top.mean or 0, 3),
                "order": "asc" if lowest_first else "desc",
            }
        )
    return columns


def _lines(*parts: str) -> str:
    return "\n".join(clean(line, _MAX_LINE) for part in parts for line in part.splitlines())
