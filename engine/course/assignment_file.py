"""Reads and checks an assignment's file. See docs/assignments.md."""

import contextlib
import os
from collections.abc import Collection, Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Any

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import Setting
from playhall.engine.contract.registry import game_names, load_game
from playhall.engine.course.assignment import Assignment, LeagueRules, Rung, RungTable
from playhall.engine.course.assignment_tables import TableReader, table_digest
from playhall.engine.course.finding_sources import LANGUAGES
from playhall.engine.support.errors import BadInput, error_context, unknown
from playhall.engine.support.files import user_path
from playhall.engine.support.launcher import play_command
from playhall.engine.support.seeds import MAX_SEED
from playhall.engine.support.text import canonical, clean, listed, quoted
from playhall.engine.support.toml_files import Document, by_name, read_document
from playhall.engine.table.trial_tables import load_trials

FILE_NAME = "assignment.toml"
FORMAT = 1
MAX_RUNGS = 50
LEAST_GAMES = 20
"""With fewer, an interval cannot be trusted."""
MAX_GAMES = 100_000
MAX_HEATS = 1_000
_MOST_GAMES_FACTOR = 8
"""Without `most-games`, the games may double three times."""

_SETTINGS = {
    setting.word: setting
    for setting in (
        Setting("format", int, FORMAT, least=1),
        Setting("title", str, "", form="text in quotes"),
        Setting("due", str, "", form="a date such as 2027-01-31, or text in quotes"),
        Setting("role", str, None, form="text in quotes"),
        Setting("seed", int, 1, least=0, most=MAX_SEED),
        Setting("time-limit", float, 1.0, least=0.01, most=3_600, form="a number of seconds"),
        Setting("memory", int, 512, least=128, most=65_536, form="a whole number of megabytes"),
        Setting("fault-cost", int, 0, least=0, most=1_000_000),
        Setting("games", int, 100, least=LEAST_GAMES, most=MAX_GAMES),
        Setting("most-games", int, None, least=LEAST_GAMES, most=MAX_GAMES),
        Setting("measure", str, "score", choices=("score", "wins")),
        Setting("points", float, None, least=0, most=10_000),
        Setting("idea", str, "", form="text in quotes"),
        Setting("mean", float, None),
        Setting("no-faults", bool, False),
        Setting("heats", int, 36, least=2, most=MAX_HEATS),
    )
}
_LEAGUE_GAMES = Setting("games", int, 12, least=1, most=MAX_GAMES)
_TOP_KEYS = ("format", "title", "due", "game", "role", "seed", "time-limit", "memory", "fault-cost")
_SECTIONS = ("rungs", "league")
_SHARED_KEYS = ("games", "most-games", "measure")
"""Like a table's keys, these may stand in a rung, or at the top for all rungs."""
_GOALS = ("beat", "mean", "no-faults")
_RUNG_KEYS = ("title", "points", "idea", *_GOALS, *_SHARED_KEYS)
_LEAGUE_KEYS = ("heats", "games", "measure")

Values = dict[str, Any]
"""Checked values, by their keys."""


def read_assignment(path: str | os.PathLike[str]) -> Assignment:
    """Read an assignment's file, or the one in a folder. No bot is started. Raises BadInput."""
    file = user_path(path)
    if os.path.isdir(file):  # noqa: PTH112  (Path.is_dir raises on a name that is too long)
        if not os.path.lexists(file / FILE_NAME):
            raise BadInput(
                f"{file} has no {FILE_NAME}. Name the assignment's folder first, "
                f"or make one:\n  {play_command('new-assignment', 'GAME', 'DIR')}"
            )
        file /= FILE_NAME
    elif file.suffix.lower() in (".zip", *LANGUAGES):
        raise BadInput(
            f"{file} is not an assignment. The assignment comes first, and then what was "
            f"handed in:\n  {play_command('grade', 'ASSIGNMENT', file)}"
        )
    return assignment_of(read_document(file), file)


