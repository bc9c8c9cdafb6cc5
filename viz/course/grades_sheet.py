"""Writes grades.csv, with a line for everybody who handed in anything."""

import re
from collections.abc import Sequence
from pathlib import Path

from playhall.engine.course.graded import Graded
from playhall.engine.course.records import Mark
from playhall.engine.support.sheets import as_sheet
from playhall.engine.support.text import clean
from playhall.viz.course.page import write_page

FILE_NAME = "grades.csv"
_ID_HEADERS = {"canvas": "canvas_id", "moodle": "moodle_id", "sid": "sid", "email": "email"}
_MAX_CELL = 30_000
"""Excel splits a cell of over 32,767 characters, and would take the rest for a new row."""
_MAX_REASON = 500
_CARETS = re.compile(r"[\s|]*+[~^][\s~^]*+")


def write_grades(graded: Graded) -> Path:
    """Write the latest round's marks into the course's folder. Raises BadInput."""
    marks = graded.latest.students
    id_kinds = [kind for kind in _ID_HEADERS if any(kind in mark.submission.ids for mark in marks)]
    titles = [rung.title for rung in graded.assignment.rungs]
    header = [
        "student",
        *(_ID_HEADERS[kind] for kind in id_kinds),
        *("alias", "points", "out_of", "status", "late", "round", "faults"),
        *(f"rung {number}: {title}" for number, title in enumerate(titles, start=1)),
        *("reason", "flags"),
    ]
    rows: list[Sequence[object]] = [header, *(_line(mark, id_kinds, titles) for mark in marks)]
    path = graded.folder / FILE_NAME
    sheet = as_sheet(map(_cell, row) for row in rows)
    write_page(graded.folder / "rounds" / f"{graded.latest.number}.csv", sheet)
    write_page(path, sheet)
    return path


def _line(mark: Mark, id_kinds: Sequence[str], titles: Sequence[str]) -> list[object]:
    points = {rung.title: rung.points for rung in mark.rungs}
    return [
        mark.student,
        *(mark.submission.ids.get(kind, "") for kind in id_kinds),
        mark.alias,
        mark.points,
        mark.out_of,
        mark.status,
        "yes" if mark.submission.late else "no",
        mark.handed_in,
        mark.faults,
        *(points.get(title, 0) for title in titles),
        _short(mark.reason),
        " ".join(mark.flags),
    ]


def _short(reason: str) -> str:
    """Up to a compiler's first error, without the code that it points at. The pages have it all."""
    lines: list[str] = []
    for line in reason.splitlines():
        if _CARETS.fullmatch(line):
            lines = lines[:-1] or lines
            continue
        lines.append(line)
        if ": error: " in line or ": fatal error: " in line:
            break
    return clean(" ".join(" ".join(lines).split()), _MAX_REASON)


def _cell(value: object) -> object:
    """Text on one line, and a whole number without its `.0`."""
    if isinstance(value, str):
        return clean(value, _MAX_CELL)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value
