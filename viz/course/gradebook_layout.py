"""Where things are in a gradebook, whichever system it came from."""

import re

from msgspec import Struct

from playhall.engine.support.text import searchable


class Person(Struct, frozen=True):
    """A row that stands for somebody."""

    row: int
    """Its index among all the rows."""
    name: str
    number: str
    """The system's own id for them."""
    other_ids: tuple[str, ...]
    """Such as a login, an email address or a student number."""
    is_locked: bool = False
    """Whether the grade must be left as it is, as when they are excused."""


class Layout(Struct, frozen=True):
    system: str
    """The key of a submission's `ids` that a person's `number` goes with."""
    header: int
    """The index of the header's row."""
    people: tuple[Person, ...]
    column: int
    """The one to fill. If it is new, it is past the end of the header."""
    maximum: tuple[int, int] | None
    """The row and the column of the maximum grade, if the sheet has a place for one."""
    remarks: tuple[str, ...] = ()


def plain_header(text: str) -> str:
    """The form in which headers are compared: words without case, accents or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", searchable(text)))
