"""Finds the parts of each game through entry points, and imports a part on first use.

A layer is one kind of part, such as `games` (the rules), `bots` or `presenters`. Its entry-point
group is `playhall.LAYER`, in which each entry point is named for its game.
"""

from functools import cache
from typing import TYPE_CHECKING, Any

from playhall.engine.contract.bot import AnyBot, Roster
from playhall.engine.contract.game import AnyGame
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.launcher import python_command
from playhall.engine.support.text import canonical, clean

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint, EntryPoints


@cache
def _installed() -> "EntryPoints":
    # Imported late, as it is slow, and a bot's process does without it.
    from importlib.metadata import EntryPoints, entry_points

    everything = entry_points()  # one scan of the installed packages serves all the layers
    groups = [group for group in everything.groups if group.startswith("playhall.")]
    return EntryPoints(point for group in groups for point in everything.select(group=group))


@cache
def registered(layer: str) -> dict[str, "EntryPoint"]:
    """The entry points of the group `playhall.LAYER`, in order of name."""
    points = _installed().select(group=f"playhall.{layer}")
    return {point.name: point for point in sorted(points, key=lambda point: point.name)}


def load(layer: str, name: str) -> Any:
    """Import what the game `name` registered in a layer. Raises BadInput."""
    if (point := registered(layer).get(canonical(name))) is None:
        if registers("games", name):
            raise BadInput(
                f"{canonical(name)} cannot do that: its package has no entry point in the group "
                f"playhall.{layer}. Its author can add one."
            )
        raise unknown("game", name, registered(layer))
    try:
        return point.load()
    except Exception as error:
        if point.dist is None or point.dist.name == "playhall":
            raise  # a bug of Playhall's own, so show the traceback
        raise BadInput(
            clean(f"{point.value} cannot be loaded. {type(error).__name__}: {error}")
            + f"\nMend the package {point.dist.name}, or uninstall it. "
            f"For the traceback: {python_command('-c', f'import {point.module}')}"
        ) from error


def registers(layer: str, name: str) -> bool:
    """Whether the game has a part of its own in this layer. Most layers have a generic one."""
    return canonical(name) in registered(layer)


def load_board_class(layer: str, name: str) -> Any:
    """The game's board class in a layer.

    A board draws only its own presenter's picture. So a game with no presenter of its own gets the
    generic board, even if it registers a board.
    """
    return load(layer, name) if registers("presenters", name) else load("generic", layer)


def game_names() -> list[str]:
    return list(registered("games"))


@cache
def load_game(name: str) -> AnyGame:
    """The one instance of the game's rules. Raises BadInput."""
    game: AnyGame = load("games", name)()
    if game.name != canonical(name):
        raise BadInput(f"The entry point {name} is for a game named {game.name}. Make them agree.")
    return game


def load_roster(name: str) -> Roster:
    """The game's shipped bots. Raises BadInput."""
    roster: Roster = load("bots", name)
    return roster


def shipped_bots(roster: Roster) -> dict[str, type[AnyBot]]:
    """A game's own bots by name, and then those that play any game."""
    others = [name for name in registered("any_game") if name not in roster.bots]
    return {**roster.bots, **{name: load("any_game", name) for name in others}}
