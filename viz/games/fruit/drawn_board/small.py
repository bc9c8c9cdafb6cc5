"""Draws Fruit Salad on a phone: the bowl or the seats at the top, and the crates of fruit below."""

import math

from pygame import FRect, Vector2

from playhall.engine.games.fruit import TAKE
from playhall.viz.drawing.board import FINGER, SMALLEST_TEXT
from playhall.viz.drawing.pen import Pen
from playhall.viz.drawing.signs import mark_move
from playhall.viz.games.fruit.drawn_board.bowl import WOOD, draw_bowl, draw_covered_bowl
from playhall.viz.games.fruit.drawn_board.crates import draw_crates
from playhall.viz.games.fruit.picture import Fate, FruitPicture
from playhall.viz.games.fruit.thoughts import Thoughts
from playhall.viz.model.frame import Frame
from playhall.viz.model.presenter import seat_name
from playhall.viz.model.scene import SIGN_TONES
from playhall.viz.model.target import Target
from playhall.viz.model.theme import Tone

MARGIN = 6
SEAT_WIDTH = 80
HEADING_HEIGHT = 26
_FATES: dict[Fate, tuple[str, Tone]] = {
    "on offer": ("on offer", "yellow"),
    "passed": ("you passed", "blue"),
    "yours": ("yours!", "green"),
    "went by": ("going by", "dim"),
}


def draw_small(pen: Pen, area: FRect, frame: Frame, thoughts: Thoughts) -> None:
    picture: FruitPicture = frame.picture
    area = area.inflate(-2 * MARGIN, -2 * MARGIN)
    if picture.me is None:
        top = _draw_table(pen, area, frame, thoughts)
    else:
        top = _draw_place(pen, area, frame)
    draw_crates(pen, FRect(area.left, top, area.width, area.bottom - top), picture, thoughts)


def _draw_place(pen: Pen, area: FRect, frame: Frame) -> float:
    """A seat's own stretch of the table. Returns the y below it."""
    picture: FruitPicture = frame.picture
    table = FRect(area.topleft, (area.width, min(130, round(0.3 * area.height))))
    pen.box(table, pen.faded(WOOD, 0.3), 12)
    y = table.bottom - 12
    own = picture.served.get(picture.host)
    to_beat = f"Average: {picture.average:g}" if own is None else f"Yours: {own}"
    used = pen.text(
        to_beat, (table.left + 12, y), "text" if own is None else "green", 14, bold=True
    )
    room = table.width - used - 32
    pen.text(picture.place_in_line, (table.right - 10, y), size=13, align=1, room=room)
    size = min(0.88 * (table.height - 26), 0.25 * table.width)
    bowl_at = Vector2(table.left + 10 + size / 2, table.bottom - 22 - size / 2)
    beside = Vector2(bowl_at.x + size / 2 + 10, table.centery - 8)
    if shown := picture.on_show:
        words, tone = _FATES[shown.fate]
        if frame.aim is not None:
            words = "take it" if frame.aim == TAKE else "pass it"
        draw_bowl(pen, shown.bowl, bowl_at, size, tone, most=6)
        value = str(shown.value)
        large = min(0.6 * size, 150 / len(value), 56)
        beside.x += pen.text(value, beside, size=large, bold=True) + 8
        for row, (sign, move) in enumerate(frame.compared):
            at = beside + Vector2(10, 22 * row - 11)
            mark_move(pen, at, sign, 8)
            pen.text(move, at + Vector2(14, 0), SIGN_TONES[sign], 15, bold=True)
        if not frame.compared:
            pen.text("points", beside - (0, 9), size=15)
            pen.text(words, beside + Vector2(0, 9), tone, 15, bold=True)
    else:
        draw_covered_bowl(pen, bowl_at, size)
        pen.text("Waiting for a bowl", beside - (0, 10), size=17, bold=True)
        pen.text("Your tastes are below.", beside + Vector2(0, 10), size=14)
    _draw_to_come(pen, Vector2(table.right - 38, beside.y - 2), picture.to_come)
    return table.bottom + MARGIN


def _draw_to_come(pen: Pen, at: Vector2, count: int) -> None:
    for index in reversed(range(min(count, 3))):
        pen.sprite("cover", at + Vector2(9 * index - 9, -8), 36)
    words = f"{count} to come" if count else "no more"
    pen.text(words, at + Vector2(0, 18 if count else 3), size=SMALLEST_TEXT, align=0.5)


def _draw_table(pen: Pen, area: FRect, frame: Frame, thoughts: Thoughts) -> float:
    """The seats in serving order, or the page of them that has the bowl. Returns the y below."""
    picture: FruitPicture = frame.picture
    order = picture.serving_order
    most_rows = max(1, int(0.48 * area.height // FINGER))
    columns = min(
        max(3, math.ceil(len(order) / most_rows)), len(order), int(area.width // SEAT_WIDTH)
    )
    rows = min(math.ceil(len(order) / columns), most_rows)
    first = order.index(picture.host) // (rows * columns) * rows * columns
    width = area.width // columns
    seats = {
        seat: FRect(
            area.left + n % columns * width, area.top + n // columns * FINGER, width, FINGER
        )
        for n, seat in enumerate(order[first : first + rows * columns])
    }
    for seat, face in seats.items():
        pen.clickable(face, Target(place=f"seat {seat}"))
        _draw_seat(pen, face.inflate(-3, -3), frame, seat, thoughts)
    if picture.bowl and picture.chooser is not None:
        at = Vector2(seats[picture.host].bottomright) - (17, 14)
        with pen.piece(f"bowl {picture.round} {picture.number}", at):
            draw_bowl(pen, picture.bowl, at, 23, "blue")
    y = area.top + rows * FINGER + HEADING_HEIGHT / 2
    heading = picture.heading + ("" if frame.aim is None else f": {frame.aim}")
    pen.text(heading, (area.centerx, y), size=16, bold=True, align=0.5, room=area.width)
    return y + HEADING_HEIGHT / 2


def _draw_seat(pen: Pen, face: FRect, frame: Frame, seat: int, thoughts: Thoughts) -> None:
    picture: FruitPicture = frame.picture
    is_served = seat in picture.served
    pen.box(face, pen.faded(WOOD, 0.15 if is_served else 0.36), 8)
    if seat in (picture.chooser, frame.followed):
        pen.box(face, "yellow" if seat == picture.chooser else "text", 8, stroke=1.5)
    name = seat_name(picture.names, seat)
    pen.text(name, (face.left + 5, face.top + 11), size=SMALLEST_TEXT, room=face.width - 8)
    at = Vector2(face.left + 5, face.bottom - 12)
    at.x += pen.text(str(seat), at, "dim", SMALLEST_TEXT) + 4
    if seat in thoughts.seat_heat:
        pen.text(f"{thoughts.seat_heat[seat]:.3g}", at, "pink", SMALLEST_TEXT, bold=True)
    elif is_served:
        took = (face.right - 6, at.y)
        pen.text(str(picture.served[seat]), took, "green", 16, bold=True, align=1)
