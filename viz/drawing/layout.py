"""Lays a whole frame out on a surface, and remembers what lies where."""

from pygame import FRect, Surface, Vector2

from playhall.viz.drawing import controls
from playhall.viz.drawing.board import DrawnBoard, Motion, load_drawn_board
from playhall.viz.drawing.camera import Camera
from playhall.viz.drawing.card import draw_card
from playhall.viz.drawing.chart import CHART_HEIGHT, draw_chart
from playhall.viz.drawing.pen import Pen
from playhall.viz.drawing.side import Side
from playhall.viz.model.frame import Frame
from playhall.viz.model.key_label import KeyLabel
from playhall.viz.model.target import Target

LEAST_POINTS = (1000, 720)
"""The frame is scaled up or down until it has this much room."""
SIDE_WIDTH = 336
VEIL = 200
ZOOM_HINT = KeyLabel("z", "z", "zoom")


class FrameLayout:
    def __init__(self) -> None:
        self._boards: dict[str, DrawnBoard] = {}
        self.camera = Camera()
        self.scroll = 0
        self.can_scroll = False
        self.hovered: Target | None = None
        self._pen: Pen | None = None
        self._board_area = self._track = self._chart = FRect(0, 0, 1, 1)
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
        most = draw_card(pen, window, frame, self.scroll) if frame.card else 0
        self.scroll, self.can_scroll = max(0, min(self.scroll, most)), most > 0

    def _draw_game(self, pen: Pen, window: FRect, frame: Frame, motion: Motion) -> None:
        def row(y: float) -> FRect:
            return FRect(20, y - 15, window.width - 40, 30)

        controls.draw_title(pen, row(29), frame)
        top = 56 + controls.draw_caption(pen, row(68), frame.caption)
        y = window.height - (51 if frame.keys else 24)
        self._track = controls.draw_timeline(pen, row(y), frame.timeline, controls=bool(frame.keys))
        self._last_moment = frame.timeline.last
        self._chart = FRect()
        if frame.timeline.chart:
            y -= CHART_HEIGHT
            self._chart = FRect(self._track.left, y - 18, self._track.width, CHART_HEIGHT - 2)
            draw_chart(pen, self._chart, frame)
        controls.draw_prompt(pen, row(y - 37), frame)
        if frame.keys and not frame.card:
            keys = [*frame.keys[:-2], ZOOM_HINT, *frame.keys[-2:]]
            controls.draw_keys(pen, row(window.height - 20), keys)
        area = FRect(16, top, window.width - SIDE_WIDTH - 44, y - 59 - top)
        pen.box(area, "board", 12)
        self._board_area = area.inflate(-12, -12)
        if frame.game not in self._boards:
            self._boards[frame.game] = load_drawn_board(frame.game)
        with pen.within(self._board_area):
            self._boards[frame.game].draw(pen, self.camera.area(self._board_area), frame, motion)
        Side(pen, FRect(area.right + 12, area.top, SIDE_WIDTH, area.height)).draw(frame)

    # Positions below are in pixels of the surface that was last drawn on.

    def target_at(self, position: Vector2) -> Target | None:
        targets = self._pen.targets if self._pen else ()
        return next((t for rect, t in reversed(targets) if rect.collidepoint(position)), None)

    def moment_at(self, position: Vector2) -> Target:
        share = (self._points(position).x - self._track.left) / self._track.width
        return Target(moment=round(min(1.0, max(0.0, share)) * self._last_moment))

    def is_on_track(self, position: Vector2) -> bool:
        point = self._points(position)
        return self._track.inflate(20, 8).collidepoint(point) or self._chart.collidepoint(point)

    def share_of_board(self, position: Vector2) -> Vector2:
        """From (0, 0) at the top left of the board's rectangle to (1, 1)."""
        inside = self._points(position) - self._board_area.topleft
        return inside.elementwise() / Vector2(self._board_area.size)

    def _points(self, position: Vector2) -> Vector2:
        return position / (self._pen.scale if self._pen else 1)
