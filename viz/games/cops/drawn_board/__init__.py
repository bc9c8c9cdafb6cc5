"""Draws Cops & Robbers: the city, what is known of the robber, and the pieces."""

from typing import Any

from pygame import FRect, Vector2

from playhall.viz.drawing.board import FINGER, DrawnBoard, Motion, is_small
from playhall.viz.drawing.camera import SLACK
from playhall.viz.drawing.pen import LayerCache, Paint, Pen
from playhall.viz.games.cops.drawn_board.camera import point_to_follow, size_for_fingers
from playhall.viz.games.cops.drawn_board.keys import draw_bare_keys, draw_keys
from playhall.viz.games.cops.drawn_board.labels import draw_labels
from playhall.viz.games.cops.drawn_board.layout import PIECE_SIZE, PRICE_TEXT, MapLayout
from playhall.viz.games.cops.drawn_board.legend import LEGEND_HEIGHT, draw_legend, draw_phone_legend
from playhall.viz.games.cops.drawn_board.marks import draw_compared, draw_crosses, draw_marks
from playhall.viz.games.cops.drawn_board.pieces import draw_pieces
from playhall.viz.games.cops.drawn_board.signpost import draw_signpost
from playhall.viz.games.cops.drawn_board.spots import box
from playhall.viz.games.cops.picture import (
    CopsPicture,
    dangers,
    planned,
    suspected,
)
from playhall.viz.games.cops.proposals import Names
from playhall.viz.games.cops.street_names import NAME_TEXT, write_street_names
from playhall.viz.games.cops.streets import StreetMap
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target


class CopsDrawnBoard(DrawnBoard):
    study_zoom = 1.7

    def __init__(self) -> None:
        self._streets: StreetMap | None = None
        self._corner_targets: tuple[object, list[Any]] = (None, [])
        """The map and the pen that the corners' targets were made for, and those targets."""
        self._city_layer = LayerCache()
        self._room: tuple[float, float] | None = None
        """What a browser has for the board. No other screen says."""
        self._size: tuple[object, tuple[float, float]] = (None, (0, 0))
        """The city and the room that were last asked about, and the answer."""

    def size_in(self, room: tuple[float, float], frame: Frame) -> tuple[float, float]:
        self._room = room
        city = frame.picture.city
        if self._size[0] != (city, room):
            self._size = (city, room), size_for_fingers(city, room) if is_small(room) else room
        return self._size[1]

    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        picture: CopsPicture = frame.picture
        phone = self._room if self._room and is_small(self._room) else None
        above_legend = FRect(area.topleft, (area.w, area.h - (0 if phone else LEGEND_HEIGHT)))
        streets = self._street_map(pen, above_legend, picture)
        seen = area.clip(pen.visible)
        is_zoomed = self._room is None and area.width > seen.width + 2

        def draw_city() -> None:
            streets.draw()
            if is_zoomed and streets.block > NAME_TEXT + 4:  # else names fit only over streets
                prices = (box(streets.at[bank] + (0, 22), (56, 18)) for bank in picture.city.banks)
                above_row = FRect(seen.topleft, (seen.w, seen.h - LEGEND_HEIGHT))
                write_street_names(streets, above_row, prices)

        pen.layer(self._city_layer, (picture.city, tuple(area)), draw_city)
        draw_marks(streets, frame, few_glows=self._room is not None)
        self._make_corners_clickable(streets)

        keys = [corner for corner, key in frame.places.items() if key]
        marked = [streets.at[corner] for corner in (*dangers(frame), *suspected(frame))]
        layout = MapLayout(streets, picture, keys, marked)
        for tail, head in planned(frame):  # only words make way, since arrows come and go
            layout.spots.mark(streets.at[tail].move_towards(streets.at[head], PIECE_SIZE))
        draw_bare_keys(layout, frame)
        _draw_tethers(layout, picture)
        sight = area
        if phone:
            pen.followed = point_to_follow(streets, frame, phone)
            sight = box(pen.followed, phone).clamp(area)
        elif is_zoomed:
            sure = 1 - 2 * SLACK
            pen.followed = point_to_follow(streets, frame, (sure * seen.w, sure * seen.h))
        draw_labels(layout, frame, sight)
        _draw_landmarks(layout, picture)
        _mark_dangerous_landmarks(layout, frame)
        draw_pieces(layout, frame, motion, for_fingers=bool(phone))
        draw_keys(layout, frame)
        draw_compared(streets, frame)
        if phone:
            for corner in frame.places:
                pen.clickable(box(streets.at[corner], Vector2(FINGER)), Target(place=corner))
            draw_signpost(layout, picture, sight)
            if frame.in_play and picture.names:  # before that, the map has no marks
                draw_phone_legend(pen, sight, frame)
            return
        row = FRect(seen.x, seen.bottom - LEGEND_HEIGHT, seen.w, LEGEND_HEIGHT)
        draw_legend(pen, row, frame)
        if not frame.card:
            _name_hovered_corner(streets, picture, row)

    def _make_corners_clickable(self, streets: StreetMap) -> None:
        pen = streets.pen
        key = (streets, pen.scale, pen.visible)
        if self._corner_targets[0] == key:
            pen.targets += self._corner_targets[1]
            return
        first, size = len(pen.targets), Vector2(min(FINGER + 6, streets.block))
        for corner, at in streets.at.items():
            pen.clickable(box(at, size), Target(place=corner))
        self._corner_targets = key, pen.targets[first:]

    def _street_map(self, pen: Pen, area: FRect, picture: CopsPicture) -> StreetMap:
        """Fitting a large city is slow, so the map is kept until the city or the area changes."""
        kept = self._streets
        if kept is None or (kept.city, kept.area) != (picture.city, area):
            kept = self._streets = StreetMap(pen, area.copy(), picture.city)
        kept.pen = pen
        return kept


