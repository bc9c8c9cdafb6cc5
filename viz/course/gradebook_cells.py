"""Reads a CSV file so that it can be written back byte for byte, with a few cells changed.

The `csv` module cannot do that: it forgets which cells were quoted, and how each line ended.
"""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from playhall.engine.support.decoding import decode
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import as_text, read_bytes
from playhall.engine.support.transliteration import transliterated

MAX_BYTES = 10_000_000
MAX_CELLS = 500_000
SEPARATORS = ",;\t|"
_BOM = "\ufeff"
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
_QUOTED = re.compile(r' *"((?:[^"]|"")*+)"(.*)', re.DOTALL)


class Row(Struct):
    line: int
    """The number of its first line in the file."""
    cells: list[str]
    """As they were written, with their quotes."""
    end: str

    def text(self, column: int) -> str:
        """What a cell says. A row that stops short has empty cells."""
        cell = self.cells[column] if column < len(self.cells) else ""
        if found := _QUOTED.match(cell):
            cell = found[1].replace('""', '"') + found[2]
        return cell.strip()

    def texts(self) -> list[str]:
        return [self.text(column) for column in range(len(self.cells))]

    def with_text(self, column: int, text: str, separator: str) -> "Row":
        """A copy with one cell changed. It is quoted if it was, if all are, or if it has to be."""
        was_quoted = column < len(self.cells) and self.cells[column].startswith('"')
        all_quoted = all(cell.startswith('"') for cell in self.cells)
        if was_quoted or all_quoted or separator in text or '"' in text:
            text = '"' + text.replace('"', '""') + '"'
        cells = self.cells + [""] * (column + 1 - len(self.cells))
        cells[column] = text
        return Row(self.line, cells, self.end)


class SavedText(Struct, frozen=True):
    """A file's text, and how it was stored."""

    text: str
    encoding: str
    bom: str

    def rows(self, separator: str) -> Iterator[Row]:
        """Raises BadInput on coming to a quote that is never closed."""
        plain = f"[^{separator}\r\n]*"
        cell_pattern = re.compile(rf'( *"(?:[^"]|"")*+"{plain}|{plain})([{separator}]|\r*\n|\r|\Z)')
        line = 1
        cells: list[str] = []
        for found in cell_pattern.finditer(self.text):
            cell, end = found.groups()
            if cell.startswith('"') and not _QUOTED.match(cell):
                raise BadInput(f"line {line} opens a quote that is never closed. Export it again.")
            cells.append(cell)
            if end != separator:
                yield Row(line, cells, end)
                line += 1 + sum(each.count("\n") for each in cells)
                cells = []

    def encoded(self, rows: list[Row], separator: str) -> bytes:
        """The file that holds these rows in place of its own."""
        text = "".join(separator.join(row.cells) + row.end for row in rows)
        return (self.bom + text).encode(self.encoding)

    def storable(self, text: str) -> str:
        """`text`, spelt in ASCII if the file's encoding lacks one of its letters."""
        try:
            text.encode(self.encoding)
        except UnicodeEncodeError:
            return transliterated(text)
        return text


def read_saved_text(path: Path) -> SavedText:
    """Raises BadInput."""
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(_WORKBOOK_STARTS):
        raise BadInput(
            f"{path} is a workbook or a zip, and a gradebook must be CSV. Give the file as Canvas "
            "or Moodle exported it, or use Save As in your spreadsheet and choose CSV UTF-8."
        )
    reading = decode(data)
    if reading is None or as_text(data) is None:
        raise BadInput(f"{path} is not a text file. Save the gradebook as CSV.")
    encoding = reading.encoding
    if encoding in ("utf_16", "utf_32"):  # these would be written in this machine's byte order
        encoding += "_le" if data.startswith(codecs.BOM_UTF16_LE) else "_be"
    text = data.decode(encoding)
    lines = max(text.count("\n"), text.count("\r"))
    if lines + max(map(text.count, SEPARATORS)) > MAX_CELLS:
        raise BadInput(
            f"{path} is over the limit of {MAX_CELLS:,} cells. "
            "Delete its empty rows, or other assignments' columns, from a copy."
        )
    body = text.lstrip(_BOM)
    return SavedText(body, encoding, bom=text[: len(text) - len(body)])
