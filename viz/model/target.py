"""What a click can land on."""

from msgspec import Struct


class Target(Struct, frozen=True):
    """Something that can be clicked: a key's label, a place on the board, or the timeline."""

    key: str | None = None
    place: str | None = None
    moment: int | None = None
