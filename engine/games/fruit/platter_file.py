"""Reads a platter file, in any of the forms in which people and spreadsheets save one.

A file that could be read in two ways is refused, with the line at fault.
"""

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

_SPREADSHEET_ERROR = r"#N/A|#[A-Z/0]+[!?]"
_COMMENT = re.compile(rf"(?!{_SPREADSHEET_ERROR})#.*|//.*")
_WORD = r"[^\W\d_]+"
# A numeral is a stretch of digits and marks. The whole file decides whether its commas are decimal
# marks or separators, so `1,2` may turn out to be one number or two.
_NUMERAL = r"[-+]?[.,]?\d(?:[\d./]|,(?=[-+.]?\d)|(?<=,)[-+]|[eE][-+]?\d)*(?: ?%)?"
# A comma may begin a numeral only where it cannot be ending the cell before.
_NUMERAL_START = r"""(?!,)|(?<![\w%"'])(?=,\d)|(?<=")(?=,\d+")"""
_TOKEN = re.compile(
    rf"(?P<numeral>(?:{_NUMERAL_START}){_NUMERAL})|(?P<word>{_WORD})|{_SPREADSHEET_ERROR}|\S"
)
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
"""The fruit that each label stands for: its initial, or its name in the singular or plural."""


class _Row(Struct):
    """One line of the file."""

    number: int
    text: str
    fruits: list[int] = []
    numerals: list[str] = []
    unknown_words: list[str] = []
    """Words and signs that are neither fruit nor number."""


class _BadPlatter(Exception):
    """A problem in the file. The message is written to follow the file's name."""

    def __init__(self, row: _Row | None, message: str) -> None:
        super().__init__(f", line {row.number}: {message}" if row else f": {message}")


def read_platter(text: str) -> Platter:
    """The platter with this name, or else the one in this file."""
    if named := NAMED.get(canonical(text)):
        return named
    path = user_path(text)
    looks_like_path = bool(path.suffix) or len(path.parts) > 1
    if not text.strip() or not (looks_like_path or _exists(path)):
        raise BadInput(
            f"--platter {quoted(text)} is no platter and no file.{suggestion(text, NAMED)}\n"
            f"Choose from: {', '.join(NAMED)}; or name a file of {KINDS} weights."
        )
    try:
        return Platter(clean(path.name, 80), _read_weights(read_text(path, MAX_BYTES)))
    except _BadPlatter as error:
        raise BadInput(f"{path}{error}") from None


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def _read_weights(text: str) -> tuple[float, ...]:
    """The weight of each fruit, from A to L."""
    lines = _without_other_columns(text.splitlines())
    rows = [_read_row(number, line) for number, line in enumerate(lines, start=1)]
    rows = [row for row in rows if row.fruits or row.numerals or row.unknown_words]
    rows, titles = _without_titles(rows)
    decimal_commas = _has_decimal_commas(rows)
    if not decimal_commas:
        for row in rows:
            row.numerals = [part for numeral in row.numerals for part in numeral.split(",") if part]
    cells = [(row, numeral) for row in rows for numeral in row.numerals]
    weights = [_weight_of(row, numeral.replace(",", "."), numeral) for row, numeral in cells]
    explanation = _explain_reading(titles, decimal_commas)
    order = _labelled_order(rows, titles, explanation) or range(KINDS)
    if len(weights) != KINDS:
        raise _BadPlatter(
            None,
            f"found {counted(len(weights), 'number')}.{explanation}\n"
            f"A platter needs exactly {KINDS}, one for each fruit from apples (A) to lychee (L).",
        )
    if not any(weights):
        raise _BadPlatter(None, "every weight is 0. Give at least one fruit more than that.")
    above_zero = [cell for cell, weight in zip(cells, weights, strict=True) if weight]
    _check_percent_signs(above_zero)
    _check_thousands(above_zero)
    return tuple(weight for _, weight in sorted(zip(order, weights, strict=True)))


def _explain_reading(titles: Sequence[_Row], decimal_commas: bool) -> str:
    """Sentences for an error message, on the guesses that could have led to a wrong count."""
    explanation = ""
    doubtful_titles = [row for row in titles if row.numerals or row.fruits]
    if doubtful_titles:
        explanation += f" Line {doubtful_titles[-1].number} was read as a title."
    if decimal_commas:
        explanation += " Commas were read as decimal marks."
    return explanation


