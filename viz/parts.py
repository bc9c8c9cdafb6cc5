"""Small things that games, menus and lessons all put on a screen: keys, cards and bars."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from playhall.viz.scene import Line
from playhall.viz.theme import Tone

BACK = "‹"
"""In a row, what a click steps back on. That presses the row's key with this after it."""


class Hint(Struct, frozen=True):
    key: str
    shown: str
    label: str

    @property
    def on_button(self) -> str:
        return f"{self.label[:1].upper()}{self.label[1:]} ({self.shown})"


class Key(Struct, frozen=True):
    names: tuple[str, ...]
    """Characters, or names such as `enter`. A click on the hint presses the first."""
    shown: str
    label: str
    """For the row of hints. A key without one is only in the help."""
    action: Callable[[], object]


def key(name: str, label: str, action: Callable[[], object]) -> Key:
    shown = name if len(name) == 1 else "Esc" if name == "escape" else name.capitalize()
    return Key((name,), shown, label, action)


def strike(keys: Iterable[Key], name: str) -> bool:
    """Do what the first key of that name does. Letters work in either case."""
    found = next((each for each in keys if name.lower() in each.names), None)
    if found:
        found.action()
    return found is not None


def hints_of(keys: Iterable[Key]) -> list[Hint]:
    return [Hint(each.names[0], each.shown, each.label) for each in keys if each.label]


def fitting(keys: Sequence[Hint], width: Callable[[Hint], float], room: float) -> list[Hint]:
    """As many hints as fit, and always the way to help and the way out."""
    keys = list(keys)
    optional = [hint for hint in keys if hint.key not in ("?", "q")]
    while optional and sum(map(width, keys)) > room:
        keys.remove(optional.pop())
    return keys


def character_of(name: str) -> str:
    """What a key types, if anything."""
    return " " if name == "space" else name if len(name) == 1 and name.isprintable() else ""


class Row(Struct, frozen=True):
    cells: Sequence[str]
    tone: Tone = "text"
    key: str = ""
    """What a click on it presses."""
    chosen: bool = False

    @staticmethod
    def is_numbers(cells: Iterable[str]) -> bool:
        """Whether a column should line up on the right."""
        filled = [cell for cell in cells if cell]
        return bool(filled) and all(c.lstrip("-+").replace(".", "", 1).isdigit() for c in filled)


class Bar(Struct, frozen=True):
    label: str
    value: float
    reading: str
    tone: Tone = "blue"
    margin: float = 0
    """Half of its 95% interval."""


class Bars(Struct, frozen=True):
    """A bar chart. Where the bars are all much alike, the scale starts above zero, and says so."""

    bars: Sequence[Bar]
    about: str = ""

    @property
    def scale(self) -> tuple[float, float]:
        low = min(bar.value - bar.margin for bar in self.bars)
        high = max(bar.value + bar.margin for bar in self.bars)
        start = float(f"{low - (high - low) / 2:.3g}") if high > low > 0.75 * high else min(0, low)
        return min(start, low), max(high, start + 1e-9)

    @property
    def caption(self) -> str:
        start = f"The bars start at {self.scale[0]:g}." if self.scale[0] else ""
        return f"{self.about} {start}".strip()

    def shares(self, values: Iterable[float]) -> list[float]:
        start, end = self.scale
        return [(value - start) / (end - start) for value in values]


class Card(Struct, frozen=True):
    title: str
    lines: Sequence[Line]
    table: Sequence[Row] = ()
    """The first row holds the headings."""
    footnotes: Sequence[Line] = ()
    chart: Bars | None = None
    large: bool = False
    """Whether it is to be read from the back of a room."""
    is_menu: bool = False
    """If so it holds still, never scrolls, and has a line for each row."""
