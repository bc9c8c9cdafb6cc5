"""One browser's board: draws it for the room that it has, and finds what a finger meant."""

import logging
import math
import re
from collections.abc import Collection, Sequence

from msgspec import Struct, structs
from pygame import FRect, Rect

from playhall.viz.drawing.board import DrawnBoard, Motion, load_drawn_board
from playhall.viz.drawing.browser_pen import SCALE, browser_pen
from playhall.viz.drawing.display_list import Pair
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.web.board_svg import BoardSvg
from playhall.viz.web.site import Refused
from playhall.viz.web.sprites import Symbol

PHONE_ROOM = (366, 490)
SHORTEST_SIDE, LONGEST_SIDE = 160, 1600
"""The bounds, in points, on the room that a browser may ask for."""


class Drawing(Struct, frozen=True):
    size: tuple[int, int]
    svg: str = ""
    """Its lines. There are none if the board could not be drawn."""
    symbols: frozenset[Symbol] = frozenset()
    targets: Sequence[tuple[Rect, Target]] = ()
    """In pixels, with the topmost last."""
    followed: Pair | None = None

    def target_near(self, point: Pair, reach: float) -> Target | None:
        """The topmost target under a point, or else the nearest that is within reach."""
        near = [(_distance(point, area), target) for area, target in reversed(self.targets) if area]
        distance, target = min(near, key=lambda pair: pair[0], default=(math.inf, None))
        return target if distance <= reach else None

    def spots(self, places: Collection[str]) -> dict[str, Pair]:
        """The middles of those places that are on the board, as shares of its width and height."""
        width, height = (side * SCALE for side in self.size)
        return {
            target.place: (area.centerx / width, area.centery / height)
            for area, target in (self.targets if places else ())
            if area and target.place and target.place in places
        }


class BoardView:
    def __init__(self, room: tuple[int, int], keyboard: bool) -> None:
        self.room = room
        self.keyboard = keyboard
        self._boards: dict[str, DrawnBoard] = {}
        self._drawing = Drawing(room)
        self._drawn_from: object = None
        self._has_failed = False

    @property
    def size_words(self) -> str:
        """The value of the `size` action that would change nothing."""
        return f"{self.room[0]}x{self.room[1]}{'' if self.keyboard else ' touch'}"

    def resize(self, value: str) -> None:
        asked = re.fullmatch(r"([0-9]{1,5})x([0-9]{1,5})( touch)?", value)
        if asked is None:
            raise Refused("A size is written like 366x490.")
        width, height = (min(LONGEST_SIDE, max(SHORTEST_SIDE, int(n))) for n in asked.group(1, 2))
        self.room, self.keyboard = (width, height), not asked[3]

    def drawing(self, frame: Frame) -> Drawing:
        """The frame's board. It is drawn again only if what a board reads has changed."""
        read = (
            (frame.game, frame.status, frame.theme, self.room, self.keyboard),
            (frame.my_turn, frame.switched, frame.followed, bool(frame.card), bool(frame.keys)),
            (frame.aim, frame.regret, frame.places, frame.note, frame.picture),
        )
        if read != self._drawn_from:
            self._drawn_from = read
            try:
                self._drawing = self._draw(frame)
            except Exception as error:  # a plugin's board must not end its game
                if not self._has_failed:
                    logging.warning("The board of %s is shown in words: %r", frame.game, error)
                self._has_failed = True
                self._drawing = Drawing(self.room)
        return self._drawing

    def _draw(self, frame: Frame) -> Drawing:
        if frame.game not in self._boards:
            self._boards[frame.game] = load_drawn_board(frame.game)
        board = self._boards[frame.game]
        if not self.keyboard:
            frame = structs.replace(frame, places=dict.fromkeys(frame.places, ""), keys=())
        width, height = map(round, board.size_in(self.room, frame))
        pen = browser_pen(width, height, frame.theme)
        board.draw(pen, FRect(0, 0, width, height), frame, Motion())
        targets, pen.targets = pen.targets, []  # a city has too many to convert on each frame
        svg = BoardSvg(pen.display_list().operations)
        followed = None if pen.followed is None else (pen.followed[0], pen.followed[1])
        lines = "\n".join(svg.lines)
        return Drawing((width, height), lines, frozenset(svg.symbols), targets, followed)


def _distance(point: Pair, pixels: Rect) -> float:
    x, y = point[0] * SCALE, point[1] * SCALE
    across = max(pixels.left - x, 0, x - pixels.right)
    down = max(pixels.top - y, 0, y - pixels.bottom)
    return math.hypot(across, down) / SCALE
