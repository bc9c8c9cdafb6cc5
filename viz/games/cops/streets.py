"""Drawing a city itself: scenery, streets by kind and direction, and its landmarks."""

from collections.abc import Sequence
from itertools import pairwise

from pygame import FRect, Vector2

from playhall.maps.city import City
from playhall.viz.drawing.pen import Paint, Pen

MARGIN = 30


class StreetMap:
    """A city fitted into an area."""

    def __init__(self, pen: Pen, area: FRect, city: City) -> None:
        self.pen, self.area, self.city = pen, area, city
        xs, ys = [c.x for c in city.corners], [c.y for c in city.corners]
        width, height = max(xs) - min(xs) or 1, max(ys) - min(ys) or 1
        self._zoom = min((area.width - 2 * MARGIN) / width, (area.height - 2 * MARGIN) / height)
        self._middle = Vector2(min(xs) + max(xs), min(ys) + max(ys)) / 2
        self.at = {corner.name: self._point(corner.x, corner.y) for corner in city.corners}
        lengths = sorted(self.at[s.source].distance_to(self.at[s.target]) for s in city.streets)
        self.block = max(4.0, lengths[len(lengths) // 3])
        """The length of an ordinary street, in points."""

    def _point(self, x: float, y: float) -> Vector2:
        return self.area.center + (Vector2(x, y) - self._middle) * self._zoom

    def draw(self) -> None:
        pen, city, width = self.pen, self.city, min(4.5, max(1.2, self.block / 13))
        for area in city.areas:
            self._scenery(area.name, [self._point(*point) for point in area.outline], area.kind)
        ways = {(street.source, street.target): street.kind for street in city.streets}
        footways = {(s.source, s.target) for s in city.streets if s.kind == "foot"}
        roads = {(s.source, s.target) for s in city.streets if s.kind == "car"}
        shown = pen.surface.get_clip().inflate(40, 40)
        for streets, strength, thickness in ((roads, 0.3, 3 * width), (footways, 0.4, width)):
            paint = pen.faded("blue" if streets is roads else "dim", strength)
            for source, target in sorted({(min(ends), max(ends)) for ends in streets}):
                ends = [self.at[source], self.at[target]]
                if shown.clipline(ends[0] * pen.scale, ends[1] * pen.scale):
                    pen.line(ends, paint, thickness)
        for source, target in ways if self.block > 16 else ():
            if (target, source) not in ways:
                self.arrowhead(source, target, 0.55, pen.faded("dim", 0.75), 1.7 * width)
        for point in self.at.values():
            pen.disc(point, 1.15 * width, pen.faded("dim", 0.62))

    def _scenery(self, name: str, outline: Sequence[Vector2], kind: str) -> None:
        tone: Paint = "blue" if kind == "water" else "green"
        if len(outline) > 2:
            self.pen.polygon(outline, self.pen.faded(tone, 0.16))
            # Of a lake that runs off the map, name the part that shows.
            inside = [
                Vector2(FRect(p, (0, 0)).clamp(self.area.inflate(-60, -40)).topleft)
                for p in outline
            ]
            middle = _centroid(inside)
            if max(point.distance_to(middle) for point in inside) > 45:
                self.pen.text(name, middle, self.pen.faded(tone, 0.65), 15, align=0.5)

    def arrowhead(self, source: str, target: str, along: float, paint: Paint, size: float) -> None:
        start, end = self.at[source], self.at[target]
        if start != end:
            back = (start - end).normalize() * size
            tip = start.lerp(end, along) - back / 2
            self.pen.polygon(
                [tip, tip + back.rotate(32) * 1.3, tip + back.rotate(-32) * 1.3], paint
            )

    def landmarks(self, balances: Sequence[int] | None) -> None:
        """With no balances, as on a map before a game, the start is marked too."""
        pen, city = self.pen, self.city
        for number, bank in enumerate(city.banks):
            at, balance = self.at[bank], None if balances is None else balances[number]
            tone: Paint = "dim" if balance == 0 else "orange"
            pen.disc(at, 17, "board")
            pen.sprite("bank", at, 27, tone)
            if balance is not None:
                pen.tag(f"${balance:,}", at + Vector2(0, 25), tone, 14)
        self._plaque(city.hq, "HQ", "blue")
        if balances is None:
            self._plaque(city.start, "Start", "red")

    def _plaque(self, corner: str, label: str, paint: Paint) -> None:
        face = FRect(0, 0, self.pen.width(label, 14, True) + 14, 24)
        face.center = self.at[corner]
        self.pen.box(face, paint, 6)
        self.pen.text(label, face.center, "background", 14, bold=True, align=0.5)


def _centroid(outline: Sequence[Vector2]) -> Vector2:
    sides = list(pairwise([*outline, outline[0]]))
    area = sum(start.cross(end) for start, end in sides)
    moments = sum(((start + end) * start.cross(end) for start, end in sides), Vector2())
    return moments / (3 * area) if abs(area) > 1 else outline[0]
