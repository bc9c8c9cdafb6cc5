"""Reads and writes numbers as a gradebook spells them, with a decimal point or a decimal comma."""

import re
from collections import Counter
from collections.abc import Iterable

from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import quoted

_NUMBER = re.compile(
    r"(?a)(\d{1,9}(?:[.,' \xa0\u202f]\d{3}){0,2}?)(?:([.,])(\d{1,17}))?([eE][-+]\d\d?)?"
)
_MAY_BE_THOUSANDS = re.compile(r"(?a)[1-9]\d{0,2}[.,]\d{3}")


def number_in(text: str) -> float | None:
    """A cell's value, or None if it is no number. Its last point or comma is the decimal one."""
    found = _NUMBER.fullmatch(text)
    if found is None:
        return None
    whole = re.sub(r"\D", "", found[1])
    return float(f"{whole}.{found[3] or 0}{found[4] or ''}")


def maximum_in(text: str) -> float | None:
    """As `number_in`, but raises BadInput for `1,000`, which may be 1 or 1000."""
    if _MAY_BE_THOUSANDS.fullmatch(text):
        thousands = re.sub(r"\D", "", text)
        raise BadInput(
            f"the maximum grade {quoted(text)} may be {number_in(text):g} or {thousands}. "
            "Write it with two decimals, or with none."
        )
    return number_in(text)


def decimal_mark(cells: Iterable[str]) -> str:
    """The one that most of these cells use. Canvas and Moodle both read a point in any language."""
    numbers = filter(None, map(_NUMBER.fullmatch, cells))
    counts = Counter(number[2] for number in numbers)
    return "," if counts[","] > counts["."] else "."


def spelt(number: float, mark: str, like: str) -> str:
    """A number to two decimals. Needless zeros are kept only if the cell `like` has decimals."""
    text = f"{number:.2f}"
    if mark not in like:
        text = text.rstrip("0").rstrip(".")
    return text.replace(".", mark)
