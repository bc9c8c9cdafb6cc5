"""What a game declares so that `check-bot` and `situation` can try a bot out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from playhall.engine.contract.sampler import AnySampler

Values = Mapping[str, Any]
"""The values that a test gave to `situation`, by name."""


class Trial(Struct, frozen=True):
    """One table at which `check-bot` tries the user's bot."""

    options: Mapping[str, object]
    """The game's options, as a user would type them."""
    bots: str
    """A list of bots, as for `--bots`. The user's bot replaces one of them."""
    everywhere: bool = False
    """Whether the user's bot takes every seat of its role, and not just one."""


class Trials(Struct, frozen=True):
    """What a game registers in the entry-point group `playhall.trials`."""

    tables: Sequence[Trial]
    rivals: Mapping[str, tuple[str, str]]
    """For each role: a shipped bot to beat, and a list of bots for the other seats, if any."""
    complete: Callable[[Any, Any, Values], tuple[Any, Any]]
    """Makes a made-up turn consistent, and returns its briefing and view.

    It gets the opening briefing and view with a test's values already put in, and those values.
    """
    shorthands: Mapping[str, Any] = {}
    """Further names that a test may set, which `complete` understands, and their types."""
    sampler: type[AnySampler] | None = None
    """Imagines a made-up turn, if the game's usual way needs the seat's earlier views."""
