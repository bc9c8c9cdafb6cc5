"""Draws the nine squares in a friend's sight, large enough to tap, and the pieces that it holds."""

from pygame import FRect, Vector2

from playhall.engine.games.together import MOVES, STAY, STEPS
from playhall.viz.drawing.board import SMALLEST_TEXT
from playhall.viz.drawing.pen import Pen
from playhall.viz.games.together.picture import TogetherPicture
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.model.theme import hue

CHIP = 20


def draw_pad(pen: Pen, area: FRect, frame: Frame) -> None:
    """Its places stay between turns, so that a tap can stop an order and little is redrawn."""
    picture: TogetherPicture = frame.picture
    assert picture.me is not None
    aimed = None if frame.aim is None else MOVES[frame.aim]
    ground, ink = pen.faded("line", 0.9), pen.faded("yellow", 0.85)
    side = area.width / 3
    for move, step in STEPS.items():
        face = FRect(area.topleft + Vector2(step[0] + 1, step[1] + 1) * side, (side, side))
        pen.clickable(face, Target(place=move))
        face = face.inflate(-3, -3)
        pen.box(face, pen.faded("yellow", 0.4) if move == aimed else ground, 9)
        if move == (aimed or (picture.advised if frame.my_turn else None)):
            pen.box(face, "yellow", 9, stroke=3)
        square = picture.board.moved(picture.friends[picture.me], step)
        pieces = [trail.piece for trail in picture.trails if square in trail.footprints]
        for index, piece in enumerate(pieces):
            pen.box(FRect(face.left + 5 + 8 * index, face.bottom - 11, 7, 7), hue(piece), 2)
        seats = [seat for seat, at in picture.friends.items() if at == square]
        if seats:
            _draw_friends(pen, Vector2(face.center), seats, picture.me if move == STAY else None)
        else:
            way = Vector2(step).normalize()
            pen.arrow(face.center - 10 * way, face.center + 11 * way, ink, 2.5)


def _draw_friends(pen: Pen, at: Vector2, seats: list[int], me: int | None) -> None:
    """The first of them in full, and the rest peeping out behind it."""
    for index, seat in reversed(list(enumerate(seats[1:3], 1))):
        pen.disc(at + Vector2(4, -3) * index, 12, hue(seat))
    if seats[0] == me:
        pen.disc(at, 14.5, "text")
    pen.disc(at, 12, hue(seats[0]))
    size = 15 if seats[0] < 100 else SMALLEST_TEXT
    pen.text(str(seats[0]), at, "background", size, bold=True, align=0.5)


def draw_hand(pen: Pen, area: FRect, picture: TogetherPicture) -> None:
    """A chip for each piece, filled once it is held. With too many, only the count."""
    count = f"{len(picture.held)} of {picture.players} pieces"
    pen.text(count, (area.left, area.top + 10), size=15, bold=True, room=area.width)
    pitch = CHIP + 3
    columns = max(1, int((area.width + 3) // pitch))
    if picture.players > columns * ((area.height - 24) // pitch):
        return
    for piece in range(picture.players):
        row, column = divmod(piece, columns)
        chip = FRect(area.left + column * pitch, area.top + 24 + row * pitch, CHIP, CHIP)
        is_held = piece in picture.held
        pen.box(chip, hue(piece), 4, stroke=0 if is_held else 1)
        ink = "background" if is_held else hue(piece)
        pen.text(str(piece), chip.center, ink, SMALLEST_TEXT, bold=True, align=0.5)