def _without_other_columns(lines: list[str]) -> list[str]:
    """If a header row names the twelve fruits, keep only their columns in the rows below it."""
    for index, line in enumerate(lines):
        for separator in ",;\t|":
            if line.count(separator) < KINDS - 1:
                continue
            headings = [_read_row(0, cell) for cell in _cells(line, separator)]
            kept = [column for column, heading in enumerate(headings) if len(heading.fruits) == 1]
            if len(kept) != KINDS or any(heading.numerals for heading in headings):
                continue
            header = " ".join(FRUITS[headings[column].fruits[0]] for column in kept)
            below = []
            for row in lines[index + 1 :]:
                cells = _cells(row, separator)
                has_other_columns = len(cells) == len(headings) > KINDS
                if has_other_columns and cells[0].lower() not in _TOTALS:
                    below.append(" ; ".join(cells[column] for column in kept))
                else:
                    below.append(row)
            return [*lines[:index], header, *below]
    return lines


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([_COMMENT.sub("", line)], delimiter=separator, skipinitialspace=True))


def _read_row(number: int, line: str) -> _Row:
    """Sort the tokens of a line into fruits, numerals and unknown words."""
    row = _Row(number, line)
    line = unicodedata.normalize("NFKC", _COMMENT.sub("", line)).replace("−", "-")
    previous = None
    for token in _TOKEN.finditer(line):
        fruit = _LABELS.get(token[0].lower())
        if token["numeral"]:
            row.numerals.append(token[0])
            previous = None
        elif fruit is not None:
            if fruit != previous:  # `A apples` is one label
                row.fruits.append(fruit)
            previous = fruit
        elif token[0] not in _PUNCTUATION:
            is_complete = len(row.fruits) == len(row.numerals) == 1 and not row.unknown_words
            if is_complete and _starts_cell(token):
                break  # the rest of the line is a column of remarks
            row.unknown_words.append(token[0])
    return row


def _starts_cell(token: re.Match[str]) -> bool:
    return token.string[: token.start()].rstrip(' "').endswith((",", ";", "\t", "|"))


def _without_titles(rows: Sequence[_Row]) -> tuple[list[_Row], list[_Row]]:
    """The rows of data, and the titles and column headings above them."""
    data: list[_Row] = []
    titles = []
    for row in rows:
        numbers = sum(numeral.count(",") + 1 for numeral in row.numerals)
        is_full = max(len(row.fruits), numbers) >= KINDS
        # A row that names most of the fruits is a header with a typing mistake, not a title.
        could_be_title = len(set(row.fruits)) <= KINDS // 2
        if not row.unknown_words or (is_full and _starts_with_heading(row)):
            data.append(row)
        elif not data and could_be_title:
            titles.append(row)
        elif not (row is rows[-1] and _is_total(row)):
            raise _unknown_word_error(row)
    if not data:
        for row in titles:
            if row.numerals:
                raise _unknown_word_error(row)
    return data, titles


def _is_total(row: _Row) -> bool:
    return not row.fruits and row.unknown_words[0].lower() in _TOTALS


def _unknown_word_error(row: _Row) -> _BadPlatter:
    word = row.unknown_words[0]
    return _BadPlatter(
        row,
        f"{quoted(word)} is neither a weight nor one of the 12 fruits.{suggestion(word, FRUITS)}\n"
        f"Correct it, or put # before a comment. The fruits are {', '.join(FRUITS)}.",
    )


def _starts_with_heading(row: _Row) -> bool:
    """Whether all the unknown words come first in the row, as in `weight, 1, 2, ...`."""
    tokens = [token for token in _TOKEN.findall(row.text) if any(token)]
    leading = [word for _, word in tokens[: len(row.unknown_words)]]
    return leading == row.unknown_words and not {"nan", "inf"} & set(map(str.lower, leading))


