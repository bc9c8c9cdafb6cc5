"""Draws Cops & Robbers: the city, what is known of the robber, and the pieces."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

from pygame import FRect, Vector2

from playhall.engine.games.cops import ROBBER_SEAT, Piece
from playhall.viz.drawing.board import DrawnBoard, Motion
from playhall.viz.drawing.pen import LayerCache, Paint, Pen
from playhall.viz.games.cops.picture import Arrow, CopsPicture, aimed, in_mind, planned
from playhall.viz.games.cops.streets import StreetMap
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target

PIECE_SIZE = 32
_CROWD_RADII = {1: 0, 2: 15, 3: 18, 4: 21, 5: 25, 6: 29}
"""How far from a corner its pieces stand, by how many there are."""
_LANDMARK_RADIUS = 19


class CopsDrawnBoard(DrawnBoard):
    def __init__(self) -> None:
        self._streets: StreetMap | None = None
        self._city_layer = LayerCache()

    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        picture: CopsPicture = frame.picture
        streets = self._street_map(pen, area, picture)
        pen.layer(self._city_layer, (picture.city, tuple(area)), streets.draw)
        heat, path = in_mind(frame)
        _draw_heat_smell_and_trail(streets, picture, heat)
        pen.line([streets.at[corner] for corner in path], pen.faded("pink", 0.8), 3)
        streets.landmarks(picture.balances)
        _draw_evidence(streets, picture)
        _draw_arrows(streets, planned(frame), "green", 3)
        _draw_arrows(streets, aimed(frame), "yellow", 4)
        _draw_pieces(streets, picture, motion, frame.followed if frame.note else None)
        _make_corners_clickable(streets, picture)
        _draw_choices(streets, frame)
        _name_hovered_corner(streets, picture)

    def _street_map(self, pen: Pen, area: FRect, picture: CopsPicture) -> StreetMap:
        """Fitting a large city is slow, so the map is kept until the city or the area changes."""
        kept = self._streets
        if kept is None or (kept.city, kept.area) != (picture.city, area):
            kept = self._streets = StreetMap(pen, area.copy(), picture.city)
        kept.pen = pen
        return kept


def _draw_heat_smell_and_trail(
    streets: StreetMap, picture: CopsPicture, heat: Mapping[str, float]
) -> None:
    pen = streets.pen
    at = streets.at
    block = min(60.0, streets.block)
    for corner, share in heat.items():
        pen.sprite("glow", at[corner], max(18, 1.5 * block), "red", 0.15 + 0.55 * share)
    for corner, share in heat.items():  # a solid dot too, since a projector washes a glow out
        pen.disc(at[corner], max(5, 0.2 * block) * (0.55 + 0.45 * share), "red")
    for corner in picture.scent:
        pen.disc(at[corner], max(3, 0.17 * block), pen.faded("blue", 0.75), stroke=1.5)
    for corner in picture.smelt:
        pen.sprite("glow", at[corner], max(24, 1.3 * block), "yellow", 0.7)
    for number, (earlier, later) in enumerate(pairwise(picture.trail), 1):
        freshness = number / len(picture.trail)
        colour = pen.faded("red", 0.2 + 0.7 * freshness)
        pen.line([at[earlier], at[later]], colour, 2 + 2 * freshness)


def _draw_evidence(streets: StreetMap, picture: CopsPicture) -> None:
    """Draws the latest clue on each corner, where the robber was last seen, and the arrest."""
    pen = streets.pen
    for clue in {clue.corner: clue for clue in picture.clues}.values():
        at = streets.at[clue.corner]
        pen.sprite("clue", at, 19, "pink")
        pen.tag(f"clue {clue.label}", at + Vector2(10, -13), "pink", 12, align=0)
    if seen := picture.last_seen:
        at = streets.at[seen.corner] + Vector2(16, -16)
        pen.sprite("robber", at, 20, "red", 0.6)
        pen.tag(f"world {seen.label}", at + Vector2(12, 0), "red", 12, align=0)
    if picture.arrest:
        pen.sprite("glow", streets.at[picture.arrest], 150, "blue")


def _draw_arrows(streets: StreetMap, arrows: Iterable[Arrow], paint: Paint, width: float) -> None:
    for source, target in arrows:
        start, end = streets.at[source], streets.at[target]
        if length := start.distance_to(end):
            along = max(0.5, 1 - 11 / length)  # it stops short of the corner
            streets.pen.line([start, start.lerp(end, along)], paint, width)
            streets.arrowhead(source, target, along, paint, 7 + width)


def _has_landmark(streets: StreetMap, corner: str) -> bool:
    return corner == streets.city.hq or corner in streets.city.banks


def _piece_positions(streets: StreetMap, pieces: Mapping[int, Piece]) -> dict[int, Vector2]:
    """Where each piece is drawn. Pieces stand round a corner that they share with anything."""
    crowds = defaultdict(list)
    for body, piece in pieces.items():
        crowds[piece.corner].append(body)
    positions = {}
    for corner, bodies in crowds.items():
        radius = _CROWD_RADII[len(bodies)]
        if _has_landmark(streets, corner):
            radius = max(radius, _LANDMARK_RADIUS)
        first = Vector2(-radius, 0).rotate(45 if len(bodies) == 1 else 0)
        for index, body in enumerate(bodies):
            positions[body] = streets.at[corner] + first.rotate(360 * index / len(bodies))
    return positions


def _draw_pieces(
    streets: StreetMap, picture: CopsPicture, motion: Motion, thinking_seat: int | None
) -> None:
    """Draws the cops, then the robber, and the viewpoint's own pieces on top."""
    pen = streets.pen
    before = _piece_positions(streets, motion.before.pieces) if motion.before else {}
    after = _piece_positions(streets, picture.pieces)
    for body in sorted(after, key=lambda body: (body in picture.mine, body == ROBBER_SEAT)):
        at = before.get(body, after[body]).lerp(after[body], motion.eased)
        if body in picture.mine or body == thinking_seat:
            pen.disc(at, 19, "yellow" if body in picture.mine else "text", stroke=3)
        kind = picture.pieces[body].kind
        size = PIECE_SIZE + 4 if kind == "cop-car" else PIECE_SIZE
        if body == ROBBER_SEAT:
            pen.sprite(kind, at, size, "red")
        else:
            is_bribed = body in picture.dirty
            pen.sprite(kind, at, size, "orange" if is_bribed else "blue")
            label = f"{body}$" if is_bribed else str(body)
            pen.text(label, at - Vector2(0, 1), "background", 15, bold=True, align=0.5)


