"""Turns the host's choice of game into a layout: which seats people may have, and who has the rest.

A list of bots only fills the seats that people leave, in its own order. If it has `human` entries
it is the whole table instead: people get those seats, and its bots keep theirs at every table.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, structs

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import accept_all, settings_of
from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.players.entries import (
    HUMAN,
    Entry,
    main_files,
    read_entries,
    roles_for,
    split_list,
)
from playhall.engine.players.filling import check_level, seat_entries
from playhall.engine.players.remote.host import BotHost
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.room.settings import GameChoice, Settings
from playhall.engine.support.errors import BadInput
from playhall.engine.table.seating import SIZE, Table, settle_options


class Layout(Struct, frozen=True):
    """What all the tables of a sitting have in common."""

    game: AnyGame
    options: Any
    roles: Sequence[str]
    open_seats: Sequence[int]
    """Those that people may have."""
    bots: Sequence[Entry]
    """By seat, at a table with no people."""
    stand_ins: Sequence[Entry]
    """By seat. They are all shipped bots."""
    level: str
    left_to_level: Collection[str]
    """The roles whose open seats the host's list says nothing of."""

    def seats_for(self, role: str) -> list[int]:
        return [seat for seat in self.open_seats if self.roles[seat] == role]

    def entries(self, people: Collection[int]) -> list[Entry]:
        """By seat. Listed bots move along to make room, and the last of a role drop out."""
        entries = list(self.bots)
        for role in set(self.roles):
            seats = self.seats_for(role)
            free = [seat for seat in seats if seat not in people]
            bots: Sequence[Entry] = [self.bots[seat] for seat in seats]
            if role in self.left_to_level:  # a level's mix may depend on how many it fills
                roster = load_roster(self.game.name)
                bots = seat_entries([role] * len(free), (), roster, self.level, None)
            for seat, bot in zip(free, bots, strict=False):
                entries[seat] = bot
        return [HUMAN if seat in people else entry for seat, entry in enumerate(entries)]

    def table(self, names: Mapping[int, str]) -> Table:
        """The table at which people of these names have these seats."""
        entries = self.entries(names)
        for seat, name in names.items():
            entries[seat] = structs.replace(HUMAN, label=name)
        return Table(self.game, self.options, tuple(entries))

    def programs_at(self, people: Collection[int]) -> int:
        """How many processes of users' bots a table needs."""
        return sum(entry.program is not None for entry in self.entries(people))

    def try_programs(self, host: BotHost) -> None:
        """Start each user's bot once. Raises BadInput if one cannot start."""
        seats = {entry.name: seat for seat, entry in enumerate(self.bots) if entry.program}
        if seats:
            tried = seats.values()
            entries = (bot if seat in tried else HUMAN for seat, bot in enumerate(self.bots))
            driver = Table(self.game, self.options, tuple(entries)).start(host=host)
            driver.warm_up()
            driver.close()


def layout_of(choice: GameChoice, options: Any = None) -> Layout:
    """Raises BadInput. With `options`, the choice's own are not read again."""
    game, roster = load_game(choice.game), load_roster(choice.game)
    level = check_level(choice.level, roster)
    specs = split_list(choice.bots)
    if options is None:
        options = _options_for(game, choice, read_entries(specs, roster, roles_for(specs, game)))
    roles = game.roles(options)
    listed = seat_entries(roles, read_entries(specs, roster, roles), roster, level, None)
    of_level = seat_entries(roles, (), roster, level, None)
    marked = [seat for seat, entry in enumerate(listed) if entry.is_person]
    named = {role for seat, role in enumerate(roles) if listed[seat] != of_level[seat]}
    stand_ins = {}
    for role in set(roles):
        first = roles.index(role)
        stand_ins[role] = listed[first] if listed[first].make else of_level[first]
    return Layout(
        game,
        options,
        roles,
        open_seats=marked or range(len(roles)),
        bots=[of_level[seat] if seat in marked else entry for seat, entry in enumerate(listed)],
        stand_ins=[stand_ins[role] for role in roles],
        level=level,
        left_to_level=set(roles) if marked else set(roles) - named,
    )


def count_open_seats(choice: GameChoice) -> int:
    """How many people a table holds. It is cheap to ask again, as a page does."""
    return _count_open_seats(msgspec.json.encode(choice))


@lru_cache(maxsize=16)
def _count_open_seats(choice: bytes) -> int:
    return len(layout_of(msgspec.json.decode(choice, type=GameChoice)).open_seats)


def _options_for(game: AnyGame, choice: GameChoice, listed: Sequence[Entry]) -> Any:
    given = accept_all(game.options_type, {**game.room_options, **choice.options}, "option", "--")
    size = settings_of(game.options_type).get(SIZE)
    if any(entry.is_person for entry in listed):
        seats = len(listed) if len(listed) > 1 else 0
    else:  # the table grows only if the list would leave no room for a person
        seats = len(listed) + 1 if size and len(listed) >= (size.default or 2) else 0
    return settle_options(game, given, seats, people=True)


def sandbox_of(settings: Settings, folder: Path | None) -> Sandbox | None:
    """The sandbox of the room in `folder`, if it has one. Its bots do not see one another."""
    if not settings.sandbox:
        return None
    sandbox = Sandbox().hiding(folder) if folder else Sandbox()
    with suppress(BadInput):  # a room whose bots or map have gone still opens
        sandbox = sandbox.hiding(*main_files(layout_of(settings.choice).bots))
    return sandbox
