"""The fields of any briefing, view or event, in words."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Any, get_type_hints

from msgspec import Struct

from playhall.engine.contract.game import BY_SEAT
from playhall.engine.support.text import clean

SCORES = "scores"
MOST_PARTS = 60
MOST_DEPTH = 2
MOST_LETTERS = 200
NOTHING = "none"


class Fact(Struct, frozen=True):
    label: str
    parts: tuple[str, ...]
    """A list's entries, or else the one value."""
    is_list: bool = False

    @property
    def words(self) -> str:
        gap = ", " if any(" " in part for part in self.parts) else " "
        return gap.join(self.parts) or NOTHING

    @property
    def is_blank(self) -> bool:
        return self.words == NOTHING

    def __str__(self) -> str:
        return f"{self.label}: {self.words}"


def fact(name: str, value: object) -> Fact:
    label = name.replace("_", " ").capitalize()
    if isinstance(value, tuple | list | set | frozenset | Mapping):
        return Fact(label, _parts(value, 0), is_list=True)
    return Fact(label, (_words(value, 0),))


def shared_facts(told: Struct, *left_out: str) -> list[Fact]:
    """The fields that are not by seat."""
    names = [n for n in told.__struct_fields__ if n not in (*left_out, *_by_seat(type(told)))]
    return [fact(name, getattr(told, name)) for name in names]


def seat_facts(told: Struct, seat: int, *left_out: str) -> list[Fact]:
    """One seat's entry in each field that is by seat. A field may be empty for a time."""
    columns = {name: getattr(told, name) for name in _by_seat(type(told)) if name not in left_out}
    return [fact(name, column[seat]) for name, column in columns.items() if seat < len(column)]


def sentence(event: Struct) -> str:
    """In the event's own words, if it has a `__str__`."""
    if type(event).__str__ is not object.__str__:
        return clean(str(event), MOST_LETTERS)
    facts = (fact(name, getattr(event, name)) for name in event.__struct_fields__)
    details = "; ".join(f"{each.label.lower()} {each.words}" for each in facts)
    return clean(f"{type(event).__name__}{': ' if details else ''}{details}.", MOST_LETTERS)


@cache
def _by_seat(kind: type[Struct]) -> tuple[str, ...]:
    hints = get_type_hints(kind, include_extras=True)
    return tuple(
        name
        for name in kind.__struct_fields__
        if BY_SEAT in getattr(hints[name], "__metadata__", ())
    )


def _parts(things: Any, depth: int) -> tuple[str, ...]:
    def each() -> Iterator[str]:
        if isinstance(things, Mapping):
            return (f"{_words(k, depth + 1)} {_words(v, depth + 1)}" for k, v in things.items())
        ordered = sorted(things, key=repr) if isinstance(things, set | frozenset) else things
        return (_words(thing, depth + 1) for thing in ordered)

    return (*islice(each(), MOST_PARTS), *["…"] * (len(things) > MOST_PARTS))


def _words(value: object, depth: int) -> str:
    match value:
        case None:
            return NOTHING
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.4g}"
        case Struct() if type(value).__str__ is object.__str__:
            fields = {n.replace("_", " "): getattr(value, n) for n in value.__struct_fields__}
            return _words(fields, depth)
        case tuple() | list() | set() | frozenset() | Mapping():
            inside = "…" if depth > MOST_DEPTH else ", ".join(_parts(value, depth))
            return clean(f"({inside})" if depth else inside, MOST_LETTERS)
    return clean(str(value), MOST_LETTERS)
