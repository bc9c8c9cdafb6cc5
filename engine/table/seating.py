"""A table: a game, its options and who sits where. With a seed it becomes a match."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from playhall.engine.contract.bot import Roster
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import accept_all, settings_of
from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import HUMAN, Entry, EntrySpec, read_entries, split_list
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.seeds import derive, seed_or_drawn
from playhall.engine.support.text import canonical, counted

if TYPE_CHECKING:
    from playhall.engine.players.remote.host import BotHost

DEFAULT_LEVEL = "medium"
SIZE = "players"


class Table(Struct, frozen=True):
    game: AnyGame
    options: Any
    entries: tuple[Entry, ...]

    @property
    def people(self) -> list[int]:
        return [seat for seat, entry in enumerate(self.entries) if entry is HUMAN]

    def start(
        self,
        seed: int | None = None,
        *,
        notes: bool = False,
        host: "BotHost | None" = None,
        bot_seed: int | None = None,
    ) -> Driver:
        """Deal a match, and seat fresh bots at it. Their seeds come from `bot_seed`, if given."""
        seed = seed_or_drawn(seed)
        deal = deal_of(self.game, self.options, seed)
        match = Match(self.game, self.options, deal, [entry.name for entry in self.entries], seed)
        return Driver(match, self.entries, notes, host, bot_seed)


def deal_of(game: AnyGame, options: Any, seed: int) -> Any:
    return game.deal(options, Random(derive(seed, "deal")))


def settle_options(
    game: AnyGame, given: Mapping[str, Any], seats: int = 0, people: bool = False
) -> Any:
    """Checked values, over the game's defaults. A list of bots that fills `seats` sets the size."""
    if seats and SIZE not in given and (size := settings_of(game.options_type).get(SIZE)):
        given = {**given, SIZE: size.accept(seats, "The number of seats that --bots fills")}
    return game.options_type(**{**game.defaults(given, people), **given})


def make_table(
    name: str,
    options: Mapping[str, object],
    bots: str | Sequence[EntrySpec] = (),
    level: str = DEFAULT_LEVEL,
    person: int | None = None,
) -> Table:
    """Check everything that was asked for. `person` is a seat that `bots` does not fill."""
    game, roster = load_game(name), load_roster(name)
    level = canonical(level)
    if level not in roster.levels:
        raise unknown("level", level, roster.levels)
    entries = read_entries(split_list(bots) if isinstance(bots, str) else bots, roster)
    given = accept_all(game.options_type, options, "option", "--")
    seats = len(entries) + (person is not None) if len(entries) > 1 else 0
    settled = settle_options(game, given, seats, person is not None or HUMAN in entries)
    return Table(game, settled, seat_entries(game.roles(settled), entries, roster, level, person))


def seat_entries(
    roles: Sequence[str],
    entries: Sequence[Entry],
    roster: Roster,
    level: str,
    person: int | None,
    holders: Sequence[Entry] = (),
) -> tuple[Entry, ...]:
    """The seats of a role with no entry stay with their `holders`, or else come from the level."""
    if person is not None and not 0 <= person < len(roles):
        raise BadInput(f"--seat must be from 0 to {len(roles) - 1} at this table, not {person}.")
    empty = [seat for seat in range(len(roles)) if seat != person]
    if len(entries) > len(empty):
        raise _too_many(len(entries), len(empty), "seat")
    # An entry with no role of its own takes that of its place in the list.
    asked = [
        (entry.role or roles[seat], entry) for entry, seat in zip(entries, empty, strict=False)
    ]
    for role, _ in asked:
        if role not in roles:
            raise unknown("role", role, dict.fromkeys(roles))
    seated = [HUMAN] * len(roles)
    for role in dict.fromkeys(roles):
        seats = [seat for seat in empty if roles[seat] == role]
        chosen = [entry for its_role, entry in asked if its_role == role]
        if len(chosen) > len(seats):
            raise _too_many(len(chosen), len(seats), f"{role} seat")
        if holders and not chosen:
            chosen = [holders[seat] for seat in seats]
        elif seats and not chosen:
            chosen = read_entries(roster.levels[level](role, len(seats)), roster)
        for place, seat in enumerate(seats):
            seated[seat] = chosen[min(place, len(chosen) - 1)]
    return tuple(seated)


def _too_many(asked: int, free: int, seat: str) -> BadInput:
    return BadInput(
        f"--bots fills {counted(asked, seat)}, but the table has {free} free. Shorten the list."
    )
