"""Everything on the screen at one instant, as plain data for a shell to draw."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from playhall.engine.contract.notes import Note
from playhall.viz.model.card import Card
from playhall.viz.model.character import Character
from playhall.viz.model.front_door import FrontDoor
from playhall.viz.model.key_label import KeyLabel
from playhall.viz.model.scene import BETTER, WORSE, Line, Panel, SeatGrid
from playhall.viz.model.theme import THEMES, Theme, Tone


class Chart(Struct, frozen=True):
    """How the game stood over time, drawn along the timeline."""

    changes: Sequence[tuple[int, Sequence[float]]]
    """Each moment at which the standing changed, with one number or one for each seat."""
    caption: str
    until: int
    """The last moment to draw. What follows has not been watched yet."""
    scale: tuple[str, str] | None = None
    """What the foot and the top stand for, for a screen that has room to say."""
    remark: str = ""
    """Whose chart it is, where the rest of the screen does not tell, and which way is good."""
    brief: str = ""
    """The remark and the caption in one short line, if there is a remark."""

    @property
    def top(self) -> float:
        return max(1, *(max(values) for _, values in self.changes))


class Flag(Struct, frozen=True):
    """A mistake on the timeline."""

    moment: int
    sign: str
    """One character or two, which tell its grade without the colour."""
    tone: Tone
    key: str
    """The key that a click on it presses."""


class Timeline(Struct, frozen=True):
    """The moment on show, among all the moments so far."""

    moment: int = 0
    last: int = 0
    markers: Sequence[tuple[int, Tone]] = ()
    label: str = ""
    playing: bool = False
    speed: float = 1
    interval: float = 1
    """Seconds from one moment to the next."""
    chart: Chart | None = None
    is_locked: bool = False
    """Whether the cursor cannot be moved, as at a table that does not wait for this screen."""
    flags: Sequence[Flag] = ()
    """The worst come first."""

    def flags_apart(self, moments: float) -> list[Flag]:
        """Those so many moments apart. The one on show is kept first, and then the worst."""
        kept: list[Flag] = []
        for flag in sorted(self.flags, key=lambda flag: flag.moment != self.moment):
            if all(abs(flag.moment - other.moment) >= moments for other in kept):
                kept.append(flag)
        return kept


class Frame(Struct, frozen=True, kw_only=True):
    theme: Theme
    title: str
    keys: Sequence[KeyLabel]
    card: Card | None
    veiled: bool
    """Whether nothing but the card is drawn: there is no game, or it is somebody's secret."""
    front_door: FrontDoor | None = None
    """The home screen's first page. With it, nothing else is drawn but the keys."""
    game: str = ""
    status: str = ""
    score: str = ""
    """How the games before this one went, for the title."""
    viewpoint: str = ""
    """Whose view is on show, in words."""
    caption: Sequence[Line] = ()
    """A lesson's words, in large type above the board."""
    picture: Any = None
    """The game's own data, which only its boards understand."""
    description: str = ""
    """What only the board shows, in words."""
    switched: bool = False
    """Whether the game's own switch is on. See `Presentation.switch`."""
    in_play: bool = False
    """Whether a person on this screen is in the middle of the game."""
    my_turn: bool = False
    aim: Any = None
    """The move for the board to mark: the person's legal draft, or the coach's move."""
    regret: Any = None
    """In a review, a worse move for the board to cross out. `aim` is then the better one."""
    is_study: bool = False
    """Whether this is a review or an exercise, whose own panels matter more than the log."""
    imagined: str = ""
    """If the board shows what did not happen, a label that says so. It takes the chart's place."""
    places: Mapping[str, str] = {}
    """The places worth a click, each with the key that picks it, if it has one."""
    place_names: Mapping[str, str] = {}
    """The same places, each in words."""
    followed: int = 0
    """The seat whose thoughts and secrets the board shows."""
    note: Note | None = None
    panels: Sequence[Panel] = ()
    question_panels: int = 0
    """How many panels, from the first, the person needs in sight to answer the prompt."""
    log: Sequence[Line] = ()
    cast: Sequence[Character] = ()
    """The bots at the table. They are shown in whatever room the log has not yet taken."""
    notice: Line | None = None
    """A word from the command, above the prompt."""
    alerts: Sequence[Line] = ()
    """In a room, where no card may stand in the way of a move. They take the tip's place."""
    tip: Line | None = None
    """A line for a person in play. It takes the timeline's place, so that the board stays put."""
    prompt: Line = Line("")
    typed: str | None = None
    """What the person has typed after the prompt, or None if they are not typing."""
    buttons: Sequence[KeyLabel] = ()
    other_moves: Sequence[KeyLabel] = ()
    """The choices that have neither a button nor a place, for a screen with no keyboard."""
    can_spell: bool = False
    """Whether the person may have moves that can only be typed."""
    has_draft: bool = False
    """Whether the person has begun a move, and not yet confirmed it."""
    has_order: bool = False
    """Whether a standing order is making the person's moves."""
    timeline: Timeline = Timeline()

    @property
    def compared(self) -> list[tuple[str, Any]]:
        """In a review, each move for the board to put a sign on, after that sign."""
        if self.regret is None:
            return []
        return [(WORSE, self.regret), *([] if self.aim is None else [(BETTER, self.aim)])]

    @property
    def keys_off_buttons(self) -> list[KeyLabel]:
        on_buttons = {button.key for button in self.buttons}
        return [key for key in self.keys if key.key not in on_buttons]

    def seats_of(self, grid: SeatGrid, room: int) -> list[int]:
        """Up to `room` of a grid's seats. The followed seat and its note's seats are kept first."""
        wanted = [str(self.followed)]
        if self.note:
            wanted += list(self.note.reasons)[:2]
        wanted_first = sorted(grid.seats, key=lambda seat: str(seat) not in wanted)
        return sorted(wanted_first[:room])

    @staticmethod
    def of_card(theme: str, title: str, card: Card, keys: Sequence[KeyLabel]) -> "Frame":
        """A frame that has a card and no game."""
        return Frame(theme=THEMES[theme], title=title, keys=keys, card=card, veiled=True)
