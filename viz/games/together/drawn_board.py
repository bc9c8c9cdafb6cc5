"""Let's Get Together in the window: trails as fading tiles, and friends gliding over them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from pygame import FRect, Surface, Vector2

from playhall.engine.games.together import MOVES, STEPS, Square
from playhall.viz.drawing.board import DrawnBoard, Motion
from playhall.viz.drawing.pen import Pen, Point, rounded
from playhall.viz.games.together.picture import CROWD, Mark, TogetherPicture, heat_of
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.model.theme import HUES, hue

SHADES = 12
THIN = 6
MOST_LABELLED = 6
LEAST_RADIUS = 11
"""Points. A friend stays readable however small the squares are."""


class TogetherDrawnBoard(DrawnBoard):
    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        picture: TogetherPicture = frame.picture
        torus = _Torus(pen, area, picture, motion)
        with pen.within(torus.field):
            torus.tiles()
        with pen.within(torus.field.inflate(2 * Vector2(torus.overhang))):
            for square, heat in heat_of(frame).items():
                torus.heat(square, heat)
            for seat, square in picture.ghosts.items():
                torus.ghost(seat, square)
            for square in picture.meetings:
                torus.meeting(square)
            fences = [(len(herd), torus.fence(herd)) for herd in picture.herds]
            torus.friends(frame.followed if frame.note or picture.me is not None else None)
            for move, step in STEPS.items() if frame.my_turn else ():
                torus.offer(move, step)
        if frame.aim is not None and picture.me is not None:
            torus.aim(MOVES[frame.aim])
        for size, fence in fences if len(fences) <= MOST_LABELLED else ():
            on_left = fence.right + 90 > area.right
            x = fence.left - 6 if on_left else fence.right + 6
            y = min(max(fence.top + 10, torus.field.top + 9), torus.field.bottom - 9)
            pen.tag(f"herd of {size}", (x, y), "green", align=on_left)


class _Torus:
    def __init__(self, pen: Pen, area: FRect, picture: TogetherPicture, motion: Motion) -> None:
        self.pen, self.picture, self.motion = pen, picture, motion
        board = self.board = picture.board
        # Whole pixels, so that every tile and every gap is alike.
        fitting = min((area.width - 20) / board.width, (area.height - 20) / board.height)
        square = min(fitting, area.height / 5)
        # A thin board's short side is stretched, until a friend fits inside it.
        sides = [max(square, 30 * (side <= THIN)) for side in (board.width, board.height)]
        self.pixels = [max(1, int(side * pen.scale)) for side in sides]
        self.pitch = Vector2(self.pixels) / pen.scale
        self.cell = min(self.pitch)
        self.field = FRect((0, 0), self._span((board.width, board.height)))
        self.field.center = area.center
        self.crowded = len(picture.friends) > CROWD
        self.radius = max(0.46 * self.cell, 0 if self.crowded else LEAST_RADIUS)
        self.overhang = [max(3.0, self.radius + 3 - side / 2) for side in self.pitch]
        # Through a friend's eyes it is the ground that glides.
        self.drift = Vector2() if picture.me is None else -self._still_to_go(picture.me)

    def _span(self, squares: Point) -> Vector2:
        return Vector2(squares).elementwise() * self.pitch

    def _still_to_go(self, seat: int) -> Vector2:
        """From where a friend will be to where it is drawn, in squares."""
        before = self.motion.before
        if before is None or seat not in before.friends:
            return Vector2()
        back = self.board.offset(self.picture.friends[seat], before.friends[seat])
        return Vector2(back) * (1 - self.motion.progress)

    def _centres(self, square: Square, by: Vector2 | None = None) -> Iterator[Vector2]:
        """Where a square is drawn: once, or on both sides as it crosses an edge."""
        x, y = self.picture.shown(square) + self.drift + (by or Vector2())
        width, height = self.board.width, self.board.height
        for u in (x - width, x, x + width):
            for v in (y - height, y, y + height):
                if -1 < u < width and -1 < v < height:
                    yield self.field.topleft + self._span((u + 0.5, v + 0.5))

    def tiles(self) -> None:
        pen, picture, (across, down) = self.pen, self.picture, self.pixels
        gap = max(min(across, down) > 3, min(across, down) // 12)
        ground = pen.faded("line", 0.4)

        @cache
        def tile(colour: int | None, shade: int) -> Surface:
            if colour is None:  # bare: unseen, or seen and empty
                paint = pen.faded("line", (0.14, 0.4, 0.8)[shade])
            else:
                paint = pen.faded(HUES[colour], 0.1 + 0.55 * shade / SHADES, ground)
            return rounded((across - gap, down - gap), min(across, down) // 5, int(paint))

        def tile_of(mark: Mark) -> Surface:
            if mark.owner is None:
                return tile(None, 2)
            age = (picture.round - mark.round) * SHADES // memory
            shade = SHADES if mark.wanted else max(0, SHADES - age) // dimming
            return tile(mark.owner % len(HUES), shade)

        dimming = 6 if self.crowded else 1 if picture.me is None else 2
        memory = max(20, (self.board.width + self.board.height) // 2)
        bare, marks = tile(None, picture.me is None), picture.marks
        # On a large board nearly every trail has faded as far as it goes, so those are looked up.
        faded, long_ago = [tile(colour, 0) for colour in range(len(HUES))], picture.round - memory
        tiles = {
            square: faded[mark.owner % len(HUES)]
            if mark.round < long_ago and mark.owner is not None and not mark.wanted
            else tile_of(mark)
            for square, mark in marks.items()
        }
        corner = (self.field.topleft + self._span(self.drift)) * pen.scale
        left, top = (round(at) + gap // 2 for at in corner)
        clip, (dx, dy) = pen.surface.get_clip(), picture.shown((0, 0))
        columns = [
            ((column - dx) % self.board.width, left + column * across)
            for column in range((clip.left - left) // across, (clip.right - left - 1) // across + 1)
        ]
        for row in range((clip.top - top) // down, (clip.bottom - top - 1) // down + 1):
            y, v = (row - dy) % self.board.height, top + row * down
            pen.surface.fblits([(tiles.get((x, y), bare), (u, v)) for x, u in columns])
        if picture.me is not None and self.cell > 14:
            for square, mark in marks.items():
                for centre in self._centres(square) if mark.wanted else ():
                    label = ",".join(map(str, mark.wanted[:2])) + "+" * (len(mark.wanted) > 2)
                    pen.text(label, centre, "text", max(10, 0.28 * self.cell), align=0.5)

    def heat(self, square: Square, heat: float) -> None:
        reach = 2 * self.radius + 8 if square in self.picture.friends.values() else self.cell
        for centre in self._centres(square):
            self.pen.sprite("glow", centre, max(2.2 * self.cell, 20), "red", 0.2 + 0.4 * heat)
            self.pen.box(_square(centre, reach), "red", 3, stroke=2)

    def ghost(self, seat: int, square: Square) -> None:
        for centre in self._centres(square):
            self.pen.disc(centre, 0.8 * self.radius, "board")
            self.pen.disc(centre, 0.8 * self.radius, hue(seat), stroke=1.5)
            self.pen.text(str(seat), centre, hue(seat), 0.9 * self.radius, align=0.5)

    def meeting(self, square: Square) -> None:
        for centre in self._centres(square):
            for reach, strength in ((9, 1), (16, 0.45)):
                radius = round(self.radius + reach * self.motion.progress)
                self.pen.disc(centre, radius, self.pen.faded("text", strength), stroke=2)

    def fence(self, seats: Sequence[int]) -> FRect:
        friends, pen = self.picture.friends, self.pen
        xs, ys = zip(
            *(self.board.offset(friends[seats[0]], friends[s]) for s in seats), strict=True
        )
        margin = self.radius + 5
        size = self._span((max(xs) - min(xs), max(ys) - min(ys))) + Vector2(2 * margin)
        first = next(self._centres(friends[seats[0]], self._still_to_go(seats[0])))
        fence = FRect(first + self._span((min(xs), min(ys))) - (margin, margin), size)
        for u in (-self.field.width, 0, self.field.width):
            for v in (-self.field.height, 0, self.field.height):
                if self.field.colliderect(
                    fence.move(u, v).inflate(-2 * margin + 1, -2 * margin + 1)
                ):
                    pen.box(fence.move(u, v), "green", margin, stroke=2)
        return fence

    def friends(self, followed: int | None) -> None:
        crowds = defaultdict(list)
        for seat, square in self.picture.friends.items():
            crowds[square].append(seat)
        for square, seats in crowds.items():
            # Friends on one square fan out as they arrive, so that each can be read.
            radius = (
                self.radius if len(seats) == 1 else max(0.56 * self.radius, min(self.radius, 8))
            )
            for at, seat in enumerate(seats):
                fan = Vector2(-0.85 * radius / self.cell, 0) * (len(seats) > 1)
                fan = fan.rotate(360 * at / len(seats)) * max(1, min(2, math.sqrt(len(seats) / 2)))
                for centre in self._centres(square, self._still_to_go(seat)):
                    self._token(seat, centre + fan * self.cell, radius, seat == followed)

    def _token(self, seat: int, centre: Vector2, radius: float, ringed: bool) -> None:
        pen = self.pen
        if not self.crowded:
            pen.sprite("glow", centre, 4 * radius, hue(seat), 0.6)
        if ringed:
            pen.disc(centre, radius + 2.5, "text")
        pen.disc(centre, radius, hue(seat))
        if radius >= 6:
            size = radius * (1.3, 1.1, 0.85)[len(str(seat)) - 1]
            pen.text(str(seat), centre, "background", size, bold=True, align=0.5)
        pen.clickable(_square(centre, 2 * radius), Target(place=f"seat {seat}"))

    def _beside_me(self, step: Square) -> Vector2:
        assert self.picture.me is not None
        square = self.board.moved(self.picture.friends[self.picture.me], step)
        return self.field.topleft + self._span(self.picture.shown(square) + Vector2(0.5))

    def aim(self, move: str) -> None:
        """The move in mind, named: an arrow, or for a stay, a ring."""
        pen, me, way = self.pen, self._beside_me((0, 0)), self._span(STEPS[move])
        if way:
            reach = max(way.length() + 0.15 * self.cell, self.radius + 24)
            way = way.normalize()
            pen.arrow(me + way * self.radius, me + way * reach, "yellow", max(4, self.cell / 9))
        else:
            pen.disc(me, self.radius + 8, "yellow", stroke=4)
        above = max(1.5 * self.pitch.y, self.radius + 24) + 14
        pen.tag(f"go {move}" if way else move, me - (0, above), "yellow", 17)

    def offer(self, move: str, step: Square) -> None:
        centre = self._beside_me(step)
        face = FRect(centre - self.pitch / 2, self.pitch)
        hovered = self.pen.clickable(face, Target(place=move))
        if hovered or step != (0, 0):
            self.pen.box(face.inflate(-2, -2), "yellow", self.cell / 5, 4 if hovered else 2)


def _square(centre: Vector2, side: float) -> FRect:
    return FRect(centre.x - side / 2, centre.y - side / 2, side, side)
