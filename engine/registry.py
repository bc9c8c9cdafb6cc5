"""Finds each layer's part of a game through entry points, and loads it on first use."""

from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from typing import Any

from playhall.engine.bot import Roster
from playhall.engine.contract import AnyGame
from playhall.engine.errors import unknown
from playhall.engine.text import canonical


@cache
def _installed() -> EntryPoints:
    everything = entry_points()  # one scan of the installed packages serves all the layers
    groups = [group for group in everything.groups if group.startswith("playhall.")]
    return EntryPoints(point for group in groups for point in everything.select(group=group))


@cache
def registered(layer: str) -> dict[str, EntryPoint]:
    """The entry points of the group `playhall.LAYER`, in order of name."""
    points = _installed().select(group=f"playhall.{layer}")
    return {point.name: point for point in sorted(points, key=lambda point: point.name)}


def load(layer: str, name: str) -> Any:
    """What the game `name` registered in one layer."""
    if (point := registered(layer).get(canonical(name))) is None:
        raise unknown("game", name, registered(layer))
    return point.load()


def game_names() -> list[str]:
    return list(registered("games"))


@cache
def load_game(name: str) -> AnyGame:
    game: AnyGame = load("games", name)()
    return game


def load_roster(name: str) -> Roster:
    roster: Roster = load("bots", name)
    return roster
