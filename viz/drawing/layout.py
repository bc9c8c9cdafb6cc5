"""Lays out a whole frame with a pen, and remembers what lies where."""

from msgspec import structs
from pygame import FRect, Vector2

from playhall.viz.drawing import controls
from playhall.viz.drawing.board import DrawnBoard, Motion, load_drawn_board
from playhall.viz.drawing.camera import Camera
from playhall.viz.drawing.card import draw_card
from playhall.viz.drawing.chart import CHART_HEIGHT, draw_chart
from playhall.viz.drawing.front_door import draw_front_door
from playhall.viz.drawing.pen import Pen
from playhall.viz.drawing.result_card import draw_result_card, result_area
from playhall.viz.drawing.side_panel import SidePanel
from playhall.viz.model.frame import Frame
from playhall.viz.model.key_label import KeyLabel
from playhall.viz.model.scene import Line
from playhall.viz.model.target import Target

MIN_FRAME_SIZE = (1000, 720)
"""The room that a frame needs, in points."""
SIDE_WIDTH = 336
VEIL, ALERT_VEIL = 200, 70
"""How strongly the game is dimmed behind a card, from 0 to 255."""
ALERT_WIDTH = 440
OFF_SCREEN = FRect(-100, -100, 1, 1)
ZOOM_KEY = KeyLabel("z", "z", "zoom", is_pinned=True)


def scale_to_fit(pixel_size: tuple[int, int]) -> float:
    """The largest scale at which a frame fits a picture of this size."""
    return min(pixel_size[0] / MIN_FRAME_SIZE[0], pixel_size[1] / MIN_FRAME_SIZE[1])


def _strip(window: FRect, bottom: float) -> FRect:
    return FRect(16, bottom - controls.NOTICE_HEIGHT, window.width - 32, controls.NOTICE_HEIGHT)


