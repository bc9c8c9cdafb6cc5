"""The events of Cops & Robbers. An event's `world` is the first world in which its effect shows."""

from playhall.engine.contract.game import Event
from playhall.engine.games.cops.moves import Order


class Robbery(Event, frozen=True):
    world: int
    bank: str
    amount: int


class Refill(Event, frozen=True):
    world: int
    bank: str


class Find(Event, frozen=True):
    """A cop collects a clue: the robber was on `corner` in world `label`. Only that cop is told."""

    world: int
    body: int
    corner: str
    label: int


class Election(Event, frozen=True):
    """A vote on plans: the cops' in an odd world, and the scoundrels' in an even one."""

    world: int
    winner: int | None
    orders: tuple[Order, ...]


class Arrest(Event, frozen=True):
    world: int
    corner: str
    bodies: tuple[int, ...]


class Bribery(Event, frozen=True):
    """The robber buys the cop in `seat`. Only the robber and the bribed cops are told."""

    world: int
    seat: int


class Shove(Event, frozen=True):
    """The robber pushes a cop to `corner`. Only the robber is told."""

    world: int
    body: int
    corner: str


class Accusation(Event, frozen=True):
    """One cop accuses another of having been bribed. Everybody is told."""

    world: int
    accuser: int
    accused: int
    right: bool


News = Robbery | Refill | Find | Election | Arrest | Bribery | Shove | Accusation
