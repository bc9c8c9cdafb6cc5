"""Collects a finished map's corners and streets as they stand, refusing a fault at its line."""

import math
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
_MOST = {"hq": 1, "robber-start": 1, "bank": BANKS}
# Stricter than `float`, which also reads `nan` and `1_0`.
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


class LineError(MapError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"line {line}: {message}")


def shown(text: str) -> str:
    """A file's words, short enough for a message."""
    text = " ".join(text[:200].split())
    return f"'{text if len(text) <= 60 else text[:59] + '…'}'"


def number(line: int, what: str, text: str, most: float = 1e8) -> float:
    if len(text) > 100 or not _NUMBER.fullmatch(text.strip()):
        raise LineError(line, f"{what} {shown(text)} is not a number. Write it like 12 or -87.5.")
    if math.fabs(value := float(text)) > most:
        raise LineError(line, f"{what} {shown(text)} is too large. Keep it within ±{most:,.0f}.")
    return value


class Draft:
    def __init__(self) -> None:
        self._corners: dict[str, Corner] = {}
        self._lines: dict[str, int] = {}
        self._tagged: Counter[str] = Counter()
        self._streets: list[Street] = []

    def add_corner(self, line: int, name: str, tag: str, x: str, y: str, label: str = "") -> None:
        if len(self._corners) == MAX_CORNERS:
            raise LineError(line, f"over the limit of {MAX_CORNERS:,} corners. Use a smaller area.")
        if not TOKEN.fullmatch(name):
            raise LineError(line, f"{shown(name)} is no name. Use up to 100 of A-Z a-z 0-9 -_#()")
        if name in self._corners:
            raise LineError(line, f"{shown(name)} is on line {self._lines[name]} too. Rename one.")
        if tag not in TAGS:
            raise LineError(line, f"{shown(tag)} is no tag. Use one of: {', '.join(TAGS)}.")
        self._tagged[tag] += 1
        if self._tagged[tag] > _MOST.get(tag, MAX_CORNERS):
            raise LineError(line, f"{shown(name)} is one {tag} too many. Tag exactly {_MOST[tag]}.")
        place = number(line, "x", x), number(line, "y", y)
        self._corners[name] = Corner(name, cast(Tag, tag), *place, label)
        self._lines[name] = line

    def add_street(self, line: int, source: str, target: str, kind: str, name: str = "") -> None:
        if len(self._streets) == MAX_STREETS:
            raise LineError(line, f"over the limit of {MAX_STREETS:,} edges. Use a smaller area.")
        for end in (source, target):
            if end not in self._corners:
                raise LineError(line, f"there is no corner {shown(end)}. Add it, or mend the name.")
        if kind not in get_args(Transport):
            raise LineError(line, f"{shown(kind)} is no kind of street. Use foot or car.")
        self._streets.append(Street(source, target, cast(Transport, kind), name))

    def city(self, name: str, areas: tuple[Area, ...] = ()) -> City:
        return City(name, tuple(self._corners.values()), tuple(self._streets), areas).check()