def _draw_choices(streets: StreetMap, frame: Frame) -> None:
    """Rings the corners that a person may pick, and writes the key for each in its ring."""
    pen = streets.pen
    occupied = {piece.corner for piece in frame.picture.pieces.values()}
    for corner, key in frame.places.items():
        at = streets.at[corner]
        if corner in occupied or _has_landmark(streets, corner):
            if not key:  # such as waiting, where the piece has a ring already
                continue
            at = at + Vector2(17, 12)
        hovered = pen.hovered == Target(place=corner)
        radius = 13 if hovered else 11
        pen.disc(at, radius, "yellow" if hovered else "board")
        pen.disc(at, radius, "yellow", stroke=2)
        pen.text(key, at, "background" if hovered else "yellow", 14, bold=True, align=0.5)
        _make_clickable(pen, corner, at, 24)


def _make_corners_clickable(streets: StreetMap, picture: CopsPicture) -> None:
    """A click on a piece counts as a click on its corner."""
    size = min(30, streets.block)
    for corner, at in streets.at.items():
        _make_clickable(streets.pen, corner, at, size)
    for body, at in _piece_positions(streets, picture.pieces).items():
        _make_clickable(streets.pen, picture.pieces[body].corner, at, 26)


def _make_clickable(pen: Pen, corner: str, at: Vector2, size: float) -> None:
    pen.clickable(FRect(at.x - size / 2, at.y - size / 2, size, size), Target(place=corner))


def _name_hovered_corner(streets: StreetMap, picture: CopsPicture) -> None:
    """Names the corner under the mouse, and the players on it, in a tag that stays in sight."""
    pen = streets.pen
    corner = pen.hovered.place if pen.hovered else None
    if corner is None or corner not in streets.at:
        return
    names = [picture.city.corner[corner].title]
    if picture.names:
        names += [picture.names[body] for body, p in picture.pieces.items() if p.corner == corner]
    label = " · ".join(names)
    half_width = pen.width(label, 16, bold=True) / 2 + 8
    visible = pen.visible
    x = min(max(streets.at[corner].x, visible.left + half_width), visible.right - half_width)
    y = streets.at[corner].y - 34
    if y <= visible.top + 12:  # there is no room above the corner
        y += 76
    pen.tag(label, (x, y), "text", 16)
