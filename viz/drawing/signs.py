"""Draws a review's signs on discs: a grade, a cross for a worse move, a tick for a better."""

from pygame import Vector2

from playhall.viz.drawing.pen import Pen, Point
from playhall.viz.model.scene import BETTER, SIGN_TONES, WORSE
from playhall.viz.model.theme import Tone

FLAG_RADIUS = 11
_STROKES = {
    WORSE: [[(-0.4, -0.4), (0.4, 0.4)], [(-0.4, 0.4), (0.4, -0.4)]],
    BETTER: [[(-0.48, 0.05), (-0.12, 0.4), (0.48, -0.35)]],
}


def draw_sign(pen: Pen, centre: Point, sign: str, tone: Tone, radius: float = FLAG_RADIUS) -> None:
    pen.disc(centre, radius, tone)
    if sign in _STROKES:
        lines = [[Vector2(at) * radius + centre for at in line] for line in _STROKES[sign]]
        pen.lines(lines, "background", radius / 4.5)
    else:
        pen.text(sign, centre, "background", 1.4 * radius, bold=True, align=0.5)


def mark_move(pen: Pen, centre: Point, sign: str, radius: float = FLAG_RADIUS) -> None:
    """For a board, on the place of one of its frame's `compared` moves."""
    pen.disc(centre, radius + 2, "board")
    draw_sign(pen, centre, sign, SIGN_TONES[sign], radius)
