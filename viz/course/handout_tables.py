"""Puts an assignment's tables into words and commands, for its handout."""

import contextlib
import os
import posixpath
from collections import Counter
from itertools import groupby
from pathlib import Path

from playhall.engine.contract.options import accept_all, as_typed, settings_of
from playhall.engine.contract.registry import load_game
from playhall.engine.course.assignment import Assignment, Rung
from playhall.engine.course.assignment_tables import seats_of
from playhall.engine.players.entries import Entry
from playhall.engine.support.errors import BadInput
from playhall.engine.support.launcher import public_command
from playhall.engine.support.text import counted, listed
from playhall.engine.table.trial_tables import load_trials
from playhall.engine.tournament.plan import Keys
from playhall.viz.model.character import Character, character_of


class TableWords:
    """`home` is the assignment's folder, and `starter` a Python bot's path from the one above."""

    def __init__(self, assignment: Assignment, home: Path, starter: str) -> None:
        self._assignment = assignment
        self._home = home
        self._game = load_game(assignment.game)
        self.has_roles = len(load_trials(assignment.game).rivals) > 1
        self.own_entry = f"{assignment.role}={starter}" if self.has_roles else starter

    def company(self, keys: Keys) -> str:
        """Who is at a table, as in `You and rival.py`."""
        seats = self._seats(keys)
        own = seats.count(None)
        others = Counter(entry.label or entry.name for entry in seats if entry)
        company = ["You" if own == 1 else f"Your bot in {counted(own, 'seat')}"]
        company += [name if count == 1 else f"{count} × {name}" for name, count in others.items()]
        return listed(company, 20)

    def watch(self, rung: Rung) -> str:
        """The command that shows the starter at a rung's table, or "" if there is no such."""
        seats = self._seats(rung.table.keys)
        if any(entry and entry.program and not entry.program.path for entry in seats):
            return ""  # a teacher's command may need its own folder
        if not self._can_be_typed(rung.table.keys):
            return ""
        if not self.has_roles:  # the same ring, with the student in the first seat
            first = seats.index(None)
            seats = seats[first:] + seats[:first]
        runs = [(text, len(list(run))) for text, run in groupby(map(self._entry, seats))]
        bots = ",".join(text if count == 1 else f"{count}x{text}" for text, count in runs)
        flags = ["--bots", bots]
        for key, value in self.options(rung.table.keys).items():
            if value == "true":
                flags.append(f"--{key}")
            elif value != "false":
                flags += [f"--{key}", self._from_above(value)]
        return public_command(self._game.name, *flags, "--thoughts")

    def cast(self) -> list[Character]:
        """The shipped bots that the rungs seat or name, in the order of their first mention."""
        names = (name.partition(":")[0] for name in self._shipped_names())
        return [character_of(self._game.name, name) for name in dict.fromkeys(names)]

    def has_settings(self) -> bool:
        """Whether one of the cast has some, so that the line about its style may not fit."""
        return any(":" in name for name in self._shipped_names())

    def _shipped_names(self) -> list[str]:
        rungs = self._assignment.rungs
        entries = [each for rung in rungs for each in (*self._seats(rung.table.keys), rung.beat)]
        return [each.name for each in entries if each and not each.program]

    def _seats(self, keys: Keys) -> list[Entry | None]:
        return seats_of(self._game, self._assignment.role, keys)

    def options(self, keys: Keys) -> dict[str, str]:
        """Those that the assignment sets, as it might spell them."""
        given = {key: keys[key][0] for key in settings_of(self._game.options_type) if key in keys}
        return {
            key: str(value).lower() if isinstance(value, bool) else str(as_typed(value))
            for key, value in given.items()
        }

    def _can_be_typed(self, keys: Keys) -> bool:
        """A file that an option has read keeps only its name, which may no longer lead to it."""
        try:
            with contextlib.chdir(self._home):
                accept_all(self._game.options_type, self.options(keys), "option", "")
        except BadInput:
            return False
        return True

    def _entry(self, entry: Entry | None) -> str:
        if entry is None:
            return self.own_entry
        if not entry.program:
            return entry.name
        file, colon, rest = entry.name.partition(":")
        role = f"{entry.role}=" if entry.role else ""
        return f"{role}{self._from_above(file)}{colon}{rest}"

    def _from_above(self, text: str) -> str:
        """The text, or if it names a file of the assignment's, its path from the folder above."""
        if os.path.isabs(text) or not os.path.isfile(self._home / text):  # noqa: PTH113, PTH117
            return text
        return f"./{posixpath.normpath(f'{self._home.name}/{text}')}"