def assignment_of(document: Document, path: Path) -> Assignment:
    """Check a parsed file, which is kept at `path`. Raises BadInput."""
    keys = document.keys
    with error_context(document.source):
        _check_format(keys.get("format", FORMAT))
        if not isinstance(keys.get("game"), str):
            raise BadInput(f'the key game must name a game, as in game = "{game_names()[0]}".')
        with error_context("key game"):
            game = load_game(keys["game"])
        role = _role_of(game, keys.get("role"))
    with contextlib.chdir(document.folder):  # a teacher's bots are beside the assignment
        reader = _SectionReader(game, role, document.source)
        top = reader.read_top(keys)
        rungs = reader.read_rungs(keys.get("rungs"), top)
        league = reader.read_league(keys["league"], top) if "league" in keys else None
    return Assignment(
        title=_one_line(_value(top, "title"), 120) or f"A bot for {game.title}",
        game=game.name,
        role=role,
        seed=_value(top, "seed"),
        time_limit=_value(top, "time-limit"),
        memory_mb=_value(top, "memory"),
        fault_cost=_value(top, "fault-cost"),
        rungs=rungs,
        league=league,
        path=path,
        due=_one_line(_value(top, "due"), 200),
    )


def _check_format(value: object) -> None:
    if (version := _SETTINGS["format"].accept(value, "format")) > FORMAT:
        raise BadInput(
            f"format is {version}, and this Playhall reads up to {FORMAT}. Upgrade Playhall."
        )


def _role_of(game: AnyGame, value: object) -> str:
    roles = list(load_trials(game.name).rivals)
    if value is None and len(roles) > 1:
        choices = " or ".join(f'role = "{role}"' for role in roles)
        raise BadInput(f"{game.title} has more than one role. Add {choices} at the top.")
    role = roles[0] if value is None else _SETTINGS["role"].accept(value, "role")
    if canonical(role) not in roles:
        raise BadInput(f"key role: {unknown('role', role, roles)}")
    return canonical(role)


def _value(values: Values, key: str) -> Any:
    return values.get(key, _SETTINGS[key].default)


def _one_line(text: str, limit: int) -> str:
    return clean(" ".join(text.split()), limit)


def _date_in_words(due: date) -> str:
    day = f"{due:%A} {due.day} {due:%B} {due.year}"
    return f"{day}, {due:%H:%M %Z}" if isinstance(due, datetime) else day


