"""Draws Let's Get Together as text. A large board is shrunk, or in a friend's view cropped."""

import math
from collections import Counter
from functools import lru_cache

from rich.style import Style

from playhall.engine.games.together import MOVES, STEPS, Square
from playhall.viz.games.together.compass import OPPOSITE
from playhall.viz.games.together.picture import AXES, Footprint, TogetherPicture, heat_of
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import SIGN_TONES
from playhall.viz.model.theme import Theme, hue
from playhall.viz.terminal.board import Box, TextBoard
from playhall.viz.terminal.ink import Sheet, ink

PLAIN_HEIGHT = 9
"""The lines for a friend's board in plain mode, which sets no height of its own."""
FRESH_ROUNDS = 12
"""Rounds for which a trail is drawn heavier."""
RECENT = 0.5
"""A footprint with more recency than this is bold."""
_ARROWS = {"n": "↑", "e": "→", "s": "↓", "w": "←"}
"""Some terminals draw the diagonal arrows as emoji, so those are left out."""
_STROKES = "─│\\/"
"""A line along each of the AXES."""
_CORNERS = {
    frozenset(ends): corner for ends, corner in zip(("se", "sw", "ne", "nw"), "╭╮╰╯", strict=True)
}
"""By the two headings that the corner joins."""


class TogetherTextBoard(TextBoard):
    def draw(self, frame: Frame, width: int, height: int) -> Box:
        picture: TogetherPicture = frame.picture
        theme = frame.theme
        grid = _Grid(picture, width, height)
        if picture.me is None:
            grid.fill("·", ink(theme, "line"))
        for square, mark in sorted(picture.marks.items(), key=lambda item: item[1].round):
            fresh = picture.round - mark.round < FRESH_ROUNDS
            if picture.me is None and mark.owner is not None:
                grid.put(square, "•" if fresh else "°", ink(theme, hue(mark.owner)))
            elif fresh and mark.owner is not None:
                grid.put(square, "°", ink(theme, hue(mark.owner)))
            else:
                grid.put(square, "·", ink(theme, "dim"))
        if frame.my_turn:
            grid.mark_steps(theme)
        grid.draw_trails(theme)
        for square in picture.route:
            grid.put(square, "•", ink(theme, "text", bold=True))
        for square in heat_of(frame):
            grid.put(square, "?", ink(theme, "red", bold=True))
        for seat, ghost in picture.ghosts.items():
            grid.put(ghost.square, f"({seat})", ink(theme, "dim" if ghost.met else hue(seat)))
        herded = {seat for herd in picture.herds for seat in herd}
        sharing = Counter(map(grid.corner, picture.friends.values()))
        for seat in sorted(picture.friends, key=lambda seat: seat == frame.followed):
            square = picture.friends[seat]
            sign = ""
            if square in picture.meetings:
                sign = "*"
            elif sharing[grid.corner(square)] > 1:
                sign = "&"
            elif seat in herded:
                sign = "h"
            label = f"{seat}{sign}".center(grid.cell_width if picture.me is None else 3)
            grid.put(square, label, ink(theme, hue(seat), chip=True, place=f"seat {seat}"))
        if frame.my_turn:
            grid.make_clickable()
        for sign, move in frame.compared or [("", frame.aim)]:
            if picture.me is not None and move is not None:
                grid.aim(MOVES[move], frame, sign)
        return Box(grid.title, grid.sheet.lines(), _caption(frame))


def _caption(frame: Frame) -> str:
    """What the symbols mean. A bot's guesses push out another symbol, to keep the line short."""
    guessing = bool(frame.note and frame.note.heat)
    if frame.picture.me is None:
        symbols = ["•° trail", "* meeting", "h herd", "& shared"]
        if guessing:
            symbols.remove("h herd")
    elif frame.compared:
        symbols = [f"[{sign}] {MOVES[move]}" for sign, move in frame.compared] + ["~2 a trail"]
    elif frame.aim is None:
        symbols = ["+ go", "~2 piece 2's trail", "(2) was here"]
        if guessing:
            symbols.remove("+ go")
    else:
        symbols = [f"[ ] move: {MOVES[frame.aim]}", "~2 piece 2's trail"]
    if guessing:
        symbols.append("? guess")
    return "  ".join(symbols)


