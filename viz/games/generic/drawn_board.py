"""Any game in the window: its facts as tiles, a row for each seat, and the legal moves."""

from collections.abc import Sequence

from pygame import FRect

from playhall.engine.support.text import listed
from playhall.viz.drawing.board import DrawnBoard, Motion
from playhall.viz.drawing.pen import Pen
from playhall.viz.games.generic.choices import Offer, offers_of
from playhall.viz.games.generic.facts import Fact
from playhall.viz.games.generic.presenter import GenericPicture, seat_place
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.model.theme import hue

GAP = 12
TILE, SMALL_TILE = 104, 58
BUTTON = 54
MOST_BUTTON_ROWS = 3
ROW, LEAST_ROW = 64, 28
HEADINGS = 28
SIZE = 22


class GenericDrawnBoard(DrawnBoard):
    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        picture: GenericPicture = frame.picture
        area = area.inflate(-2 * GAP, -2 * GAP)
        bottom = _moves(pen, area, offers_of(frame))
        seats = HEADINGS + LEAST_ROW * len(picture.rows)
        above = FRect(area.topleft, (area.width, bottom - area.top))
        above.height = max(above.height / 2, above.height - seats - GAP)
        top = _tiles(pen, above, picture.facts)
        _seats(pen, FRect(area.left, top, area.width, bottom - top), frame)


def _page(focus: int, count: int, room: int) -> range:
    start = focus // room * room
    return range(start, min(count, start + room))


def _tiles(pen: Pen, area: FRect, facts: Sequence[Fact]) -> float:
    """Large if they all fit so. Returns where they end."""
    for height in (TILE, SMALL_TILE):
        tiles, x, y = [], area.left, area.top
        for fact in facts:
            wanted = max(pen.width(fact.label, 15), _width(pen, fact, _type_size(fact, height)))
            width = min(area.width, max(height, wanted + 2 * GAP + 2))
            if x + width > area.right + 1:
                x, y = area.left, y + height + GAP
            tiles.append(FRect(x, y, width, height))
            x += width + GAP
        if y + height <= area.bottom:
            break
    end = area.top
    for number, (fact, tile) in enumerate(zip(facts, tiles, strict=True)):
        if tile.bottom <= area.bottom:
            pen.box(tile, "background", 10)
            pen.text(fact.label, (tile.left + GAP, tile.top + 16), "dim", 15, room=tile.width - GAP)
            value = FRect(tile.left + GAP, tile.top + 24, tile.width - 2 * GAP, height - 28)
            _value(pen, value, fact, _type_size(fact, height), stressed=True)
            end = tile.bottom + GAP
        else:
            more = f"No room for {listed(each.label.lower() for each in facts[number:])}. Zoom in."
            pen.text(more, (area.left, end), "dim", 15, room=area.width)
            return end + GAP
    return end


def _type_size(fact: Fact, tile: float) -> float:
    modest = fact.is_list or fact.is_blank or len(fact.words) > 12
    return 17 if tile < TILE else SIZE if modest else 52


def _card_widths(pen: Pen, fact: Fact, size: float) -> list[float]:
    return [max(1.3 * size, pen.width(part, size, True) + 0.5 * size) for part in fact.parts]


def _width(pen: Pen, fact: Fact, size: float) -> float:
    if fact.is_list and fact.parts:
        return sum(_card_widths(pen, fact, size)) + 0.2 * size * (len(fact.parts) - 1)
    return pen.width(fact.words, size, True)


def _value(pen: Pen, area: FRect, fact: Fact, size: float, stressed: bool = False) -> None:
    """A list is a row of cards, where they fit."""
    shrunk = size * min(1, area.width / max(1, _width(pen, fact, size)))
    if not (fact.is_list and fact.parts and shrunk >= 0.6 * size):
        size = min(size, 17) if shrunk < size else size
        tone = pen.colour("dim" if fact.is_blank else "orange" if stressed else "text")
        pen.text(fact.words, area.midleft, tone, size, bold=True, room=area.width + 1)
        return
    x, height = area.left, min(1.8 * size, area.height - 4)
    for part, width in zip(fact.parts, _card_widths(pen, fact, shrunk), strict=True):
        card = FRect(x, area.centery - height / 2, width, height)
        pen.box(card, "line", 5)
        pen.text(part, card.center, "text", shrunk, bold=True, align=0.5)
        x += width + 0.2 * shrunk


