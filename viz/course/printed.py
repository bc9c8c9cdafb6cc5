"""What `play grade` prints: one student's rungs, a line for each of a class, or JSON."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from shutil import get_terminal_size
from statistics import median

from playhall.engine.course.graded import Graded
from playhall.engine.course.records import Mark, Round
from playhall.engine.support.text import clean, counted, listed
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.tally import Tally
from playhall.viz.course.gradebook import Filled
from playhall.viz.report.columns import aligned
from playhall.viz.report.grids import rank_words

_STATUS_WORDS = {"ok": "", "no-bot": "no bot", "cannot-start": "cannot start"}
_WIDEST = 100


def as_json(graded: Graded, filled: Filled | None) -> dict[str, object]:
    latest = graded.latest
    league = latest.league
    ranks = {row.alias: row.rank for row in league.rows} if league else {}
    return {
        "sandbox": latest.sandbox,
        "round": latest.number,
        "practice": latest.practice,
        "students": [
            _student_json(mark)
            | {"rank": ranks.get(mark.alias), "feedback": str(_feedback_page(graded, mark))}
            for mark in latest.students
        ],
        "gradebook": filled
        and {
            "file": str(filled.path),
            "column": filled.column,
            "unmatched_students": filled.unmatched_students,
            "unmatched_rows": filled.unmatched_rows,
        },
    }


def _student_json(mark: Mark) -> dict[str, object]:
    own = ("student", "alias", "points", "out_of", "status", "reason", "faults", "flags")
    of_rung = ("title", "points", "out_of", "verdict", "summary", "games", "mean", "target", "ci95")
    return {key: getattr(mark, key) for key in own} | {
        "late": mark.submission.late,
        "rungs": [{key: getattr(rung, key) for key in of_rung} for rung in mark.rungs],
    }


def as_text(graded: Graded, filled: Filled | None) -> str:
    is_alone = len(graded.latest.students) == 1
    lines = [*(_one_student(graded) if is_alone else _whole_class(graded))]
    if filled:
        lines += _gradebook_lines(filled)
    return "\n".join(lines)


def _one_student(graded: Graded) -> Iterator[str]:
    (mark,) = graded.latest.students
    who = clean(mark.main_file or mark.student)
    yield f"{graded.assignment.title}: {who} gets {mark.points:g} of {mark.out_of:g} points."
    for remark in mark.submission.remarks:
        yield from _wrapped(remark)
    yield ""
    if mark.status != "ok":
        # Not wrapped, as a compiler's lines point at one another.
        yield from (f"  {clean(line)}" for line in mark.reason.splitlines())
    else:
        grid = [
            [f"{rung.points:g}/{rung.out_of:g}", rung.title, rung.verdict] for rung in mark.rungs
        ]
        lines = aligned(grid, ends_in_words=True, names_at=1)
        indent = " " * (4 + max(len(row[0]) for row in grid))
        for line, rung in zip(lines, mark.rungs, strict=True):
            yield line
            yield from _wrapped(rung.summary, indent)
        yield from _advice(graded, mark)
    yield ""
    if graded.latest.practice:
        yield "These were the practice deals. The marks come from others, of a secret seed."
    yield f"Feedback: {_feedback_page(graded, mark)}"


def _advice(graded: Graded, mark: Mark) -> Iterator[str]:
    if mark.faults:
        yield ""
        yield f"It had {counted(mark.faults, 'fault')}. The feedback explains them."
        if graded.latest.practice:  # elsewhere a bot's own words could give the deals away
            yield from _wrapped(next(_first_faults(graded, mark), ""), "  ")
    if missed := next(
        (rung for rung in mark.rungs if rung.verdict == "missed" and rung.idea), None
    ):
        yield ""
        yield from _wrapped(f"Next, {missed.title}: {missed.idea}")


def _first_faults(graded: Graded, mark: Mark) -> Iterator[str]:
    """The message of the bot's first fault at each table."""
    for rung in mark.rungs:
        folder = Folder(graded.folder / rung.folder)
        if schedule := folder.stored():
            tally = Tally(schedule)
            folder.load(tally)
            if faults := tally.faults.get(schedule.tables[0].row_members[0]):
                yield f"The first: {faults.first.message}"


def _whole_class(graded: Graded) -> Iterator[str]:
    latest = graded.latest
    points = [mark.points for mark in latest.students]
    yield (
        f"{graded.assignment.title}, round {latest.number}: {counted(len(points), 'student')}, "
        f"with a median of {median(points):g} of {graded.assignment.out_of:g} points."
    )
    yield ""
    rows = latest.league.rows if latest.league else ()
    ranks = {row.alias: rank_words(row.rank) for row in rows}
    grid = [["Student", "Points", "Faults", "League", "Alias"]]
    for mark in latest.students:
        alias = "  ".join(filter(None, [mark.alias, _remark(mark, latest)]))
        rank = ranks.get(mark.alias, "-")
        grid.append([clean(mark.student, 40), f"{mark.points:g}", f"{mark.faults:,}", rank, alias])
    yield from aligned(grid, ends_in_words=True)
    yield ""
    if latest.sandbox is None:
        yield "The bots ran with no sandbox."
    if latest.practice:
        yield "These marks are from the published seed, whose deals the class has seen."
    yield f"For you:           {graded.folder / 'teacher.html'} and {graded.folder / 'grades.csv'}"
    yield f"For each student:  {graded.folder / 'feedback'}"
    yield f"To publish:        {graded.folder / 'site'}"


def _remark(mark: Mark, latest: Round) -> str:
    remarks = [_STATUS_WORDS[mark.status]]
    if mark.gave_up:
        remarks.append("hangs or dies")
    if mark.submission.late:
        remarks.append("late")
    if mark.handed_in != latest.number:
        remarks.append(f"from round {mark.handed_in}")
    if mark.flags:
        remarks.append(counted(len(mark.flags), "flag"))
    return f"({', '.join(filter(None, remarks))})" if any(remarks) else ""


def _gradebook_lines(filled: Filled) -> Iterator[str]:
    yield f"To upload:         {filled.path}, column {clean(filled.column, 80)}"
    for remark in filled.remarks:
        yield from _wrapped(remark)
    for what, names in (
        ("Students with no row in the gradebook", filled.unmatched_students),
        ("Rows with no submission", filled.unmatched_rows),
    ):
        if names:
            yield from _wrapped(f"{what}: {listed(names, 30)}.")


def _feedback_page(graded: Graded, mark: Mark) -> Path:
    return graded.folder / "feedback" / mark.student / "index.html"


def _wrapped(text: str, indent: str = "") -> list[str]:
    width = max(40, min(_WIDEST, get_terminal_size().columns - 1))
    return textwrap.wrap(clean(text, 2_000), width, initial_indent=indent, subsequent_indent=indent)
