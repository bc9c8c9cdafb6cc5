"""Fills the marks into a copy of a teacher's gradebook. See docs/gradebooks.md."""

import contextlib
import os
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from msgspec import Struct

from playhall.engine.course.assignment import Assignment
from playhall.engine.course.graded import Graded
from playhall.engine.support.errors import BadInput, error_context
from playhall.engine.support.files import user_path
from playhall.engine.support.sheets import text_cell
from playhall.engine.support.text import clean, counted, listed, quoted
from playhall.viz.course.gradebook_canvas import canvas_header, canvas_layout
from playhall.viz.course.gradebook_cells import SEPARATORS, Row, SavedText, read_saved_text
from playhall.viz.course.gradebook_layout import Layout
from playhall.viz.course.gradebook_matching import match_students, row_label
from playhall.viz.course.gradebook_moodle import moodle_header, moodle_layout
from playhall.viz.course.gradebook_numbers import decimal_mark, maximum_in, number_in, spelt
from playhall.viz.course.page import points, write_page

FILE_NAME = "gradebook.csv"
_SPARE_NAME = "gradebook-filled.csv"
ROWS_SEARCHED = 50
"""The header must be among so many."""


class Gradebook(Struct, frozen=True):
    """A teacher's sheet that has been checked, and has a column for the assignment."""

    path: Path
    saved: SavedText
    separator: str
    rows: list[Row]
    layout: Layout
    decimal_mark: str
    maximum: float | None
    """What full marks are worth in it, if it says."""


class Filled(Struct, frozen=True):
    path: Path
    column: str
    """The header of the column that was filled."""
    unmatched_students: tuple[str, ...]
    unmatched_rows: tuple[str, ...]
    remarks: tuple[str, ...] = ()
    """Sentences that the teacher should read before importing it."""


def read_gradebook(path: str | os.PathLike[str], assignment: Assignment) -> Gradebook:
    """Read a Canvas export or a Moodle worksheet. Raises BadInput if it could not be filled."""
    file = user_path(path)
    saved = read_saved_text(file)
    with error_context(str(file)):
        separator, rows, layout = _laid_out(saved, assignment.title)
        _check_people(rows, layout)
        mark = decimal_mark(text for row in rows[layout.header + 1 :] for text in row.texts())
        if layout.column == len(rows[layout.header].cells):
            title = saved.storable(text_cell(assignment.title))
            rows = _with_new_column(rows, layout, separator, title, assignment.out_of, mark)
        maximum = _maximum(rows, layout) or None
    return Gradebook(file.absolute(), saved, separator, rows, layout, mark, maximum)


def _laid_out(saved: SavedText, title: str) -> tuple[str, list[Row], Layout]:
    for separator in SEPARATORS:
        first_rows: list[Row] = []
        with contextlib.suppress(BadInput):  # with the wrong separator, quotes do not pair up
            first_rows.extend(islice(saved.rows(separator), ROWS_SEARCHED))
        if (header := canvas_header(first_rows)) is not None:
            rows = list(saved.rows(separator))
            return separator, rows, canvas_layout(rows, header, title)
        if (header := moodle_header(first_rows)) is not None:
            rows = list(saved.rows(separator))
            return separator, rows, moodle_layout(rows, header)
    raise BadInput(
        "it is neither a Canvas gradebook, whose header has Student and ID, nor a Moodle "
        "worksheet, whose rows start like 'Participant 123'.\nIn Canvas, choose Export under "
        "Grades. In Moodle, choose Download grading worksheet among the assignment's submissions."
    )


def _check_people(rows: Sequence[Row], layout: Layout) -> None:
    if not layout.people:
        raise BadInput("it has a header and no students. Export the whole class.")
    width = len(rows[layout.header].cells)
    for person in layout.people:
        row = rows[person.row]
        if any(row.texts()[width:]):
            raise BadInput(
                f"line {row.line} has more cells than the header, so a grade might go in the "
                "wrong one. Put quotes round any cell that holds the separator, or export it again."
            )


