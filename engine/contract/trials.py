"""What a game declares so that `check-bot` and `situation` can try a bot out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

Values = Mapping[str, Any]


class Trial(Struct, frozen=True):
    """A table to try a bot at."""

    options: Mapping[str, object]
    """As they would be typed."""
    bots: str
    """A line-up, in which the bot on trial replaces one seat."""
    everywhere: bool = False
    """Whether it replaces every seat of its role instead."""


class Trials(Struct, frozen=True):
    """What a game registers in the entry-point group `playhall.trials`."""

    tables: Sequence[Trial]
    rivals: Mapping[str, tuple[str, str]]
    """By role: a shipped bot to beat, and the others at the table, who may be nobody."""
    complete: Callable[[Any, Any, Values], tuple[Any, Any]]
    """Makes an opening briefing and view, with the given values put in, into a consistent turn."""
    shorthands: Mapping[str, Any] = {}
    """The types of further values that `complete` understands."""
