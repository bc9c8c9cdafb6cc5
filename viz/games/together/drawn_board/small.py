"""Draws a friend's board on a phone: a map that slides under it, and a pad to step with."""

from collections.abc import Iterator
from itertools import product

from pygame import FRect, Vector2

from playhall.engine.games.together import MOVES, Square
from playhall.viz.drawing.board import FINGER, SMALLEST_TEXT, Motion
from playhall.viz.drawing.pen import Pen
from playhall.viz.games.together.compass import MOVE_OF
from playhall.viz.games.together.drawn_board.field import Field
from playhall.viz.games.together.drawn_board.friends import (
    draw_friends,
    draw_heat,
    draw_meetings,
    place_friends,
)
from playhall.viz.games.together.drawn_board.moves import draw_aim, draw_compared, draw_dots
from playhall.viz.games.together.drawn_board.pad import draw_hand, draw_pad
from playhall.viz.games.together.drawn_board.trails import draw_ghosts, draw_trails
from playhall.viz.games.together.picture import TogetherPicture
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.model.theme import hue

MARGIN = 4
MIN_CELL = 12
"""A board that would need smaller squares is shown only in part, around the friend."""
MIN_CHOSEN_CELL = 20
LARGEST_KEY = 54
STEPS_SHOWN = 12
HELP_ROUNDS = 10
HELP = "An arrow is one step. A button or a square walks on."


def draw_small(pen: Pen, area: FRect, frame: Frame) -> None:
    area = area.inflate(-2 * MARGIN, -2 * MARGIN)
    if frame.compared or (frame.is_study and not frame.my_turn):  # no pad is needed
        _Map(pen, area, frame.picture).draw(frame, marks_moves=True)
        return
    board = frame.picture.board
    taken = 3 * FINGER + MARGIN
    above = min(area.width / board.width, (area.height - taken) / board.height)
    beside = min((area.width - taken) / board.width, area.height / board.height)
    if above >= beside:
        spare = area.height - above * board.height - MARGIN
        pad = FRect((0, 0), Vector2(3 * min(LARGEST_KEY, max(FINGER, spare // 3))))
        pad.midbottom = area.midbottom
        map_area = FRect(area.topleft, (area.width, pad.top - area.top - MARGIN))
        hand = FRect(area.left + 4, pad.top + 4, pad.left - area.left - 8, pad.height - 4)
        help_ = hand.move(pad.right + 8 - hand.left, 0).inflate(-4, 0)
    else:
        pad = FRect((0, 0), Vector2(3 * FINGER))
        pad.bottomright = area.bottomright
        map_area = FRect(area.topleft, (area.width - taken, area.height))
        hand = FRect(pad.left + 4, area.top + 2, pad.width - 6, pad.top - area.top - 66)
        help_ = FRect(hand.left, hand.bottom + 8, hand.width, 56)
    _Map(pen, map_area, frame.picture).draw(frame)
    draw_pad(pen, pad, frame)
    draw_hand(pen, hand, frame.picture)
    if frame.picture.round < HELP_ROUNDS and (frame.my_turn or frame.aim is not None):
        for row, words in enumerate(pen.wrap(HELP, help_.width, SMALLEST_TEXT)):
            pen.text(words, (help_.left, help_.top + 10 + 15 * row), "dim", SMALLEST_TEXT)


class _Map(Field):
    """The ground and its trails are pieces, which glide as the friend walks."""

    def __init__(self, pen: Pen, area: FRect, picture: TogetherPicture) -> None:
        super().__init__(pen, area, picture, Motion())
        assert picture.me is not None
        board = self.board
        fitting = min(area.width // board.width, area.height // board.height)
        self.cell = min(FINGER, max(MIN_CELL, fitting))
        self.pitch = Vector2(self.cell)
        self.radius = max(9, 0.46 * self.cell)
        self.columns = min(board.width, int(area.width // self.cell))
        self.rows = min(board.height, int(area.height // self.cell))
        size = self.in_points((self.columns, self.rows))
        self.rect = FRect(round(area.center - size / 2), size)
        x, y = picture.friends[picture.me]
        self._corner = (x - self.columns // 2, y - self.rows // 2)
        """The square at the top left."""
        self.middle = next(self.centres((x, y)))

    def centres(self, square: Square, offset: Vector2 | None = None) -> Iterator[Vector2]:
        column = (square[0] - self._corner[0]) % self.board.width
        row = (square[1] - self._corner[1]) % self.board.height
        if column < self.columns and row < self.rows:
            cell = self.cell
            yield Vector2(self.rect.x + (column + 0.5) * cell, self.rect.y + (row + 0.5) * cell)

    def draw(self, frame: Frame, marks_moves: bool = False) -> None:
        pen, picture = self.pen, self.picture
        friends = place_friends(self)  # first, since their numbers matter most
        start = self.middle - self.in_points(picture.walked)
        with pen.within(self.rect), pen.piece("ground", start):
            self._draw_seen()
        with pen.within(self.rect.inflate(2 * MARGIN, 2 * MARGIN)), pen.piece("trails", start):
            self._draw_footsteps()
            draw_trails(self)
            draw_ghosts(self)
            draw_dots(self, picture.route)
        sight = FRect(self.middle - 1.5 * self.pitch, 3 * self.pitch).clip(self.rect)
        pen.box(sight, pen.faded("yellow", 0.6), 4, stroke=1.5)
        draw_heat(self, frame)
        draw_meetings(self)
        if frame.compared:
            draw_compared(self, frame)
        elif marks_moves and frame.aim is not None:
            draw_aim(self, MOVES[frame.aim])
        draw_friends(self, friends, picture.me)
        if frame.my_turn:
            self._offer_squares()

    def _draw_seen(self) -> None:
        pen, marks, board = self.pen, self.picture.marks, self.board
        left, top = self._corner

        def seen_in(row: int, columns: range) -> list[int]:
            y = (top + row) % board.height
            return [int(((left + column) % board.width, y) in marks) for column in columns]

        pen.tiles(self.rect.topleft, self.pitch, [pen.faded("line", 0.3), "line"], seen_in)

    def _draw_footsteps(self) -> None:
        picture = self.picture
        assert picture.me is not None
        centres = [
            centre
            for square, mark in picture.marks.items()
            if mark.owner is not None and picture.round - mark.round <= STEPS_SHOWN
            for centre in self.centres(square)
        ]
        self.pen.dots(centres, 0.13 * self.cell, self.pen.faded(hue(picture.me), 0.45, "line"))

    def _offer_squares(self) -> None:
        """A shortcut beside the pad. Tiny squares go in threes, which lead to their middle one."""
        block = 1 if self.cell >= MIN_CHOSEN_CELL else 3
        across, down = (
            [n for n in range(-(side // 2), (side + 1) // 2) if n % block == 0]
            for side in (self.columns, self.rows)
        )
        side = block * self.cell
        left, top = self.middle - Vector2(side / 2)
        for offset in product(across, down):
            east, south = offset
            if block == 1 or east or south:
                face = FRect(left + east * self.cell, top + south * self.cell, side, side)
                self.pen.clickable(face, Target(place=MOVE_OF.get(offset) or f"{east},{south}"))
