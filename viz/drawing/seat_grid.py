"""A tally as a grid: a row for each seat that acts, and a column for each seat acted on."""

from pygame import FRect

from playhall.viz.drawing.pen import Pen
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import SeatGrid

LEAST_CELL, CELL = 19, 24
CAPTION = 20


def draw_seat_grid(pen: Pen, room: FRect, tally: SeatGrid, frame: Frame) -> float:
    """As many of the most telling seats as fit in `room`. Returns the height used."""
    least_width = max(LEAST_CELL, pen.width(str(max(tally.seats)), 14, bold=True) + 4)
    fitting = int(min(room.width / least_width, room.height / LEAST_CELL)) - 1
    caption = CAPTION * (fitting < len(tally.seats))
    fitting = min(fitting, int((room.height - caption) / LEAST_CELL) - 1)
    if fitting < 2:
        return 0
    seats = frame.seats_of(tally, fitting)
    width = min(2 * CELL, room.width / (len(seats) + 1))
    height = min(CELL, (room.height - caption) / (len(seats) + 1))

    def cell(column: int, row: int) -> FRect:
        return FRect(room.left + column * width, room.top + row * height, width - 2, height - 2)

    for row, actor in enumerate(seats, 1):
        for heading in (cell(0, row), cell(row, 0)):
            tone = tally.tones.get(actor, "text")
            pen.text(str(actor), heading.center, tone, 14, bold=True, align=0.5)
        for column, other in enumerate(seats, 1):
            if other != actor:
                _count(pen, cell(column, row), tally, (actor, other))
    used = height * (len(seats) + 1)
    if caption:
        words = f"{len(seats)} of {len(tally.seats)} seats"
        pen.text(words, (room.right, room.top + used + caption / 2), "dim", 14, align=1)
    return used + caption


def _count(pen: Pen, cell: FRect, tally: SeatGrid, pair: tuple[int, int]) -> None:
    """The latest are solid, with bold lettering."""
    times, fresh = tally.counts.get(pair, 0), pair in tally.latest
    shade = pen.faded("orange", min(0.5, 0.15 + 0.05 * times), "panel")
    pen.box(cell, "orange" if fresh else shade if times else pen.faded("line", 0.4, "panel"), 3)
    if times:
        pen.text(
            str(times), cell.center, "background" if fresh else "text", 14, bold=fresh, align=0.5
        )
