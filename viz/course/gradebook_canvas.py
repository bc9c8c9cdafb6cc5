"""Finds the students and the assignment's column in a gradebook that Canvas exported."""

import re
from collections.abc import Sequence

from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import listed, quoted
from playhall.viz.course.gradebook_cells import Row
from playhall.viz.course.gradebook_layout import Layout, Person, plain_header
from playhall.viz.course.gradebook_numbers import number_in

_NAMES = ("student", "lastname", "firstname")
_OTHER_IDS = ("sis user id", "sis login id", "integration id")
_NO_ASSIGNMENT = (*_NAMES, *_OTHER_IDS, "id", "root account", "section")
_ASSIGNMENT_ID = re.compile(r"[(（]\d+[)）]\Z")
_TOTAL = re.compile(r"\b(current|final|override) (score|points|grade)\b")
_LOCKED = ("EX", "N/A")  # excused, and not set for this student


def canvas_header(rows: Sequence[Row]) -> int | None:
    """The index of the header among a sheet's first rows, or None if it is not Canvas's."""
    for index, row in enumerate(rows):
        headers = list(map(plain_header, row.texts()))
        if "id" in headers and _name_columns(headers):
            return index
    return None


def canvas_layout(rows: Sequence[Row], header: int, title: str) -> Layout:
    """Raises BadInput."""
    headers = list(map(plain_header, rows[header].texts()))
    id_column, name_columns = headers.index("id"), _name_columns(headers)
    other_columns = [column for column, each in enumerate(headers) if each in _OTHER_IDS]
    points_row = None
    named_rows: dict[int, str] = {}
    for index in range(header + 1, len(rows)):
        row = rows[index]
        name = ", ".join(filter(None, map(row.text, name_columns)))
        has_id = any(map(row.text, [id_column, *other_columns]))
        is_first = points_row is None and not named_rows
        if plain_header(name) == "points possible" or (
            is_first and not has_id and _holds_only_points(row, name_columns)
        ):
            points_row = index
        elif (name or has_id) and len(row.cells) > 1 and row.texts() != rows[header].texts():
            named_rows[index] = name
    students = [rows[index] for index in named_rows]
    points = None if points_row is None else rows[points_row]
    column, remarks = _choose_column(rows[header], points, students, title)
    people = tuple(
        Person(
            index,
            name,
            rows[index].text(id_column),
            tuple(map(rows[index].text, other_columns)),
            is_locked=rows[index].text(column).upper() in _LOCKED,
        )
        for index, name in named_rows.items()
    )
    maximum = None if points_row is None else (points_row, column)
    return Layout("canvas", header, people, column, maximum, remarks)


def _name_columns(headers: Sequence[str]) -> list[int]:
    """In another language, the name is what comes before `ID`, as the first column."""
    named = [column for column, each in enumerate(headers) if each in _NAMES]
    if not named and len(headers) > 2 and headers[0] and headers[1] == "id":
        return [0]
    return named


def _holds_only_points(row: Row, name_columns: Sequence[int]) -> bool:
    """How the row of points possible is known in any language. A student's has their section."""
    texts = [text for column, text in enumerate(row.texts()) if text and column not in name_columns]
    return bool(texts) and all(_is_read_only(text) or number_in(text) is not None for text in texts)


def _is_read_only(points: str) -> bool:
    """`(read only)` keeps its brackets in translation."""
    return points.startswith(("(", "（"))


def _choose_column(
    header: Row, points: Row | None, students: Sequence[Row], title: str
) -> tuple[int, tuple[str, ...]]:
    """The column to fill, and what the teacher should know of the choice."""
    wanted = plain_header(title)
    titles = _writable_titles(header, points)
    # A title may end in the column's number, which tells two of one name apart.
    exact = [
        column
        for column, its_title in titles.items()
        if wanted in (its_title, plain_header(header.text(column)))
    ]
    partial = [column for column, its_title in titles.items() if f" {wanted} " in f" {its_title} "]
    found = exact or partial
    if not found:
        added = (
            f"No column is titled {quoted(title)}, so one was added. "
            "Canvas will ask whether it is a new assignment or one that you have. "
            "To fill a column that you have, set title in the assignment's file to its title."
        )
        return len(header.cells), (added,)
    names = [quoted(header.text(column)) for column in found]
    cure = "Set title in the assignment's file to the whole header of the one to fill."
    if len(found) > 1:
        raise BadInput(f"the columns {listed(names)} all fit the title {quoted(title)}.\n{cure}")
    if exact:
        return found[0], ()
    if any(number_in(row.text(found[0])) is not None for row in students):
        raise BadInput(
            f"the column {names[0]} has grades, and only part of it is the title {quoted(title)}."
            f"\n{cure} For a new column, choose another title."
        )
    return found[0], (f"The column {names[0]} was taken, as it has the assignment's title in it.",)


def _writable_titles(header: Row, points: Row | None) -> dict[int, str]:
    """By column, the title of each that may be an assignment's."""
    titles = {}
    for column, text in enumerate(header.texts()):
        title = plain_header(_ASSIGNMENT_ID.sub("", text))
        is_total = _TOTAL.search(title) and not _ASSIGNMENT_ID.search(text)
        is_read_only = points and _is_read_only(points.text(column))
        if text and plain_header(text) not in _NO_ASSIGNMENT and not (is_total or is_read_only):
            titles[column] = title
    return titles