def _has_decimal_commas(rows: Sequence[_Row]) -> bool:
    """Whether the commas between digits are decimal marks. Raises if they could be either."""
    cells = [(row, numeral) for row in rows for numeral in row.numerals]
    commas = [(row, numeral) for row, numeral in cells if "," in numeral]
    if not commas or any("." in numeral or numeral.count(",") > 1 for _, numeral in cells):
        return False
    row, numeral = commas[0]
    wholes = [numeral.partition(",")[0] for _, numeral in commas]
    if not any(wholes):
        for row, numeral in commas:
            if not row.fruits or _OTHER_SEPARATOR.search(row.text):
                raise _BadPlatter(
                    row,
                    f"{quoted(numeral)} may be a whole number or a decimal. "
                    f"Write {numeral[1:21]} or 0.{numeral[1:21]}.",
                )
        return False
    if any(wholes == [str(first + fruit) for fruit in range(KINDS)] for first in (0, 1)):
        raise _BadPlatter(
            row,
            f"{quoted(numeral)} may be a decimal, or a row number and a weight. "
            "Use a decimal point, or label the rows A to L.",
        )
    return True


def _weight_of(row: _Row, text: str, written: str) -> float:
    """The value of a number, fraction or percentage. Errors quote it as it was `written`."""
    found = _NUMBER.fullmatch(text)
    if not found or Decimal(found[2] or 1) == 0:
        raise _BadPlatter(row, f"{quoted(written)} is not a number. Write it like 3, 0.25 or 25%.")
    numerator, denominator, percent_sign = found.groups()
    scale = 100 if percent_sign else 1
    # Decimal keeps 12.5% and 0.125 the very same weight.
    weight = float(Decimal(numerator) / Decimal(denominator or 1) / scale)
    if weight < 0 or not math.isfinite(weight):
        problem = "negative" if weight < 0 else "too large"
        raise _BadPlatter(row, f"{quoted(written)} is {problem}. A weight is from 0 to 1e308.")
    return abs(weight)  # turns -0 into 0


def _labelled_order(rows: Sequence[_Row], titles: Sequence[_Row], explanation: str) -> list[int]:
    """The fruits in the order in which the file names them. Empty if it names none."""
    order: list[int] = []
    for row in rows:
        if row.fruits and row.numerals and len(row.fruits) != len(row.numerals):
            raise _BadPlatter(
                row,
                f"{counted(len(row.numerals), 'number')} for {counted(len(row.fruits), 'fruit')}. "
                "Give each fruit one weight.",
            )
        for fruit in row.fruits:
            if fruit in order:
                raise _BadPlatter(row, f"a second weight for {FRUITS[fruit]}. Keep only one.")
            order.append(fruit)
    if order and len(order) < KINDS:
        # A "title" that names a missing fruit is really that fruit's row, with a mistake in it.
        if titles and set(titles[-1].fruits) - set(order):
            raise _unknown_word_error(titles[-1])
        missing = listed(name for fruit, name in enumerate(FRUITS) if fruit not in order)
        raise _BadPlatter(
            None, f"no weight for {missing}.{explanation}\nName every fruit; 0 means none."
        )
    if any(row.fruits and row.numerals for row in rows):
        for row in rows:
            if not row.numerals:
                raise _BadPlatter(row, f"no weight for {FRUITS[row.fruits[0]]}. Write 0 for none.")
    return order


def _check_thousands(cells: Sequence[tuple[_Row, str]]) -> None:
    """Refuse `1,000` or `1.000` among whole numbers, where it could mean a thousand or one."""
    marked = [(row, numeral) for row, numeral in cells if not numeral.isdigit()]
    if 0 < len(marked) < len(cells) and all(_THOUSANDS.fullmatch(numeral) for _, numeral in marked):
        row, numeral = marked[0]
        whole, part = re.split("[,.]", numeral)
        raise _BadPlatter(
            row,
            f"{quoted(numeral)} may be thousands or a decimal. "
            f"Write {whole}{part} or {whole}.{part}0.",
        )


def _check_percent_signs(cells: Sequence[tuple[_Row, str]]) -> None:
    bare = [(row, numeral) for row, numeral in cells if not numeral.endswith("%")]
    if bare and len(bare) < len(cells):
        row, numeral = bare[0]
        raise _BadPlatter(
            row, f"{quoted(numeral)} has no % sign, and others do. Use it on all or none."
        )
