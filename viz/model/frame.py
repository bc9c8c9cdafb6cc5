"""Everything on the screen at one instant, as plain data for a shell to draw."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from playhall.engine.contract.notes import Note
from playhall.viz.model.card import Card
from playhall.viz.model.key_label import KeyLabel
from playhall.viz.model.scene import Line, Panel, SeatGrid
from playhall.viz.model.theme import THEMES, Theme, Tone


class Chart(Struct, frozen=True):
    """How the game stood over time, drawn along the timeline."""

    changes: Sequence[tuple[int, Sequence[float]]]
    """The moments at which it changed. Each has one number, or one for each seat."""
    caption: str

    @property
    def top(self) -> float:
        return max(1, *(max(values) for _, values in self.changes))


class Timeline(Struct, frozen=True):
    moment: int = 0
    last: int = 0
    markers: Sequence[tuple[int, Tone]] = ()
    label: str = ""
    playing: bool = False
    speed: float = 1
    interval: float = 1
    chart: Chart | None = None


class Frame(Struct, frozen=True, kw_only=True):
    theme: Theme
    title: str
    keys: Sequence[KeyLabel]
    card: Card | None
    veiled: bool
    """Whether nothing but the card is drawn: there is no game, or it is somebody's secret."""
    game: str = ""
    status: str = ""
    viewpoint: str = ""
    caption: Sequence[Line] = ()
    """A lesson's words, in large type above the board."""
    picture: Any = None
    switched: bool = False
    my_turn: bool = False
    aim: Any = None
    """For the board to mark: the legal move that the person is putting together, or the coach's."""
    places: Mapping[str, str] = {}
    """The places worth a click, each with the key that picks it, if it has one."""
    followed: int = 0
    """The seat whose thoughts and secrets the board shows."""
    note: Note | None = None
    panels: Sequence[Panel] = ()
    log: Sequence[Line] = ()
    prompt: Line = Line("")
    typed: str | None = None
    buttons: Sequence[KeyLabel] = ()
    timeline: Timeline = Timeline()

    def seats_of(self, tally: SeatGrid, room: int) -> list[int]:
        """As many as there is room for, in order. Those that the note is about are kept first."""
        in_mind = [str(self.followed), *(list(self.note.reasons)[:2] if self.note else ())]
        return sorted(sorted(tally.seats, key=lambda seat: str(seat) not in in_mind)[:room])

    @staticmethod
    def of_card(theme: str, title: str, card: Card, keys: Sequence[KeyLabel]) -> "Frame":
        return Frame(theme=THEMES[theme], title=title, keys=keys, card=card, veiled=True)
