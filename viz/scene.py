"""What a presenter hands to a screen: words, gauges and choices, with no drawing in them."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from playhall.viz.theme import Tone


class Line(Struct, frozen=True):
    """A sentence, in a panel or in the log."""

    text: str
    tone: Tone = "text"
    when: str = ""
    """In the log: the game's own clock, in a few characters."""
    marker: bool = False
    """In the log: whether it matters enough to be marked on the timeline."""


class Gauge(Struct, frozen=True):
    label: str
    value: float
    full: float
    tone: Tone = "blue"

    @property
    def share(self) -> float:
        return min(1.0, max(0.0, self.value / self.full)) if self.full > 0 else 0.0

    @property
    def reading(self) -> str:
        return f"{self.value:.0f}" if 100 <= abs(self.value) < 1e9 else f"{self.value:.3g}"


class Tally(Struct, frozen=True):
    """How often each seat did something to each other seat."""

    seats: Sequence[int]
    """The most telling first: a small screen shows only some."""
    counts: Mapping[tuple[int, int], int]
    latest: frozenset[tuple[int, int]]
    tones: Mapping[int, Tone]


Item = Line | Gauge | Tally


class Panel(Struct, frozen=True):
    title: str
    items: Sequence[Item]


class Choice(Struct, frozen=True):
    """A button, and the key that presses it."""

    label: str
    key: str
    move: str


class Draft(Struct, frozen=True):
    """A move that a person is putting together. A final one is played at once."""

    text: str
    final: bool = False


class Scene(Struct, frozen=True, kw_only=True):
    status: str
    """Where the game stands, for the title."""
    clock: str
    """The game's own clock, for the timeline."""
    picture: Any
    """Whatever the game's boards draw."""
    panels: Sequence[Panel] = ()
    narration: str = ""
    """What is going on. By default, the latest line of the log."""
    question: str = ""
    """Takes the narration's place when the person is to move, with `choices`."""
    choices: Sequence[Choice] = ()
