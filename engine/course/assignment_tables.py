"""Reads the keys of an assignment that say where games are played, and who else is there."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import msgspec

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import settings_of
from playhall.engine.contract.registry import load_roster
from playhall.engine.players.entries import Entry
from playhall.engine.players.filling import DEFAULT_LEVEL, seat_entries
from playhall.engine.players.freezing import freeze
from playhall.engine.players.remote.program import digest_of
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import counted, quoted
from playhall.engine.table.seating import settle_options
from playhall.engine.tournament.plan import KeyReader, Keys

_STUDENT = "\0"
"""The name of the entry that keeps a student's seat. No bot can have it."""


class TableReader:
    """Reads the tables of one assignment. Paths are taken from the working folder."""

    def __init__(self, game: AnyGame, role: str) -> None:
        self._game = game
        self._role = role
        self._reader = KeyReader(game)
        self._frozen: dict[str, Entry] = {}
        self.known = ["bots", "level", *settings_of(game.options_type)]
        """The keys of a table."""

    def read(self, key: str, value: object) -> Any:
        """The checked value of a known key, as `Keys` holds it. Raises BadInput."""
        checked = self._reader.read(key, value)
        if key == "bots":
            return tuple(map(self._freeze, checked))
        if key != "level" and len(checked) > 1:
            raise BadInput(f"{key} takes one value here. Give each other value a rung of its own.")
        return checked

    def read_rival(self, value: object) -> Entry:
        """The bot that `beat` names, in the student's role. Raises BadInput."""
        if not isinstance(value, str) or not value.strip():
            raise BadInput('beat must name a bot, in quotes, as in beat = "./rival.py".')
        rival, *others = self._reader.read("bots", value)
        if others:
            raise BadInput("beat takes one bot. Give each other bot a rung of its own.")
        if rival.role not in (None, self._role):
            raise BadInput(
                f"{quoted(rival.name)} plays the {rival.role}, and the students play the "
                f"{self._role}. Name a {self._role} here, and their opponents in bots."
            )
        return msgspec.structs.replace(self._freeze(rival), role=self._role)

    def _freeze(self, entry: Entry) -> Entry:
        """Read a teacher's bot once, so that all the tables that seat it are alike."""
        key = repr((entry.name, entry.role, entry.label))
        if key not in self._frozen:
            (self._frozen[key],) = freeze([entry])
        return self._frozen[key]


def options_of(game: AnyGame, keys: Keys) -> Any:
    """The game's options at a table. As in a tournament, `bots` may set the number of seats."""
    settings = settings_of(game.options_type)
    given = {settings[key].name: value[0] for key, value in keys.items() if key in settings}
    bots = keys.get("bots", ())
    try:
        return settle_options(game, given, len(bots) + 1 if bots else 0)
    except BadInput as error:
        raise _in_keys(error) from None


def seats_of(game: AnyGame, role: str, keys: Keys) -> list[Entry | None]:
    """The bot in each seat of a table, or None in a student's. Raises BadInput if none is left."""
    roles = tuple(game.roles(options_of(game, keys)))
    bots = keys.get("bots", ())
    if role not in roles:
        raise BadInput(f"its table has no {role}. Change the game's options, or the role.")
    if len(bots) >= len(roles):
        raise BadInput(
            f"bots fills {counted(len(bots), 'seat')}, at a table of {len(roles)}. "
            "Shorten the list, to leave one for the student."
        )
    taken = Counter(entry.role or its_role for entry, its_role in zip(bots, roles, strict=False))
    free = roles.count(role) - taken[role]
    if free < 1:
        raise BadInput(
            f"bots leaves the student no {role} seat. Take a {role} off the list, "
            "or put its role before a bot of your own, as in ROLE=./mine.py."
        )
    entries = [*bots, *[Entry(_STUDENT, None, role)] * free]
    level = keys.get("level", DEFAULT_LEVEL)
    try:
        seated = seat_entries(roles, entries, load_roster(game.name), level, None)
    except BadInput as error:
        raise _in_keys(error) from None
    return [None if entry.name == _STUDENT else entry for entry in seated]


def table_digest(game: AnyGame, role: str, keys: Keys) -> str:
    """A hash of all that decides a table's games, however it was spelt. Raises BadInput."""
    seats = [entry and _described(entry) for entry in seats_of(game, role, keys)]
    options = msgspec.json.encode(options_of(game, keys))
    return digest_of([game.name.encode(), options, msgspec.json.encode(seats)])


def _described(entry: Entry) -> tuple[str, str | None, Mapping[str, bytes]]:
    return entry.name, entry.label, entry.program.files() if entry.program else {}


def _in_keys(error: BadInput) -> BadInput:
    """The same error, for a file in which `--bots` is spelt `bots`."""
    return BadInput(f" {error}".replace(" --", " ").lstrip())
