"""Draws Let's Get Together: trails as fading tiles, and friends gliding over them."""

from collections.abc import Sequence
from functools import cache

from pygame import Color, FRect, Vector2

from playhall.engine.games.together import MOVES, Square
from playhall.viz.drawing.board import DrawnBoard, Motion, is_small
from playhall.viz.drawing.pen import Pen
from playhall.viz.games.together.drawn_board.field import Field
from playhall.viz.games.together.drawn_board.friends import (
    draw_friends,
    draw_heat,
    draw_meetings,
    offer_friends,
    place_friends,
)
from playhall.viz.games.together.drawn_board.moves import draw_aim, draw_compared, offer_moves
from playhall.viz.games.together.drawn_board.small import draw_small
from playhall.viz.games.together.drawn_board.trails import draw_ghosts, draw_trails
from playhall.viz.games.together.picture import Mark, TogetherPicture
from playhall.viz.model.frame import Frame
from playhall.viz.model.theme import HUES

SHADES = 12
"""A trail fades through this many shades."""
MAX_LABELLED_HERDS = 6
_UNSEEN, _UNTRODDEN, _SEEN_EMPTY = range(3)
"""The first colours of the tiles' palette. A seat has unseen squares, and a spectator has none."""


class TogetherDrawnBoard(DrawnBoard):
    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        picture: TogetherPicture = frame.picture
        if is_small(area.size) and picture.me is not None:
            draw_small(pen, area, frame)
            return
        torus = _Torus(pen, area, picture, motion)
        with pen.within(torus.rect):
            torus.draw_tiles()
            draw_trails(torus)
        with pen.within(torus.rect.inflate(2 * torus.overhang)):
            draw_heat(torus, frame)
            draw_ghosts(torus)
            draw_meetings(torus)
            outlines = [torus.outline_herd(herd) for herd in picture.herds]
            ringed = frame.followed if frame.note or picture.me is not None else None
            friends = place_friends(torus)
            draw_friends(torus, friends, ringed)
        offer_friends(torus, friends)
        if frame.my_turn:
            offer_moves(torus)
        if frame.compared:
            draw_compared(torus, frame)
        elif frame.aim is not None and picture.me is not None:
            draw_aim(torus, MOVES[frame.aim])
        if len(outlines) <= MAX_LABELLED_HERDS:
            for herd, outline in zip(picture.herds, outlines, strict=True):
                torus.label_herd(len(herd), outline)


class _Torus(Field):
    """Draws the ground and the herds, for any viewpoint."""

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

        origin = self.rect.topleft + self.in_points(self.drift)
        self.pen.tiles(origin, self.pitch, palette, colours_in)

    def _trail_colours(self) -> tuple[list[Color], dict[Square, int]]:
        """A palette, and an index into it for each square that has a mark."""
        pen = self.pen
        picture = self.picture
        palette = [pen.faded("line", strength) for strength in (0.14, 0.4, 0.7)]
        fade_rounds = max(20, (self.board.width + self.board.height) // 2)
        dimming = 1 if picture.me is None else 2
        if self.crowded:
            dimming = 6

        # A friend's own trail fades right out, to leave the board to the trails that it needs.
        least, ground = (0.1, _UNTRODDEN) if picture.me is None else (0, _SEEN_EMPTY)

        @cache
        def add_colour(hue_index: int, shade: int) -> int:
            strength = least + 0.55 * shade / SHADES
            palette.append(pen.faded(HUES[hue_index], strength, palette[ground]))
            return len(palette) - 1

        def colour_of(mark: Mark) -> int:
            if mark.owner is None:
                return _SEEN_EMPTY
            shades_lost = (picture.round - mark.round) * SHADES // fade_rounds
            shade = max(0, SHADES - shades_lost) // dimming
            return add_colour(mark.owner % len(HUES), shade)

        # On a large board nearly every trail has faded fully, so those skip the arithmetic.
        faintest = [add_colour(hue_index, 0) for hue_index in range(len(HUES))]
        long_ago = picture.round - fade_rounds
        colours = {}
        for square, mark in picture.marks.items():
            if mark.round < long_ago and mark.owner is not None:
                colours[square] = faintest[mark.owner % len(HUES)]
            else:
                colours[square] = colour_of(mark)
        return palette, colours

    def outline_herd(self, seats: Sequence[int]) -> FRect:
        """Draws a box round a herd, on both sides of any edge that it crosses. Returns the box."""
        friends = self.picture.friends
        offsets = [self.board.offset(friends[seats[0]], friends[seat]) for seat in seats]
        xs, ys = zip(*offsets, strict=True)
        margin = self.radius + 5
        size = self.in_points((max(xs) - min(xs), max(ys) - min(ys))) + Vector2(2 * margin)
        first = next(self.centres(friends[seats[0]], self.lag(seats[0])))
        outline = FRect(first + self.in_points((min(xs), min(ys))) - (margin, margin), size)
        for shift_x in (-self.rect.width, 0, self.rect.width):
            for shift_y in (-self.rect.height, 0, self.rect.height):
                shifted = outline.move(shift_x, shift_y)
                if self.rect.colliderect(shifted.inflate(-2 * margin + 1, -2 * margin + 1)):
                    self.pen.box(shifted, "green", margin, stroke=2)
        return outline

    def label_herd(self, size: int, outline: FRect) -> None:
        on_left = outline.right + 90 > self.area.right
        x = outline.left - 6 if on_left else outline.right + 6
        y = min(max(outline.top + 10, self.rect.top + 9), self.rect.bottom - 9)
        words = f"herd of {size}"
        half = self.pen.width(words, 15, bold=True) / 2 + 5
        middle = Vector2(x - half if on_left else x + half, y)
        if self.claim(words, middle, 15):
            self.pen.tag(words, middle, "green")
