"""Draws Cops & Robbers in a terminal, which has room only for the streets round one corner."""

import math
import statistics
from itertools import pairwise

from playhall.engine.games.cops import CAR, ROBBER_SEAT
from playhall.maps.city import City
from playhall.viz.games.cops.picture import CopsPicture, aimed, in_mind, planned
from playhall.viz.model.frame import Frame
from playhall.viz.model.theme import Tone
from playhall.viz.terminal.board import Box, TextBoard
from playhall.viz.terminal.ink import Sheet, arrowhead, cells_between, ink

ROWS_PER_STREET = 3
"""The length of an ordinary street, in rows."""
PLAIN_HEIGHT = 13
"""The map's height in plain mode, which sets no limit of its own."""

_COLUMNS_PER_ROW = 2.2
"""A character is about this many times as tall as it is wide."""
# Streets are also drawn from corners that lie within these distances of the edge.
_MARGIN_COLUMNS = 9
_MARGIN_ROWS = 4
_MAX_STREET_WIDTHS = 4
"""A street that is longer than this many widths of the map is left out."""


class CopsTextBoard(TextBoard):
    def draw(self, frame: Frame, width: int, height: int) -> Box:
        picture: CopsPicture = frame.picture
        heat, path = in_mind(frame)
        centre = _centre(frame, heat)
        chart = _Chart(frame, Sheet(width, height or PLAIN_HEIGHT), centre)
        chart.streets()
        for source, target in pairwise(picture.trail):
            chart.street(source, target, "red")
        for source, target in pairwise(path):
            chart.street(source, target, "pink")
        for source, target in planned(frame):
            chart.street(source, target, "green", arrow=True)
        for source, target in aimed(frame):
            chart.street(source, target, "yellow", arrow=True)
        chart.marks(heat)
        chart.pieces()
        return Box(
            f"Near {picture.city.corner[centre].title}",
            chart.sheet.lines(),
            "R robber c foot C car ○ smell ◊ clue = road",
        )


def _centre(frame: Frame, heat: dict[str, float]) -> str:
    """The corner to put in the middle of the map."""
    picture: CopsPicture = frame.picture
    if heat and picture.me not in (None, ROBBER_SEAT) and not frame.my_turn:
        return max(heat, key=lambda corner: heat[corner])  # a cop's guess is often far from the cop
    # A spectator is shown another bot's note with every move. The map stays on the robber, so that
    # it does not jump from one bot to the next.
    is_reading_notes = picture.me is None and frame.note is not None
    piece = picture.pieces.get(ROBBER_SEAT if is_reading_notes else frame.followed)
    return piece.corner if piece else picture.city.hq


def _ordinary_street_length(city: City) -> float:
    ends = (
        (city.corner[s.source], city.corner[s.target]) for s in city.streets if s.kind == "foot"
    )
    return statistics.median(math.hypot(a.x - b.x, a.y - b.y) for a, b in ends) or 1


def _stroke(right: int, down: int) -> str:
    """The character for a street that runs this many columns right and this many rows down."""
    if right > 5 * abs(down):
        return "─"
    if right < abs(down):
        return "│"
    if right < 3 * abs(down):
        return "/" if down < 0 else "\\"
    return "·"


