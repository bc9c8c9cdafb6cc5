"""Draws any game on a phone, from the top down: the seats, the facts, and the legal moves."""

import math
from collections.abc import Sequence

from pygame import FRect, Vector2

from playhall.viz.drawing.board import FINGER, SMALLEST_TEXT
from playhall.viz.drawing.pen import Pen
from playhall.viz.drawing.signs import mark_move
from playhall.viz.games.generic.choices import Offer, offers_of
from playhall.viz.games.generic.facts import Fact
from playhall.viz.games.generic.presenter import GenericPicture, SeatRow, seat_place
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.model.theme import Tone, hue

GAP = 6
ROOMY = 1.35
"""Everything is this many times larger where few seats leave the room."""


def draw_small(pen: Pen, area: FRect, frame: Frame) -> float:
    """Returns the height that it needs. Moves go at the foot, under the thumb, if all fits."""
    picture: GenericPicture = frame.picture
    zoom = ROOMY if area.height >= 250 + 80 * len(picture.rows) else 1
    inside = area.inflate(-2 * GAP, -2 * GAP)
    y = inside.top
    for row in picture.rows:
        y = _draw_seat(pen, FRect(inside.left, y, inside.width, 0), row, picture.me, zoom)
    pen.followed = (area.centerx, y)
    y = _draw_facts(pen, FRect(inside.left, y, inside.width, 0), picture.facts, zoom)
    if offers := offers_of(frame):
        top, y = _draw_moves(pen, FRect(inside.left, y, inside.width, inside.bottom - y), offers)
        pen.followed = (area.centerx, top)
    return y - area.top


def _words(fact: Fact) -> str:
    """The items of a list stand further apart than words do."""
    return fact.words.replace(" ", "\N{NO-BREAK SPACE} ") if fact.is_list else fact.words


def _draw_facts(pen: Pen, area: FRect, facts: Sequence[Fact], zoom: float) -> float:
    """Draws a tile for each fact, in rows. Returns the y below them."""
    x, y = area.topleft
    height = round(54 * zoom)
    for fact in facts:
        size = round(zoom * (30 if len(fact.words) <= 4 and not fact.is_list else 17))
        wanted = max(pen.width(fact.label, 13), pen.width(_words(fact), size, bold=True))
        width = min(area.width, max(height, wanted + 22))
        if x + width > area.right + 1:
            x, y = area.left, y + height + GAP
        pen.box(FRect(x, y, width, height), "background", 10)
        pen.text(fact.label, (x + 10, y + 13), "dim", 13, room=width - 20)
        at = (x + 10, y + 8 + height / 2)
        tone: Tone = "dim" if fact.is_blank else "orange"
        pen.text(_words(fact), at, tone, size, bold=True, room=width - 20)
        x += width + GAP
    return y + height + GAP if facts else y


def _draw_seat(pen: Pen, area: FRect, row: SeatRow, me: int | None, zoom: float) -> float:
    """Draws a seat's name, then its facts on as many lines as they need. Returns the y below."""
    size, pitch = round(14 * zoom), round(19 * zoom)
    left, right = area.left + 10, area.right - 10
    name = f"{row.seat} {row.name}"
    x, line = left + pen.width(name, size, bold=True) + 14, 0
    spots = []
    for fact in sorted(row.facts, key=lambda fact: fact.is_list):
        width = pen.width(fact.label, SMALLEST_TEXT) + 5 + pen.width(_words(fact), size, bold=True)
        if x > left and (x + width > right or (fact.is_list and not line)):
            x, line = left, line + 1
        spots.append((fact, x, line))
        x += width + 12
    strip = FRect(area.topleft, (area.width, max(FINGER, pitch * (line + 1.3))))
    pen.box(strip, "background", 10)
    pen.clickable(strip, Target(place=seat_place(row.seat)))
    if row.seat == me:
        pen.box(strip, hue(row.seat), 10, stroke=1.5)
    top = strip.centery - pitch * line / 2
    pen.text(name, (left, top), hue(row.seat), size, bold=True)
    for fact, x, line in spots:
        y = top + pitch * line
        x += pen.text(fact.label, (x, y), "dim", SMALLEST_TEXT, room=area.width / 2) + 5
        pen.text(_words(fact), (x, y), size=size, bold=True, room=right - x + 1)
    return strip.bottom + GAP


def _draw_moves(pen: Pen, area: FRect, offers: Sequence[Offer]) -> tuple[float, float]:
    """Draws a button for every move. Returns the y above them, and the y below them."""
    widest = max(pen.width(offer.words, 17, bold=True) for offer in offers) + 12
    least = max(widest, FINGER * (1.6 if len(offers) <= 8 and area.height > 3 * FINGER else 1))
    most_per_row = max(1, int((area.width + GAP) // (least + GAP)))
    rows = math.ceil(len(offers) / most_per_row)
    per_row = math.ceil(len(offers) / rows)
    across = (area.width + GAP) / per_row
    down = min(72, max(FINGER + GAP, (area.height + GAP) // rows))
    top = max(area.top, area.bottom + GAP - rows * down)
    for index, offer in enumerate(offers):
        row, column = divmod(index, per_row)
        face = FRect(area.left + column * across, top + row * down, across - GAP, down - GAP)
        pen.clickable(face, Target(place=offer.move))
        pen.box(face, "yellow", 8, stroke=0 if offer.aimed else 1.5)
        ink = pen.colour("background" if offer.aimed else "text")
        pen.text(offer.words, face.center, ink, 17, bold=True, align=0.5, room=face.width - 8)
        if offer.sign:
            mark_move(pen, face.midleft + Vector2(18, 0), offer.sign)
    return top, top + rows * down
