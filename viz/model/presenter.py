"""What a game adds in order to be shown: presenters, which turn views into scenes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

from msgspec import Struct

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.registry import load, load_game, registers
from playhall.engine.match.match import Match
from playhall.engine.players.entries import HUMAN
from playhall.engine.support.snapshots import Copyable
from playhall.engine.support.text import clean
from playhall.viz.model.contrast import Contrast
from playhall.viz.model.ending import Ending
from playhall.viz.model.mistake_kind import kind_by_moves
from playhall.viz.model.puzzle_setter import PuzzleSetter
from playhall.viz.model.scene import Ask, Draft, Line, Scene, Tip


class Presenter(Copyable, ABC):
    """Follows a game from one viewpoint, and puts it into words for every screen.

    It is copied for seeking, one level deep, so do not change nested values in place.
    """

    heeds_switch = True
    """Whether the game's own switch does anything from this viewpoint."""
    clock_runs_ahead = False
    """Whether a scene's clock names the turn to come, and not the one that was just played."""
    advises = True
    """Whether it may point a person to a move. It may not where they are being tested."""
    places_are = "the game's own"
    """What a note's places are, for the author of a bot that gets them wrong."""

    @abstractmethod
    def see(self, view: Any, news: Sequence[Any]) -> Iterable[Line]:
        """Take in a changed view or overview and its unseen events. Returns lines for the log."""

    @abstractmethod
    def scene(self) -> Scene: ...

    def take_on(self, earlier: Self) -> None:
        """Keep what a person has told `earlier`, which this replaces because a name has changed."""

    def is_new_moment(self) -> bool:
        """Whether the last view deserves a moment of its own. If not, it joins the one before."""
        return True

    def standing(self) -> Sequence[float]:
        """How the game stands, for the chart: one number, or one for each seat. Keep it cheap."""
        return ()

    def is_out(self) -> bool:
        """Whether the seat has no more to do in this game. A person is then hurried to the end."""
        return False

    def describe(self) -> str:
        """For plain mode and screen readers: what only the board shows, in words."""
        return ""

    def has_place(self, place: str) -> bool:
        """Whether a place from a bot's note is on the board. It may be asked before any view."""
        return True

    def name_any_place(self, place: str) -> str:
        """A note's place in words, or if it is not on the board, quoted as the bot wrote it."""
        return self.name_place(place) if self.has_place(place) else f"“{place}”"

    def name_place(self, place: str) -> str:
        """A place from a bot's note, in words."""
        return place

    def name_move(self, move: str) -> str:
        """One of this seat's moves from here, in words."""
        return move

    def tell_move(self, move: str) -> str:
        """The same as a thing done, to follow `17 of you`: `took 84`."""
        return f"chose “{self.name_move(move)}”"

    def tell_standing(self, is_over: bool) -> str:
        """How things stand for this seat, in a sentence that ends what follows a move."""
        return ""

    def position(self) -> str | None:
        """What tells this turn from others in the same seat and deal, if not the whole overview.

        People who reach the same position are counted together in a class's results.
        """
        return None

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

    def tips(self) -> Iterable[Tip]:
        """What is worth teaching on this turn. The first that the person has not had is shown."""
        return ()

    def routine(self, switched: bool) -> str | None:
        """The move to make for the person without asking, if any. Undo passes over it."""
        return None

    def only_move(self) -> str | None:
        """A move that a screen makes unasked, ahead of any routine one.

        Plain mode does not, so that the lines of a pipe keep their meaning.
        """
        return None


class PublicProgress(Struct, frozen=True):
    """How far a game has got, for a wall that every seat can see."""

    words: str
    """Up to about 25 characters: `round 3 · 7 alive`."""
    share: float | None = None
    """How much of the game is done, from 0 to 1, if that is known."""


class Presentation(Struct, frozen=True, kw_only=True):
    """A game's rules page and presenters, for the entry-point group `playhall.presenters`."""

    rules: str
    """One screen of paragraphs and `- ` bullets."""
    seat: Callable[[Any, Sequence[str]], Presenter]
    """Makes a seat's presenter from its briefing and the seats' names. It is shown views."""
    table: Callable[[Any, Sequence[str]], Presenter]
    """Makes a spectator's presenter from the options and the names. It is shown overviews."""
    reveal: Callable[[Any, int], str]
    """Given the last overview and a seat, what the result card reveals about that seat."""
    ending: Callable[[Match, int], Ending] | None = None
    """Given a finished match and a seat, why that seat won or lost. Secrets may now be told."""
    progress: Callable[[Any, Any], PublicProgress] = lambda *_: PublicProgress("playing")
    """Given seat 0's briefing and view, what all know. Each seat in play must give the same."""
    pace: float = 0.8
    """Seconds from one moment to the next at normal speed."""
    typed: str = ""
    """If digits start a typed move, the label for those keys."""
    spelt: bool = False
    """Whether `/` starts a typed move, which may then begin with any character."""
    arrows: str = ""
    """If the arrow keys steer a move, the label for those keys."""
    switch: tuple[str, str] | None = None
    """The key and label of the game's own switch: another way to draw the board, or to ask."""
    prefers_window: bool = False
    """Whether `--ui auto` opens the window, where there is a display."""
    secrets: bool = True
    """Whether people at one keyboard must look away for each other."""
    mistake_kind: Callable[[Any, str, str], str] = kind_by_moves
    """Given a seat's presenter, the move played and a better one, what sort of mistake that was.

    Mistakes with the same words are counted together, so give no figures: `shot at a friend`.
    """
    contrast: Callable[[Any, str, str], Contrast] = lambda *_: Contrast()
    """Given the same, what a review says of those two moves. It may give figures."""
    puzzles: type[PuzzleSetter[Any]] = PuzzleSetter
    """Made from a seat's presenter. Unset, any turn with one clearly best move is a puzzle."""

    @property
    def paragraphs(self) -> list[str]:
        """The rules, unwrapped: a paragraph or a bullet each."""
        blocks = self.rules.strip().replace("\n- ", "\n\n- ").split("\n\n")
        return [" ".join(block.split()) for block in blocks if block.strip()]


def seat_name(names: Sequence[str], seat: int, me: int | None = None) -> str:
    """YOU for a person's own seat, and for a game's only person from any viewpoint.

    A bot keeps its name, even from its own viewpoint.
    """
    is_you = names[seat] == HUMAN.name and (seat == me or names.count(HUMAN.name) == 1)
    return "YOU" if is_you else clean(names[seat], 20)


def load_presentation(game: str) -> Presentation:
    """The game's own, or else a generic one that is made from its fields and moves."""
    if registers("presenters", game):
        presentation: Presentation = load("presenters", game)
        return presentation
    make_generic: Callable[[AnyGame], Presentation] = load("generic", "presenters")
    return make_generic(load_game(game))
