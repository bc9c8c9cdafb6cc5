"""The window. It draws a page's frames, and sends keys and clicks back."""

import contextlib
import threading
import time

import pygame
from pygame import Event, Vector2

from playhall.viz.drawing.board import LONGEST_GLIDE, Motion
from playhall.viz.drawing.camera import MOST_ZOOM
from playhall.viz.drawing.layout import ZOOM_HINT, FrameLayout
from playhall.viz.drawing.pen import Pen
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.session.game_keys import ARROWS
from playhall.viz.session.page import Page
from playhall.viz.session.pointer import Pointer

SIZE, LEAST_SIZE = (1280, 720), (480, 320)
FRAME = 1 / 60
NAP = 0.02
"""Seconds between looks for input when nothing moves. SDL's own wait looks every millisecond."""
_NAMES = {"return": "enter", "page up": "pageup", "page down": "pagedown"}
_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_REPEATS = {*ARROWS, *_SCROLLS, *"0123456789,.", "backspace"}


class WindowShell:
    def __init__(self, page: Page) -> None:
        pygame.display.init()
        self.page = page
        self.frame = page.frame()
        self.stage = FrameLayout()
        desktop = Vector2(pygame.display.get_desktop_sizes()[0])
        size = Vector2(SIZE) * min(1, 0.95 * desktop.x / SIZE[0], 0.9 * desktop.y / SIZE[1])
        title = " - ".join(dict.fromkeys([self.frame.title, "Playhall"]))
        self.window = pygame.Window(title, size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = LEAST_SIZE
        icon = pygame.Surface((64, 64), pygame.SRCALPHA)
        Pen(icon, self.frame.theme, 1).sprite("playhall", (32, 32), 64)
        self.window.set_icon(icon)
        pygame.key.set_repeat(280, 90)
        self._pointer = Pointer(page)
        self._game_changed = threading.Event()
        page.listen(self._game_changed.set)
        self._held: set[int] = set()
        self._gesture = ""
        """What the mouse is dragging: `timeline`, `board`, or nothing of the shell's."""
        self._full_screen = False
        self._tick_at: float | None = 0.0
        self._stale = True
        self._playback = page.playback
        self._glide: tuple[object, float] | None = None

    def run(self) -> None:
        try:
            while not self.page.finished:
                started = time.monotonic()
                pause = self.turn(started)
                time.sleep(max(0.001, started + pause - time.monotonic()))
        finally:
            self.window.destroy()
            pygame.display.quit()

    def turn(self, now: float) -> float:
        """Take the input, let time pass, and draw if need be. Returns how long to sleep."""
        for event in pygame.event.get():
            self._handle(event)
            self._tick_at = now
            if self.page.finished:
                return 0
        if self._game_changed.is_set():
            self._game_changed.clear()
            self._tick_at = now
        if self._tick_at is not None and now >= self._tick_at:
            wait = self.page.tick(now)
            self._tick_at = None if wait is None else now + wait
            self._show(self.page.frame(), now)
        if self._stale or self._glide:
            self.stage.draw(self.window.get_surface(), self.frame, self._motion(now))
            self.window.flip()
            self._stale = False
        return FRAME if self._glide else NAP

    def _show(self, frame: Frame, now: float) -> None:
        old, self.frame = self.frame, frame
        self._stale |= frame != old
        moved = abs(frame.timeline.moment - old.timeline.moment)
        same_game = self.page.playback is self._playback and frame.viewpoint == old.viewpoint
        self._playback = self.page.playback
        if moved or not same_game:
            self._glide = (old.picture, now) if moved == 1 and same_game else None

    def _motion(self, now: float) -> Motion:
        if self._glide:
            before, since = self._glide
            progress = (now - since) / min(LONGEST_GLIDE, self.frame.timeline.interval)
            if progress < 1 and self.frame.timeline.interval > 2 * FRAME:
                return Motion(before, progress)
        self._glide = None
        return Motion()

    # Input

    def _handle(self, event: Event) -> None:
        self._stale |= event.type != pygame.MOUSEMOTION
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.page.close()
            case pygame.KEYDOWN:
                name = _key_name(event)
                if name in _REPEATS or event.key not in self._held:
                    self._press(name, shift=bool(event.mod & pygame.KMOD_SHIFT))
                self._held.add(event.key)
            case pygame.KEYUP:
                self._held.discard(event.key)
            case pygame.MOUSEWHEEL if event.y:  # a trackpad also sends sideways and partial ones
                self._wheel(event.y)
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._mouse_down(self._pixels(event.pos), event.button)
            case pygame.MOUSEMOTION:
                self._mouse_move(self._pixels(event.pos), self._pixels(event.rel), event.buttons[0])
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                self._pointer.up(self.stage.target_at(self._pixels(event.pos)))
                self._gesture = ""

    def _pixels(self, position: tuple[float, float]) -> Vector2:
        """On a HiDPI screen the mouse moves in units that are larger than pixels."""
        return Vector2(position) * self.window.get_surface().width / self.window.size[0]

    def _press(self, name: str, shift: bool = False) -> None:
        camera, frame = self.stage.camera, self.frame
        if name == "ctrl+c":
            raise KeyboardInterrupt
        if name == "f11":
            self._full_screen = not self._full_screen
            self.window.set_fullscreen(True) if self._full_screen else self.window.set_windowed()
        elif self.stage.can_scroll and name in _SCROLLS:
            self.stage.scroll += _SCROLLS[name]
        elif name.lower() == ZOOM_HINT.key and not frame.card and frame.typed is None:
            closer = 2 * camera.zoom
            camera.zoom_to(closer if closer <= MOST_ZOOM else 1, Vector2(0.5, 0.5))
        elif shift and name in ARROWS:
            camera.pan(Vector2(ARROWS[name]) / 6)
        elif name:
            self.page.press("shift+tab" if shift and name == "tab" else name)

    def _wheel(self, notches: int) -> None:
        stage = self.stage
        if self.frame.card and self.frame.card.is_menu:
            self.page.press("up" if notches > 0 else "down")
        elif self.frame.card:
            stage.scroll -= 2 * notches
        else:
            under = stage.share_of_board(self._pixels(pygame.mouse.get_pos()))
            stage.camera.zoom_to(stage.camera.zoom * 1.2**notches, under)

    def _mouse_down(self, position: Vector2, button: int) -> None:
        target = self.stage.target_at(position) if button == pygame.BUTTON_LEFT else None
        if target is None:
            self._gesture = "board"
        elif target.key == ZOOM_HINT.key:
            self._press(target.key)
        elif target.moment is not None:
            self._gesture = "timeline"
            on_track = self.stage.is_on_track(position)
            self._pointer.down(self.stage.moment_at(position) if on_track else target)
        else:
            self._pointer.down(target)

    def _mouse_move(self, position: Vector2, moved: Vector2, pressed: bool) -> None:
        stage, target = self.stage, self.stage.target_at(position)
        if self._gesture == "board":
            stage.camera.pan(
                stage.share_of_board(position - moved) - stage.share_of_board(position)
            )
            self._stale = True
        elif pressed:
            self._pointer.drag(stage.moment_at(position) if self._gesture else target)
        self._hover(target)

    def _hover(self, target: Target | None) -> None:
        if target != self.stage.hovered:
            self.stage.hovered, self._stale = target, True
            with contextlib.suppress(pygame.error):  # some displays have no cursors
                pygame.mouse.set_cursor(
                    pygame.SYSTEM_CURSOR_HAND if target else pygame.SYSTEM_CURSOR_ARROW
                )


def _key_name(event: Event) -> str:
    """As the controller knows it: the character typed, or else a name such as `enter`."""
    name = pygame.key.name(event.key)
    if event.mod & pygame.KMOD_GUI:  # on a Mac this copies, so it must not quit as Ctrl+C does
        return f"cmd+{name}"
    if event.mod & pygame.KMOD_CTRL and not event.mod & pygame.KMOD_ALT:  # both are AltGr
        return f"ctrl+{name}"
    if name[1:-1].isdigit() and name[0] == "[":  # the number pad, whatever Num Lock says
        return name[1:-1]
    typed: str = event.unicode
    return typed if typed.strip() and typed.isprintable() else _NAMES.get(name, name)
