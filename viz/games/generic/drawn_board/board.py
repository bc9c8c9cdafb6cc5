"""Draws any game that has no board of its own: facts as tiles, the seats, and the legal moves."""

import math
from collections.abc import Sequence

from pygame import FRect, Vector2

from playhall.engine.support.text import listed
from playhall.viz.drawing.board import FINGER, WIDEST_PHONE, DrawnBoard, Motion, is_small
from playhall.viz.drawing.browser_pen import browser_pen
from playhall.viz.drawing.pen import Pen
from playhall.viz.drawing.signs import mark_move
from playhall.viz.games.generic.choices import Offer, offers_of
from playhall.viz.games.generic.drawn_board.small import draw_small
from playhall.viz.games.generic.facts import Fact
from playhall.viz.games.generic.presenter import SHOW, GenericPicture, seat_place
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.model.theme import Tone, hue

GAP = 12
TILE_HEIGHT = 104
SMALL_TILE_HEIGHT = 58
BUTTON_HEIGHT = 54
MAX_BUTTON_ROWS = 3
ROW_HEIGHT = 64
MIN_ROW_HEIGHT = 28
HEADING_HEIGHT = 28
TEXT_SIZE = 22


class GenericDrawnBoard(DrawnBoard):
    def size_in(self, room: tuple[float, float], frame: Frame) -> tuple[float, float]:
        if not is_small(room):
            return room
        width, height = map(round, room)
        while True:  # more room may make everything larger
            scrap = browser_pen(width, height, frame.theme)
            needed = math.ceil(draw_small(scrap, scrap.visible, frame))
            if needed <= height:
                return width, height
            width, height = min(width, WIDEST_PHONE), needed

    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        if is_small(area.size):
            draw_small(pen, area, frame)
            return
        picture: GenericPicture = frame.picture
        area = area.inflate(-2 * GAP, -2 * GAP)
        bottom = _draw_moves(pen, area, offers_of(frame))
        seats_height = HEADING_HEIGHT + MIN_ROW_HEIGHT * len(picture.rows)
        above = FRect(area.topleft, (area.width, bottom - area.top))
        above.height = max(above.height / 2, above.height - seats_height - GAP)
        top = _draw_facts(pen, above, picture.facts)
        _draw_seats(pen, FRect(area.left, top, area.width, bottom - top), frame)


def _page_with(index: int, count: int, per_page: int) -> range:
    """The indexes on the page that holds `index`, when `count` things are split into pages."""
    start = index // per_page * per_page
    return range(start, min(count, start + per_page))


def _draw_facts(pen: Pen, area: FRect, facts: Sequence[Fact]) -> float:
    """Draws a tile for each fact, large if they all fit that way. Returns the y below them."""
    for height in (TILE_HEIGHT, SMALL_TILE_HEIGHT):
        tiles = []
        x, y = area.topleft
        for fact in facts:
            wanted = max(
                pen.width(fact.label, 15), _value_width(pen, fact, _value_size(fact, height))
            )
            width = min(area.width, max(height, wanted + 2 * GAP + 2))
            if x + width > area.right + 1:
                x, y = area.left, y + height + GAP
            tiles.append(FRect(x, y, width, height))
            x += width + GAP
        if y + height <= area.bottom:
            break
    end = area.top
    for index, (fact, tile) in enumerate(zip(facts, tiles, strict=True)):
        if tile.bottom <= area.bottom:
            pen.box(tile, "background", 10)
            pen.text(fact.label, (tile.left + GAP, tile.top + 16), "dim", 15, room=tile.width - GAP)
            value = FRect(tile.left + GAP, tile.top + 24, tile.width - 2 * GAP, height - 28)
            _draw_value(pen, value, fact, _value_size(fact, height), "orange")
            end = tile.bottom + GAP
        else:
            more = f"No room for {listed(each.label.lower() for each in facts[index:])}. Zoom in."
            pen.text(more, (area.left, end), "dim", 15, room=area.width)
            return end + GAP
    return end


def _value_size(fact: Fact, tile_height: float) -> float:
    """The size of a fact's value. A short value on a large tile is written very large."""
    if tile_height < TILE_HEIGHT:
        return 17
    if fact.is_list or fact.is_blank or len(fact.words) > 12:
        return TEXT_SIZE
    return 52


def _card_widths(pen: Pen, fact: Fact, size: float) -> list[float]:
    return [max(1.3 * size, pen.width(part, size, bold=True) + 0.5 * size) for part in fact.parts]


def _value_width(pen: Pen, fact: Fact, size: float) -> float:
    if fact.is_list and fact.parts:
        return sum(_card_widths(pen, fact, size)) + 0.2 * size * (len(fact.parts) - 1)
    return pen.width(fact.words, size, bold=True)


def _draw_value(pen: Pen, area: FRect, fact: Fact, size: float, tone: Tone = "text") -> None:
    """Draws a fact's value: a list as a row of cards if they fit, and anything else as text."""
    shrunk = size * min(1, area.width / max(1, _value_width(pen, fact, size)))
    if not (fact.is_list and fact.parts and shrunk >= 0.6 * size):
        if shrunk < size:
            size = min(size, 17)
        if fact.is_blank:
            tone = "dim"
        pen.text(fact.words, area.midleft, tone, size, bold=True, room=area.width + 1)
        return
    x = area.left
    height = min(1.8 * size, area.height - 4)
    for part, width in zip(fact.parts, _card_widths(pen, fact, shrunk), strict=True):
        card = FRect(x, area.centery - height / 2, width, height)
        pen.box(card, "line", 5)
        pen.text(part, card.center, "text", shrunk, bold=True, align=0.5)
        x += width + 0.2 * shrunk


