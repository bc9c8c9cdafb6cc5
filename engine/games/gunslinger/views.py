"""What a seat knows, and what a spectator sees. Rounds count from 1."""

from msgspec import Struct

from playhall.engine.contract.game import Event, Overview, View
from playhall.engine.games.gunslinger.deal import Deal


class Briefing(Struct, frozen=True):
    players: int
    seat: int
    friends: tuple[int, ...]
    enemies: tuple[int, ...]


class Volley(Event, frozen=True):
    """The shots and deaths of one round, which everybody sees."""

    round: int
    shots: tuple[tuple[int, int], ...]
    """(shooter, target) pairs, in order of shooter. A living seat with no pair held its fire."""
    died: tuple[int, ...]


class GunslingerView(View, frozen=True):
    news: tuple[Volley, ...]
    """For a living seat, the round just played."""
    round: int
    """The round to come."""
    alive: tuple[bool, ...]
    quiet: int
    """Rounds in a row without a death."""


class GunslingerOverview(Overview, frozen=True):
    news: tuple[Volley, ...]
    round: int
    alive: tuple[bool, ...]
    quiet: int
    deal: Deal
