"""How much of the machine one sandboxed program may use."""

from msgspec import Struct


class Sandbox(Struct, frozen=True):
    """The caps on one bot, with all that it starts. Where this is None, there is no sandbox."""

    memory_mb: int = 512
    scratch_mb: int = 32
    processes: int = 16