def _draw_seats(pen: Pen, area: FRect, frame: Frame) -> None:
    """Draws a table with a row for each seat. If they do not fit, the followed seat's page."""
    picture: GenericPicture = frame.picture
    room = area.height - HEADING_HEIGHT
    shown = _page_with(frame.followed, len(picture.rows), max(1, int(room // MIN_ROW_HEIGHT)))
    rows = [picture.rows[seat] for seat in shown]
    pitch = min(ROW_HEIGHT, room / len(rows))
    size = min(TEXT_SIZE, 0.55 * pitch)
    widest_name = max(pen.width(row.name, size, bold=True) for row in rows)
    names_width = min(area.width / 4, widest_name) + 66
    columns = list(zip(*(row.facts for row in rows), strict=False))
    widths = [
        max(pen.width(facts[0].label, 15), *(_value_width(pen, fact, size) for fact in facts))
        + 2 * GAP
        for facts in columns
    ]
    while sum(widths) > area.width - names_width:  # the widest column shrinks first
        widths[widths.index(max(widths))] *= 0.97
    lefts = [area.left + names_width + sum(widths[:column]) for column in range(len(widths))]
    for facts, left, width in zip(columns, lefts, widths, strict=True):
        pen.text(facts[0].label, (left, area.top + HEADING_HEIGHT / 2), "dim", 15, room=width - 4)
    if len(rows) < len(picture.rows):
        caption = f"{len(rows)} of {len(picture.rows)} seats"
        pen.text(
            caption, (area.left, area.top + HEADING_HEIGHT / 2), "dim", 15, room=names_width - 4
        )
    for index, row in enumerate(rows):
        strip = FRect(area.left, area.top + HEADING_HEIGHT + index * pitch, area.width, 0.9 * pitch)
        pen.box(strip, "background", 10)
        pen.clickable(strip, Target(place=seat_place(row.seat)))
        if row.seat == picture.me:
            pen.box(strip, hue(row.seat), 10, stroke=1.5)
        badge = (strip.left + 25, strip.centery)
        pen.disc(badge, 0.68 * size, hue(row.seat))
        pen.text(str(row.seat), badge, "background", 0.8 * size, bold=True, align=0.5)
        at = (strip.left + 48, strip.centery)
        pen.text(row.name, at, hue(row.seat), size, bold=True, room=names_width - 60)
        for fact, left, width in zip(row.facts, lefts, widths, strict=False):
            _draw_value(pen, FRect(left, strip.top, width - GAP, strip.height), fact, size)


def _draw_moves(pen: Pen, area: FRect, offers: Sequence[Offer]) -> float:
    """Draws the page of moves that holds the aim, along the bottom. Returns the y above them."""
    if not offers:
        return area.bottom
    widest = max(pen.width(offer.words, 20, bold=True) for offer in offers) + 2 * GAP
    per_row = max(1, int((area.width + 8) // (max(widest, BUTTON_HEIGHT) + 8)))
    pitch = min(max(2 * BUTTON_HEIGHT, widest) + 8, (area.width + 8) / min(per_row, len(offers)))
    aimed = next((index for index, offer in enumerate(offers) if offer.aimed), 0)
    page = _page_with(aimed, len(offers), per_row * MAX_BUTTON_ROWS)
    rows = min(MAX_BUTTON_ROWS, math.ceil(len(offers) / per_row))
    top = area.bottom - rows * (BUTTON_HEIGHT + 8) + 8
    heading = "" if offers[0].sign else "Your moves"
    if len(page) < len(offers):
        heading += f": {page[0] + 1} to {page[-1] + 1} of {len(offers)}"
        following = offers[page.stop % len(offers)]
        more = FRect(area.right - 120, top - FINGER, 120, FINGER)
        pen.clickable(more, Target(place=SHOW + following.move))
        pen.text("More moves", (area.right, top - 16), "yellow", 15, bold=True, align=1)
    pen.text(heading, (area.left, top - 16), "dim", 15)
    for position, index in enumerate(page):
        row, column = divmod(position, per_row)
        face = FRect(
            area.left + column * pitch, top + row * (BUTTON_HEIGHT + 8), pitch - 8, BUTTON_HEIGHT
        )
        _draw_button(pen, face, offers[index])
    return top - HEADING_HEIGHT - GAP


def _draw_button(pen: Pen, face: FRect, offer: Offer) -> None:
    hovered = pen.clickable(face, Target(place=offer.move))
    tint = 0.25 if hovered else 0.06
    pen.box(face, pen.faded("yellow", 1 if offer.aimed else tint), 8)
    pen.box(face, "yellow", 8, stroke=1.5)
    colour = pen.colour("background" if offer.aimed else "text")
    at = (face.centerx, face.centery - 8 if offer.key else face.centery)
    pen.text(offer.words, at, colour, 20, bold=True, align=0.5, room=face.width - 8)
    if offer.sign:
        mark_move(pen, face.topright + Vector2(-4, 4), offer.sign)
    if offer.key:
        colour = pen.colour("background" if offer.aimed else "dim")
        pen.text(f"key {offer.key}", (face.centerx, face.bottom - 13), colour, 13, align=0.5)