class _SectionReader:
    """Reads the top of one file, its rungs and its league."""

    def __init__(self, game: AnyGame, role: str, source: str) -> None:
        self._game = game
        self._role = role
        self._source = source
        self._tables = TableReader(game, role)

    def read_top(self, keys: Mapping[str, Any]) -> Values:
        """The values at the top of the file, but for those that are read elsewhere."""
        rest = {key: keys[key] for key in keys if key not in ("game", *_SECTIONS)}
        return self._read(rest, (*_TOP_KEYS, *_SHARED_KEYS, *_SECTIONS), self._source)

    def read_rungs(self, sections: object, top: Values) -> tuple[Rung, ...]:
        with error_context(self._source):
            if not isinstance(sections, list) or {type(each) for each in sections} != {dict}:
                raise BadInput("the key rungs must list one or more. Begin each with [[rungs]].")
            if len(sections) > MAX_RUNGS:
                raise BadInput(f"it has over {MAX_RUNGS} rungs. Keep fewer.")
        shared = {key: top[key] for key in (*_SHARED_KEYS, *self._tables.known) if key in top}
        rungs: dict[str, Rung] = {}
        for number, section in enumerate(sections, start=1):
            where = f"{self._source}, rung {number}"
            values = shared | self._read(section, _RUNG_KEYS, where)
            with error_context(where):
                rung = self._rung(values, number)
                if rung.title in rungs:
                    raise BadInput(
                        f"an earlier rung has the title {quoted(rung.title)}. Change one."
                    )
            rungs[rung.title] = rung
        if not any(rung.points for rung in rungs.values()):
            raise BadInput(f"{self._source}: the rungs' points add up to 0. Give one some points.")
        return tuple(rungs.values())

    def read_league(self, section: object, top: Values) -> LeagueRules:
        if not isinstance(section, dict):
            raise BadInput(
                f"{self._source}: the key league must be a heading, [league], with its keys "
                "under it. For no league, leave it out."
            )
        where = f"{self._source}, league"
        # The rungs' bots would leave the class no seats, and their games are counted otherwise.
        inherited = [key for key in ("measure", *self._tables.known) if key != "bots"]
        values = {key: top[key] for key in inherited if key in top}
        values |= self._read(section, _LEAGUE_KEYS, where)
        keys = self._table_keys(values)
        with error_context(where):
            digest = table_digest(self._game, self._role, keys)
        games = values.get("games", _LEAGUE_GAMES.default)
        return LeagueRules(keys, _value(values, "heats"), games, digest, _value(values, "measure"))

    def _read(self, section: Mapping[str, Any], own: Collection[str], where: str) -> Values:
        """Check a section that may have the keys in `own`, and a table's."""
        with error_context(where):
            section = by_name(section)
        values = {}
        for key, value in section.items():
            if key not in own and key not in self._tables.known:
                raise BadInput(f"{where}: {_misplaced(key, [*own, *self._tables.known])}")
            with error_context(f"{where}, key {key}"):
                values[key] = self._checked(key, value, own)
        return values

    def _checked(self, key: str, value: object, own: Collection[str]) -> Any:
        if key not in own:
            return self._tables.read(key, value)
        if key == "beat":
            return self._tables.read_rival(value)
        if key == "due" and isinstance(value, date):
            return _date_in_words(value)
        setting = _LEAGUE_GAMES if key == "games" and own == _LEAGUE_KEYS else _SETTINGS[key]
        if setting.kind is float and isinstance(value, bool):
            value = str(value).lower()  # as text, `true` cannot pass for the number 1
        return setting.accept(value, key)

    def _table_keys(self, values: Values) -> Values:
        return {key: values[key] for key in self._tables.known if key in values}

    def _rung(self, values: Values, number: int) -> Rung:
        _check_goal(values)
        if "points" not in values:
            raise BadInput("the key points is missing. Add what it is worth, as in points = 10.")
        games = _value(values, "games")
        most_games = values.get("most-games", min(games * _MOST_GAMES_FACTOR, MAX_GAMES))
        if most_games < games:
            raise BadInput(
                f"most-games is {most_games:,}, which is under games, {games:,}. Raise most-games."
            )
        keys = self._table_keys(values)
        return Rung(
            title=_one_line(_value(values, "title"), 120) or f"Rung {number}",
            points=values["points"],
            table=RungTable(keys, games, most_games, table_digest(self._game, self._role, keys)),
            idea=_one_line(_value(values, "idea"), 2_000),
            beat=values.get("beat"),
            mean=values.get("mean"),
            no_faults=_value(values, "no-faults"),
            measure=_value(values, "measure"),
        )


def _check_goal(values: Values) -> None:
    goals = [goal for goal in _GOALS if values.get(goal, False) is not False]
    if not goals:
        raise BadInput('it has no goal. Add beat = "BOT", mean = NUMBER or no-faults = true.')
    if len(goals) > 1:
        raise BadInput(f"it has the goals {listed(goals)}. Keep one, or give each its own rung.")
    if values.get("measure") == "wins" and not 0 <= values.get("mean", 0) <= 1:
        raise BadInput('with measure = "wins", mean is a share from 0 to 1. For 60%, write 0.6.')


def _misplaced(key: str, known: Collection[str]) -> BadInput:
    """The error for a key that its section cannot have."""
    if key in (*_TOP_KEYS, *_SECTIONS):
        return BadInput(f"the key {key} is the whole assignment's. Move it above the first rung.")
    if key in _RUNG_KEYS:
        return BadInput(f"the key {key} is a rung's. Move it under a line that says [[rungs]].")
    if key in _LEAGUE_KEYS:
        return BadInput(f"the key {key} is the league's. Move it under a line that says [league].")
    return unknown("key", key, known)