class _Grid:
    """A sheet of text, addressed by the board's squares. Squares share cells if it is shrunk."""

    def __init__(self, picture: TogetherPicture, width: int, height: int) -> None:
        self.picture = picture
        board = picture.board
        if picture.me is None:
            height = height or min(board.height, 4 * PLAIN_HEIGHT)
            self.cell_width = max(1, min(3, width // board.width))
            self.squares_per_column = math.ceil(board.width / width)
            self.squares_per_row = math.ceil(board.height / height)
            self.title = "The board"
        else:
            height = height or min(board.height, PLAIN_HEIGHT)
            self.cell_width = 3 if 3 * board.width <= width else 2
            self.squares_per_column = 1
            self.squares_per_row = 1
            self.title = "What you have seen"
        if self.squares_per_column > 1 or self.squares_per_row > 1:
            self.title += ", shrunk to fit"
        self.columns = math.ceil(board.width / self.squares_per_column)
        self.rows = math.ceil(board.height / self.squares_per_row)
        self.sheet = Sheet(width, height)
        self.left = (width - self.columns * self.cell_width) // 2
        if picture.me is None:
            self.top = (height - self.rows) // 2
        else:
            self.top = height // 2 - self.rows // 2  # keeps the friend on the middle line

    def fill(self, text: str, style: Style) -> None:
        for row in range(self.rows):
            line = text.center(self.cell_width) * self.columns
            self.sheet.put(self.left, self.top + row, line, style)

    def corner(self, square: Square) -> tuple[int, int]:
        """Where on the sheet a square's cell begins."""
        x, y = self.picture.shown(square)
        column = x // self.squares_per_column
        row = y // self.squares_per_row
        return self.left + column * self.cell_width, self.top + row

    def put(self, square: Square, text: str, style: Style) -> None:
        x, y = self.corner(square)
        if self.picture.me is None:
            self.sheet.put(x, y, text.center(self.cell_width), style)
        else:  # a label may spill into the gaps on either side of a narrow cell
            self.sheet.put(x + self.cell_width // 2 - (len(text) - 1) // 2, y, text, style)

    def draw_trails(self, theme: Theme) -> None:
        """A square has room for one line, so longer trails go beneath shorter ones."""
        picture = self.picture
        for trail in sorted(picture.trails, key=lambda trail: -len(trail.footprints)):
            for square, footprint in trail.footprints.items():
                style = ink(theme, hue(trail.piece), bold=footprint.recency > RECENT)
                if not footprint.recency:
                    style = ink(theme, "dim")
                x, y = self.corner(square)
                middle = x + self.cell_width // 2
                for side, heading in ((-1, "w"), (1, "e")):
                    if heading in footprint.links:
                        self.sheet.put(middle + side, y, "─", style)
                self.put(square, _stroke(footprint), style)
        for square, piece in picture.trail_labels().items():
            x, y = self.corner(square)
            style = ink(theme, hue(piece), bold=True)
            self.sheet.put(x + self.cell_width // 2 - 1, y, f"~{piece}", style)

    def aim(self, move: str, frame: Frame, sign: str) -> None:
        """Put brackets round the square that a move leads to, and any friend who stands there."""
        me = self.picture.me
        friends = self.picture.friends
        assert me is not None
        square = self.picture.board.moved(friends[me], STEPS[move])
        there = sorted((s for s in friends if friends[s] == square), key=lambda seat: seat != me)
        label = f"[{there[0]}{sign or ']'}" if there else f"[{sign or '+'}]"
        self.put(
            square,
            label,
            ink(
                frame.theme,
                SIGN_TONES.get(sign, "yellow"),
                chip=True,
                place=move if frame.my_turn else "",
            ),
        )

    def _steps(self) -> dict[str, Square]:
        """The square that each move leads to."""
        picture = self.picture
        assert picture.me is not None
        here = picture.friends[picture.me]
        return {move: picture.board.moved(here, step) for move, step in STEPS.items()}

    def mark_steps(self, theme: Theme) -> None:
        for square in self._steps().values():
            self.put(square, "+", ink(theme, "yellow"))

    def make_clickable(self) -> None:
        for place, square in [*self.picture.far_places(), *self._steps().items()]:
            self.sheet.restyle(*self.corner(square), self.cell_width, _clicking(place))


@lru_cache(maxsize=1024)
def _clicking(place: str) -> Style:
    return Style(meta={"place": place})


def _stroke(footprint: Footprint) -> str:
    """The character that looks most like the trail through a square."""
    if footprint.onward in _ARROWS:
        return _ARROWS[footprint.onward]
    links = footprint.links
    for axis, stroke in zip(AXES, _STROKES, strict=True):
        if axis in links and OPPOSITE[axis] in links:
            return stroke
    for axis, stroke in zip(AXES, _STROKES, strict=True):
        if len(links) == 1 and links[0] in (axis, OPPOSITE[axis]):
            return stroke
    return _CORNERS.get(frozenset(links), "~")
