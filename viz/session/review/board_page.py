"""What the pages of a review share: a board of their own, their keys, and pages laid over them."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from msgspec import structs

from playhall.engine.match.match import Match
from playhall.viz.model.card import Card, CardRow
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import THEMES, other_theme
from playhall.viz.session.background import BackgroundTask, taking_turns
from playhall.viz.session.binding import Binding, bind, dispatch, labels_of, pinned
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller
from playhall.viz.session.keyboard import latin_name
from playhall.viz.session.page import Page
from playhall.viz.session.preferences import Preferences

T = TypeVar("T")
Keys = Callable[[], list[Binding]]

WORK_POLL = 0.1
"""Seconds between looks at the coach's work."""


def board_of(
    match: Match, preferences: Preferences, until: int, asked: int | None = None
) -> Controller:
    """A controller that only shows `match`. It saves nothing, and counts for nothing."""
    board = Controller(match, Preferences(speed=preferences.speed), until=until, asked=asked)
    board.tells_ending = False
    return board


class BoardPage(Page):
    """A page that puts its own words and keys round the frame of its `board`."""

    help: Sequence[tuple[str, str]]
    """Each key, and what it does."""

    def __init__(self, board: Controller, preferences: Preferences) -> None:
        """Pages that lie over one another share their `preferences`, and so their colours."""
        self.board = board
        self.preferences = preferences
        self.over: BoardPage | None = None
        """The page that is shown in this one's place, until it is finished."""
        self._finished = False

    @abstractmethod
    def keys(self) -> list[Binding]:
        """The keys that work right now, the most useful first."""

    @abstractmethod
    def dress(self, frame: Frame) -> Frame:
        """The board's own frame, with this page's words."""

    @abstractmethod
    def advance(self, now: float) -> float | None:
        """This page's own part of `tick`."""

    def obey(self, name: str) -> None:
        dispatch(self.all_keys(), name)

    def go_to(self, moment: int) -> None:
        self.board.playback.seek(moment)

    def work_out(self, work: Callable[[], Iterable[T]]) -> BackgroundTask[T]:
        if self.preferences.hosted:
            return BackgroundTask(lambda: taking_turns(iter(work())))
        return BackgroundTask(work)

    def step_keys(self, label: str = "step") -> list[Binding]:
        playback = self.board.playback
        return [
            Binding((".", "right"), "← →", label, lambda: self.step_by(1)),
            Binding((",", "left"), "←", "", lambda: self.step_by(-1)),
            bind("home", "", partial(self.go_to, 0)),
            bind("end", "", partial(self.go_to, playback.track.last)),
        ]

    def step_by(self, moments: int) -> None:
        self.board.playback.seek_by(moments)

    def all_keys(self) -> list[Binding]:
        if self.board.card:
            return [
                Binding(("enter", "escape", "space", "?"), "Enter", "back", self.board.close_card)
            ]
        keys = [*self.keys(), bind("c", "", self._toggle_theme)]
        # The row of keys ends with the help, and then the way out.
        leaving = [key for key in keys if key.names[0] == "q"]
        others = [key for key in keys if key not in leaving]
        return [*others, pinned(bind("?", "help", self._show_help)), *leaving]

    def _toggle_theme(self) -> None:
        self.preferences.theme = other_theme(self.theme)

    def _show_help(self) -> None:
        board = self.board
        rules = [Line(paragraph) for paragraph in board.presentation.paragraphs]
        if board.has_keyboard:
            keys = [CardRow(("Key", "Does")), *map(CardRow, self.help)]
            board.card = Card(f"{board.match.game.title}: keys and rules", [], keys, rules)
        else:
            board.card = Card(f"{board.match.game.title}: rules", rules)

    # As a page, it is whichever is on top.

    @property
    def top(self) -> "BoardPage":
        if self.over and self.over.finished:
            self.over = None
        return self.over.top if self.over else self

    @property
    def theme(self) -> str:
        return self.preferences.theme

    @property
    def finished(self) -> bool:
        return self._finished

    @property
    def on_show(self) -> Controller:
        return self.top.board

    def tick(self, now: float) -> float | None:
        return self.top.advance(now)

    def seek(self, moment: int) -> None:
        self.top.go_to(moment)

    def owns(self, name: str) -> bool:
        top = self.top
        is_bound = any(latin_name(name).lower() in key.names for key in top.all_keys())
        return is_bound or not top.board.turns.my_turn

    def frame(self) -> Frame:
        top = self.top
        frame = structs.replace(
            frame_of(top.board),
            theme=THEMES[self.theme],
            keys=labels_of(top.all_keys()),
            is_study=True,
        )
        return top.dress(frame)

    def press(self, name: str) -> None:
        self.top.obey(name)

    def close(self) -> None:
        self._finished = True