def _tether(streets: StreetMap, spot: FRect, corner: str, paint: Paint) -> None:
    """Ties a thing that has been moved aside to its corner."""
    at = streets.at[corner]
    if not spot.collidepoint(at):
        streets.pen.line([spot.center, at], streets.pen.faded(paint, 0.7), 1.5)


def _draw_tethers(layout: MapLayout, picture: CopsPicture) -> None:
    streets = layout.streets
    _tether(streets, layout.hq, picture.city.hq, "blue")
    for bank, spot in layout.banks.items():
        _tether(streets, spot, bank, "orange")
    for corner, spot in layout.keys.items():
        _tether(streets, spot, corner, "yellow")
    for body, spot in layout.pieces.items():
        corner = picture.pieces[body].corner
        _tether(streets, layout.rows.get(corner, spot), corner, "blue")


def _draw_landmarks(layout: MapLayout, picture: CopsPicture) -> None:
    streets, pen = layout.streets, layout.streets.pen
    for bank, balance in zip(picture.city.banks, picture.balances, strict=True):
        tone: Paint = "orange" if balance else "dim"
        streets.bank(Vector2(layout.banks[bank].center), tone)
        pen.tag(f"${balance:,}", layout.prices[bank].center, tone, PRICE_TEXT)
        pen.clickable(layout.banks[bank], Target(place=bank))
    streets.sign("HQ", Vector2(layout.hq.center), "blue")
    pen.clickable(layout.hq, Target(place=picture.city.hq))


def _mark_dangerous_landmarks(layout: MapLayout, frame: Frame) -> None:
    """A landmark covers its corner's cross, so it wears one."""
    pen, unsafe = layout.streets.pen, dangers(frame)
    for corner, spot in (layout.banks | {frame.picture.city.hq: layout.hq}).items():
        if corner in unsafe and spot.collidepoint(layout.streets.at[corner]):
            draw_crosses(pen, [Vector2(spot.topright)], 6)


def _who(picture: CopsPicture, body: int) -> str:
    """A spectator is given the name that the bots call it by."""
    if picture.you is None:
        return picture.names[body]
    if body == picture.you:
        return "you"
    return Names(picture.people, picture.you).of_piece(body)


def _name_hovered_corner(streets: StreetMap, picture: CopsPicture, row: FRect) -> None:
    """Names the corner under the mouse, and who is on it, in the legend's row: it hides no move."""
    pen = streets.pen
    corner = pen.hovered.place if pen.hovered else None
    if corner is None or corner not in streets.at:
        return
    names = [picture.city.corner[corner].title]
    if picture.names:
        there = [body for body, piece in picture.pieces.items() if piece.corner == corner]
        names += [_who(picture, body) for body in there]
    pen.box(row, "board")
    pen.text(" · ".join(names), row.center, "text", 16, bold=True, align=0.5)
