"""The full-screen terminal shell, made with Textual. It draws frames and passes on input."""

import asyncio
import os
import signal
import time
from collections.abc import Sequence
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.filter import LineFilter
from textual.message import Message
from textual.theme import Theme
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
from playhall.viz.terminal.direction_filter import DirectionFilter
from playhall.viz.terminal.front_door import front_door_lines
from playhall.viz.terminal.headline import under_headline
from playhall.viz.terminal.side import BORDER, side_boxes

MIN_WIDTH, MIN_HEIGHT = 80, 24
MAX_CARD_WIDTH = 100
INTERRUPTED = 130
"""The exit status after Ctrl+C."""
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_LEFT_BUTTON = 1

# Sizes are in character cells, and agree with shell.tcss.
_PADDING = 2  # a space at each end of a line
_INSET = BORDER + _PADDING  # what a box takes from the width of its contents
_TITLE_AND_KEYS = 2  # a line each
_MIN_BOARD_HEIGHT = 18
_MIN_SIDE_WIDTH, _MAX_SIDE_WIDTH = 30, 56
_TALL = 30  # with more free lines than this, the chart gets three of them


class Wake(Message):
    """It is time to tick, or the game has changed. A message can be posted from any thread."""


class TerminalShell(App[None]):
    """Shows one page in the whole terminal, until the page is finished."""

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
        # Under NO_COLOR, Textual would paint greys. This keeps the terminal's own colours.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        for name in THEMES:
            self.register_theme(_textual_theme(name))
        self.theme = name_of(page.frame().theme)
        self.page = page
        self._boards: dict[str, TextBoard] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._last_drawn: object = None
        self._card: Card | None = None
        self._pointer = Pointer(page)

    def run_to_end(self) -> None:
        """Run the shell. Raises KeyboardInterrupt after Ctrl+C, and SystemExit after a crash."""
        # A KeyboardInterrupt in the middle of Textual's drawing would look like a crash.
        old_handlers = {number: signal.signal(number, self._on_signal) for number in _STOP_SIGNALS}
        try:
            self.run()
        finally:
            for number, handler in old_handlers.items():
                signal.signal(number, handler)
        if self.return_code == INTERRUPTED:
            raise KeyboardInterrupt
        if self.return_code:
            raise SystemExit(self.return_code)

    def _on_signal(self, *_: object) -> None:
        try:
            asyncio.get_running_loop().call_soon_threadsafe(self.action_interrupt)
        except RuntimeError:  # Textual's event loop has not begun, or has ended
            raise KeyboardInterrupt from None

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Vertical(id="game"):
            yield Static(id="caption")
            yield Static(id="banner")
            with Horizontal(id="middle"):
                yield Static(id="board")
                yield Static(id="side")
            yield Static(id="notice")
            yield Static(id="prompt")
            yield Static(id="timeline")
        with Container(id="cover"), VerticalScroll(id="card"):
            yield Static(id="words")
        yield Static(id="door")
        yield Static(id="cramped")
        yield Static(id="keys")

    # Input

    def _wake(self) -> None:
        self.post_message(Wake())

    def on_wake(self) -> None:
        self.tick()

    def on_mount(self) -> None:
        self.page.listen(self._wake)
        self.tick()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), DirectionFilter()]

    def on_resize(self) -> None:
        self.call_after_refresh(self.tick)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.key != "space":
            self.action_press(event.character or "")
        else:
            self.action_press(event.key)

    def action_press(self, key: str) -> None:
        if not self.page.finished:
            self.page.press(key)
        self.tick()

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == _LEFT_BUTTON:
            self._pointer.down(_target_under(event))
            self.tick()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == _LEFT_BUTTON:
            self._pointer.drag(_target_under(event))
            self.tick()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._pointer.up(_target_under(event))
        self.tick()

    def on_mouse_scroll_down(self) -> None:
        self._scroll_menu("down")

    def on_mouse_scroll_up(self) -> None:
        self._scroll_menu("up")

    def _scroll_menu(self, key: str) -> None:
        if self._card and self._card.is_menu:
            self.action_press(key)

    # Output

    def tick(self) -> None:
        """Advance the page, draw it if it changed, and set a timer for the next tick."""
        if self._timer:
            self._timer.cancel()
        if self.page.finished:
            self.exit()
            return
        wait = self.page.tick(time.monotonic())
        if wait is not None:
            # Textual's own `set_timer` never fires if it is overdue by the time that it starts.
            self._timer = asyncio.get_running_loop().call_later(wait, self._wake)
        frame = self.page.frame()
        if (frame, self.size) != self._last_drawn:
            self._last_drawn = (frame, self.size)
            with self.batch_update():
                self._draw(frame, *self.size)

    def _widget(self, name: str) -> Static:
        return self.query_one(f"#{name}", Static)

    def _draw(self, frame: Frame, width: int, height: int) -> None:
        self.theme = name_of(frame.theme)
        self._draw_title_and_keys(frame, width - _PADDING)
        if width < MIN_WIDTH or height < MIN_HEIGHT:
            self._show_only("cramped")
            self._widget("cramped").update(
                f"Make this terminal at least {MIN_WIDTH} x {MIN_HEIGHT}. "
                f"It is {width} x {height}.\nOr quit, and add --ui plain."
            )
        elif frame.front_door:
            self._show_only("door")
            self._card = None
            self.set_focus(None)
            lines = front_door_lines(frame.front_door, frame.theme, width, height - 1)
            self._widget("door").update(Text("\n", no_wrap=True).join(lines))
        elif frame.card:
            self._show_only("cover")
            self._draw_card(frame, frame.card, min(width, MAX_CARD_WIDTH) - _INSET)
        else:
            self._show_only("game")
            self._card = None
            self.set_focus(None)
            lines_used = _TITLE_AND_KEYS
            lines_used += self._draw_controls(frame, width - _PADDING, height - lines_used)
            self._draw_board_and_side(frame, width, height - lines_used)

    def _show_only(self, shown: str) -> None:
        """Choose what fills the screen between the title and the keys."""
        for name in ("cramped", "cover", "door", "game"):
            self.query_one(f"#{name}").display = name == shown
        self._widget("title").display = shown != "door"  # the front door has its own

    def _draw_title_and_keys(self, frame: Frame, width: int) -> None:
        self._widget("title").update(controls.title_line(frame, width))
        if frame.card:
            keys = controls.buttons_line(frame.keys, frame.theme, width)
            if not frame.card.is_menu:  # buttons come and go there, and must not move the first
                keys.align("center", width)
        else:
            shown = frame.keys_off_buttons if controls.has_button_line(frame, width) else frame.keys
            keys = controls.keys_line(shown, frame.theme, width)
        self._widget("keys").update(keys)

    def _draw_card(self, frame: Frame, card: Card, width: int) -> None:
        body = card_body(card, frame.theme, width)
        if card.headline:
            room = self.size.height - _TITLE_AND_KEYS - BORDER
            body = under_headline(card.headline, body, frame.theme, width, room)
        self._widget("words").update(body)
        border = frame.theme[card.headline.tone] if card.headline else None
        self.query_one("#card").styles.border = ("round", border) if border else None
        if card != self._card:
            self._card = card
            scroller = self.query_one("#card")
            scroller.border_title = Content(card.title)
            scroller.scroll_home(animate=False)
            scroller.set_class(card.is_menu, "menu")
            self.set_focus(None if card.is_menu else scroller)
        self.call_after_refresh(self._show_if_card_scrolls)

    def _show_if_card_scrolls(self) -> None:
        scroller = self.query_one("#card")
        scroller.border_subtitle = "↑ ↓ for more" if scroller.max_scroll_y else ""

    def _draw_controls(self, frame: Frame, width: int, height: int) -> int:
        """Draw the lines above and below the board. Returns how many there are."""
        caption = controls.caption_lines(frame, width)
        notice = controls.notice_lines(frame, width)
        prompt = controls.prompt_lines(frame, width)
        free = height - len(caption) - len(notice) - len(prompt)
        timeline: list[Text] = []
        # In a small terminal, a long caption or notice takes the place of the timeline.
        if free > _MIN_BOARD_HEIGHT + 1:
            timeline += chart_lines(frame, width, 3 if free > _TALL else 1)
            timeline += [controls.imagined_line(frame, width)] if frame.imagined else []
            timeline.append(controls.timeline_line(frame, width))
        parts = {"caption": caption, "notice": notice, "prompt": prompt, "timeline": timeline}
        for name, lines in parts.items():
            self._widget(name).display = bool(lines)
            self._widget(name).update(Text("\n").join(lines))
        return len(caption) + len(notice) + len(prompt) + len(timeline)

    def _draw_board_and_side(self, frame: Frame, width: int, height: int) -> None:
        theme = frame.theme
        if frame.game not in self._boards:
            self._boards[frame.game] = load_text_board(frame.game)
        board = self._boards[frame.game]

        banner = board.banner(frame, width - _INSET, height - 2 * BORDER)
        self._widget("banner").display = banner is not None
        if banner:
            self._widget("banner").update(controls.bordered(banner, theme))
            height -= len(banner.lines) + BORDER

        side_width = min(_MAX_SIDE_WIDTH, _MIN_SIDE_WIDTH + (width - MIN_WIDTH) // 3)
        drawing = board.draw(frame, width - side_width - _INSET, height - BORDER)
        self._widget("board").update(
            controls.bordered(drawing, theme, height, bool(frame.imagined))
        )

        boxes = side_boxes(frame, side_width - _INSET, height)
        side = self._widget("side")
        side.styles.width = side_width
        side.update(Group(*(controls.bordered(box, theme) for box in boxes), Text()))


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


def _target_under(event: events.MouseEvent) -> Target | None:
    """What the mouse is over. `ink` stores that in the style of each clickable character."""
    meta = event.style.meta
    found = {name: meta[name] for name in Target.__struct_fields__ if name in meta}
    return Target(**found) if found else None
