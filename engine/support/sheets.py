"""Writes rows as CSV that a spreadsheet opens safely: text never becomes a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable

# Where a spreadsheet would see a formula: at the start of a cell, or after a semicolon, since some
# spreadsheets split cells there. An apostrophe makes it text.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])")


def as_sheet(rows: Iterable[Iterable[object]]) -> bytes:
    """A whole file. Without its byte order mark, Excel would misread accents."""
    return codecs.BOM_UTF8 + sheet_lines(rows)


def sheet_lines(rows: Iterable[Iterable[object]]) -> bytes:
    """Rows to add to the end of a sheet."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def text_cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    return _FORMULA.sub(r"\1'", text)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return text_cell(value)
    return round(value, 6) if isinstance(value, float) else value
