"""Draws Gunslinger: fits the ring to the area, and draws the standoff and its legend."""

from pygame import FRect, Vector2

from playhall.viz.drawing.board import WIDEST_PHONE, DrawnBoard, Motion, is_small
from playhall.viz.drawing.pen import LayerCache, Pen
from playhall.viz.games.gunslinger.drawn_board.ring import ring_of
from playhall.viz.games.gunslinger.drawn_board.signs import (
    draw_legend,
)
from playhall.viz.games.gunslinger.drawn_board.small_ring import height_needed, small_ring_of
from playhall.viz.games.gunslinger.drawn_board.standoff import LEGEND_HEIGHT, Standoff, progress_of
from playhall.viz.games.gunslinger.picture import GunslingerPicture
from playhall.viz.games.gunslinger.thoughts import in_mind
from playhall.viz.model.frame import Frame


class GunslingerDrawnBoard(DrawnBoard):
    def __init__(self) -> None:
        self._ground = LayerCache()

    def words_must_wait(self, frame: Frame, motion: Motion) -> bool:
        picture: GunslingerPicture = frame.picture
        return bool(picture.volley and picture.volley.died) and progress_of(picture, motion) < 1

    def size_in(self, room: tuple[float, float], frame: Frame) -> tuple[float, float]:
        if not is_small(room):
            return room
        count, height = len(frame.picture.names), room[1] - LEGEND_HEIGHT
        if height_needed(count, room[0], height) == height:
            return room
        width = min(room[0], WIDEST_PHONE)
        return width, height_needed(count, width, height) + LEGEND_HEIGHT

    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        above_legend = FRect(area.topleft, (area.width, area.height - LEGEND_HEIGHT))
        fit = small_ring_of if is_small(area.size) else ring_of
        ring = fit(len(frame.picture.names), frame.picture.me or 0, *above_legend.size)
        standoff = Standoff(pen, above_legend, ring, frame, motion)
        pen.followed = standoff.at[frame.followed]
        heat, path = in_mind(frame)
        pen.layer(self._ground, (tuple(above_legend), ring.edge), standoff.draw_ground)
        standoff.draw_heading()
        standoff.draw_heat(heat)
        standoff.draw_shots(over_seats=False)
        standoff.draw_path(path)
        for seat in range(len(frame.picture.names)):
            standoff.draw_seat(seat)
        standoff.draw_shots(over_seats=True)
        if not frame.is_study:  # a review has its own figure for the move
            standoff.label_heat(heat)
        standoff.draw_aim()
        standoff.draw_hovered()
        legend_at = Vector2(area.left + 10, area.bottom - LEGEND_HEIGHT / 2)
        draw_legend(pen, legend_at, frame, bool(heat), is_brief=ring.is_small)
