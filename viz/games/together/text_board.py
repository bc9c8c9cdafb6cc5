"""Let's Get Together in a terminal. A large board is shrunk, or for a friend, cropped."""

import math
from collections import Counter

from rich.style import Style

from playhall.engine.games.together import MOVES, STEPS, Square
from playhall.viz.games.together.picture import TogetherPicture, heat_of
from playhall.viz.model.frame import Frame
from playhall.viz.model.theme import hue
from playhall.viz.terminal.board import Box, TextBoard
from playhall.viz.terminal.ink import Sheet, ink

PLAIN_HEIGHT = 9
FRESH = 12
"""Rounds for which a trail is drawn heavier."""


class TogetherTextBoard(TextBoard):
    def draw(self, frame: Frame, width: int, height: int) -> Box:
        picture: TogetherPicture = frame.picture
        theme, grid = frame.theme, _Grid(picture, width, height)
        if picture.me is None:
            grid.fill("·", ink(theme, "line"))
        for square, mark in sorted(picture.marks.items(), key=lambda item: item[1].round):
            if mark.owner is None:
                grid.put(square, "·", ink(theme, "dim"))
            elif mark.wanted:
                grid.put(square, f"~{mark.owner}", ink(theme, hue(mark.owner)))
            else:
                fresh = picture.me is None and picture.round - mark.round < FRESH
                grid.put(square, "•" if fresh else "°", ink(theme, hue(mark.owner)))
        for square in heat_of(frame):
            grid.put(square, "?", ink(theme, "red", bold=True))
        for seat, square in picture.ghosts.items():
            grid.put(square, f"({seat})", ink(theme, "dim"))
        herded = {seat for herd in picture.herds for seat in herd}
        sharing = Counter(map(grid.corner, picture.friends.values()))
        for seat in sorted(picture.friends, key=lambda seat: seat == frame.followed):
            square = picture.friends[seat]
            sign = "h" if seat in herded else ""
            sign = (
                "*"
                if square in picture.meetings
                else "&"
                if sharing[grid.corner(square)] > 1
                else sign
            )
            label = f"{seat}{sign}".center(grid.cell)
            grid.put(square, label, ink(theme, hue(seat), chip=True, place=f"seat {seat}"))
        for move, step in STEPS.items() if frame.my_turn else ():
            grid.offer(step, move, frame)
        guessing = bool(frame.note and frame.note.heat)  # its key takes the room of another
        caption = f"•° trail  * meeting  {'h herd  ' * (not guessing)}& shared"
        if picture.me is not None:
            caption = f"{'+ go  ' * (not guessing)}~2 piece 2's trail  (2) last seen"
            if frame.aim is not None:
                grid.aim(MOVES[frame.aim], frame)
                caption = f"[ ] move: {MOVES[frame.aim]}  ~2 piece 2's trail"
        caption += "  ? guess" * guessing
        return Box(grid.title, grid.sheet.lines(), caption)


class _Grid:
    """Where each square lies on the sheet."""

    def __init__(self, picture: TogetherPicture, width: int, height: int) -> None:
        self.picture, board = picture, picture.board
        mine = picture.me is not None
        height = height or min(board.height, PLAIN_HEIGHT if mine else 4 * PLAIN_HEIGHT)
        self.cell = 3 if mine else max(1, min(3, width // board.width))
        self.across = 1 if mine else math.ceil(board.width / width)
        self.down = 1 if mine else math.ceil(board.height / height)
        self.columns, self.rows = (
            math.ceil(board.width / self.across),
            math.ceil(board.height / self.down),
        )
        self.sheet = Sheet(width, height)
        self.left = (width - self.columns * self.cell) // 2
        self.top = height // 2 - self.rows // 2 if mine else (height - self.rows) // 2
        shrunk = self.across * self.down > 1
        self.title = "What you have seen" if mine else "The board"
        self.title += ", shrunk to fit" if shrunk else ""

    def fill(self, text: str, style: Style) -> None:
        for row in range(self.rows):
            self.sheet.put(self.left, self.top + row, text.center(self.cell) * self.columns, style)

    def corner(self, square: Square) -> tuple[int, int]:
        x, y = self.picture.shown(square)
        return self.left + x // self.across * self.cell, self.top + y // self.down

    def put(self, square: Square, text: str, style: Style) -> None:
        self.sheet.put(*self.corner(square), text.center(self.cell), style)

    def aim(self, move: str, frame: Frame) -> None:
        """Bracket the square of the move in mind, keeping a friend who stands there."""
        me, friends = self.picture.me, self.picture.friends
        assert me is not None
        square = self.picture.board.moved(friends[me], STEPS[move])
        there = sorted((s for s in friends if friends[s] == square), key=lambda seat: seat != me)
        label = f"[{there[0] if there else '+'}]"
        self.put(
            square,
            label,
            ink(frame.theme, "yellow", chip=True, place=move if frame.my_turn else ""),
        )

    def offer(self, step: Square, move: str, frame: Frame) -> None:
        """Make a square next to the person clickable, and mark it if it is bare."""
        assert self.picture.me is not None
        square = self.picture.board.moved(self.picture.friends[self.picture.me], step)
        mark = self.picture.marks[square]
        if not mark.wanted and square not in self.picture.friends.values():
            self.put(square, "+", ink(frame.theme, "yellow"))
        self.sheet.restyle(*self.corner(square), self.cell, Style(meta={"place": move}))