def _with_new_column(
    rows: Sequence[Row], layout: Layout, separator: str, title: str, out_of: float, mark: str
) -> list[Row]:
    """The rows with an empty column at the end, which has its title and its points possible."""
    column = layout.column
    texts = {index: "" for index, row in enumerate(rows) if len(row.cells) == column}
    texts |= {person.row: "" for person in layout.people}
    texts[layout.header] = title
    if layout.maximum:
        points_row = layout.maximum[0]
        numbers = [text for text in rows[points_row].texts() if number_in(text) is not None]
        texts[points_row] = spelt(out_of, mark, like=numbers[0] if numbers else "")
    return [
        row.with_text(column, texts[index], separator) if index in texts else row
        for index, row in enumerate(rows)
    ]


def _maximum_text(rows: Sequence[Row], layout: Layout) -> str:
    if layout.maximum is None:
        return ""
    row, column = layout.maximum
    return rows[row].text(column)


def _maximum(rows: Sequence[Row], layout: Layout) -> float | None:
    """The sheet's maximum grade, or None if it gives none."""
    text = _maximum_text(rows, layout)
    if layout.maximum is None or not text:
        return None
    with error_context(f"line {rows[layout.maximum[0]].line}"):
        maximum = maximum_in(text)
        if maximum is None:
            raise BadInput(
                f"the maximum grade {quoted(text)} is no number. Write one, such as 100."
            )
    return maximum


def fill_gradebook(gradebook: Gradebook, graded: Graded) -> Filled:
    """Write a copy with the latest round's marks into the course's folder. Raises BadInput."""
    layout, marks = gradebook.layout, graded.latest.students
    matching = match_students([mark.submission for mark in marks], layout)
    rows = list(gradebook.rows)
    like = _maximum_text(rows, layout)
    locked, replaced = [], []
    for mark in marks:
        person = matching.people.get(mark.submission.key)
        if person is None:
            continue
        if person.is_locked:
            locked.append(clean(mark.student))
            continue
        scaled = mark.points * (gradebook.maximum or mark.out_of) / mark.out_of
        grade = spelt(scaled, gradebook.decimal_mark, like)
        before = rows[person.row].text(layout.column)
        if number_in(before) != number_in(grade):
            rows[person.row] = rows[person.row].with_text(layout.column, grade, gradebook.separator)
            if before not in ("", "-"):
                replaced.append(clean(mark.student))
    path = _path_for_copy(gradebook.path, graded.folder)
    write_page(path, gradebook.saved.encoded(rows, gradebook.separator))
    matched = set(matching.people.values())
    return Filled(
        path,
        column=clean(rows[layout.header].text(layout.column)),
        unmatched_students=tuple(
            clean(mark.student) for mark in marks if mark.submission.key not in matching.people
        ),
        unmatched_rows=tuple(row_label(each) for each in layout.people if each not in matched),
        remarks=(
            *layout.remarks,
            *_remarks(gradebook.maximum, graded.assignment.out_of, locked, replaced),
            *(f"{doubt} Enter that mark by hand." for doubt in matching.doubts.values()),
        ),
    )


def _remarks(
    maximum: float | None, out_of: float, locked: Sequence[str], replaced: Sequence[str]
) -> list[str]:
    remarks = []
    if maximum is None:
        remarks.append(f"The gradebook gives no maximum. The marks are out of {points(out_of)}.")
    elif points(maximum) != points(out_of):
        remarks.append(
            f"The gradebook is out of {points(maximum)} and the assignment out of "
            f"{points(out_of)}, so the marks in it are scaled."
        )
    if locked:
        remarks.append(f"Left as they were, being excused or locked: {listed(locked)}.")
    if replaced:
        remarks.append(
            f"The copy changes {counted(len(replaced), 'grade')} that you had: {listed(replaced)}."
        )
    return remarks


def _path_for_copy(original: Path, folder: Path) -> Path:
    """The teacher's own file is never written, even if it lies where the copy would go."""
    with contextlib.suppress(OSError):
        if original.samefile(folder / FILE_NAME):
            return folder / _SPARE_NAME
    return folder / FILE_NAME
