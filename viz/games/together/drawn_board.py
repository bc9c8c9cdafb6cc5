"""Draws Let's Get Together: trails as fading tiles, and friends gliding over them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from pygame import Color, FRect, Vector2

from playhall.engine.games.together import MOVES, STEPS, Square
from playhall.viz.drawing.board import DrawnBoard, Motion
from playhall.viz.drawing.pen import Pen, Point
from playhall.viz.games.together.picture import CROWD, Mark, TogetherPicture, heat_of
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.model.theme import HUES, hue

SHADES = 12
"""A trail fades through this many shades."""
THIN_SIDE = 6
"""A side of the board with no more squares than this is stretched, so that a friend fits."""
MAX_LABELLED_HERDS = 6
MIN_RADIUS = 11
"""A friend is at least this large, in points, however small the squares are."""
_UNSEEN, _UNTRODDEN, _SEEN_EMPTY = range(3)
"""The first colours of the tiles' palette. A seat has unseen squares, and a spectator has none."""


class TogetherDrawnBoard(DrawnBoard):
    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        picture: TogetherPicture = frame.picture
        torus = _Torus(pen, area, picture, motion)
        with pen.within(torus.field):
            torus.draw_tiles()
            torus.label_wanted_pieces()
        with pen.within(torus.field.inflate(2 * torus.overhang)):
            for square, heat in heat_of(frame).items():
                torus.draw_heat(square, heat)
            for seat, square in picture.ghosts.items():
                torus.draw_last_seen(seat, square)
            for square in picture.meetings:
                torus.draw_meeting(square)
            outlines = [torus.outline_herd(herd) for herd in picture.herds]
            torus.draw_friends(frame.followed if frame.note or picture.me is not None else None)
            if frame.my_turn:
                for move, offset in STEPS.items():
                    torus.offer_move(move, offset)
        if frame.aim is not None and picture.me is not None:
            torus.draw_aim(MOVES[frame.aim])
        if len(outlines) <= MAX_LABELLED_HERDS:
            for herd, outline in zip(picture.herds, outlines, strict=True):
                torus.label_herd(len(herd), outline)


