"""Reads a platter file as people really save it, and refuses one that has two readings."""

import csv
import math
import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from msgspec import Struct

from playhall.engine.games.fruit.platter import FRUITS, KINDS, NAMED, Platter
from playhall.engine.support.errors import BadInput, suggestion
from playhall.engine.support.files import read_text, user_path
from playhall.engine.support.text import canonical, clean, counted, listed, quoted

MAX_BYTES = 100_000

_SHEET_ERROR = r"#N/A|#[A-Z/0]+[!?]"
_COMMENT = re.compile(rf"(?!{_SHEET_ERROR})#.*|//.*")
_WORD = r"[^\W\d_]+"
# A run of digits and marks. Whether its commas are decimal depends on the whole file.
_RUN = r"[-+]?[.,]?\d(?:[\d./]|,(?=[-+.]?\d)|(?<=,)[-+]|[eE][-+]?\d)*(?: ?%)?"
# A comma may begin a run only where it cannot be ending the cell before.
_RUN_START = r"""(?!,)|(?<![\w%"'])(?=,\d)|(?<=")(?=,\d+")"""
_TOKEN = re.compile(rf"(?P<run>(?:{_RUN_START}){_RUN})|(?P<word>{_WORD})|{_SHEET_ERROR}|\S")
_OTHER_SEPARATOR = re.compile(r'[;\t|=:]|,[\s"]*,')
_PUNCTUATION = set(",;:=|\"'“”‘’()[]{}-–—*•.\x1a\ufeff\u200b")
_NUMBER = re.compile(r"([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,4})?)(?:/(\d+))? ?(%?)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[,.]\d{3}")
_TOTALS = {"total", "sum"}
_LABELS = {
    label: fruit
    for fruit, name in enumerate(FRUITS)
    for label in (name[0], name, name + "s", name.removesuffix("s"), re.sub("ies$", "y", name))
}


class _Row(Struct):
    """One line of the file."""

    number: int
    text: str
    fruits: list[int] = []
    runs: list[str] = []
    strangers: list[str] = []
    """Words and signs that are neither fruit nor number."""


class _Unclear(Exception):
    def __init__(self, row: _Row | None, message: str) -> None:
        super().__init__(f", line {row.number}: {message}" if row else f": {message}")


def read_platter(text: str) -> Platter:
    """The platter with this name, or else the one in this file."""
    if named := NAMED.get(canonical(text)):
        return named
    path = user_path(text)
    if not text.strip() or not (path.suffix or len(path.parts) > 1 or _exists(path)):
        raise BadInput(
            f"--platter {quoted(text)} is no platter and no file.{suggestion(text, NAMED)}\n"
            f"Choose from: {', '.join(NAMED)}; or name a file of {KINDS} weights."
        )
    try:
        return Platter(clean(path.name, 80), _weights(read_text(path, MAX_BYTES)))
    except _Unclear as unclear:
        raise BadInput(f"{path}{unclear}") from None


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def _weights(text: str) -> tuple[float, ...]:
    lines = _without_other_columns(text.splitlines())
    rows = [_split(number, line) for number, line in enumerate(lines, start=1)]
    rows, titles = _without_titles([row for row in rows if row.fruits or row.runs or row.strangers])
    decimal_commas = _has_decimal_commas(rows)
    if not decimal_commas:
        for row in rows:
            row.runs = [part for run in row.runs for part in run.split(",") if part]
    cells = [(row, run) for row in rows for run in row.runs]
    weights = [_weight(row, run.replace(",", "."), run) for row, run in cells]
    # These help to explain a wrong count.
    asides = [
        f" Line {row.number} was read as a title." for row in titles if row.runs or row.fruits
    ][-1:]
    asides += [" Commas were read as decimal marks."] if decimal_commas else []
    order = _labelled_order(rows, titles, "".join(asides)) or range(KINDS)
    if len(weights) != KINDS:
        raise _Unclear(
            None,
            f"found {counted(len(weights), 'number')}.{''.join(asides)}\n"
            f"A platter needs exactly {KINDS}, one for each fruit from apples (A) to lychee (L).",
        )
    if not any(weights):
        raise _Unclear(None, "every weight is 0. Give at least one fruit more than that.")
    above_zero = [cell for cell, weight in zip(cells, weights, strict=True) if weight]
    _check_percent_signs(above_zero)
    _check_thousands(above_zero)
    return tuple(weight for _, weight in sorted(zip(order, weights, strict=True)))


def _without_other_columns(lines: list[str]) -> list[str]:
    """Under a header row of the fruits, only their own columns count."""
    for at, line in enumerate(lines):
        for mark in (mark for mark in ",;\t|" if line.count(mark) >= KINDS - 1):
            heads = [_split(0, cell) for cell in _cells(line, mark)]
            kept = [n for n, head in enumerate(heads) if len(head.fruits) == 1]
            if len(kept) != KINDS or any(head.runs for head in heads):
                continue
            below = []
            for row in lines[at + 1 :]:
                cells = _cells(row, mark)
                whole = len(cells) == len(heads) > KINDS and cells[0].lower() not in _TOTALS
                below.append(" ; ".join(cells[n] for n in kept) if whole else row)
            return [*lines[:at], " ".join(FRUITS[heads[n].fruits[0]] for n in kept), *below]
    return lines


def _cells(line: str, mark: str) -> list[str]:
    return next(csv.reader([_COMMENT.sub("", line)], delimiter=mark, skipinitialspace=True))


