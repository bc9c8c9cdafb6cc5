"""Cops & Robbers in a terminal: the streets round one piece."""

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

BLOCK = 3
"""Rows to an ordinary street."""
PLAIN_HEIGHT = 13


class CopsTextBoard(TextBoard):
    def draw(self, frame: Frame, width: int, height: int) -> Box:
        picture: CopsPicture = frame.picture
        # The thinker changes with every move, and the map should not jump with it.
        roving = picture.me is None and frame.note is not None
        piece = picture.pieces.get(ROBBER_SEAT if roving else frame.followed)
        centre = piece.corner if piece else picture.city.hq
        heat, path = in_mind(frame)
        if heat and picture.me not in (None, ROBBER_SEAT) and not frame.my_turn:
            centre = max(heat, key=heat.__getitem__)  # a cop's guesses are often far from the cop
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


def _block(city: City) -> float:
    ends = (
        (city.corner[s.source], city.corner[s.target]) for s in city.streets if s.kind == "foot"
    )
    return statistics.median(math.hypot(a.x - b.x, a.y - b.y) for a, b in ends) or 1


class _Chart:
    def __init__(self, frame: Frame, sheet: Sheet, centre: str) -> None:
        self.frame, self.sheet, self.theme = frame, sheet, frame.theme
        self.picture: CopsPicture = frame.picture
        self.city = city = self.picture.city
        middle, rows = city.corner[centre], BLOCK / _block(city)
        self.at = {
            corner.name: (
                sheet.width // 2 + round(2.2 * rows * (corner.x - middle.x)),
                sheet.height // 2 + round(rows * (corner.y - middle.y)),
            )
            for corner in city.corners
        }
        self.shown = {
            corner
            for corner, (x, y) in self.at.items()
            if -9 < x < sheet.width + 9 and -4 < y < sheet.height + 4
        }

    def streets(self) -> None:
        ways = {(street.source, street.target) for street in self.city.streets}
        for street in sorted(self.city.streets, key=lambda street: street.kind == "foot"):
            one_way = (street.target, street.source) not in ways
            if street.source in self.shown or street.target in self.shown:
                road = street.kind == "car"
                self.street(street.source, street.target, "dim", one_way and not road, road)
        for corner in self.shown:
            self.put(corner, "o", "dim")

    def street(
        self, source: str, target: str, tone: Tone, arrow: bool = False, road: bool = False
    ) -> None:
        start, end = sorted([self.at[source], self.at[target]])
        dx, dy = end[0] - start[0], end[1] - start[1]
        if dx + abs(dy) > 4 * self.sheet.width:  # it leaves the sheet at once
            return
        slope = "/" if dy < 0 else "\\"
        stroke = (
            "─" if dx > 5 * abs(dy) else "│" if dx < abs(dy) else slope if dx < 3 * abs(dy) else "·"
        )
        cells = cells_between(start, end)[1:-1]
        style = ink(self.theme, "line" if road else tone, bold=tone != "dim")
        for x, y in cells:
            self.sheet.put(x, y, "=" if road else stroke, style)
        for x, y in cells[len(cells) // 2 :][:1] if arrow else ():
            self.sheet.put(x, y, arrowhead(self.at[source], self.at[target]), style)

    def put(self, corner: str, text: str, tone: Tone, chip: bool = False, down: int = 0) -> None:
        x, y = self.at[corner]
        style = ink(self.theme, tone, bold=tone != "dim", chip=chip, place=corner)
        self.sheet.put(x - (len(text) - 1) // 2, y + down, text, style)

    def marks(self, heat: dict[str, float]) -> None:
        picture, city = self.picture, self.city
        for corner in picture.scent:
            self.put(corner, "○", "blue")
        for corner in [*heat, *picture.smelt]:
            self.put(corner, "?", "red" if corner in heat else "yellow")
        for clue in picture.clues:
            self.put(clue.corner, f"◊{clue.label}", "pink")
        self.put(city.hq, "HQ", "blue")
        for bank, balance in zip(city.banks, picture.balances, strict=True):
            self.put(bank, "$", "red" if bank in heat else "orange")
            self.put(bank, f"${balance}", "orange" if balance else "dim", down=-1)

    def pieces(self) -> None:
        picture, places = self.picture, self.frame.places
        for corner in sorted(places.keys() - {piece.corner for piece in picture.pieces.values()}):
            self.put(corner, f"({places[corner] or '+'})", "yellow")
        for corner in dict.fromkeys(piece.corner for piece in picture.pieces.values()):
            bodies = [body for body, piece in picture.pieces.items() if piece.corner == corner]
            tone: Tone = (
                "yellow" if {*bodies} & {*picture.mine} else "blue" if min(bodies) else "red"
            )
            self.put(corner, "".join(map(self._label, bodies)), tone, chip=True)
            if places.get(corner):
                self.put(corner, f"({places[corner]})", "yellow", down=1)

    def _label(self, body: int) -> str:
        if body == ROBBER_SEAT:
            return " R "
        letter = "C" if self.picture.pieces[body].kind == CAR else "c"
        return f"{letter}{body}{'!' * (body in self.picture.dirty)}"
