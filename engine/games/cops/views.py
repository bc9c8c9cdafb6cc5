"""What a seat is told, and what a spectator sees.

A brain is a seat, and a body is a piece. Both go by the seat's number: only the twist parts them.
"""

from typing import Literal

from msgspec import Struct

from playhall.engine.contract.game import Overview, View
from playhall.engine.games.cops.events import News
from playhall.engine.games.cops.moves import CAR, FOOT, Claim, Kind, Order
from playhall.engine.games.cops.moves import LAST_WORLD as LAST_WORLD
from playhall.maps.city import City, Network

ROBBER_SEAT = 0
COPS = (1, 2, 3, 4, 5)
SEATS = (ROBBER_SEAT, *COPS)
BRIBE = 50
SMELL_RANGE = {FOOT: 2, CAR: 1}

Phase = Literal["register", "inform", "plan", "vote", "move", "wait", "out", "over"]


class Briefing(Struct, frozen=True):
    seat: int
    city: City
    twist: bool


class Piece(Struct, frozen=True):
    corner: str
    kind: Kind


class Evidence(Struct, frozen=True):
    corner: str
    label: int


class Talk(Struct, frozen=True):
    """This world's conference so far. `informs` and `plans` line up with `voters`."""

    voters: tuple[int, ...] = ()
    informs: tuple[tuple[Claim, ...], ...] = ()
    plans: tuple[tuple[Order, ...], ...] = ()
    winner: int | None = None

    @property
    def orders(self) -> tuple[Order, ...]:
        """The winning plan."""
        return () if self.winner is None else self.plans[self.voters.index(self.winner)]


class Intrigue(Struct, frozen=True):
    """The twist, as far as one seat knows it."""

    controllers: tuple[int, ...] = SEATS
    """The brain of each body."""
    dirty: tuple[int, ...] = ()
    """In the order bribed. Empty for a clean cop."""
    false_accusations: tuple[tuple[int, int, int], ...] = ()
    """(accuser, accused, world)."""
    offered: bool = False
    """Whether this seat has put itself on offer."""
    offers: tuple[int, ...] | None = None
    """For the robber, once it has said `bribe` in this world: who is on offer."""
    must_push: bool = False


class CopsView(View, frozen=True):
    news: tuple[News, ...]
    world: int
    phase: Phase
    """What this seat is to do. `out` is for a brain that was rightly accused."""
    names: tuple[str, ...]
    loot: int
    balances: tuple[int, ...]
    """In the order of `city.banks`."""
    pieces: tuple[Piece | None, ...]
    """By body. The robber is None when it is hidden."""
    smell: int
    evidence: tuple[Evidence, ...]
    talk: Talk
    intrigue: Intrigue

    def bodies(self, brain: int) -> dict[int, Piece]:
        owners = zip(self.intrigue.controllers, self.pieces, strict=False)
        return {body: piece for body, (by, piece) in enumerate(owners) if by == brain and piece}

    @property
    def cops(self) -> dict[int, Piece]:
        return {body: piece for body, piece in enumerate(self.pieces) if body and piece}


class CopsOverview(Overview, frozen=True):
    news: tuple[News, ...]
    world: int
    phase: Phase
    names: tuple[str, ...]
    loot: int
    balances: tuple[int, ...]
    pieces: tuple[Piece, ...]
    evidence: tuple[Evidence, ...]
    """What lies on the map."""
    talk: Talk
    intrigue: Intrigue
    """With `offers` always given."""
    finds: tuple[int, ...]
    elections: tuple[int, ...]
    """By body, the evidence collected; by brain, the cops' elections won."""


def network(city: City, kind: Kind) -> Network:
    return city.car if kind == CAR else city.foot


def reachable(city: City, piece: Piece, kind: Kind | None = None) -> tuple[str, ...]:
    """Where a piece can be after one move with that transport, staying put first."""
    return (piece.corner, *network(city, kind or piece.kind).next[piece.corner])


def scent_rings(city: City, piece: Piece) -> list[list[str]]:
    """The corners that a cop smells at 1 and, on foot, at 2. Each is in order of name."""
    onward = network(city, piece.kind).next
    first = onward[piece.corner]
    second = {far for near in first for far in onward[near]} - {piece.corner, *first}
    return [list(first), sorted(second)][: SMELL_RANGE[piece.kind]]
