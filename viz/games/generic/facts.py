"""Puts the fields of any briefing, view or event into words."""

from collections.abc import Mapping
from functools import cache
from itertools import islice
from typing import Any, get_type_hints

from msgspec import Struct

from playhall.engine.contract.game import BY_SEAT
from playhall.engine.support.text import clean

SCORES = "scores"
"""The name of the field that is taken for the seats' scores."""

# A value that is longer or more deeply nested than this is cut short with an ellipsis.
MAX_PARTS = 60
MAX_DEPTH = 2
MAX_CHARACTERS = 200

NOTHING = "none"


class Fact(Struct, frozen=True):
    """One field's name and value, as text."""

    label: str
    parts: tuple[str, ...]
    """The text of each item if the value is a collection, or else of the one value."""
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


def describe_field(name: str, value: object) -> Fact:
    label = name.replace("_", " ").capitalize()
    if isinstance(value, tuple | list | set | frozenset | Mapping):
        return Fact(label, _items_as_text(value, 0), is_list=True)
    return Fact(label, (_as_text(value, 0),))


def shared_facts(struct: Struct, *left_out: str) -> list[Fact]:
    """The struct's fields in words, except the `BySeat` ones and those named in `left_out`."""
    skipped = {*left_out, *_by_seat_names(type(struct))}
    names = [name for name in struct.__struct_fields__ if name not in skipped]
    return [describe_field(name, getattr(struct, name)) for name in names]


def seat_facts(struct: Struct, seat: int, *left_out: str) -> list[Fact]:
    """One seat's value in each of the struct's `BySeat` fields, except those in `left_out`."""
    fields = []
    for name in _by_seat_names(type(struct)):
        values = getattr(struct, name)
        if name not in left_out and seat < len(values):  # a field may be empty for a time
            fields.append(describe_field(name, values[seat]))
    return fields


def sentence(event: Struct) -> str:
    """The event in words: its own `__str__` if it has one, or else its class and fields."""
    if type(event).__str__ is not object.__str__:
        return clean(str(event), MAX_CHARACTERS)
    fields = (describe_field(name, getattr(event, name)) for name in event.__struct_fields__)
    details = "; ".join(f"{field.label.lower()} {field.words}" for field in fields)
    kind = type(event).__name__
    return clean(f"{kind}: {details}." if details else f"{kind}.", MAX_CHARACTERS)


@cache
def _by_seat_names(kind: type[Struct]) -> tuple[str, ...]:
    annotations = get_type_hints(kind, include_extras=True)
    return tuple(
        name
        for name in kind.__struct_fields__
        if BY_SEAT in getattr(annotations[name], "__metadata__", ())
    )


def _items_as_text(collection: Any, depth: int) -> tuple[str, ...]:
    inner = depth + 1
    if isinstance(collection, Mapping):
        pairs = islice(collection.items(), MAX_PARTS)
        texts = [f"{_as_text(key, inner)} {_as_text(value, inner)}" for key, value in pairs]
    else:
        is_set = isinstance(collection, set | frozenset)
        ordered = sorted(collection, key=repr) if is_set else collection
        texts = [_as_text(item, inner) for item in islice(ordered, MAX_PARTS)]
    if len(collection) > MAX_PARTS:
        texts.append("…")
    return tuple(texts)


def _as_text(value: object, depth: int) -> str:
    match value:
        case None:
            return NOTHING
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.4g}"
        case Struct() if type(value).__str__ is object.__str__:
            names = value.__struct_fields__
            fields = {name.replace("_", " "): getattr(value, name) for name in names}
            return _as_text(fields, depth)
        case tuple() | list() | set() | frozenset() | Mapping():
            inside = "…" if depth > MAX_DEPTH else ", ".join(_items_as_text(value, depth))
            return clean(f"({inside})" if depth else inside, MAX_CHARACTERS)
    return clean(str(value), MAX_CHARACTERS)
