"""`play map` makes, imports and describes cities for Cops & Robbers."""

import os
from collections.abc import Callable, Collection
from pathlib import Path

from playhall.engine.contract.options import Setting
from playhall.engine.games.cops.city_file import load_city
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import replace_file, unwritable, user_path
from playhall.engine.support.quoting import path_argument, quote_command
from playhall.engine.support.seeds import seed_or_drawn
from playhall.engine.support.text import clean, counted
from playhall.maps.city import MAX_CORNERS, City
from playhall.maps.generator import FEWEST, generate
from playhall.maps.graphml import write_graphml
from playhall.maps.wsk import write_wsk
from playhall.viz.cli.output import print_json, warn
from playhall.viz.cli.parser import JSON, SEED, Command, Parser

_WRITERS: dict[str, Callable[[City], str]] = {".graphml": write_graphml, ".wsk": write_wsk}
_CORNERS = Setting("corners", int, 230, "How many corners", FEWEST, MAX_CORNERS)
_SEED = Setting(
    "seed", int, None, "The same seed gives the same city; unset, one is drawn", SEED.least
)
_FORCE = Setting("force", bool, False, "Replace the output file if it exists")
_OUT_HELP = "The file to write: .graphml, or .wsk, which has no street names or scenery"


def new(arguments: list[str]) -> int:
    parser = Parser(
        "map new", f"{NEW.summary}.", ["city.graphml", "big.wsk --corners 900 --seed 7"]
    )
    parser.add_argument("out", metavar="OUT", help=_OUT_HELP)
    for setting in (_CORNERS, _SEED, _FORCE):
        parser.add_setting(setting)
    flags = parser.read(arguments)
    path = _output_path(flags.out, _WRITERS, flags.force)
    seed = seed_or_drawn(flags.seed)
    _save(generate(flags.corners or _CORNERS.default, seed), path, [f"Seed {seed}."])
    return 0


def import_(arguments: list[str]) -> int:
    examples = ["map.osm home.graphml", "lakeside lakeside.wsk"]
    parser = Parser("map import", f"{IMPORT.summary}.", examples)
    parser.add_argument(
        "source", metavar="IN", help="A .wsk, .graphml or .osm file, or a map's name"
    )
    parser.add_argument("out", metavar="OUT", help=_OUT_HELP)
    parser.add_setting(_FORCE)
    flags = parser.read(arguments)
    path = _output_path(flags.out, _WRITERS, flags.force)
    city, notes = load_city(flags.source)
    _save(city, path, notes or ["Nothing needed repair."])
    return 0


def show(arguments: list[str]) -> int:
    parser = Parser("map show", f"{SHOW.summary}.", ["lakeside", "map.osm --out map.png --json"])
    parser.add_argument("map", metavar="NAME|FILE", help="lakeside, town, or a map file")
    parser.add_argument("--out", metavar="PNG", help="Draw the city in this file")
    for setting in (JSON, _FORCE):
        parser.add_setting(setting)
    flags = parser.read(arguments)
    path = None if flags.out is None else _output_path(flags.out, [".png"], flags.force)
    city, notes = load_city(flags.map)
    if path:
        from playhall.viz.games.cops.city_picture import png_of

        _write(path, png_of(city))
    foot = city.foot.diameter()
    car = city.car.diameter()
    if flags.json:
        for note in notes:
            warn(note)
        sizes = {"corners": len(city.corners), "edges": len(city.streets), "banks": city.banks}
        print_json(sizes | {"foot_diameter": foot, "car_diameter": car})
        return 0
    lines = [*notes, f"{city.name}: {_describe_size(city)}."]
    lines.append(f"The longest trip takes {counted(foot, 'step')} on foot and {car:,} by car.")
    places = [("Headquarters", city.hq), ("Start", city.start)]
    places += [("Bank", bank) for bank in city.banks]
    width = max(len(city.corner[name].title) for _, name in places)
    lines += [f"  {what:12}  {city.corner[name].title:{width}}  {name}" for what, name in places]
    if path:
        lines.append(f"Drew {path}.")
    _print_lines(*lines)
    return 0


def _describe_size(city: City) -> str:
    walks = {(street.source, street.target) for street in city.streets if street.kind == "foot"}
    one_way = sum((target, source) not in walks for source, target in walks)
    cars_only = sum(street.kind == "car" for street in city.streets)
    return (
        f"{len(city.corners):,} corners and {len(city.streets):,} edges "
        f"({one_way:,} one-way, {cars_only:,} for cars only)"
    )


def _output_path(text: str, suffixes: Collection[str], force: bool | None) -> Path:
    """The path to write to. It is checked now, so that a bad name fails before any slow work."""
    path = user_path(text)
    if os.path.isdir(path):  # noqa: PTH112  (pathlib's raises on a name that is too long)
        raise BadInput(f"{path} is a folder. Name a file inside it.")
    if path.suffix.lower() not in suffixes:
        raise BadInput(f"{path} cannot be written. End its name with {' or '.join(suffixes)}.")
    if os.path.lexists(path) and not force:
        raise BadInput(f"{path} exists already. Choose another name, or add --force to replace it.")
    return path


def _save(city: City, path: Path, notes: list[str]) -> None:
    _write(path, _WRITERS[path.suffix.lower()](city).encode())
    _print_lines(*notes, f"Wrote {path}: {_describe_size(city)}.")
    command = quote_command(["play", "cops", "--map", path_argument(path)])
    print(f"Play there with `{command}`.")


def _write(path: Path, data: bytes) -> None:
    try:
        replace_file(path, data)
    except OSError as error:
        raise unwritable(path, error) from None


def _print_lines(*lines: str) -> None:
    for line in lines:
        print(clean(line))


NEW = Command("Invent a city for Cops & Robbers", new)
IMPORT = Command("Make a city from a .wsk, GraphML or OpenStreetMap file", import_)
SHOW = Command("Describe a city, or draw it", show)