class _Torus:
    """The board, whose edges wrap round, fitted into an area."""

    def __init__(self, pen: Pen, area: FRect, picture: TogetherPicture, motion: Motion) -> None:
        self.pen = pen
        self.area = area
        self.picture = picture
        self.motion = motion
        board = self.board = picture.board
        fitting = min((area.width - 20) / board.width, (area.height - 20) / board.height)
        side = min(fitting, area.height / 5)
        sides = [max(side, 30) if n <= THIN_SIDE else side for n in (board.width, board.height)]
        self.pitch = Vector2([max(1, int(side * pen.scale)) for side in sides]) / pen.scale
        """The size of a square. It is a whole number of pixels, as `Pen.tiles` needs."""
        self.cell = min(self.pitch)
        self.field = FRect((0, 0), self._in_points((board.width, board.height)))
        """The area that the squares cover."""
        self.field.center = area.center
        self.crowded = len(picture.friends) > CROWD
        self.radius = max(0.46 * self.cell, 0 if self.crowded else MIN_RADIUS)
        """The radius of a friend."""
        self.overhang = Vector2([max(3.0, self.radius + 3 - side / 2) for side in self.pitch])
        """How far a friend on the edge reaches beyond the field."""
        self.drift = Vector2() if picture.me is None else -self._lag(picture.me)
        """From a friend's viewpoint the friend holds still, and the ground glides by this much."""

    def _in_points(self, squares: Point) -> Vector2:
        return Vector2(squares).elementwise() * self.pitch

    def _lag(self, seat: int) -> Vector2:
        """The offset, in squares, from where a gliding friend will arrive to where it is now."""
        before = self.motion.before
        if before is None or seat not in before.friends:
            return Vector2()
        back = self.board.offset(self.picture.friends[seat], before.friends[seat])
        return Vector2(back) * (1 - self.motion.progress)

    def _centres(self, square: Square, offset: Vector2 | None = None) -> Iterator[Vector2]:
        """Where a square is drawn: once, or on both sides while it is crossing an edge."""
        x, y = self.picture.shown(square) + self.drift + (offset or Vector2())
        width, height = self.board.width, self.board.height
        for column in (x - width, x, x + width):
            for row in (y - height, y, y + height):
                if -1 < column < width and -1 < row < height:
                    yield self.field.topleft + self._in_points((column + 0.5, row + 0.5))

    def draw_tiles(self) -> None:
        palette, colours = self._trail_colours()
        unmarked = _UNTRODDEN if self.picture.me is None else _UNSEEN
        width, height = self.board.width, self.board.height
        shift_x, shift_y = self.picture.shown((0, 0))

        @cache
        def xs_of(columns: range) -> list[int]:
            return [(column - shift_x) % width for column in columns]

        def colours_in(row: int, columns: range) -> list[int]:
            y = (row - shift_y) % height
            return [colours.get((x, y), unmarked) for x in xs_of(columns)]

        origin = self.field.topleft + self._in_points(self.drift)
        self.pen.tiles(origin, self.pitch, palette, colours_in)

    def _trail_colours(self) -> tuple[list[Color], dict[Square, int]]:
        """A palette, and an index into it for each square that has a mark."""
        pen = self.pen
        picture = self.picture
        palette = [pen.faded("line", strength) for strength in (0.14, 0.4, 0.8)]
        fade_rounds = max(20, (self.board.width + self.board.height) // 2)
        dimming = 1 if picture.me is None else 2
        if self.crowded:
            dimming = 6

        @cache
        def add_colour(hue_index: int, shade: int) -> int:
            strength = 0.1 + 0.55 * shade / SHADES
            palette.append(pen.faded(HUES[hue_index], strength, palette[_UNTRODDEN]))
            return len(palette) - 1

        def colour_of(mark: Mark) -> int:
            if mark.owner is None:
                return _SEEN_EMPTY
            shades_lost = (picture.round - mark.round) * SHADES // fade_rounds
            shade = SHADES if mark.wanted else max(0, SHADES - shades_lost) // dimming
            return add_colour(mark.owner % len(HUES), shade)

        # On a large board nearly every trail has faded fully, so those skip the arithmetic.
        faintest = [add_colour(hue_index, 0) for hue_index in range(len(HUES))]
        long_ago = picture.round - fade_rounds
        colours = {}
        for square, mark in picture.marks.items():
            if mark.round < long_ago and mark.owner is not None and not mark.wanted:
                colours[square] = faintest[mark.owner % len(HUES)]
            else:
                colours[square] = colour_of(mark)
        return palette, colours

    def label_wanted_pieces(self) -> None:
        """Writes on each square which of the pieces in its trail the viewpoint's friend lacks."""
        if self.picture.me is None or self.cell <= 14:
            return
        for square, mark in self.picture.marks.items():
            if mark.wanted:
                label = ",".join(map(str, mark.wanted[:2]))
                if len(mark.wanted) > 2:
                    label += "+"
                for centre in self._centres(square):
                    self.pen.text(label, centre, "text", max(10, 0.28 * self.cell), align=0.5)

    def draw_heat(self, square: Square, heat: float) -> None:
        side = 2 * self.radius + 8 if square in self.picture.friends.values() else self.cell
        for centre in self._centres(square):
            self.pen.sprite("glow", centre, max(2.2 * self.cell, 20), "red", 0.2 + 0.4 * heat)
            self.pen.box(_square_around(centre, side), "red", 3, stroke=2)

    def draw_last_seen(self, seat: int, square: Square) -> None:
        for centre in self._centres(square):
            self.pen.disc(centre, 0.8 * self.radius, "board")
            self.pen.disc(centre, 0.8 * self.radius, hue(seat), stroke=1.5)
            self.pen.text(str(seat), centre, hue(seat), 0.9 * self.radius, align=0.5)

    def draw_meeting(self, square: Square) -> None:
        """Draws two rings that spread out as the friends arrive."""
        for centre in self._centres(square):
            for spread, strength in ((9, 1), (16, 0.45)):
                radius = round(self.radius + spread * self.motion.progress)
                self.pen.disc(centre, radius, self.pen.faded("text", strength), stroke=2)

    def outline_herd(self, seats: Sequence[int]) -> FRect:
        """Draws a box round a herd, on both sides of any edge that it crosses. Returns the box."""
        friends = self.picture.friends
        offsets = [self.board.offset(friends[seats[0]], friends[seat]) for seat in seats]
        xs, ys = zip(*offsets, strict=True)
        margin = self.radius + 5
        size = self._in_points((max(xs) - min(xs), max(ys) - min(ys))) + Vector2(2 * margin)
        first = next(self._centres(friends[seats[0]], self._lag(seats[0])))
        outline = FRect(first + self._in_points((min(xs), min(ys))) - (margin, margin), size)
        for shift_x in (-self.field.width, 0, self.field.width):
            for shift_y in (-self.field.height, 0, self.field.height):
                shifted = outline.move(shift_x, shift_y)
                if self.field.colliderect(shifted.inflate(-2 * margin + 1, -2 * margin + 1)):
                    self.pen.box(shifted, "green", margin, stroke=2)
        return outline

    def label_herd(self, size: int, outline: FRect) -> None:
        on_left = outline.right + 90 > self.area.right
        x = outline.left - 6 if on_left else outline.right + 6
        y = min(max(outline.top + 10, self.field.top + 9), self.field.bottom - 9)
        self.pen.tag(f"herd of {size}", (x, y), "green", align=1 if on_left else 0)

    def draw_friends(self, ringed_seat: int | None) -> None:
        """Friends who share a square are drawn smaller and fanned out, so that each can be read."""
        crowds = defaultdict(list)
        for seat, square in self.picture.friends.items():
            crowds[square].append(seat)
        for square, seats in crowds.items():
            radius = self.radius
            first = Vector2()
            if len(seats) > 1:
                radius = max(0.56 * radius, min(radius, 8))
                first = Vector2(-0.85 * radius / self.cell, 0)
            spread = max(1, min(2, math.sqrt(len(seats) / 2)))
            for index, seat in enumerate(seats):
                offset = first.rotate(360 * index / len(seats)) * spread * self.cell
                for centre in self._centres(square, self._lag(seat)):
                    self._draw_friend(seat, centre + offset, radius, seat == ringed_seat)

    def _draw_friend(self, seat: int, centre: Vector2, radius: float, ringed: bool) -> None:
        pen = self.pen
        if not self.crowded:
            pen.sprite("glow", centre, 4 * radius, hue(seat), 0.6)
        if ringed:
            pen.disc(centre, radius + 2.5, "text")
        pen.disc(centre, radius, hue(seat))
        if radius >= 6:
            digits = len(str(seat))
            size = radius * (1.3, 1.1, 0.85)[digits - 1]
            pen.text(str(seat), centre, "background", size, bold=True, align=0.5)
        pen.clickable(_square_around(centre, 2 * radius), Target(place=f"seat {seat}"))

    def _beside_me(self, offset: Square) -> Vector2:
        """The centre of the square at an offset from the viewpoint's friend."""
        assert self.picture.me is not None
        square = self.board.moved(self.picture.friends[self.picture.me], offset)
        return self.field.topleft + self._in_points(self.picture.shown(square) + Vector2(0.5))

    def draw_aim(self, move: str) -> None:
        """Marks and names the move that is aimed at: an arrow, or a ring for staying."""
        pen = self.pen
        me = self._beside_me((0, 0))
        offset = self._in_points(STEPS[move])
        if offset:
            length = max(offset.length() + 0.15 * self.cell, self.radius + 24)
            direction = offset.normalize()
            start = me + direction * self.radius
            pen.arrow(start, me + direction * length, "yellow", max(4, self.cell / 9))
        else:
            pen.disc(me, self.radius + 8, "yellow", stroke=4)
        above = max(1.5 * self.pitch.y, self.radius + 24) + 14
        pen.tag(f"go {move}" if offset else move, me - (0, above), "yellow", 17)

    def offer_move(self, move: str, offset: Square) -> None:
        """Outlines the square that a move leads to, and makes it clickable."""
        face = FRect(self._beside_me(offset) - self.pitch / 2, self.pitch)
        hovered = self.pen.clickable(face, Target(place=move))
        if hovered or offset != (0, 0):
            self.pen.box(face.inflate(-2, -2), "yellow", self.cell / 5, 4 if hovered else 2)


def _square_around(centre: Vector2, side: float) -> FRect:
    return FRect(centre.x - side / 2, centre.y - side / 2, side, side)
