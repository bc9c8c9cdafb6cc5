"""The 2005 contest's world skeleton, as a map file."""

import re
from collections.abc import Iterator

from msgspec import structs

from playhall.maps.city import City, MapError
from playhall.maps.draft import Draft, LineError, shown
from playhall.maps.names import tokens

MOST = 1023
"""The largest coordinate on the wire."""

_LINE = re.compile(r"\S[^\r\n]*")
_PLAYERS = ("name:", "robber:", "cop:")

_Rows = Iterator[tuple[int, list[str]]]


def read_wsk(text: str, name: str) -> City:
    rows, draft = _rows(text), Draft()
    _expect(rows, "wsk\\")
    _expect(rows, "nod\\", skipping=_PLAYERS)
    for line, words in _block(rows, "nod: NAME TAG X Y", "nod/"):
        draft.add_corner(line, *words)
    _expect(rows, "edg\\")
    for line, words in _block(rows, "edg: FROM TO KIND", "edg/"):
        draft.add_street(line, *words)
    _expect(rows, "wsk/")
    # A capture goes on with worlds. Anything else was probably meant to be part of the map.
    line, words = next(rows, (0, ["game-over"]))
    if words not in (["wor\\"], ["game-over"]):
        raise LineError(
            line, f"{shown(' '.join(words))} is after the end, wsk/. Move or remove it."
        )
    return draft.city(name)


def _rows(text: str) -> _Rows:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    line, end = 1, 0
    for found in _LINE.finditer(text):
        # A carriage return ends a line only where there is no line feed to do it.
        line += text.count("\n", end, found.start()) or text.count("\r", end, found.start())
        end = found.end()
        yield line, found[0].split(maxsplit=5)


def _expect(rows: _Rows, mark: str, skipping: tuple[str, ...] = ()) -> None:
    for line, words in rows:
        if words == [mark]:
            return
        if words[0] not in skipping:
            raise LineError(line, f"found {shown(' '.join(words))}. Put {mark} alone on this line.")
    raise _cut_short(mark)


def _block(rows: _Rows, form: str, end: str) -> _Rows:
    parts = form.split()
    for line, words in rows:
        if words == [end]:
            return
        if words[0] != parts[0] or len(words) != len(parts):
            raise LineError(
                line, f"found {shown(' '.join(words))}.\nWrite `{form}`, or end the list with {end}"
            )
        yield line, words[1:]
    raise _cut_short(end)


def _cut_short(mark: str) -> MapError:
    return MapError(f"it ends before the line {mark}. Add that line, or copy the whole file again.")


def on_the_wire(city: City) -> City:
    """The same corners and streets in the same order, with legal names and coordinates."""
    names = dict(zip(city.corner, tokens(list(city.corner)), strict=True))
    xs, ys = [c.x for c in city.corners], [c.y for c in city.corners]
    left, top, scale = 0.0, 0.0, 1.0
    if not all(at == int(at) and 0 <= at <= MOST for at in xs + ys):
        left, top = min(xs), min(ys)
        scale = MOST / max(max(xs) - left, max(ys) - top, 1e-9)
    corners = tuple(
        structs.replace(
            c, name=names[c.name], x=round((c.x - left) * scale), y=round((c.y - top) * scale)
        )
        for c in city.corners
    )
    streets = tuple(
        structs.replace(s, source=names[s.source], target=names[s.target]) for s in city.streets
    )
    return City(city.name, corners, streets)


def write_wsk(city: City) -> str:
    """The players' names are stand-ins, there so that a contest parser accepts the file."""
    city = on_the_wire(city)
    lines = [
        *("wsk\\", "name: Robber", "robber: Robber", *(f"cop: Cop{seat}" for seat in range(1, 6))),
        *("nod\\", *(f"nod: {c.name} {c.tag} {c.x} {c.y}" for c in city.corners), "nod/"),
        *("edg\\", *(f"edg: {s.source} {s.target} {s.kind}" for s in city.streets), "edg/"),
        "wsk/",
    ]
    return "\n".join(lines) + "\n"
