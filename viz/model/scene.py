"""What a presenter hands to a screen: words, gauges and choices, with no drawing in them."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from playhall.engine.support.text import capitalised
from playhall.viz.model.standing_order import StandingOrder
from playhall.viz.model.theme import Tone


class Line(Struct, frozen=True):
    """A sentence, in a panel or in the log."""

    text: str
    tone: Tone = "text"
    when: str = ""
    """In the log: the game's own clock, in a few characters."""
    marker: bool = False
    """In the log: whether it matters enough to be marked on the timeline."""
    alert: tuple[str, ...] = ()
    """In the log: what it changes, if a person must not miss it. See `Alerts`."""

    @property
    def is_bullet(self) -> bool:
        return self.text.startswith("- ")

    def starts_paragraph_after(self, previous: "Line") -> bool:
        """On a card, bullets and coloured lines keep close to the line above."""
        return not self.is_bullet and (previous.is_bullet or self.tone == "text")


class Gauge(Struct, frozen=True):
    """A number, drawn as a bar that is whole at `full`."""

    label: str
    value: float
    full: float
    tone: Tone = "blue"
    unit: str = ""
    """A sign to write before the number, such as `$`."""

    @property
    def share(self) -> float:
        return min(1.0, max(0.0, self.value / self.full)) if self.full > 0 else 0.0

    @property
    def reading(self) -> str:
        return self.unit + format(self.value, ",.0f" if 100 <= abs(self.value) < 1e9 else ".3g")


class SeatGrid(Struct, frozen=True):
    """How often each seat did something to each other seat."""

    seats: Sequence[int]
    """The most important come first, since a small screen shows only some."""
    counts: Mapping[tuple[int, int], int]
    """By the seat that acted and the seat acted on."""
    latest: frozenset[tuple[int, int]]
    """The pairs to highlight, as having just happened."""
    tones: Mapping[int, Tone]


class Holding(Struct, frozen=True):
    """Which of some numbered things a seat has."""

    seat: int
    name: str
    held: Sequence[int]
    things: int
    """How many there are in all."""


WORSE, BETTER = "×", "√"
"""The signs of a move in a review. Every terminal has them. Other screens draw their own."""
SIGN_TONES: dict[str, Tone] = {WORSE: "red", BETTER: "green"}


class Option(Struct, frozen=True):
    """A row that can be clicked."""

    key: str
    """The key that a click presses."""
    sign: str
    """One character or two, before the text."""
    text: str
    figure: str = ""
    """At the far end of the row."""
    tone: Tone = "text"
    meaning: str = ""
    """The sign in a word, for a screen that has room."""
    brief_figure: str = ""
    """Without its unit, for a screen that has no room."""

    @property
    def in_full(self) -> str:
        return f"{capitalised(self.meaning)}, {self.text}" if self.meaning else self.text


class Options(Struct, frozen=True):
    """Rows to choose from. A screen that lacks room for them all keeps the chosen one in sight."""

    rows: Sequence[Option]
    chosen: int | None = None
    wraps: bool = False
    """Whether each row takes as many lines as it needs."""

    def in_sight(self, room: int) -> range:
        """Which rows to show when only so many fit: those round the chosen one."""
        start = max(0, min((self.chosen or 0) - room // 2, len(self.rows) - room))
        return range(start, min(len(self.rows), start + room))


PanelItem = Line | Gauge | SeatGrid | Holding | Options


class Panel(Struct, frozen=True):
    """A titled section beside the board."""

    title: str
    items: Sequence[PanelItem]
    least_lines: int = 0
    """Lines to keep for it if there is room, so that the panels below do not jump about."""


class Choice(Struct, frozen=True):
    """A move and the key that plays it. With a label, it is a button too."""

    label: str
    key: str
    move: str = ""
    picks: bool = False
    """Whether `move` is instead a place, as if it had been clicked."""
    order: StandingOrder[Any] | None = None
    """A standing order to start instead. Make a new one each time."""
    also_typed: str = ""
    """Another key for it in plain mode, which is not shown. It keeps people's scripts working."""
    words: tuple[str, ...] = ()
    """What it is listed as, if it has no label. Plain mode takes these, and labels, as its key."""


class Draft(Struct, frozen=True):
    """A move that a person is putting together. A final one is played at once."""

    text: str = ""
    final: bool = False
    order: StandingOrder[Any] | None = None
    """A standing order to start at once instead."""
    aim: Any = None
    """What the presenter and the board are given in place of the move, if there is more to say."""
    confirmed: "Draft | None" = None
    """What Enter does, if that is not to play the move."""


class Tip(Struct, frozen=True):
    """A line that teaches a newcomer one thing, when it matters. Each is shown once."""

    name: str
    """What it teaches, by which it is remembered for the game and the role."""
    text: str
    """Up to 150 characters, which is two lines of a small terminal."""


class Scene(Struct, frozen=True, kw_only=True):
    """The game at one moment, as its presenter describes it."""

    status: str
    """Where the game stands, for the title."""
    clock: str
    """The game's own clock, for the timeline."""
    picture: Any
    """The game's own data, for its boards to draw."""
    panels: Sequence[Panel] = ()
    standing: str = ""
    """What the chart shows here, in a few words."""
    narration: str = ""
    """What is going on. By default, the latest line of the log."""


class Ask(Struct, frozen=True):
    """What a person is asked on their turn, given the move that they have drafted so far."""

    question: str
    choices: Sequence[Choice] = ()
    panels: Sequence[Panel] = ()
    places: Sequence[str] = ()
    """The places for the board to mark as worth a click."""
    confirm: str = "Confirm"
    """The label of Enter's button, while there is a draft. With none, there is no such button."""
    by_touch: "Ask | None" = None
    """The same question with less on show, for a screen that has no keys."""
