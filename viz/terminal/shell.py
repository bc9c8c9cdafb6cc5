"""The Textual shell. It draws a page's frames, and sends keys and clicks back."""

import asyncio
import os
import signal
import time
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.theme import Theme
from textual.timer import Timer
from textual.widgets import Static

from playhall.viz.model.card import Card
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.model.theme import THEMES, name_of
from playhall.viz.session.page import Page
from playhall.viz.session.pointer import Pointer
from playhall.viz.terminal import controls
from playhall.viz.terminal.board import TextBoard, load_text_board
from playhall.viz.terminal.card import card_body
from playhall.viz.terminal.chart import chart_lines
from playhall.viz.terminal.side import BORDER, side_boxes

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
LEAST_BOARD = 18
WIDEST_CARD = 100
INTERRUPTED = 130
_ENDINGS = (signal.SIGINT, signal.SIGTERM)
_INSET = 4  # a border and a space, on both sides


class TerminalShell(App[None]):
    CSS_PATH = "shell.tcss"
    TITLE = "Playhall"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True),
        *(Binding(key, f"press('{key}')", priority=True) for key in ("tab", "shift+tab")),
    ]

    def __init__(self, page: Page) -> None:
        # Under NO_COLOR, this has Textual leave the terminal's own colours, not paint greys.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        for name in THEMES:
            self.register_theme(_textual_theme(name))
        self.theme = name_of(page.frame().theme)
        self.page = page
        self._boards: dict[str, TextBoard] = {}
        self._alarm: Timer | None = None
        self._drawn: object = None
        self._card: Card | None = None
        self._pointer = Pointer(page)

    def run_to_end(self) -> None:
        """Run, and then end the way any command does: Ctrl+C interrupts, and a crash fails."""
        # A KeyboardInterrupt in the middle of Textual's drawing would look like a crash.
        before = {number: signal.signal(number, self._signalled) for number in _ENDINGS}
        try:
            self.run()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
        if self.return_code == INTERRUPTED:
            raise KeyboardInterrupt
        if self.return_code:
            raise SystemExit(self.return_code)

    def _signalled(self, *_: object) -> None:
        try:
            asyncio.get_running_loop().call_soon_threadsafe(self.action_interrupt)
        except RuntimeError:  # it has not begun, or has ended
            raise KeyboardInterrupt from None

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Vertical(id="game"):
            yield Static(id="caption")
            yield Static(id="banner")
            with Horizontal(id="middle"):
                yield Static(id="board")
                yield Static(id="side")
            yield Static(id="prompt")
            yield Static(id="timeline")
        with Container(id="cover"), VerticalScroll(id="card"):
            yield Static(id="words")
        yield Static(id="cramped")
        yield Static(id="keys")

    # Input

    def on_mount(self) -> None:
        self.tick()

    def on_resize(self) -> None:
        self.call_after_refresh(self.tick)

    def on_key(self, event: events.Key) -> None:
        named = event.key == "space" or not event.is_printable
        self.action_press(event.key if named else event.character or "")

    def action_press(self, key: str) -> None:
        if not self.page.finished:
            self.page.press(key)
        self.tick()

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self._pointer.down(_target(event))
            self.tick()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1:
            self._pointer.drag(_target(event))
            self.tick()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._pointer.up(_target(event))
        self.tick()

    def on_mouse_scroll_down(self) -> None:
        self._wheel("down")

    def on_mouse_scroll_up(self) -> None:
        self._wheel("up")

    def _wheel(self, key: str) -> None:
        if self._card and self._card.is_menu:
            self.action_press(key)

    # Output

    def tick(self) -> None:
        """Let time pass, draw, and sleep for as long as the page says."""
        if self._alarm:
            self._alarm.stop()
        if self.page.finished:
            self.exit()
            return
        wait = self.page.tick(time.monotonic())
        self._alarm = None if wait is None else self.set_timer(wait, self.tick)
        frame = self.page.frame()
        if (frame, self.size) != self._drawn:
            self._drawn = (frame, self.size)
            with self.batch_update():
                self._draw(frame, *self.size)

    def _part(self, name: str) -> Static:
        return self.query_one(f"#{name}", Static)

    def _draw(self, frame: Frame, width: int, height: int) -> None:
        self.theme = name_of(frame.theme)
        cramped = width < LEAST_WIDTH or height < LEAST_HEIGHT
        shown = "cramped" if cramped else "cover" if frame.card else "game"
        for name in ("cramped", "cover", "game"):
            self.query_one(f"#{name}").display = name == shown
        self._part("title").update(controls.title_line(frame, width - 2))
        if frame.card:
            keys = controls.buttons_line(frame.keys, frame.theme, width - 2)
            keys.align("center", width - 2)
        else:
            keys = controls.keys_line(frame.keys, frame.theme, width - 2)
        self._part("keys").update(keys)
        if cramped:
            self._part("cramped").update(
                f"Make this terminal at least {LEAST_WIDTH} x {LEAST_HEIGHT}. "
                f"It is {width} x {height}.\nOr quit, and add --ui plain."
            )
        elif frame.card:
            self._draw_card(frame, frame.card, min(width, WIDEST_CARD) - _INSET)
        else:
            self._card = None
            self._draw_game(frame, width, height)

    def _draw_card(self, frame: Frame, card: Card, width: int) -> None:
        self._part("words").update(card_body(card, frame.theme, width))
        if card != self._card:
            self._card = card
            scroller = self.query_one("#card")
            scroller.border_title = Content(card.title)
            scroller.scroll_home(animate=False)
            scroller.set_class(card.is_menu, "menu")
            self.set_focus(None if card.is_menu else scroller)
        self.call_after_refresh(self._say_if_more)

    def _say_if_more(self) -> None:
        scroller = self.query_one("#card")
        scroller.border_subtitle = "↑ ↓ for more" if scroller.max_scroll_y else ""

    def _draw_game(self, frame: Frame, width: int, height: int) -> None:
        theme = frame.theme
        self.set_focus(None)
        above = controls.caption_lines(frame, width - 2)
        prompt = controls.prompt_line(frame)
        prompt.rstrip_end(width - 2)
        if (
            not frame.my_turn and frame.aim is None
        ):  # narration is cut short, so that the board holds still
            prompt.truncate(width - 2, overflow="ellipsis")
        height -= len(above) + (3 if prompt.cell_len <= width - 2 else 4)
        # Under a long caption in a small terminal, the board comes before the timeline.
        below = [*chart_lines(frame, width - 2, 3 if height > 30 else 1)]
        below = (
            [*below, controls.timeline_line(frame, width - 2)] if height > LEAST_BOARD + 1 else []
        )
        height -= len(below)
        for name, lines in (("caption", above), ("prompt", [prompt]), ("timeline", below)):
            self._part(name).display = bool(lines)
            self._part(name).update(Text("\n").join(lines))
        if frame.game not in self._boards:
            self._boards[frame.game] = load_text_board(frame.game)
        drawer = self._boards[frame.game]
        banner = drawer.banner(frame, width - _INSET, height - 2 * BORDER)
        self._part("banner").display = banner is not None
        if banner:
            self._part("banner").update(controls.bordered(banner, theme))
            height -= len(banner.lines) + BORDER
        side = min(56, 30 + (width - LEAST_WIDTH) // 3)
        board = drawer.draw(frame, width - side - _INSET, height - BORDER)
        self._part("board").update(controls.bordered(board, theme, height))
        boxes = side_boxes(frame, side - _INSET, height)
        self._part("side").styles.width = side
        self._part("side").update(Group(*(controls.bordered(box, theme) for box in boxes), Text()))


def _textual_theme(name: str) -> Theme:
    tones = THEMES[name]
    return Theme(
        name,
        primary=tones["blue"],
        foreground=tones["text"],
        background=tones["background"],
        surface=tones["board"],
        panel=tones["panel"],
        dark=name == "dark",
    )


def _target(event: events.MouseEvent) -> Target | None:
    meta = event.style.meta
    found = {name: meta[name] for name in Target.__struct_fields__ if name in meta}
    return Target(**found) if found else None
