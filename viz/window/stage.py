"""Lays a whole frame out on a surface, and remembers what lies where."""

from pygame import FRect, Surface, Vector2

from playhall.viz.frame import Frame
from playhall.viz.keys import Hint
from playhall.viz.pointer import Target
from playhall.viz.window import chrome
from playhall.viz.window.board import Motion, load_board
from playhall.viz.window.camera import Camera
from playhall.viz.window.card import draw_card
from playhall.viz.window.pen import Pen
from playhall.viz.window.side import Side

LEAST_POINTS = (1000, 720)
"""The frame is scaled up or down until it has this much room."""
SIDE_WIDTH = 336
VEIL = 200
ZOOM_HINT = Hint("z", "z", "zoom")


class Stage:
    def __init__(self, game: str) -> None:
        self.board = load_board(game)
        self.camera = Camera()
        self.scroll = 0
        self.hovered: Target | None = None
        self._pen: Pen | None = None
        self._board_area = self._track = FRect(0, 0, 1, 1)
        self._last_moment = 0

    def draw(self, surface: Surface, frame: Frame, motion: Motion | None = None) -> None:
        scale = min(surface.width / LEAST_POINTS[0], surface.height / LEAST_POINTS[1])
        window = FRect(0, 0, surface.width / scale, surface.height / scale)
        pen = self._pen = Pen(surface, frame.theme, scale)
        pen.hovered = self.hovered
        surface.fill(pen.colour("background"))
        if not frame.veiled:
            self._draw_game(pen, window, frame, motion or Motion())
        if frame.card:
            veil = Surface(surface.size)
            veil.fill(pen.colour("background"))
            veil.set_alpha(VEIL)
            surface.blit(veil)
            pen.targets.clear()
        self.scroll = (
            draw_card(pen, window, frame.card, frame.keys, self.scroll) if frame.card else 0
        )

    def _draw_game(self, pen: Pen, window: FRect, frame: Frame, motion: Motion) -> None:
        width, height = window.size

        def row(y: float) -> FRect:
            return FRect(20, y - 15, width - 40, 30)

        chrome.draw_title(pen, row(29), frame)
        area = FRect(16, 56, width - SIDE_WIDTH - 44, height - 166)
        pen.box(area, "board", 12)
        self._board_area = area.inflate(-12, -12)
        with pen.within(self._board_area):
            self.board.draw(pen, self.camera.area(self._board_area), frame, motion)
        Side(pen, FRect(area.right + 12, area.top, SIDE_WIDTH, area.height)).draw(frame)
        self._track = chrome.draw_timeline(pen, row(height - 51), frame.timeline)
        self._last_moment = frame.timeline.last
        chrome.draw_prompt(pen, row(height - 88), frame)
        if not frame.card:
            chrome.draw_keys(pen, row(height - 20), [*frame.keys[:-2], ZOOM_HINT, *frame.keys[-2:]])

    # Positions below are in pixels of the surface that was last drawn on.

    def target_at(self, position: Vector2) -> Target | None:
        targets = self._pen.targets if self._pen else ()
        return next((t for rect, t in reversed(targets) if rect.collidepoint(position)), None)

    def moment_at(self, position: Vector2) -> Target:
        share = (self._points(position).x - self._track.left) / self._track.width
        return Target(moment=round(min(1.0, max(0.0, share)) * self._last_moment))

    def is_on_track(self, position: Vector2) -> bool:
        return self._track.inflate(20, 8).collidepoint(self._points(position))

    def share_of_board(self, position: Vector2) -> Vector2:
        """From (0, 0) at the top left of the board's rectangle to (1, 1)."""
        inside = self._points(position) - self._board_area.topleft
        return inside.elementwise() / Vector2(self._board_area.size)

    def _points(self, position: Vector2) -> Vector2:
        return position / (self._pen.scale if self._pen else 1)
