"""Reads the city that `--map` names: one of Playhall's own, or a file."""

import os
from functools import cache

from msgspec import structs

from playhall.engine.support.errors import BadInput, suggestion
from playhall.engine.support.files import read_text, user_path
from playhall.engine.support.text import canonical, clean, quoted
from playhall.maps.city import City, MapError

SHIPPED = ("lakeside", "town")
MAX_BYTES = 50_000_000
_PACKED = (".pbf", ".gz", ".bz2", ".xz", ".zip", ".o5m", ".graphmlz")


def read_city(text: str) -> City:
    """The city with this name, or else the one in this file."""
    return load_city(text)[0]


def load_city(text: str) -> tuple[City, list[str]]:
    """The same, with sentences that say what was repaired."""
    if canonical(text) in SHIPPED:
        return _shipped(canonical(text)), []
    from playhall.maps.draft import LineError
    from playhall.maps.formats import read_map

    path = user_path(text)
    if not text.strip() or not (path.suffix or len(path.parts) > 1 or os.path.lexists(path)):
        raise BadInput(
            f"{quoted(text)} is no map and no file.{suggestion(text, SHIPPED)}\n"
            f"Choose from: {', '.join(SHIPPED)}; or name a .wsk, .graphml or .osm file."
        )
    if path.suffix.lower() in _PACKED and os.path.lexists(path):
        raise BadInput(f"{path} is packed. Unpack it, or convert it, to plain .osm or .graphml.")
    try:
        city, notes = read_map(read_text(path, MAX_BYTES), clean(path.name, 80))
    except MapError as error:
        message = "\n".join(map(clean, str(error).split("\n")))
        raise BadInput(f"{path}{',' if isinstance(error, LineError) else ':'} {message}") from None
    return _harmless(city), [clean(note) for note in notes]


@cache
def _shipped(name: str) -> City:
    from importlib.resources import files

    from playhall.maps.formats import read_map

    return read_map((files("playhall.maps") / f"{name}.graphml").read_text("utf-8"), name)[0]


def _harmless(city: City) -> City:
    return City(
        city.name,
        tuple(structs.replace(corner, label=clean(corner.label, 80)) for corner in city.corners),
        tuple(structs.replace(street, name=clean(street.name, 80)) for street in city.streets),
        tuple(structs.replace(area, name=clean(area.name, 80)) for area in city.areas),
    )
