"""The board, which wraps both ways, and the nine moves on it. East is x + 1 and south is y + 1."""

import re
from functools import lru_cache

from msgspec import Struct

from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import quoted

LONGEST_SIDE = 100
STAY = "stay"
STEPS = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
    STAY: (0, 0),
}
MOVES = tuple(STEPS)
HEADINGS = MOVES[:-1]
"""The eight moves that go somewhere, clockwise from north."""
HERE = MOVES.index(STAY)
"""The index of a friend's own square in a view's `players` and `trails`."""

Square = tuple[int, int]


class Board(Struct, frozen=True):
    width: int
    height: int

    def __post_init__(self) -> None:
        sides_fit = all(1 <= side <= LONGEST_SIDE for side in (self.width, self.height))
        if not sides_fit or self.area < 2:
            raise BadInput(
                f"--board {self} is out of range. "
                f"Each side is from 1 to {LONGEST_SIDE}, with at least 2 squares in all."
            )

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def area(self) -> int:
        return self.width * self.height

    def moved(self, square: Square, by: Square) -> Square:
        """The square that is the offset `by` away from `square`, wrapping round the edges."""
        return (square[0] + by[0]) % self.width, (square[1] + by[1]) % self.height

    def offset(self, start: Square, end: Square) -> Square:
        """The offset from one square to another, the short way round."""
        half_x = self.width // 2
        half_y = self.height // 2
        x, y = self.moved(end, (half_x - start[0], half_y - start[1]))
        return x - half_x, y - half_y


def read_board(text: str) -> Board:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×*]\s*([0-9]{1,9})\s*", text)
    if not found:
        raise BadInput(
            f"--board {quoted(text)} is no size. "
            f"Write width and height, each from 1 to {LONGEST_SIDE}, as in 35x35."
        )
    return Board(int(found[1]), int(found[2]))


@lru_cache(maxsize=8)
def surroundings(board: Board) -> tuple[tuple[int, ...], ...]:
    """For each square, the squares that the nine moves lead to. A square is y * width + x."""
    width = board.width
    height = board.height
    return tuple(
        tuple([(y + dy) % height * width + (x + dx) % width for dx, dy in STEPS.values()])
        for y in range(height)
        for x in range(width)
    )