def _split(number: int, line: str) -> _Row:
    row = _Row(number, line)
    line = unicodedata.normalize("NFKC", _COMMENT.sub("", line)).replace("−", "-")
    previous = None
    for token in _TOKEN.finditer(line):
        fruit = _LABELS.get(token[0].lower())
        if token["run"]:
            row.runs.append(token[0])
            previous = None
        elif fruit is not None:
            if fruit != previous:  # `A apples` is one label
                row.fruits.append(fruit)
            previous = fruit
        elif token[0] not in _PUNCTUATION:
            if len(row.fruits) == len(row.runs) == 1 and not row.strangers and _starts_cell(token):
                break  # a column of remarks
            row.strangers.append(token[0])
    return row


def _starts_cell(token: re.Match[str]) -> bool:
    return token.string[: token.start()].rstrip(' "').endswith((",", ";", "\t", "|"))


def _without_titles(rows: Sequence[_Row]) -> tuple[list[_Row], list[_Row]]:
    """The rows of data, and the titles and column headings above them."""
    data: list[_Row] = []
    titles = []
    for row in rows:
        numbers = sum(run.count(",") + 1 for run in row.runs)
        if not row.strangers or (max(len(row.fruits), numbers) >= KINDS and _is_headed(row)):
            data.append(row)
        elif not data and len(set(row.fruits)) <= KINDS // 2:  # more is a header with a slip
            titles.append(row)
        elif row.fruits or row is not rows[-1] or row.strangers[0].lower() not in _TOTALS:
            raise _strange(row)
    if not data and (numbered := [row for row in titles if row.runs]):
        raise _strange(numbered[0])
    return data, titles


def _strange(row: _Row) -> _Unclear:
    word = row.strangers[0]
    return _Unclear(
        row,
        f"{quoted(word)} is neither a weight nor one of the 12 fruits.{suggestion(word, FRUITS)}\n"
        f"Correct it, or put # before a comment. The fruits are {', '.join(FRUITS)}.",
    )


def _is_headed(row: _Row) -> bool:
    """Whether the only strange words lead the row, as in `weight, 1, 2, ...`."""
    tokens = [token for token in _TOKEN.findall(row.text) if any(token)]
    leading = [word for _, word in tokens[: len(row.strangers)]]
    return leading == row.strangers and not {"nan", "inf"} & set(map(str.lower, leading))


def _has_decimal_commas(rows: Sequence[_Row]) -> bool:
    cells = [(row, run) for row in rows for run in row.runs]
    commas = [(row, run) for row, run in cells if "," in run]
    if not commas or any("." in run or run.count(",") > 1 for _, run in cells):
        return False
    row, run = commas[0]
    wholes = [run.partition(",")[0] for _, run in commas]
    if not any(wholes):
        for row, run in commas:
            if not row.fruits or _OTHER_SEPARATOR.search(row.text):
                raise _Unclear(
                    row,
                    f"{quoted(run)} may be a whole number or a decimal. "
                    f"Write {run[1:21]} or 0.{run[1:21]}.",
                )
        return False
    if any(wholes == [str(first + fruit) for fruit in range(KINDS)] for first in (0, 1)):
        raise _Unclear(
            row,
            f"{quoted(run)} may be a decimal, or a row number and a weight. "
            "Use a decimal point, or label the rows A to L.",
        )
    return True


def _weight(row: _Row, text: str, written: str) -> float:
    found = _NUMBER.fullmatch(text)
    if not found or Decimal(found[2] or 1) == 0:
        raise _Unclear(row, f"{quoted(written)} is not a number. Write it like 3, 0.25 or 25%.")
    # Decimal keeps 12.5% and 0.125 the very same weight.
    weight = float(Decimal(found[1]) / Decimal(found[2] or 1) / (100 if found[3] else 1))
    if weight < 0 or not math.isfinite(weight):
        problem = "negative" if weight < 0 else "too large"
        raise _Unclear(row, f"{quoted(written)} is {problem}. A weight is from 0 to 1e308.")
    return abs(weight)


def _labelled_order(rows: Sequence[_Row], titles: Sequence[_Row], asides: str) -> list[int]:
    """The fruits in the order in which the file names them, if it does."""
    order: list[int] = []
    for row in rows:
        if row.fruits and row.runs and len(row.fruits) != len(row.runs):
            raise _Unclear(
                row,
                f"{counted(len(row.runs), 'number')} for {counted(len(row.fruits), 'fruit')}. "
                "Give each fruit one weight.",
            )
        for fruit in row.fruits:
            if fruit in order:
                raise _Unclear(row, f"a second weight for {FRUITS[fruit]}. Keep only one.")
            order.append(fruit)
    if order and len(order) < KINDS:
        if titles and set(titles[-1].fruits) - set(order):  # no title, but the first fruit's row
            raise _strange(titles[-1])
        missing = listed(name for fruit, name in enumerate(FRUITS) if fruit not in order)
        raise _Unclear(None, f"no weight for {missing}.{asides}\nName every fruit; 0 means none.")
    if any(row.fruits and row.runs for row in rows):
        for row in rows:
            if not row.runs:
                raise _Unclear(row, f"no weight for {FRUITS[row.fruits[0]]}. Write 0 for none.")
    return order


def _check_thousands(cells: Sequence[tuple[_Row, str]]) -> None:
    marked = [(row, run) for row, run in cells if not run.isdigit()]
    if 0 < len(marked) < len(cells) and all(_THOUSANDS.fullmatch(run) for _, run in marked):
        row, run = marked[0]
        whole, part = re.split("[,.]", run)
        raise _Unclear(
            row,
            f"{quoted(run)} may be thousands or a decimal. Write {whole}{part} or {whole}.{part}0.",
        )


def _check_percent_signs(cells: Sequence[tuple[_Row, str]]) -> None:
    bare = [(row, run) for row, run in cells if not run.endswith("%")]
    if bare and len(bare) < len(cells):
        row, run = bare[0]
        raise _Unclear(row, f"{quoted(run)} has no % sign, and others do. Use it on all or none.")
