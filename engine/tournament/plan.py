"""What a tournament is asked to play, from flags or a TOML file. See docs/tournaments.md."""

import contextlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import Setting, settings_of
from playhall.engine.contract.registry import game_names, load_game, load_roster
from playhall.engine.players.entries import Entry, check_length, split_list
from playhall.engine.support.errors import BadInput, error_context, unknown
from playhall.engine.support.files import user_path
from playhall.engine.support.seeds import MAX_SEED
from playhall.engine.support.text import canonical, clean
from playhall.engine.support.toml_files import Document, by_name, find_document, shipped
from playhall.engine.table.seating import DEFAULT_LEVEL
from playhall.engine.tournament.candidates import expand_entries

GAMES = Setting("games", int, 200, "Games for each table, or for each candidate", 1, 10_000_000)
ROUND_ROBIN = Setting("round_robin", bool, False, "Play the candidates against each other")
_SEED = Setting("seed", int, None, least=0, most=MAX_SEED)
_LISTS = ("bots", "compare")
_WHOLE_PLAN = ("game", "title", "seed", "tables")

Keys = dict[str, Any]
"""Checked values by the names that are typed. A game's option holds a list, to be swept."""


class TournamentPlan(Struct, frozen=True):
    game: str
    title: str
    tables: tuple[Keys, ...] = ({},)
    seed: int | None = None
    source: str = ""
    """The file, for messages."""

    def overridden(self, keys: Keys) -> "TournamentPlan":
        tables = tuple(table | keys for table in self.tables)
        return TournamentPlan(self.game, self.title, tables, self.seed, self.source)


def level_setting(game: str) -> Setting:
    levels = tuple(load_roster(game).levels)
    return Setting("level", str, DEFAULT_LEVEL, "The bots for seats left empty", choices=levels)


class KeyReader:
    """Checks a table's keys. A file is read once, however many tables name it."""

    def __init__(self, game: AnyGame, prefix: str = "") -> None:
        self._roster = load_roster(game.name)
        self._prefix = prefix
        self._options = settings_of(game.options_type)
        self._single = {one.word: one for one in (GAMES, ROUND_ROBIN, level_setting(game.name))}
        self._read: dict[tuple[str, str], Any] = {}

    @property
    def known(self) -> list[str]:
        return [*_LISTS, *self._single, *self._options]

    def read(self, key: str, value: object) -> Any:
        label = self._prefix + key
        if key in self._single:
            return self._single[key].accept(value, label)
        if key in _LISTS:
            texts = split_list(value) if isinstance(value, str) else value
            if not (isinstance(texts, list) and texts and all(type(one) is str for one in texts)):
                raise BadInput(f'{label} must name one bot or more, as in "a,b".')
            entries: list[Entry] = []
            for text in texts:
                entries += self._once(key, text)
                check_length(entries)
            return tuple(entries)
        if isinstance(value, str) and not os.path.lexists(user_path(value)):
            value = [part.strip() for part in value.split(",")]
        values = value if isinstance(value, list) else [value]
        if not values:
            raise BadInput(f"{label} is an empty list. Give it a value, or leave it out.")
        return [self._once(key, one) for one in values]

    def _once(self, key: str, value: Any) -> Any:
        asked = key, repr(value)
        if asked not in self._read:
            self._read[asked] = (
                expand_entries([value], self._roster, sweeps=key == "compare")
                if key in _LISTS
                else self._options[key].accept(value, self._prefix + key)
            )
        return self._read[asked]


def find_plan(name: str) -> TournamentPlan:
    """The plan for a game's name, a shipped plan's name or a file."""
    if (short := canonical(name)) in game_names():
        return TournamentPlan(short, f"{load_game(short).title} tournament")
    if (document := find_document("plans", name)) is None:
        raise unknown("game or plan", name, [*game_names(), *shipped("plans")])
    return read_plan(document)


def read_plan(document: Document) -> TournamentPlan:
    top, source = document.keys, document.source
    with error_context(source):
        if not isinstance(top.get("game"), str):
            raise BadInput(f'the key game must name a game, as in game = "{game_names()[0]}".')
        with error_context("key game"):
            game = load_game(top["game"])
        title = Setting("title", str, "").accept(top.get("title", Path(source).stem), "title")
        seed = _SEED.accept(top["seed"], "seed") if "seed" in top else None
        listed = top.get("tables", [{}])
        if not (isinstance(listed, list) and listed and all(type(one) is dict for one in listed)):
            raise BadInput("the key tables must list tables. Begin each with [[tables]].")
    reader, tables = KeyReader(game), []
    with contextlib.chdir(document.folder):  # the plan's files are beside the plan
        rest = {key: value for key, value in top.items() if key not in _WHOLE_PLAN}
        shared = _keys(rest, reader, source, _WHOLE_PLAN)
        for number, table in enumerate(listed, start=1):
            own = _keys(table, reader, f"{source}, table {number}", ())
            tables.append(own | {key: shared[key] for key in shared if key not in own})
    return TournamentPlan(game.name, clean(title, 120), tuple(tables), seed, source)


def _keys(table: Mapping[str, Any], reader: KeyReader, where: str, also: tuple[str, ...]) -> Keys:
    keys = {}
    with error_context(where):
        table = by_name(table)
    for key, value in table.items():
        if key in _WHOLE_PLAN:
            raise BadInput(f"{where}: the key {key} is the whole plan's. Move it to the top.")
        if key not in reader.known:
            raise BadInput(f"{where}: {unknown('key', key, [*also, *reader.known])}")
        with error_context(f"{where}, key {key}"):
            keys[key] = reader.read(key, value)
    return keys
