"""Draws the moves that are open to a person, and makes their squares clickable."""

from collections.abc import Iterable, Iterator

from pygame import FRect, Vector2

from playhall.engine.games.together import MOVES, STAY, STEPS, Square
from playhall.viz.drawing.signs import mark_move
from playhall.viz.games.together.compass import NAME_OF, move_towards
from playhall.viz.games.together.drawn_board.field import Field
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import SIGN_TONES
from playhall.viz.model.target import Target
from playhall.viz.model.theme import Tone


def offer_moves(field: Field) -> None:
    pen = field.pen
    picture = field.picture
    draw_dots(field, picture.route)
    for place, square in picture.far_places():
        centre = field.rect.topleft + field.in_points(picture.shown(square) + Vector2(0.5))
        if pen.clickable(_face(field, centre), Target(place=place)):
            draw_dots(field, _way_to(field, square))
            pen.box(_face(field, centre).inflate(-2, -2), "yellow", field.cell / 5, 3)
    for move, offset in STEPS.items():
        face = _face(field, field.centre_at(offset))
        hovered = pen.clickable(face, Target(place=move))
        if hovered or move == picture.advised:
            pen.box(face.inflate(2, 2), "yellow", field.cell / 5, 3)
        elif move != STAY:
            pen.box(face.inflate(-2, -2), pen.faded("yellow", 0.5), field.cell / 5, 1.5)


def _face(field: Field, centre: Vector2) -> FRect:
    return FRect(centre - field.pitch / 2, field.pitch)


def draw_dots(field: Field, squares: Iterable[Square]) -> None:
    """Dots a way across the board, but not over any number."""
    picture = field.picture
    ghosts = (ghost.square for ghost in picture.ghosts.values())
    numbered = {*picture.friends.values(), *picture.trail_labels(), *ghosts}
    for square in squares:
        if square not in numbered:
            for centre in field.centres(square):
                field.pen.disc(centre, max(2, 0.08 * field.cell), "text")


def _way_to(field: Field, goal: Square) -> Iterator[Square]:
    assert field.picture.me is not None
    square = field.picture.friends[field.picture.me]
    while square != goal:
        square = field.board.moved(square, STEPS[move_towards(field.board, square, goal)])
        yield square


def _draw_step(field: Field, move: str, tone: Tone) -> Vector2:
    """An arrow, or a ring for staying. Returns a spot beyond it, and beyond any friend there."""
    pen = field.pen
    me = field.centre_at((0, 0))
    offset = field.in_points(STEPS[move])
    if offset:
        length = max(offset.length() + 0.15 * field.cell, field.radius + 24)
        direction = offset.normalize()
        start = me + direction * field.radius
        pen.arrow(start, me + direction * length, tone, max(4, field.cell / 9))
        return me + direction * (max(length, offset.length() + field.radius) + 13)
    pen.disc(me, field.radius + 8, tone, stroke=4)
    return me + Vector2(field.radius + 8, 0).rotate(-22)


def draw_aim(field: Field, move: str) -> None:
    """Marks and names the move that is aimed at."""
    _draw_step(field, move, "yellow")
    above = max(1.5 * field.pitch.y, field.radius + 24) + 14
    words = move if move == STAY else f"go {NAME_OF[move]}"
    field.pen.tag(words, field.centre_at((0, 0)) - (0, above), "yellow", 17)


def draw_compared(field: Field, frame: Frame) -> None:
    for sign, move in frame.compared:
        mark_move(field.pen, _draw_step(field, MOVES[move], SIGN_TONES[sign]), sign)
