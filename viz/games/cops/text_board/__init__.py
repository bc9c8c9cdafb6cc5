"""Draws Cops & Robbers in a terminal: the streets round the action, and signposts to the rest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice, pairwise

from msgspec import structs

from playhall.engine.games.cops import CAR, ROBBER_SEAT
from playhall.maps.city import City
from playhall.viz.games.cops.compared import compared_steps
from playhall.viz.games.cops.picture import (
    CopsPicture,
    aimed,
    dangers,
    in_hand,
    in_mind,
    planned,
    proposals,
    routes,
    suspected,
)
from playhall.viz.games.cops.text_board.grid import Cell, cells_round, straighten, tilt
from playhall.viz.games.cops.text_board.streets import HEAVY, TextStreets
from playhall.viz.games.cops.text_board.view import Camera, worth_seeing
from playhall.viz.games.cops.text_board.words import Word, signposts, words_of
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import SIGN_TONES
from playhall.viz.model.theme import Tone
from playhall.viz.terminal.board import Box, TextBoard
from playhall.viz.terminal.ink import Sheet, arrowhead, ink

PLAIN_HEIGHT = 13
"""The map's height in plain mode, which sets no limit of its own."""
_LIKELY = 0.25
"""A corner with this share of the likeliest one's chance gets a large mark."""
_CELLS_TRIED = 200
_SMELL_SHOWN_WITHIN = 3
"""The robber is shown the cops' smell only this many steps from itself, to keep the map clear."""


class CopsTextBoard(TextBoard):
    def __init__(self) -> None:
        self._city: City | None = None
        self._camera = Camera({})
        self._tilt = 0.0

    def draw(self, frame: Frame, width: int, height: int) -> Box:
        picture: CopsPicture = frame.picture
        if picture.city is not self._city:
            self._city, self._camera = picture.city, Camera(straighten(picture.city))
            self._tilt = tilt(picture.city)
        height = height or PLAIN_HEIGHT
        has_signposts = height > 1 and not self._camera.shows_all(width, height)
        sheet = Sheet(width, height - has_signposts)
        sights = worth_seeing(frame)
        cells = self._camera.cells(sights, sheet.width, sheet.height)
        chart = _Chart(frame, sheet, cells, sights.here)
        chart.draw_streets()
        chart.draw_marks()
        chart.draw_words()
        lines = sheet.lines()
        if has_signposts:
            lines.append(signposts(chart.beyond, frame.theme, width))
        title = f"Near {picture.city.corner[sights.needed[0]].title}"
        if self._tilt:
            title = f"North is {'up and left' if self._tilt > 0 else 'up and right'}. {title}"
        return Box(title, lines, _legend(frame, width))


def _legend(frame: Frame, width: int) -> str:
    """As many of the marks on the map as there is room to explain."""
    picture: CopsPicture = frame.picture
    meanings = {
        "(×) played": frame.compared,
        "(√) better": frame.compared[1:],
        "× a cop can get here": dangers(frame),
        "●? in mind" if in_mind(frame)[0] else "●? robber may be": suspected(frame),
        "R robber": ROBBER_SEAT in picture.pieces and picture.you != ROBBER_SEAT,
        "! bribed": picture.dirty,
        "+ same corner": any(
            len(bodies) > 1 and {ROBBER_SEAT, *in_hand(frame)} & set(bodies)
            for bodies in picture.crowds().values()
        ),
        "[ ] car": any(cop.kind == CAR for cop in picture.cops.values()),
        "○ smell": picture.scent,
        "◊ clue": picture.clues,
    }
    parts = [meaning for meaning, is_shown in meanings.items() if is_shown]
    while len("  ".join(parts)) > width - 2 and parts:
        parts.pop()
    return "  ".join(parts)


