"""Draws a SeatGrid: a row for each seat that acts, and a column for each seat that is acted on."""

from pygame import FRect

from playhall.viz.drawing.pen import Pen
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import SeatGrid

MIN_CELL_SIZE = 19
CELL_SIZE = 24
CAPTION_HEIGHT = 20


def draw_seat_grid(pen: Pen, room: FRect, grid: SeatGrid, frame: Frame) -> float:
    """Draws as many seats as fit in `room`, the most important ones. Returns the height used."""
    min_width = max(MIN_CELL_SIZE, pen.width(str(max(grid.seats)), 14, bold=True) + 4)
    # The headings take one row and one column.
    fitting = int(min(room.width / min_width, room.height / MIN_CELL_SIZE)) - 1
    caption_height = CAPTION_HEIGHT if fitting < len(grid.seats) else 0
    fitting = min(fitting, int((room.height - caption_height) / MIN_CELL_SIZE) - 1)
    if fitting < 2:
        return 0
    seats = frame.seats_of(grid, fitting)
    width = min(2 * CELL_SIZE, room.width / (len(seats) + 1))
    height = min(CELL_SIZE, (room.height - caption_height) / (len(seats) + 1))

    def cell(column: int, row: int) -> FRect:
        return FRect(room.left + column * width, room.top + row * height, width - 2, height - 2)

    for row, actor in enumerate(seats, 1):
        tone = grid.tones.get(actor, "text")
        for heading in (cell(0, row), cell(row, 0)):
            pen.text(str(actor), heading.center, tone, 14, bold=True, align=0.5)
        for column, other in enumerate(seats, 1):
            if other != actor:
                _draw_count(pen, cell(column, row), grid, (actor, other))
    used = height * (len(seats) + 1)
    if caption_height:
        caption = f"{len(seats)} of {len(grid.seats)} seats"
        pen.text(caption, (room.right, room.top + used + caption_height / 2), "dim", 14, align=1)
    return used + caption_height


def _draw_count(pen: Pen, cell: FRect, grid: SeatGrid, pair: tuple[int, int]) -> None:
    """Draws one cell. A higher count has a stronger shade, and the latest cells are solid."""
    count = grid.counts.get(pair, 0)
    is_latest = pair in grid.latest
    if is_latest:
        colour = pen.colour("orange")
    elif count:
        colour = pen.faded("orange", min(0.5, 0.15 + 0.05 * count), "panel")
    else:
        colour = pen.faded("line", 0.4, "panel")
    pen.box(cell, colour, 3)
    if count:
        text_colour = pen.colour("background" if is_latest else "text")
        pen.text(str(count), cell.center, text_colour, 14, bold=is_latest, align=0.5)
