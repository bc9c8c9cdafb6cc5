"""Made-up marks for the tests of sheets, with no game played."""

from msgspec import structs

from playhall.engine.course.assignment import Assignment, Rung, RungTable
from playhall.engine.course.graded import Graded
from playhall.engine.course.records import Mark, Round, RungResult, Submission

TITLE = "A bot for Fruit Salad"
TABLE = RungTable({}, 10, 20, "table")
RUNGS = (
    Rung("Play by the rules", 5, TABLE, no_faults=True),
    Rung("Be choosy", 15, TABLE, idea="Pass a poor bowl.", mean=150),
)


def assignment_in(folder, **changes):
    plain = Assignment(TITLE, "fruit", "player", 1, 1, 512, 0, RUNGS, None, folder / "a.toml")
    return structs.replace(plain, **changes)


def mark(student, points=20, status="ok", reason="", late=False, ids=None, **changes):
    """The points go to the first rung first."""
    shares = (min(points, 5), max(points - 5, 0))
    rungs = tuple(
        RungResult(
            rung.title,
            f"Goal of {rung.title}",
            rung.idea,
            share,
            rung.points,
            "reached" if share == rung.points else "missed",
            f"It earned {share}.",
            mean=rung.mean and 140 + share,
        )
        for rung, share in zip(RUNGS, shares, strict=True)
    )
    submission = Submission(student, f"key of {student} {ids}", "digest", ids or {}, late)
    rungs = rungs if status == "ok" else ()
    plain = Mark(student, "Amber Otter", points, 20, status, reason, 0, submission, 1, rungs)
    return structs.replace(plain, **changes)


def graded_in(folder, marks, **changes):
    latest = Round(1, "2027-01-31", None, False, tuple(marks))
    return Graded(assignment_in(folder, **changes), folder, (latest,), {}, None)
