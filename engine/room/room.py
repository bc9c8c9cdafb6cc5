"""A room, and all that its host and its people can do to it. Every refusal is a BadInput."""

import math
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Raw, structs

from playhall.engine.players.remote.host import BotHost
from playhall.engine.room import journal, seating_plan
from playhall.engine.room.folder import check_is_free, check_is_room, hold, new_folder
from playhall.engine.room.journal import NotSaved
from playhall.engine.room.layout import count_open_seats, layout_of, sandbox_of
from playhall.engine.room.people import MAX_PEOPLE, Person
from playhall.engine.room.peopled_room import PeopledRoom
from playhall.engine.room.room_state import JOURNAL
from playhall.engine.room.room_table import RoomTable
from playhall.engine.room.settings import GameChoice, Settings
from playhall.engine.room.sitting import Sitting, check_programs
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import unwritable
from playhall.engine.support.system import allow_open_files

_OPEN_FILES = 10 * MAX_PEOPLE
"""Enough for everyone's replay and connections, and the pipes of users' bots."""


def _host_for(settings: Settings, folder: Path | None) -> BotHost:
    return BotHost(settings.time_limit, sandbox=sandbox_of(settings, folder))


class Room(PeopledRoom):
    start_failure = ""
    """Why the room could not start by itself when enough people had joined."""

    @classmethod
    def open(
        cls, folder: Path | None, settings: Settings, now: Callable[[], float] = time.monotonic
    ) -> Self:
        """Make a new room, in `folder` or else under PLAYHALL_HOME."""
        allow_open_files(_OPEN_FILES)
        layout = layout_of(settings.choice)
        with ExitStack() as held:
            host = held.enter_context(_host_for(settings, folder))
            layout.try_programs(host)
            opening = journal.new_opening(settings)
            try:
                folder = folder or new_folder(layout.game.name)
                check_is_free(folder)
                saved = hold(folder, held)
                check_is_free(folder)  # another server may have come and gone
                saved.append(opening)
            except OSError as error:
                raise unwritable(folder or Path("PLAYHALL_HOME"), error) from None
            except NotSaved:
                raise BadInput(saved.failure) from None
            room = cls(folder, opening, saved, host, held.pop_all(), now)
        room._write_results()
        return room

    @classmethod
    def reopen(cls, folder: Path, now: Callable[[], float] = time.monotonic) -> Self:
        """Carry on with a saved room. It runs any user's bots that the room was opened with."""
        allow_open_files(_OPEN_FILES)
        check_is_room(folder)
        opening = journal.read_opening(folder / JOURNAL)
        with ExitStack() as on_failure:
            held = on_failure.enter_context(ExitStack())
            host = held.enter_context(_host_for(opening.settings, folder))
            try:
                room = cls(folder, opening, hold(folder, held), host, held, now)
                on_failure.callback(room.close)
                room.catch_up()
                room._check_bots(opening.opened_in)
                room._restore()
            except OSError as error:
                raise unwritable(folder, error) from None
            room._start_if_due()
            on_failure.pop_all()
        return room

    def _check_bots(self, opened_in: str) -> None:
        try:
            if self.sitting and not self.sitting.over:
                self.sitting.layout.try_programs(self._services.host)
        except BadInput as error:
            raise BadInput(f"{error}\nThis room was opened from {opened_in!r}.") from None

    def join(self, visitor: str, name: str = "") -> Person:
        person = super().join(visitor, name)
        self._start_if_due()
        return person

    # The host's controls

    def change(self, **changes: Any) -> None:
        """Change some settings. A new choice of game is for the next sitting."""
        before, settings = self.settings, structs.replace(self.settings, **changes)
        settings.__post_init__()  # not every msgspec has `replace` call it
        if settings == before:
            return
        if settings.choice != before.choice:
            layout_of(settings.choice)
        self._record(journal.Changed(settings))
        if (settings.paused, settings.clock) != (before.paused, before.clock):
            self._let_play(self.tables)
        self._announce(None)
        self._start_if_due()

    def pause(self) -> None:
        self.change(paused=True)

    def carry_on(self) -> None:
        self.change(paused=False)

    def tables_needed(self) -> int:
        choice, people = self.settings.choice, len(seating_plan.players(self))
        return people if choice.same_deal else math.ceil(people / count_open_seats(choice))

    def start(self, choice: GameChoice | None = None, number: int | None = None) -> None:
        """Seat everyone, and deal. If sitting `number` has already started, nothing happens."""
        if number is not None and number <= len(self.sittings):
            return
        if self.sitting and not self.sitting.over:
            raise BadInput("Some tables are still playing. Wait for them, or end their games.")
        if not self.people:
            raise BadInput("Nobody has joined yet.")
        choice = choice or self.settings.choice
        layout = layout_of(choice)
        tables = seating_plan.plan_seats(self, layout, choice.same_deal)
        check_programs(layout, tables)
        layout.table({}).start(0, host=self._services.host).close()  # a bot may not fit the game
        settings = structs.replace(self.settings, choice=choice, paused=False)
        if settings != self.settings:
            self._record(journal.Changed(settings))
        self._record(journal.Started(choice, Raw(msgspec.json.encode(layout.options)), tables))
        self.sittings[-1].layout = layout
        self.start_failure = ""
        for table in self.tables:
            table.open(layout, self._services)
        self._let_play(self.tables)
        self._announce(None)

    def move_on(self, table: RoomTable) -> None:
        """Have stand-ins make the moves that a table is waiting for."""
        table.move_on()
        self._touch(table)

    def end_sitting(self) -> None:
        """Have stand-ins play every table's game to its end, so that it has a result."""
        if self.sitting and not self.sitting.over:
            seated = (self.people[number] for number in self.sitting.places)
            self._record(journal.Ended(tuple(each.id for each in seated if not each.here)))
            self.carry_on()
            self._let_play(self.tables)
            self._announce(None)

    def set_counts(self, sitting: Sitting, counts: bool) -> None:
        """Leave a sitting out of the standings, or put it back."""
        if sitting.counts != counts:
            self._record(journal.Counted(sitting.number, counts))
            self._write_results()
            self._announce(None)

    @property
    def problems(self) -> list[str]:
        return [self.start_failure] * bool(self.start_failure) + super().problems

    def _start_if_due(self) -> None:
        if not self.sittings and 0 < self.settings.start_at <= len(self.people):
            try:
                self.start()
            except BadInput as error:
                self.start_failure = str(error)
                self._announce(None)