class _Chart:
    """Draws the map on a sheet. Marks cover streets, and words cover marks but never words."""

    def __init__(self, frame: Frame, sheet: Sheet, cells: Mapping[str, Cell], here: str) -> None:
        self.here = here
        self.frame = frame
        self.sheet = sheet
        self.cells = cells
        self.picture: CopsPicture = frame.picture
        self.streets = TextStreets(sheet, frame.theme, self.picture.city, cells)
        self.written: set[Cell] = set()
        self.corners = set(cells.values())
        self.beyond: dict[str, list[Word]] = defaultdict(list)
        """The words that are out of view, by the arrow that points to them."""

    def draw_streets(self) -> None:
        frame, picture, streets = self.frame, self.picture, self.streets
        is_driving = any(picture.cops[b].kind == CAR for b in in_hand(frame) if b in picture.cops)
        streets.draw(for_cars=is_driving, here=self.here)
        streets.lines(pairwise(picture.trail), "red")
        streets.lines(pairwise(in_mind(frame)[1]), "pink", HEAVY)
        for proposal in proposals(frame):
            for way in proposal.routes.values():
                streets.lines(pairwise(way), proposal.tone, HEAVY)
        for way in routes(frame).values():
            streets.lines(pairwise(way), "yellow", HEAVY)
        tones: dict[Tone, Sequence[tuple[str, str]]] = {
            "green": planned(frame),
            "yellow": aimed(frame),
        }
        for sign, step in compared_steps(frame):
            if step[0] != step[1]:
                tones[SIGN_TONES[sign]] = [*tones.get(SIGN_TONES[sign], ()), step]
        for tone, arrows in tones.items():
            streets.lines(arrows, tone, HEAVY)
            for arrow in arrows:
                if not streets.is_slanting(arrow):  # there it would take the only slash's place
                    streets.arrow(arrow, tone)
        streets.make_clickable()

    def draw_marks(self) -> None:
        """Draw the one-character marks on corners. Later ones cover earlier ones."""
        marks: dict[str, tuple[str, Tone]] = dict.fromkeys(self._scent(), ("○", "blue"))
        marks |= {clue.corner: ("◊", "pink") for clue in self.picture.clues}
        for corner, share in suspected(self.frame).items():
            marks[corner] = ("●" if share >= _LIKELY else "?", "red")
        marks |= dict.fromkeys(dangers(self.frame), ("×", "red"))
        for corner, (mark, tone) in marks.items():
            bold = mark in "●×"
            self.sheet.put(
                *self.cells[corner], mark, ink(self.frame.theme, tone, bold=bold, place=corner)
            )

    def _scent(self) -> Sequence[str]:
        picture = self.picture
        if picture.me != ROBBER_SEAT or ROBBER_SEAT not in picture.pieces:
            return picture.scent
        steps = picture.city.foot.steps_from(picture.pieces[ROBBER_SEAT].corner)
        return [corner for corner in picture.scent if steps[corner] <= _SMELL_SHOWN_WITHIN]

    def draw_words(self) -> None:
        """Write each word on its corner if that is free, and else near it or among `beyond`."""
        words = words_of(self.frame, list(filter(self.streets.shows, self.cells)))
        crowded_out = [word for word in words if not self._write(word, self.cells[word.corner])]
        for word in crowded_out:
            if word.is_needed:
                self._write_elsewhere(word)

    def _write(self, word: Word, middle: Cell, gap: int = 0) -> bool:
        """Write a word if it is in view and covers nothing. Returns whether it did."""
        left, y = middle[0] - (len(word.text) - 1) // 2, middle[1]
        if 0 <= middle[0] < self.sheet.width:  # at the edge, it slides into view
            left = max(0, min(left, self.sheet.width - len(word.text)))
        right = left + len(word.text)
        cells = {(x, y) for x in range(left, right)}
        in_view = left >= 0 and right <= self.sheet.width and 0 <= y < self.sheet.height
        is_crowded = any((x, y) in self.written for x in range(left - gap, right + gap))
        if not in_view or is_crowded or (cells & self.corners) - {self.cells[word.corner]}:
            return False
        self.written |= cells
        self.sheet.put(left, y, word.text, word.style(self.frame.theme))
        return True

    def _write_at_way_out(self, word: Word, arrow: str) -> bool:
        """A step's key goes where its street leaves the map. Returns whether this word did."""
        key = self.frame.places.get(word.corner)
        is_step = word.corner in self.picture.city.foot.next[self.here]
        if not (key and word.text[1:-1] == key and is_step and self.streets.shows(self.here)):
            return False
        text = arrow + word.text if arrow == "◄" else word.text + arrow
        way_out = self.streets.way_out(self.here, word.corner)
        return self._write(structs.replace(word, text=text), way_out)

    def _write_elsewhere(self, word: Word) -> None:
        x, y = self.cells[word.corner]
        edge = (min(max(x, 0), self.sheet.width - 1), min(max(y, 0), self.sheet.height - 1))
        if edge != (x, y):
            arrow = arrowhead(edge, (x, y))
            if not self._write_at_way_out(word, arrow):
                self.beyond[arrow].append(word)
            return
        for across, down in islice(cells_round((0, 0)), _CELLS_TRIED):
            if self._write(word, (x + across, y - down), gap=1):
                return
