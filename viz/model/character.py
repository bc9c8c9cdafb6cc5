"""How a player is introduced: by its name, its face, and a line about its style."""

import re
from functools import cache, lru_cache
from typing import cast

from msgspec import Struct

from playhall.assets import read_asset
from playhall.engine.contract.registry import load_roster, shipped_bots
from playhall.engine.players.entries import HUMAN
from playhall.engine.support.text import clean
from playhall.viz.model.face import Face, face_from_name
from playhall.viz.model.theme import Tone

CAST_TITLE = "At the table"
MORE_OF_THE_CAST = "? for more"
MAX_STYLE = 100
PERSON = Face("yellow", "round", "tuft", "dots", "smile")


class Character(Struct, frozen=True):
    name: str
    face: Face
    style: str = ""


@lru_cache(maxsize=1024)  # a board may ask for every seat's on every frame
def character_of(game: str, name: str) -> Character:
    """The character of any name. A plugin's bot is described by its docstring."""
    bot = without_number(name).partition(":")[0]
    if bot == HUMAN.name:
        return Character(name, PERSON)
    if written := written_characters(game).get(bot):
        return Character(name, written.face, written.style)
    bot_class = shipped_bots(load_roster(game)).get(bot)
    return Character(name, face_from_name(bot), style_in(bot_class.__doc__) if bot_class else "")


def without_number(name: str) -> str:
    """A series tells the copies of a bot apart by number, as in `g5#2`."""
    return re.sub(r"#\d+$", "", name)


def style_in(docstring: str | None) -> str:
    return clean((docstring or "").strip().partition("\n")[0], MAX_STYLE)


@cache
def written_characters(game: str) -> dict[str, Character]:
    """Those in assets/characters/GAME.toml, by name. A plugin's game has none."""
    import tomllib

    try:
        bots = tomllib.loads(read_asset(f"characters/{game}.toml"))
    except FileNotFoundError:
        return {}
    characters = {}
    for name, written in bots.items():
        tone, *parts = written["face"].split()
        characters[name] = Character(name, Face(cast(Tone, tone), *parts), written["style"])
    return characters
