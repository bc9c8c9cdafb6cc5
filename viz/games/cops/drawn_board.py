"""Cops & Robbers in the window."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

from pygame import FRect, Surface, Vector2

from playhall.engine.games.cops import ROBBER_SEAT, Piece
from playhall.viz.drawing.board import DrawnBoard, Motion
from playhall.viz.drawing.pen import Paint, Pen
from playhall.viz.games.cops.picture import Arrow, CopsPicture, aimed, in_mind, planned
from playhall.viz.games.cops.streets import StreetMap
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target

PIECE = 32


class CopsDrawnBoard(DrawnBoard):
    def __init__(self) -> None:
        self._kept: tuple[object, StreetMap, Surface] | None = None

    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        picture: CopsPicture = frame.picture
        streets = self._streets(pen, area, picture)
        heat, path = in_mind(frame)
        _senses(streets, picture, heat)
        pen.line([streets.at[corner] for corner in path], pen.faded("pink", 0.8), 3)
        streets.landmarks(picture.balances)
        _signs(streets, picture)
        _arrows(streets, planned(frame), "green", 3)
        _arrows(streets, aimed(frame), "yellow", 4)
        _pieces(streets, picture, motion, frame.followed if frame.note else None)
        _targets(streets, picture)
        _rings(streets, frame)
        _hover(streets, frame)

    def _streets(self, pen: Pen, area: FRect, picture: CopsPicture) -> StreetMap:
        """The city changes only with the camera, so it is drawn once and then copied."""
        clip = pen.surface.get_clip()
        look = (picture.city, tuple(area), tuple(clip), pen.theme)
        if self._kept is None or self._kept[0] != look:
            streets = StreetMap(pen, area, picture.city)
            streets.draw()
            self._kept = (look, streets, pen.surface.subsurface(clip).copy())
        _, streets, drawing = self._kept
        pen.surface.blit(drawing, clip)
        streets.pen = pen
        return streets


def _senses(streets: StreetMap, picture: CopsPicture, heat: Mapping[str, float]) -> None:
    pen, at, block = streets.pen, streets.at, min(60.0, streets.block)
    for corner, warmth in heat.items():
        pen.sprite("glow", at[corner], max(18, 1.5 * block), "red", 0.15 + 0.55 * warmth)
    for corner, warmth in heat.items():  # a projector washes the glow out
        pen.disc(at[corner], max(5, 0.2 * block) * (0.55 + 0.45 * warmth), "red")
    for corner in picture.scent:
        pen.disc(at[corner], max(3, 0.17 * block), pen.faded("blue", 0.75), stroke=1.5)
    for corner in picture.smelt:
        pen.sprite("glow", at[corner], max(24, 1.3 * block), "yellow", 0.7)
    for age, (earlier, later) in enumerate(pairwise(picture.trail)):
        freshness = (age + 1) / len(picture.trail)
        pen.line(
            [at[earlier], at[later]], pen.faded("red", 0.2 + 0.7 * freshness), 2 + 2 * freshness
        )


def _signs(streets: StreetMap, picture: CopsPicture) -> None:
    pen = streets.pen
    for clue in {clue.corner: clue for clue in picture.clues}.values():
        pen.sprite("clue", streets.at[clue.corner], 19, "pink")
        pen.tag(
            f"clue {clue.label}", streets.at[clue.corner] + Vector2(10, -13), "pink", 12, align=0
        )
    if seen := picture.last_seen:
        at = streets.at[seen.corner] + Vector2(16, -16)
        pen.sprite("robber", at, 20, "red", 0.6)
        pen.tag(f"world {seen.label}", at + Vector2(12, 0), "red", 12, align=0)
    if picture.arrest:
        pen.sprite("glow", streets.at[picture.arrest], 150, "blue")


def _arrows(streets: StreetMap, arrows: Iterable[Arrow], paint: Paint, width: float) -> None:
    for source, target in arrows:
        start, end = streets.at[source], streets.at[target]
        if length := start.distance_to(end):
            along = max(0.5, 1 - 11 / length)
            streets.pen.line([start, start.lerp(end, along)], paint, width)
            streets.arrowhead(source, target, along, paint, 7 + width)


def _spots(streets: StreetMap, pieces: Mapping[int, Piece]) -> dict[int, Vector2]:
    """Pieces on one corner stand in a ring round it, and clear of a landmark there."""
    crowds, spots = defaultdict(list), {}
    for body, piece in pieces.items():
        crowds[piece.corner].append(body)
    for corner, bodies in crowds.items():
        landmark = corner == streets.city.hq or corner in streets.city.banks
        reach = (0, 15, 18, 21, 25, 29)[len(bodies) - 1]
        out = Vector2(-max(reach, 19 * landmark), 0).rotate(45 * (len(bodies) == 1))
        for at, body in enumerate(bodies):
            spots[body] = streets.at[corner] + out.rotate(360 * at / len(bodies))
    return spots


def _pieces(streets: StreetMap, picture: CopsPicture, motion: Motion, thinker: int | None) -> None:
    pen, eased = streets.pen, motion.eased
    before = _spots(streets, motion.before.pieces) if motion.before else {}
    spots = _spots(streets, picture.pieces)
    for body in sorted(spots, key=lambda body: (body in picture.mine, body == ROBBER_SEAT)):
        at, kind = before.get(body, spots[body]).lerp(spots[body], eased), picture.pieces[body].kind
        if body in picture.mine or body == thinker:
            pen.disc(at, 19, "yellow" if body in picture.mine else "text", stroke=3)
        dirty = body in picture.dirty
        paint: Paint = "red" if body == ROBBER_SEAT else "orange" if dirty else "blue"
        pen.sprite(kind, at, PIECE + 4 * (kind == "cop-car"), paint)
        if body != ROBBER_SEAT:
            pen.text(
                f"{body}{'$' * dirty}", at - Vector2(0, 1), "background", 15, bold=True, align=0.5
            )


def _rings(streets: StreetMap, frame: Frame) -> None:
    """The corners worth a click, with their keys. Waiting needs no ring: the piece has one."""
    pen, picture = streets.pen, frame.picture
    standing = {piece.corner for piece in picture.pieces.values()}
    for corner, key in frame.places.items():
        at, hovered = streets.at[corner], pen.hovered == Target(place=corner)
        covered = corner in standing or corner in (picture.city.hq, *picture.city.banks)
        if covered and not key:
            continue
        at = at + Vector2(17, 12) if covered else at
        pen.disc(at, 11 + 2 * hovered, "yellow" if hovered else "board")
        pen.disc(at, 11 + 2 * hovered, "yellow", stroke=2)
        pen.text(key, at, "background" if hovered else "yellow", 14, bold=True, align=0.5)
        pen.clickable(FRect(at.x - 12, at.y - 12, 24, 24), Target(place=corner))


def _targets(streets: StreetMap, picture: CopsPicture) -> None:
    spots = [(corner, at, min(30, streets.block)) for corner, at in streets.at.items()]
    spots += [
        (picture.pieces[b].corner, at, 26) for b, at in _spots(streets, picture.pieces).items()
    ]
    for corner, at, size in spots:
        streets.pen.clickable(
            FRect(at.x - size / 2, at.y - size / 2, size, size), Target(place=corner)
        )


def _hover(streets: StreetMap, frame: Frame) -> None:
    pen, picture = streets.pen, frame.picture
    if pen.hovered and (corner := pen.hovered.place or "") in streets.at:
        here = [
            picture.names[b]
            for b, p in picture.pieces.items()
            if p.corner == corner and picture.names
        ]
        label = " · ".join([picture.city.corner[corner].title, *here])
        half, shown = pen.width(label, 16, True) / 2 + 8, pen.surface.get_clip()
        x = min(
            max(streets.at[corner].x, shown.left / pen.scale + half), shown.right / pen.scale - half
        )
        y = streets.at[corner].y - 34
        pen.tag(label, (x, y if y > shown.top / pen.scale + 12 else y + 76), "text", 16)