def _seats(pen: Pen, area: FRect, frame: Frame) -> None:
    picture: GenericPicture = frame.picture
    room = area.height - HEADINGS
    shown = _page(frame.followed, len(picture.rows), max(1, int(room // LEAST_ROW)))
    rows = [picture.rows[seat] for seat in shown]
    pitch = min(ROW, room / len(rows))
    size = min(SIZE, 0.55 * pitch)
    names = min(area.width / 4, max(pen.width(row.name, size, True) for row in rows)) + 66
    columns = list(zip(*(row.facts for row in rows), strict=False))
    widths = [
        max(pen.width(facts[0].label, 15), *(_width(pen, fact, size) for fact in facts)) + 2 * GAP
        for facts in columns
    ]
    while sum(widths) > area.width - names:  # the widest gives way
        widths[widths.index(max(widths))] *= 0.97
    lefts = [area.left + names + sum(widths[:column]) for column in range(len(widths))]
    for facts, left, width in zip(columns, lefts, widths, strict=True):
        pen.text(facts[0].label, (left, area.top + HEADINGS / 2), "dim", 15, room=width - 4)
    if len(rows) < len(picture.rows):
        some = f"{len(rows)} of {len(picture.rows)} seats"
        pen.text(some, (area.left, area.top + HEADINGS / 2), "dim", 15, room=names - 4)
    for number, row in enumerate(rows):
        strip = FRect(area.left, area.top + HEADINGS + number * pitch, area.width, 0.9 * pitch)
        pen.box(strip, "background", 10)
        pen.clickable(strip, Target(place=seat_place(row.seat)))
        if row.seat == picture.me:
            pen.box(strip, hue(row.seat), 10, stroke=1.5)
        badge = (strip.left + 25, strip.centery)
        pen.disc(badge, 0.68 * size, hue(row.seat))
        pen.text(str(row.seat), badge, "background", 0.8 * size, bold=True, align=0.5)
        at = (strip.left + 48, strip.centery)
        pen.text(row.name, at, hue(row.seat), size, bold=True, room=names - 60)
        for fact, left, width in zip(row.facts, lefts, widths, strict=False):
            _value(pen, FRect(left, strip.top, width - GAP, strip.height), fact, size)


def _moves(pen: Pen, area: FRect, offers: Sequence[Offer]) -> float:
    """The page on which the aim lies, along the bottom. Returns where it starts."""
    if not offers:
        return area.bottom
    widest = max(pen.width(offer.words, 20, True) for offer in offers) + 2 * GAP
    across = max(1, int((area.width + 8) // (max(widest, BUTTON) + 8)))
    pitch = min(max(2 * BUTTON, widest) + 8, (area.width + 8) / min(across, len(offers)))
    aimed = next((number for number, offer in enumerate(offers) if offer.aimed), 0)
    page = _page(aimed, len(offers), across * MOST_BUTTON_ROWS)
    rows = min(MOST_BUTTON_ROWS, -(-len(offers) // across))
    top = area.bottom - rows * (BUTTON + 8) + 8
    more = f": {page[0] + 1} to {page[-1] + 1} of {len(offers)}. The arrows show more."
    pen.text("Your moves" + more * (len(page) < len(offers)), (area.left, top - 16), "dim", 15)
    for place, number in enumerate(page):
        row, column = divmod(place, across)
        face = FRect(area.left + column * pitch, top + row * (BUTTON + 8), pitch - 8, BUTTON)
        _button(pen, face, offers[number])
    return top - HEADINGS - GAP


def _button(pen: Pen, face: FRect, offer: Offer) -> None:
    hovered = pen.clickable(face, Target(place=offer.move))
    pen.box(face, pen.faded("yellow", 1 if offer.aimed else 0.25 if hovered else 0.06), 8)
    pen.box(face, "yellow", 8, stroke=1.5)
    words = pen.colour("background" if offer.aimed else "text")
    at = (face.centerx, face.centery - 8 * bool(offer.key))
    pen.text(offer.words, at, words, 20, bold=True, align=0.5, room=face.width - 8)
    if offer.key:
        key = pen.colour("background" if offer.aimed else "dim")
        pen.text(f"key {offer.key}", (face.centerx, face.bottom - 13), key, 13, align=0.5)
