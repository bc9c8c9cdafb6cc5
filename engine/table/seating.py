"""Makes a table from what a user asked for: checks the options, and fills every seat."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import accept_all, settings_of
from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import (
    Entry,
    EntrySpec,
    names_of,
    read_entries,
    roles_for,
    split_list,
)
from playhall.engine.players.filling import DEFAULT_LEVEL, check_level, seat_entries
from playhall.engine.support.seeds import derive, seed_or_drawn
from playhall.engine.support.text import canonical

if TYPE_CHECKING:
    from playhall.engine.players.remote.host import BotHost

SIZE = "players"
"""The name of the option that sets the number of seats, in games that have one."""


class Table(Struct, frozen=True, dict=True):
    """A game, its options and who sits where. `start` deals a match at it."""

    game: AnyGame
    options: Any
    entries: tuple[Entry, ...]

    @property
    def people(self) -> list[int]:
        """The seats that people play."""
        return [seat for seat, entry in enumerate(self.entries) if entry.is_person]

    @cached_property
    def names(self) -> list[str]:
        """The name that each seat's player is shown by."""
        return names_of(self.entries)

    def start(
        self,
        seed: int | None = None,
        *,
        notes: bool = False,
        host: "BotHost | None" = None,
        bot_seed: int | None = None,
        time_limit: float | None = None,
    ) -> Driver:
        """Deal a match, and seat fresh bots at it. Their seeds come from `bot_seed`, if given."""
        seed = seed_or_drawn(seed)
        deal = deal_of(self.game, self.options, seed)
        seats = [entry.name for entry in self.entries]
        match = Match(self.game, self.options, deal, seats, seed, self.names)
        return Driver(match, self.entries, notes, host, bot_seed, time_limit=time_limit)


def deal_of(game: AnyGame, options: Any, seed: int) -> Any:
    """The deal that a match with this seed gets."""
    return game.deal(options, Random(derive(seed, "deal")))


def settle_options(
    game: AnyGame, given: Mapping[str, Any], seats: int = 0, people: bool = False
) -> Any:
    """Make the game's options from the checked values in `given`, and defaults for the rest.

    `seats` is how many seats the list of bots fills. Unless it is 0, it is the default for the
    option `players`. `people` says whether a person is playing.
    """
    if seats and SIZE not in given:
        size = settings_of(game.options_type).get(SIZE)
        if size:
            given = {**given, SIZE: size.accept(seats, "The number of seats that --bots fills")}
    return game.options_type(**{**game.defaults(given, people), **given})


def make_table(
    name: str,
    options: Mapping[str, object],
    bots: str | Sequence[EntrySpec] = (),
    level: str = DEFAULT_LEVEL,
    person: int | None = None,
) -> Table:
    """Make a table for the game `name`, or raise BadInput.

    `person` is a seat for a person, which `bots` then skips. `level` fills any seats left over.
    """
    game = load_game(name)
    roster = load_roster(name)
    level = check_level(level, roster)
    specs = split_list(bots) if isinstance(bots, str) else list(bots)
    entries = read_entries(specs, roster, roles_for(specs, game))
    given = accept_all(game.options_type, options, "option", "--")
    seats = 0
    if len(entries) > 1:  # a single entry fills the table, whatever its size
        seats = len(entries) if person is None else len(entries) + 1
    has_people = person is not None or any(entry.is_person for entry in entries)
    settled = settle_options(game, given, seats, has_people)
    roles = game.roles(settled)
    if any(entry.label and canonical(entry.label) in roles for entry in entries):
        entries = read_entries(specs, roster, roles)  # it is a role that only some tables have
    return Table(game, settled, seat_entries(roles, entries, roster, level, person))