class _Chart:
    """Draws the parts of the map on a sheet of characters. Later parts cover earlier ones."""

    def __init__(self, frame: Frame, sheet: Sheet, centre: str) -> None:
        self.frame = frame
        self.sheet = sheet
        self.theme = frame.theme
        self.picture: CopsPicture = frame.picture
        self.city = self.picture.city
        middle = self.city.corner[centre]
        scale = ROWS_PER_STREET / _ordinary_street_length(self.city)
        self.cells = {
            corner.name: (
                sheet.width // 2 + round(_COLUMNS_PER_ROW * scale * (corner.x - middle.x)),
                sheet.height // 2 + round(scale * (corner.y - middle.y)),
            )
            for corner in self.city.corners
        }
        """The column and the row of each corner."""
        self.shown = {
            corner
            for corner, (x, y) in self.cells.items()
            if -_MARGIN_COLUMNS < x < sheet.width + _MARGIN_COLUMNS
            and -_MARGIN_ROWS < y < sheet.height + _MARGIN_ROWS
        }

    def streets(self) -> None:
        ways = {(street.source, street.target) for street in self.city.streets}
        roads_first = sorted(self.city.streets, key=lambda street: street.kind == "foot")
        for street in roads_first:
            if street.source in self.shown or street.target in self.shown:
                road = street.kind == "car"
                one_way = (street.target, street.source) not in ways
                self.street(street.source, street.target, "dim", one_way and not road, road)
        for corner in self.shown:
            self.put(corner, "o", "dim")

    def street(
        self, source: str, target: str, tone: Tone, arrow: bool = False, road: bool = False
    ) -> None:
        """Draw a line between two corners. A `road` is a street for cars only."""
        start, end = sorted([self.cells[source], self.cells[target]])
        right = end[0] - start[0]
        down = end[1] - start[1]
        if right + abs(down) > _MAX_STREET_WIDTHS * self.sheet.width:
            return
        stroke = "=" if road else _stroke(right, down)
        cells = cells_between(start, end)[1:-1]
        style = ink(self.theme, "line" if road else tone, bold=tone != "dim")
        for x, y in cells:
            self.sheet.put(x, y, stroke, style)
        if arrow and cells:
            x, y = cells[len(cells) // 2]
            self.sheet.put(x, y, arrowhead(self.cells[source], self.cells[target]), style)

    def put(self, corner: str, text: str, tone: Tone, chip: bool = False, down: int = 0) -> None:
        """Write clickable text centred on a corner, or `down` rows below it."""
        x, y = self.cells[corner]
        style = ink(self.theme, tone, bold=tone != "dim", chip=chip, place=corner)
        self.sheet.put(x - (len(text) - 1) // 2, y + down, text, style)

    def marks(self, heat: dict[str, float]) -> None:
        """Draw the range of smell, the suspected corners, the clues and the landmarks."""
        picture = self.picture
        for corner in picture.scent:
            self.put(corner, "○", "blue")
        for corner in [*heat, *picture.smelt]:
            self.put(corner, "?", "red" if corner in heat else "yellow")
        for clue in picture.clues:
            self.put(clue.corner, f"◊{clue.label}", "pink")
        self.put(self.city.hq, "HQ", "blue")
        for bank, balance in zip(self.city.banks, picture.balances, strict=True):
            self.put(bank, "$", "red" if bank in heat else "orange")
            self.put(bank, f"${balance}", "orange" if balance else "dim", down=-1)

    def pieces(self) -> None:
        """Draw the pieces, and the key of each corner that the person may choose."""
        keys = self.frame.places
        bodies_on: dict[str, list[int]] = {}
        for body, piece in self.picture.pieces.items():
            bodies_on.setdefault(piece.corner, []).append(body)
        for corner in sorted(keys.keys() - bodies_on.keys()):
            self.put(corner, f"({keys[corner] or '+'})", "yellow")
        for corner, bodies in bodies_on.items():
            self.put(corner, "".join(map(self._label, bodies)), self._tone(bodies), chip=True)
            if keys.get(corner):
                self.put(corner, f"({keys[corner]})", "yellow", down=1)

    def _tone(self, bodies: list[int]) -> Tone:
        if any(body in self.picture.mine for body in bodies):
            return "yellow"
        return "red" if ROBBER_SEAT in bodies else "blue"

    def _label(self, body: int) -> str:
        if body == ROBBER_SEAT:
            return " R "
        letter = "C" if self.picture.pieces[body].kind == CAR else "c"
        bribed_mark = "!" if body in self.picture.dirty else ""
        return f"{letter}{body}{bribed_mark}"
