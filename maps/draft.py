"""What the readers of map files share: a builder for a city, and errors that name a line."""

import re
from collections import Counter
from typing import cast, get_args

from playhall.maps.city import (
    BANKS,
    MAX_CORNERS,
    MAX_STREETS,
    TOKEN,
    Area,
    City,
    Corner,
    MapError,
    Street,
    Tag,
    Transport,
)

TAGS: tuple[str, ...] = get_args(Tag)
MAX_COORDINATE = 1e8
_MOST_TAGGED = {"hq": 1, "robber-start": 1, "bank": BANKS}
_EXCERPT_LENGTH = 60
_MAX_NUMBER_LENGTH = 100
# Stricter than `float`, which also reads `nan` and `1_0`.
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


class LineError(MapError):
    """A mistake on one line of a map file."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"line {line}: {message}")


def excerpt(text: str) -> str:
    """Text from a file, in quotes and short enough for a message."""
    text = " ".join(text[:200].split())
    if len(text) > _EXCERPT_LENGTH:
        text = text[: _EXCERPT_LENGTH - 1] + "…"
    return f"'{text}'"


def read_number(line: int, what: str, text: str, most: float = MAX_COORDINATE) -> float:
    """A number from `-most` to `most`. The error for anything else calls it `what`."""
    if len(text) > _MAX_NUMBER_LENGTH or not _NUMBER.fullmatch(text.strip()):
        raise LineError(line, f"{what} {excerpt(text)} is not a number. Write it like 12 or -87.5.")
    value = float(text)
    if abs(value) > most:
        raise LineError(line, f"{what} {excerpt(text)} is too large. Keep it within ±{most:,.0f}.")
    return value


class CityBuilder:
    """Collects a finished map's corners and streets. It repairs nothing: it raises LineError."""

    def __init__(self) -> None:
        self._corners: dict[str, Corner] = {}
        self._lines: dict[str, int] = {}
        self._tagged: Counter[str] = Counter()
        self._streets: list[Street] = []

    def add_corner(self, line: int, name: str, tag: str, x: str, y: str, label: str = "") -> None:
        if len(self._corners) == MAX_CORNERS:
            raise LineError(line, f"over the limit of {MAX_CORNERS:,} corners. Use a smaller area.")
        if not TOKEN.fullmatch(name):
            raise LineError(line, f"{excerpt(name)} is no name. Use up to 100 of A-Z a-z 0-9 -_#()")
        if name in self._corners:
            raise LineError(
                line, f"{excerpt(name)} is on line {self._lines[name]} too. Rename one."
            )
        if tag not in TAGS:
            raise LineError(line, f"{excerpt(tag)} is no tag. Use one of: {', '.join(TAGS)}.")
        self._tagged[tag] += 1
        if self._tagged[tag] > _MOST_TAGGED.get(tag, MAX_CORNERS):
            needed = _MOST_TAGGED[tag]
            raise LineError(line, f"{excerpt(name)} is one {tag} too many. Tag exactly {needed}.")
        position = read_number(line, "x", x), read_number(line, "y", y)
        self._corners[name] = Corner(name, cast(Tag, tag), *position, label)
        self._lines[name] = line

    def add_street(self, line: int, source: str, target: str, kind: str, name: str = "") -> None:
        if len(self._streets) == MAX_STREETS:
            raise LineError(line, f"over the limit of {MAX_STREETS:,} edges. Use a smaller area.")
        for end in (source, target):
            if end not in self._corners:
                raise LineError(
                    line, f"there is no corner {excerpt(end)}. Add it, or mend the name."
                )
        if kind not in get_args(Transport):
            raise LineError(line, f"{excerpt(kind)} is no kind of street. Use foot or car.")
        self._streets.append(Street(source, target, cast(Transport, kind), name))

    def build(self, name: str, areas: tuple[Area, ...] = ()) -> City:
        return City(name, tuple(self._corners.values()), tuple(self._streets), areas).check()
