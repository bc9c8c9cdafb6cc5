"""What a review says of two moves, beyond their prices."""

from msgspec import Struct


class Contrast(Struct, frozen=True):
    """Whole sentences, from what the seat knew. Either may be empty."""

    flaw: str = ""
    """What is wrong with the move that was played."""
    merit: str = ""
    """How the better move differs."""