class FrameLayout:
    """Draws the frames of one screen, and keeps that screen's zoom, scrolling and hovering."""

    def __init__(self) -> None:
        self.camera = Camera()
        self.scroll = 0
        """How many lines the card is scrolled by."""
        self.can_scroll = False
        self.hovered: Target | None = None
        self._boards: dict[str, DrawnBoard] = {}
        self._pen: Pen | None = None
        self._board_area = self._timeline_bar = self._chart_area = FRect(0, 0, 1, 1)
        self._last_moment = 0
        self._usual_zoom = 1.0

    def draw(self, pen: Pen, frame: Frame, motion: Motion | None = None) -> None:
        """Fills a new pen's whole picture. Give the pen the scale from `scale_to_fit`."""
        self._pen = pen
        pen.hovered = self.hovered
        window = FRect((0, 0), pen.size)
        pen.fill("background")
        if frame.card and frame.card.headline:
            self._draw_result(pen, window, frame, motion or Motion())
            return
        if frame.front_door:
            draw_front_door(pen, frame.front_door, frame.keys)
        elif not frame.veiled:
            motion = motion or Motion()
            frame = self._in_step(frame, motion)
            self._draw_game(pen, window, frame, motion)
        max_scroll = 0
        if frame.card:
            area = window
            if frame.card.is_alert:
                area = FRect(window.right - ALERT_WIDTH, 0, ALERT_WIDTH, window.height)
            pen.fill("background", (ALERT_VEIL if frame.card.is_alert else VEIL) / 255)
            pen.targets.clear()  # nothing behind a card can be clicked
            max_scroll = draw_card(pen, area, frame, self.scroll)
        self.scroll = max(0, min(self.scroll, max_scroll))
        self.can_scroll = max_scroll > 0

    def _draw_result(self, pen: Pen, window: FRect, frame: Frame, motion: Motion) -> None:
        """The last position on the left, and the result card beside it."""
        face = result_area(window)
        x = 20 + pen.text(frame.title, (20, 29), size=27, bold=True) + 14
        pen.text(frame.status, (x, 32), "dim", room=face.left - x - 12)
        self._draw_board(pen, FRect(16, 56, face.left - 28, face.bottom - 56), frame, motion)
        pen.targets.clear()
        max_scroll = draw_result_card(pen, face, frame, self.scroll)
        self.scroll = max(0, min(self.scroll, max_scroll))
        self.can_scroll = max_scroll > 0

    def _in_step(self, frame: Frame, motion: Motion) -> Frame:
        """The frame, with the earlier one's words until the board has shown what happened."""
        earlier = motion.frame_before
        if earlier is None or not self._board_of(frame).words_must_wait(frame, motion):
            return frame
        return structs.replace(earlier, picture=frame.picture, aim=None, note=None, card=None)

    def _board_of(self, frame: Frame) -> DrawnBoard:
        if frame.game not in self._boards:
            self._boards[frame.game] = load_drawn_board(frame.game)
        return self._boards[frame.game]

    def _draw_game(self, pen: Pen, window: FRect, frame: Frame, motion: Motion) -> None:
        def row(middle: float) -> FRect:
            return FRect(20, middle - 15, window.width - 40, 30)

        controls.draw_title(pen, row(29), frame)
        top = 56 + controls.draw_caption(pen, row(68), frame.caption)

        # The timeline, the chart and the prompt are stacked up from the bottom.
        y = window.height - (51 if frame.keys else 24)
        bar = OFF_SCREEN
        if frame.tip:
            controls.draw_notice(pen, _strip(window, bottom=y + 17), frame.tip)
        else:
            bar = controls.draw_timeline(pen, row(y), frame.timeline, controls=bool(frame.keys))
        self._timeline_bar = bar
        self._last_moment = frame.timeline.last
        self._chart_area = FRect()
        if frame.timeline.chart and not frame.tip:
            y -= CHART_HEIGHT
            self._chart_area = FRect(bar.left, y - 18, bar.width, CHART_HEIGHT - 2)
            draw_chart(pen, self._chart_area, frame)
        elif frame.imagined:
            y -= CHART_HEIGHT
            controls.draw_notice(pen, _strip(window, bottom=y + 22), Line(frame.imagined, "pink"))
        controls.draw_prompt(pen, row(y - 37), frame)
        if frame.keys and not frame.card:
            keys = frame.keys_off_buttons
            keys = [*keys[:-2], ZOOM_KEY, *keys[-2:]]  # help and quit stay last
            controls.draw_keys(pen, row(window.height - 20), keys)

        if frame.notice is not None:
            strip = _strip(window, bottom=y - 59)
            controls.draw_notice(pen, strip, frame.notice)
            y -= strip.height + 8

        area = FRect(16, top, window.width - SIDE_WIDTH - 44, y - 59 - top)
        self._draw_board(pen, area, frame, motion)
        if frame.imagined:
            pen.box(area, "pink", 12, stroke=3)
        SidePanel(pen, FRect(area.right + 12, area.top, SIDE_WIDTH, area.height)).draw(frame)

    def _draw_board(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        self._zoom_for(frame)
        pen.box(area, "board", 12)
        viewport = self._board_area = area.inflate(-12, -12)
        targets, whole = len(pen.targets), self.camera.area(viewport)
        with pen.within(viewport):
            self._board_of(frame).draw(pen, whole, frame, motion)
        if pen.followed is None:
            return
        point = (Vector2(pen.followed) - whole.topleft).elementwise() / Vector2(whole.size)
        if self.camera.follow(point, (frame.timeline.moment, frame.viewpoint, frame.aim, area)):
            del pen.targets[targets:]
            self._draw_board(pen, area, frame, motion)

    def _zoom_for(self, frame: Frame) -> None:
        """Closes in as a review opens, and draws back after it. A person's own zoom is kept."""
        usual = self._board_of(frame).study_zoom if frame.is_study else 1.0
        if usual != self._usual_zoom and self.camera.zoom == self._usual_zoom:
            self.camera.look_afresh(usual)
        self._usual_zoom = usual

    # Each position below is in pixels of the picture that was drawn last.

    def target_at(self, position: Vector2) -> Target | None:
        return self._pen.target_at(position) if self._pen else None

    def moment_at(self, position: Vector2) -> Target:
        """The moment on the timeline that is directly above or below a position."""
        share = (self._in_points(position).x - self._timeline_bar.left) / self._timeline_bar.width
        return Target(moment=round(min(1.0, max(0.0, share)) * self._last_moment))

    def is_on_timeline(self, position: Vector2) -> bool:
        """Whether a position is on the timeline's bar, or on the chart above it."""
        point = self._in_points(position)
        near_bar = self._timeline_bar.inflate(20, 8).collidepoint(point)
        return near_bar or self._chart_area.collidepoint(point)

    def share_of_board(self, position: Vector2) -> Vector2:
        """A position within the board's area, from (0, 0) at its top left to (1, 1)."""
        inside = self._in_points(position) - self._board_area.topleft
        return inside.elementwise() / Vector2(self._board_area.size)

    def _in_points(self, position: Vector2) -> Vector2:
        return position / (self._pen.scale if self._pen else 1)
