"""Finds the students and the grade's column in a Moodle grading worksheet, in any language.

Its headers are translated, so the columns are known by their order and by what they hold.
"""

import re
from collections.abc import Sequence

from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import listed, quoted
from playhall.viz.course.gradebook_cells import Row
from playhall.viz.course.gradebook_layout import Layout, Person, plain_header
from playhall.viz.course.gradebook_numbers import number_in

_PARTICIPANT = re.compile(r"[^\W\d][^\d,;\t|]{1,40}(\d+)")
"""`Participant 123`, or `Teilnehmer/in123`."""
_MIN_COLUMNS = 3
_GRADE_WORDS = ("bewertung", "calificacion", "cijfer", "nota", "note", "ocena", "valutazione")
"""For a sheet from which the maximum grade has been deleted."""
_COLUMNS_BEFORE_GRADE = 2
"""At least the identifier, and a name or a status."""


def moodle_header(rows: Sequence[Row]) -> int | None:
    """The index of the header among a sheet's first rows, or None if it is not Moodle's."""
    header = None
    for index, row in enumerate(rows):
        texts = row.texts()
        if header is not None and _PARTICIPANT.fullmatch(row.text(_id_column(rows[header]))):
            return header
        if sum(map(bool, texts)) >= _MIN_COLUMNS:
            header = index
    return None


def moodle_layout(rows: Sequence[Row], header: int) -> Layout:
    """Raises BadInput."""
    headers = list(map(plain_header, rows[header].texts()))
    id_column = _id_column(rows[header])
    numbers = {
        index: found[1]
        for index in range(header + 1, len(rows))
        if (found := _PARTICIPANT.fullmatch(rows[index].text(id_column)))
    }
    students = [rows[index] for index in numbers]
    column = _grade_column(rows[header], students, id_column)
    if headers[column + 1 : column + 2] == ["scale"] or "\n" in students[0].text(column + 1):
        raise BadInput(
            "the assignment is graded on a scale of words. In Moodle, set its grade's type to "
            "Point, and download the worksheet again."
        )
    maximum_column = _column_named("maximum grade", headers)
    if maximum_column is None and _holds_a_maximum(students, column + 1):
        maximum_column = column + 1
    name_column = _column_named("full name", headers)
    if name_column is None and column > id_column + _COLUMNS_BEFORE_GRADE:
        name_column = id_column + 1  # a worksheet for blind marking has only the status there
    changeable = _column_named("grade can be changed", headers)
    people = tuple(
        Person(
            index,
            "" if name_column is None else row.text(name_column),
            number,
            tuple(row.text(other) for other in range(id_column + 2, column)),
            is_locked=changeable is not None and row.text(changeable).lower() == "no",
        )
        for (index, number), row in zip(numbers.items(), students, strict=True)
    )
    maximum = None if maximum_column is None else _place_of_maximum(rows, people, maximum_column)
    return Layout("moodle", header, people, column, maximum)


def _place_of_maximum(
    rows: Sequence[Row], people: Sequence[Person], column: int
) -> tuple[int, int] | None:
    """Each row repeats the maximum grade. Raises BadInput if they disagree."""
    given = [person.row for person in people if rows[person.row].text(column)]
    for index in given:
        first, row = rows[given[0]], rows[index]
        if number_in(row.text(column)) != number_in(first.text(column)):
            raise BadInput(
                f"the maximum grade is {quoted(first.text(column))} on line {first.line}, and "
                f"{quoted(row.text(column))} on line {row.line}. Make them the same number."
            )
    return (given[0], column) if given else None


def _column_named(name: str, headers: Sequence[str]) -> int | None:
    return headers.index(name) if name in headers else None


def _id_column(header: Row) -> int:
    headers = list(map(plain_header, header.texts()))
    if "identifier" in headers:
        return headers.index("identifier")
    return next((column for column, each in enumerate(headers) if each), 0)


def _grade_column(header: Row, students: Sequence[Row], id_column: int) -> int:
    headers = list(map(plain_header, header.texts()))
    english = [column for column, each in enumerate(headers) if each == "grade"]
    translated = [column for column, each in enumerate(headers) if each in _GRADE_WORDS]
    before_a_maximum = [
        column
        for column in range(id_column + _COLUMNS_BEFORE_GRADE, len(headers) - 1)
        if _holds_a_maximum(students, column + 1) and _holds_grades(students, column)
    ]
    for columns in (english, before_a_maximum, translated):
        if len(columns) == 1:
            return columns[0]
    cure = "Download the grading worksheet again, with Moodle's language set to English."
    if columns := english or before_a_maximum or translated:
        names = listed(quoted(header.text(column)) for column in columns)
        raise BadInput(f"the grade may belong in any of the columns {names}.\n{cure}")
    raise BadInput(
        f"line {header.line} has no column for a grade with its maximum after it.\n{cure}"
    )


def _holds_a_maximum(students: Sequence[Row], column: int) -> bool:
    values = {number_in(text) for row in students if (text := row.text(column))}
    return len(values) == 1 and None not in values


def _holds_grades(students: Sequence[Row], column: int) -> bool:
    texts = (row.text(column) for row in students)
    return all(text in ("", "-") or number_in(text) is not None for text in texts)
