"""What happens. An event's world is the first one in which it shows."""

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
    """Told only to the cop that collects it. The robber was on `corner` in world `label`."""

    world: int
    body: int
    corner: str
    label: int


class Election(Event, frozen=True):
    """The cops' in an odd world, and the scoundrels' in an even one."""

    world: int
    winner: int | None
    orders: tuple[Order, ...]


class Arrest(Event, frozen=True):
    world: int
    corner: str
    bodies: tuple[int, ...]


class Bribery(Event, frozen=True):
    """Told only to the scoundrels."""

    world: int
    seat: int


class Shove(Event, frozen=True):
    """A push. Told only to the robber."""

    world: int
    body: int
    corner: str


class Accusation(Event, frozen=True):
    world: int
    accuser: int
    accused: int
    right: bool


News = Robbery | Refill | Find | Election | Arrest | Bribery | Shove | Accusation
