"""The data that both of Fruit Salad's boards draw."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from playhall.engine.games.fruit import Counts


class FruitPicture(Struct, frozen=True, kw_only=True):
    names: Sequence[str]
    round: int
    me: int | None
    """The seat whose view this is, or None for a spectator."""
    chooser: int | None
    """The seat that is choosing now."""
    served: Mapping[int, int]
    """For each seat that is known to have taken a bowl this round, the value of that bowl."""
    heading: str
    bowl: Counts | None
    """The bowl on show."""
    likes: Counts
    """The preferences of the seat that the bowl on show has reached."""
    number: int
    """Which bowl of the round is on show."""
    host: int
    """The seat that the bowl on show has reached."""
    passing: bool = False
    """Whether the bowl on show is on its way past that seat."""
    bowls: Mapping[int, Counts]
    """For each seat in `served`, the fruit in its bowl."""
    platter: Counts | None = None
    """The true platter, which only a spectator sees."""
    tastes: Sequence[Counts] = ()
    """Every seat's preferences, which only a spectator sees."""
