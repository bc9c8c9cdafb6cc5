"""Reads a plan, which says what a tournament is to play. See docs/tournaments.md."""

import contextlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeGuard

from msgspec import Struct, structs

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import Setting, settings_of
from playhall.engine.contract.registry import game_names, load_game, load_roster
from playhall.engine.players.entries import Entry, check_labels, check_length, roles_for, split_list
from playhall.engine.players.filling import DEFAULT_LEVEL
from playhall.engine.support.errors import BadInput, error_context, unknown
from playhall.engine.support.files import user_path
from playhall.engine.support.seeds import MAX_SEED
from playhall.engine.support.text import canonical, clean
from playhall.engine.support.toml_files import Document, by_name, find_document, shipped
from playhall.engine.tournament.candidates import expand_entries

GAMES = Setting("games", int, 200, "Games for each table, or for each candidate", 1, 10_000_000)
GAMES_UNTIL_DECIDED = 5_000
ROUND_ROBIN = Setting("round_robin", bool, False, "Play the candidates against each other")
SHUFFLE = Setting("shuffle", bool, False, "Seat each game in a random order, on a deal of its own")
UNTIL_DECIDED = Setting(
    "until_decided",
    bool,
    False,
    f"Stop once the order is established, or at --games (then {GAMES_UNTIL_DECIDED:,} by default)",
)
_SEED = Setting("seed", int, None, least=0, most=MAX_SEED)
_BOT_LIST_KEYS = ("bots", "compare")
_TOP_LEVEL_KEYS = ("game", "title", "seed", "until-decided", "tables")

Keys = dict[str, Any]
"""One table's checked settings, by the names that users type.

A game's option holds a list of values. The schedule gets a table for each combination of them.
"""


class TournamentPlan(Struct, frozen=True):
    """What a tournament is asked to play, by a TOML file or by flags."""

    game: str
    title: str
    tables: tuple[Keys, ...] = ({},)
    seed: int | None = None
    source: str = ""
    """The name of the plan's file, for error messages."""
    until_decided: bool = False

    def overridden(self, keys: Keys) -> "TournamentPlan":
        """A copy of the plan with `keys` set at every table, as flags do."""
        tables = tuple(table | keys for table in self.tables)
        return structs.replace(self, tables=tables)


def level_setting(game: str) -> Setting:
    levels = tuple(load_roster(game).levels)
    return Setting("level", str, DEFAULT_LEVEL, "The bots for seats left empty", choices=levels)


class KeyReader:
    """Reads and checks the values of a table's keys. In errors, `prefix` goes before a key.

    A file that a value names is read once, however many tables name it.
    """

    def __init__(self, game: AnyGame, prefix: str = "") -> None:
        self._roster = load_roster(game.name)
        self._game = game
        self._prefix = prefix
        self._options = settings_of(game.options_type)
        self._plain_settings = {
            setting.word: setting
            for setting in (GAMES, ROUND_ROBIN, SHUFFLE, level_setting(game.name))
        }
        self._cache: dict[tuple[str, str], Any] = {}

    @property
    def known(self) -> list[str]:
        """Every key that a table may have."""
        return [*_BOT_LIST_KEYS, *self._plain_settings, *self._options]

    def read(self, key: str, value: object) -> Any:
        """The checked value of a known key, as `Keys` holds it. Raises BadInput."""
        label = self._prefix + key
        if key in self._plain_settings:
            return self._plain_settings[key].accept(value, label)
        if key in _BOT_LIST_KEYS:
            texts = split_list(value) if isinstance(value, str) else value
            if not _is_list_of(texts, str):
                raise BadInput(f'{label} must name one bot or more, as in "a,b".')
            entries: list[Entry] = []
            for text in texts:
                entries += self._read_value(key, text)
                check_length(entries)
            check_labels(entries)
            return tuple(entries)
        if isinstance(value, str) and not os.path.lexists(user_path(value)):
            value = [part.strip() for part in value.split(",")]
        values = value if isinstance(value, list) else [value]
        if not values:
            raise BadInput(f"{label} is an empty list. Give it a value, or leave it out.")
        return [self._read_value(key, each) for each in values]

    def _read_value(self, key: str, value: Any) -> Any:
        """Read one item of a key's list, unless it has been read before."""
        cache_key = (key, repr(value))
        if cache_key not in self._cache:
            if key in _BOT_LIST_KEYS:
                roles = roles_for([value], self._game)
                checked = expand_entries([value], self._roster, key == "compare", roles)
            else:
                checked = self._options[key].accept(value, self._prefix + key)
            self._cache[cache_key] = checked
        return self._cache[cache_key]


def _is_list_of(value: object, kind: type) -> TypeGuard[list[Any]]:
    """Whether `value` is a list of one item or more, all of that type."""
    return isinstance(value, list) and bool(value) and all(type(item) is kind for item in value)


def find_plan(name: str, what: str = "game or plan") -> TournamentPlan:
    """The plan for a game's name, a shipped plan's name or a file. An error calls it `what`."""
    game = canonical(name)
    if game in game_names():
        return TournamentPlan(game, f"{load_game(game).title} tournament")
    if (document := find_document("plans", name)) is None:
        raise unknown(what, name, [*game_names(), *shipped("plans")])
    return read_plan(document)


def read_plan(document: Document) -> TournamentPlan:
    """Check a plan's file. Keys at the top apply to each table that does not set them itself."""
    source = document.source
    with error_context(source):
        top = by_name(document.keys)
        if not isinstance(top.get("game"), str):
            raise BadInput(f'the key game must name a game, as in game = "{game_names()[0]}".')
        with error_context("key game"):
            game = load_game(top["game"])
        title = Setting("title", str, "").accept(top.get("title", Path(source).stem), "title")
        seed = _SEED.accept(top["seed"], "seed") if "seed" in top else None
        until_decided = UNTIL_DECIDED.accept(top.get("until-decided", False), "until-decided")
        raw_tables = top.get("tables", [{}])
        if not _is_list_of(raw_tables, dict):
            raise BadInput("the key tables must list tables. Begin each with [[tables]].")
    reader = KeyReader(game)
    tables = []
    with contextlib.chdir(document.folder):  # the plan's files are beside the plan
        rest = {key: value for key, value in top.items() if key not in _TOP_LEVEL_KEYS}
        shared = _read_keys(rest, reader, source, _TOP_LEVEL_KEYS)
        for number, table in enumerate(raw_tables, start=1):
            own = _read_keys(table, reader, f"{source}, table {number}", ())
            tables.append(own | {key: shared[key] for key in shared if key not in own})
    return TournamentPlan(game.name, clean(title, 120), tuple(tables), seed, source, until_decided)


def _read_keys(
    table: Mapping[str, Any], reader: KeyReader, where: str, also_suggest: tuple[str, ...]
) -> Keys:
    keys = {}
    with error_context(where):
        table = by_name(table)
    for key, value in table.items():
        if key in _TOP_LEVEL_KEYS:
            raise BadInput(f"{where}: the key {key} is the whole plan's. Move it to the top.")
        if key not in reader.known:
            raise BadInput(f"{where}: {unknown('key', key, [*also_suggest, *reader.known])}")
        with error_context(f"{where}, key {key}"):
            keys[key] = reader.read(key, value)
    return keys
