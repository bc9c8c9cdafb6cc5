"""Reads and writes .wsk files. A "world skeleton" is how the 2005 contest sent a bot the city."""

import re
from collections.abc import Iterator

from msgspec import structs

from playhall.maps.city import City, MapError
from playhall.maps.draft import CityBuilder, LineError, excerpt
from playhall.maps.names import unique_tokens

MAX_PROTOCOL_COORDINATE = 1023

_LINE = re.compile(r"\S[^\r\n]*")
_PLAYERS = ("name:", "robber:", "cop:")

_Rows = Iterator[tuple[int, list[str]]]
"""The number and the words of each line that is not blank."""


def read_wsk(text: str, name: str) -> City:
    rows = _rows(text)
    builder = CityBuilder()
    _expect(rows, "wsk\\")
    _expect(rows, "nod\\", skipping=_PLAYERS)
    for line, words in _block(rows, "nod: NAME TAG X Y", "nod/"):
        builder.add_corner(line, *words)
    _expect(rows, "edg\\")
    for line, words in _block(rows, "edg: FROM TO KIND", "edg/"):
        builder.add_street(line, *words)
    _expect(rows, "wsk/")
    # A recording of a game goes on with its worlds. Anything else was probably meant for the map.
    line, words = next(rows, (0, ["game-over"]))
    if words not in (["wor\\"], ["game-over"]):
        raise LineError(
            line, f"{excerpt(' '.join(words))} is after the end, wsk/. Move or remove it."
        )
    return builder.build(name)


def _rows(text: str) -> _Rows:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    line = 1
    end = 0
    for found in _LINE.finditer(text):
        # A carriage return ends a line only where there is no line feed to do it.
        line += text.count("\n", end, found.start()) or text.count("\r", end, found.start())
        end = found.end()
        yield line, found[0].split(maxsplit=5)


def _expect(rows: _Rows, mark: str, skipping: tuple[str, ...] = ()) -> None:
    """Read the line `mark`, after any lines that start with a word in `skipping`."""
    for line, words in rows:
        if words == [mark]:
            return
        if words[0] not in skipping:
            raise LineError(
                line, f"found {excerpt(' '.join(words))}. Put {mark} alone on this line."
            )
    raise _cut_short(mark)


def _block(rows: _Rows, form: str, end: str) -> _Rows:
    """The rows up to the line `end`, less their first word. Each must have the shape of `form`."""
    parts = form.split()
    for line, words in rows:
        if words == [end]:
            return
        if words[0] != parts[0] or len(words) != len(parts):
            raise LineError(
                line,
                f"found {excerpt(' '.join(words))}.\nWrite `{form}`, or end the list with {end}",
            )
        yield line, words[1:]
    raise _cut_short(end)


def _cut_short(mark: str) -> MapError:
    return MapError(f"it ends before the line {mark}. Add that line, or copy the whole file again.")


def for_protocol(city: City) -> City:
    """The city with the names and the whole-number coordinates that the 2005 protocol allows."""
    names = dict(zip(city.corner, unique_tokens(list(city.corner)), strict=True))
    xs = [corner.x for corner in city.corners]
    ys = [corner.y for corner in city.corners]
    left = top = 0.0
    scale = 1.0
    if not all(value == int(value) and 0 <= value <= MAX_PROTOCOL_COORDINATE for value in xs + ys):
        left = min(xs)
        top = min(ys)
        scale = MAX_PROTOCOL_COORDINATE / max(max(xs) - left, max(ys) - top, 1e-9)
    corners = tuple(
        structs.replace(
            corner,
            name=names[corner.name],
            x=round((corner.x - left) * scale),
            y=round((corner.y - top) * scale),
        )
        for corner in city.corners
    )
    streets = tuple(
        structs.replace(s, source=names[s.source], target=names[s.target]) for s in city.streets
    )
    return City(city.name, corners, streets)


def write_wsk(city: City) -> str:
    """A city as a .wsk file. It has made-up players, because the contest's parsers expect some."""
    city = for_protocol(city)
    lines = ["wsk\\", "name: Robber", "robber: Robber"]
    lines += [f"cop: Cop{seat}" for seat in range(1, 6)]
    lines += ["nod\\", *(f"nod: {c.name} {c.tag} {c.x} {c.y}" for c in city.corners), "nod/"]
    lines += ["edg\\", *(f"edg: {s.source} {s.target} {s.kind}" for s in city.streets), "edg/"]
    lines.append("wsk/")
    return "\n".join(lines) + "\n"
