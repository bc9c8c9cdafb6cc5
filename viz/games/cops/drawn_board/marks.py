"""The marks that lie on the streets, under the pieces."""

import math
from collections.abc import Iterable, Mapping, Sequence

from pygame import Vector2

from playhall.viz.drawing.pen import Paint, Pen, Point
from playhall.viz.drawing.signs import mark_move
from playhall.viz.games.cops.compared import compared_steps
from playhall.viz.games.cops.picture import (
    Arrow,
    CopsPicture,
    aimed,
    chosen_cop,
    dangers,
    in_mind,
    planned,
    proposals,
    routes,
    suspected,
)
from playhall.viz.games.cops.routes import Route, route
from playhall.viz.games.cops.streets import StreetMap
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import SIGN_TONES

GOAL_RADIUS = 20
_LEAST_GLOW = 0.1
"""A corner that is less likely than this share of the likeliest gets only a dot."""
_DOT_SIZES = 5
_FRESH_STEPS = 3
_ARROW_GAP = 15
"""An arrow stops this far short of its corner."""


def draw_marks(streets: StreetMap, frame: Frame, few_glows: bool) -> None:
    """Marks of one kind are one shape, since a browser is sent each shape that changes."""
    pen, at = streets.pen, streets.at
    picture: CopsPicture = frame.picture
    block = min(60.0, streets.block)
    if picture.arrest:
        pen.sprite("glow", at[picture.arrest], 150, "blue")
    suspects = suspected(frame)
    unsafe = dangers(frame)
    least_glow = _LEAST_GLOW * (max(1, math.fsum(suspects.values())) if few_glows else 1)
    for corner, share in suspects.items():
        if share >= least_glow:
            pen.sprite("glow", at[corner], max(18, 1.5 * block), "red", 0.1 + 0.6 * share)
    smelt = [at[corner] for corner in picture.scent if corner not in unsafe]
    draw_rings(pen, smelt, streets.corner_radius)
    _draw_suspects(streets, suspects, max(6, 0.2 * block))
    _draw_trail(pen, [at[corner] for corner in picture.trail])
    _, path = in_mind(frame)
    pen.line([at[corner] for corner in path], pen.faded("pink", 0.8), 3)
    if hovered := _hovered_route(pen, frame):
        _draw_routes(streets, [hovered], pen.faded("yellow", 0.55))
    plans = proposals(frame)
    for number, plan in enumerate(plans):  # side by side, where they share a street
        aside = Vector2(4, 4) * (number - (len(plans) - 1) / 2)
        _draw_routes(streets, plan.routes.values(), plan.tone, aside)
    _draw_routes(streets, routes(frame).values(), "yellow")
    draw_crosses(pen, [at[corner] for corner in unsafe], max(4, 0.13 * block))
    _draw_arrows(streets, planned(frame), "green", 3)
    _draw_arrows(streets, aimed(frame), "yellow", 4)


def draw_compared(streets: StreetMap, frame: Frame) -> None:
    """A review's two moves. The sign of a wait stands beside the piece."""
    for sign, (start, end) in compared_steps(frame):
        _draw_arrows(streets, [(start, end)], SIGN_TONES[sign], 4)
        at = streets.at[end]
        is_taken = any(piece.corner == end for piece in frame.picture.pieces.values())
        mark_move(streets.pen, at + Vector2(14, 16) if is_taken else at, sign)


def _draw_suspects(streets: StreetMap, suspects: Mapping[str, float], largest: float) -> None:
    """Solid dots as well as the glows, which a projector washes out."""
    by_size: list[list[Vector2]] = [[] for _ in range(_DOT_SIZES)]
    for corner, share in suspects.items():
        by_size[round(share**0.5 * (_DOT_SIZES - 1))].append(streets.at[corner])
    for size, points in enumerate(by_size):
        streets.pen.dots(points, largest * (0.4 + 0.6 * size / (_DOT_SIZES - 1)), "red")


def _draw_trail(pen: Pen, points: Sequence[Vector2]) -> None:
    """Its last few steps are brighter."""
    pen.line(points[:-_FRESH_STEPS], pen.faded("red", 0.45), 2.5)
    pen.line(points[-_FRESH_STEPS - 1 :], pen.faded("red", 0.7), 4)


def _hovered_route(pen: Pen, frame: Frame) -> Route:
    """The way that a click would take, if the mouse is over a far corner."""
    picture: CopsPicture = frame.picture
    corner = pen.hovered.place if pen.hovered else None
    if (chosen := chosen_cop(frame)) and corner in picture.city.corner:
        return route(picture.city, picture.pieces[chosen], corner, picture.cops)
    piece = None if picture.me is None else picture.pieces.get(picture.me)
    # The piece's own corner is a choice only when the person is choosing where it goes.
    if not piece or piece.corner not in frame.places or corner in frame.places:
        return ()
    return route(picture.city, piece, corner, picture.cops) if corner in picture.city.corner else ()


def draw_rings(pen: Pen, points: Sequence[Vector2], radius: float) -> None:
    """A rim round corners of this radius."""
    pen.dots(points, radius + 3, pen.faded("blue", 0.9))
    pen.dots(points, radius + 1, pen.faded("dim", 0.25))


def draw_crosses(pen: Pen, points: Sequence[Vector2], arm: float) -> None:
    pen.dots(points, 1.3 * arm, "board")
    arms = (round(Vector2(arm, arm)), round(Vector2(arm, -arm)))
    pen.lines([(at - reach, at + reach) for at in points for reach in arms], "red", 2.5)


def _draw_routes(
    streets: StreetMap, ways: Iterable[Route], paint: Paint, aside: Point = (0, 0)
) -> None:
    """For each, a line with a dot for each move, and a ring round the goal."""
    pen = streets.pen
    lines = [[streets.at[corner] + aside for corner in way] for way in ways]
    pen.lines(lines, paint, 3)
    pen.dots([point for line in lines for point in line], 4, paint)
    for line in lines:
        pen.disc(line[-1], GOAL_RADIUS, paint, stroke=3)


def _draw_arrows(streets: StreetMap, arrows: Iterable[Arrow], paint: Paint, width: float) -> None:
    lines = []
    for source, target in arrows:
        start, end = streets.at[source], streets.at[target]
        if length := start.distance_to(end):
            tip = start.lerp(end, max(0.5, 1 - _ARROW_GAP / length))
            back = (start - end) * (5 + width) / length
            barbs = [tip + back.rotate(angle) for angle in (28, -28)]
            lines.append([round(point) for point in (start, tip, *barbs, tip)])
    streets.pen.lines(lines, paint, width)
