"""The data that both of Gunslinger's boards draw."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from playhall.engine.games.gunslinger import Volley


class GunslingerPicture(Struct, frozen=True, kw_only=True):
    names: Sequence[str]
    me: int | None
    """The seat whose view this is, or None for a spectator."""
    alive: Sequence[bool]
    volley: Volley | None
    """The latest round, if one has been played."""
    friends: Mapping[int, Sequence[int]]
    """The friends of each seat whose secrets are on show."""
    enemies: Mapping[int, Sequence[int]]
    """The enemies of the same seats."""
