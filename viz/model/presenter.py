"""What a game adds to be shown: presenters that fold views into scenes. Both screens use them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from playhall.engine.contract.registry import load, load_game, registers
from playhall.engine.players.entries import HUMAN
from playhall.engine.support.snapshots import Copyable
from playhall.engine.support.text import clean
from playhall.viz.model.scene import Ask, Draft, Line, Scene


class Presenter(Copyable, ABC):
    """Follows a game through one pair of eyes. It is copied for seeking, so keep it shallow."""

    heeds_switch = True
    """Whether the game's own switch does anything through these eyes."""

    @abstractmethod
    def see(self, view: Any, news: Sequence[Any]) -> Iterable[Line]:
        """Take in a changed view or overview and its unseen events. Returns lines for the log."""

    @abstractmethod
    def scene(self) -> Scene: ...

    def is_new_moment(self) -> bool:
        """Whether what it last saw is worth a step of its own. If not, it joins the one before."""
        return True

    def standing(self) -> Sequence[float]:
        """How the game stands, for the chart: one number, or one for each seat. Keep it cheap."""
        return ()

    def describe(self) -> str:
        """For plain mode and screen readers: what only the board shows, in words."""
        return ""

    def name_place(self, place: str) -> str:
        """A place from a bot's note, in words."""
        return place

    def name_move(self, move: str) -> str:
        """One of this seat's moves from here, in words."""
        return move

    def seat_at(self, place: str) -> int | None:
        """The seat that a spectator means by clicking a place."""
        return None

    # A person's own presenter is asked these on their turn. `aim` is their legal draft, if any.

    def pick(self, aim: Any, place: str) -> Draft | None:
        """What a click on a place of the board does."""
        return None

    def drag(self, start: str, place: str) -> Draft | None:
        """What dragging from one place to another does."""
        return None

    def steer(self, aim: Any, east: int, south: int) -> Draft | None:
        """What an arrow key does. With None, the arrows step through the game."""
        return None

    def ask(self, aim: Any) -> Ask:
        return Ask("Your move." if aim is None else f"Play {aim}?")

    def routine(self, switched: bool) -> str | None:
        """A move to make for the person without asking. Undo passes over it."""
        return None


class Presentation(Struct, frozen=True, kw_only=True):
    """As registered in the entry-point group `playhall.presenters`."""

    rules: str
    """One screen of paragraphs and `- ` bullets."""
    seat: Callable[[Any, Sequence[str]], Presenter]
    """Made from a briefing and the seats' names, and then shown only that seat's views."""
    table: Callable[[Any, Sequence[str]], Presenter]
    """Made from the options and the seats' names, and then shown overviews."""
    reveal: Callable[[Any, int], str]
    """From the last overview, what the result card tells about a seat."""
    pace: float = 0.8
    """Seconds from one moment to the next at normal speed."""
    typed: str = ""
    """Where moves can be typed, what the digits are for."""
    spelt: bool = False
    """Whether `/` starts a typed move, which may then begin with any character."""
    arrows: str = ""
    """Where the arrows steer, what they do."""
    switch: tuple[str, str] | None = None
    """The key and the label of another way to draw the board or to ask, if it has one."""
    prefers_window: bool = False
    """Whether `--ui auto` opens the window, where there is a display."""
    secrets: bool = True
    """Whether people at one keyboard must look away for each other."""

    @property
    def paragraphs(self) -> list[str]:
        """The rules, unwrapped: a paragraph or a bullet each."""
        blocks = self.rules.strip().replace("\n- ", "\n\n- ").split("\n\n")
        return [" ".join(block.split()) for block in blocks if block.strip()]


def seat_name(names: Sequence[str], seat: int, me: int | None) -> str:
    """A bot keeps its name even when the game is seen through its eyes."""
    return "YOU" if seat == me and names[seat] == HUMAN.name else clean(names[seat], 20)


def load_presentation(game: str) -> Presentation:
    own = registers("presenters", game)
    presentation: Presentation = load("presenters", game) if own else _generic_presentation(game)
    return presentation


def _generic_presentation(game: str) -> Any:
    return load("generic", "presenters")(load_game(game))
