"""Turns frames into the lines of a page: real HTML round an SVG board."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from zlib import crc32

from markupsafe import Markup
from msgspec import Struct

from playhall.viz.drawing.board import LONGEST_GLIDE
from playhall.viz.model.card import BACK, Card, CardRow
from playhall.viz.model.face import Face
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Line, SeatGrid
from playhall.viz.model.theme import hue, name_of
from playhall.viz.web.board_view import PHONE_ROOM, BoardView
from playhall.viz.web.controls import Controls, controls_of
from playhall.viz.web.markup import joined, render
from playhall.viz.web.sprites import Symbol, definition, face_svg, symbols_of_face
from playhall.viz.web.timeline_svg import chart_paths, marker_paths

LOG_LINES = 30
NEWS_LINES = 2
MOST_NEWS_LINES = 3
GRID_SEATS = 10


class Clock(Struct, frozen=True):
    until: float
    """When the time is up, by `time.time()`."""
    seconds: float
    """How long there was at first."""


class Surround(Struct, frozen=True):
    """What a page that embeds a game adds to it."""

    who: str = ""
    clock: Clock | None = None
    banner: Line | None = None
    html: Sequence[str] = ()
    """Lines from a template. They go on the result card, or else above the panels."""
    offer: Sequence[str] = ()
    """The lines of a button that answers the banner, and stays in sight under it."""


class FrameView:
    """Shows one browser's frames. Each part of the page is made again only when it changes."""

    def __init__(
        self, room: tuple[int, int] = PHONE_ROOM, keyboard: bool = False, controls: bool = True
    ) -> None:
        """Without `controls`, the page is only to be looked at."""
        self.board = BoardView(room, keyboard)
        self._has_controls = controls
        self._symbols: set[Symbol] = set()
        self._parts: dict[str, tuple[dict[str, object], list[str]]] = {}

    def resize(self, value: str) -> None:
        """Takes the value of a `size` action. Raises Refused."""
        self.board.resize(value)

    def lines(self, frame: Frame, surround: Surround | None = None, turn: str = "") -> list[str]:
        surround = surround or Surround()
        controls = controls_of(frame, self.board.keyboard) if self._has_controls else Controls()
        card = frame.card
        is_result = bool(card and card.headline)
        inside = [*self._header(frame, surround, controls), "<main>"]
        if not frame.veiled:
            inside.append(f'<div id="scroller"{" inert" if card else ""}>')
            inside += self._board(frame)
            inside += self._part("notes", notice=frame.notice, alerts=frame.alerts, tip=frame.tip)
            inside += self._info(
                frame, controls, () if is_result or frame.is_study else surround.html
            )
            inside.append("</div>")
        inside += self._part("banner", banner=surround.banner, offer=joined(surround.offer))
        if card:
            inside += self._card(card, controls, surround.html if is_result else ())
        else:
            inside += self._dock(frame, controls)
        opening = self._part(
            "opening",
            theme=name_of(frame.theme),
            turn=turn,
            states=[state for state, holds in self._states(frame).items() if holds],
        )
        sprites = [definition(symbol) for symbol in sorted(self._symbols)]
        return [
            *opening,
            *inside,
            '</main><svg id="sprites" aria-hidden="true">',
            *sprites,
            "</svg></div>",
        ]

    def _states(self, frame: Frame) -> dict[str, bool]:
        """The classes by which game.css lays the page out."""
        card = frame.card
        return {
            "in-play": frame.in_play,
            "my-turn": frame.my_turn,
            "has-draft": frame.has_draft,
            "veiled": frame.veiled,
            "study": frame.is_study,
            "imagined": bool(frame.imagined),
            "has-result": bool(card and card.headline),
            "no-controls": not self._has_controls,
        }

    def _part(self, template: str, name: str = "", /, **values: object) -> list[str]:
        """A template's lines. Parts that share a template each have a `name`."""
        made = self._parts.get(template + name)
        if made is None or made[0] != values:
            made = self._parts[template + name] = (values, render(f"game/{template}", **values))
        return made[1]

    def _header(self, frame: Frame, surround: Surround, controls: Controls) -> list[str]:
        is_own_view = frame.viewpoint == "Seen as you"
        return self._part(
            "header",
            title=frame.title,
            status=frame.status,
            about=[surround.who, frame.score, "" if is_own_view else frame.viewpoint],
            my_turn=frame.my_turn,
            rules=controls.rules,
            leave=controls.leave,
            clock=surround.clock,
            caption=frame.caption,
        )

    def _board(self, frame: Frame) -> list[str]:
        drawing = self.board.drawing(frame)
        self._symbols |= drawing.symbols
        spots = drawing.spots(frame.places)
        places = [
            (place, name, spots[place])
            for place, name in frame.place_names.items()
            if place in spots
        ]
        return [
            *self._part(
                "board_top",
                room=self.board.size_words,
                size=drawing.size,
                followed=drawing.followed,
                moment=frame.timeline.moment,
                glide=min(LONGEST_GLIDE, frame.timeline.interval),
            ),
            *drawing.svg.split("\n"),
            *self._part(
                "board_foot",
                places=places,
                is_drawn=bool(drawing.svg),
                sentences=re.split(r"\n|(?<=\.) ", frame.description),
            ),
        ]

    def _info(self, frame: Frame, controls: Controls, extra: Sequence[str]) -> list[str]:
        lines = ['<section id="info" aria-label="Details" tabindex="0">', *extra]
        news = {crc32(f"{line.when}{line.text}".encode()): line for line in _news(frame.log)}
        lines += self._part("news", news=news)
        for index, panel in enumerate(frame.panels):
            grids = [item for item in panel.items if isinstance(item, SeatGrid)]
            seats = [frame.seats_of(grid, GRID_SEATS) for grid in grids]
            is_asked = index < frame.question_panels
            lines += self._part(
                "panel", str(index), panel=panel, is_asked=is_asked, grid_seats=seats, hue=hue
            )
        lines += self._part("more_moves", moves=frame.other_moves, can_spell=frame.can_spell)
        lines += self._part(
            "tools", tools=() if frame.card else controls.tools, legend=controls.legend
        )
        if frame.log:
            lines.append('<section id="log" class="card"><h2>So far</h2><ol reversed>')
            lines += map(_log_line, reversed(frame.log[-LOG_LINES:]))
            lines.append("</ol></section>")
        self._define(character.face for character in frame.cast)
        lines += self._part("cast", cast=frame.cast, face=_face)
        return [*lines, "</section>"]

    def _dock(self, frame: Frame, controls: Controls) -> list[str]:
        spots = self.board.drawing(frame).spots(frame.places) if frame.places else {}
        lines = self._part(
            "dock",
            prompt=frame.prompt,
            typed=frame.typed,
            hint=controls.hint,
            moves=controls.moves,
            has_usual=not frame.has_order,
            places={p: name for p, name in frame.place_names.items() if p not in spots},
        )
        timeline = frame.timeline
        if timeline.is_locked:
            return lines
        chart = timeline.chart
        return lines + self._part(
            "timeline",
            timeline=timeline,
            imagined=frame.imagined,
            markers=marker_paths(timeline),
            paths=chart_paths(chart, frame.followed) if chart else (),
            has_controls=self._has_controls,
        )

    def _card(self, card: Card, controls: Controls, extra: Sequence[str]) -> list[str]:
        self._define(character.face for character in card.cast)
        self._define(row.face for row in card.table if row.face)
        columns = zip(*(row.cells for row in card.table[1:]), strict=False)
        return self._part(
            "card",
            card=card,
            numeric=[CardRow.is_numbers(column) for column in columns],
            buttons=controls.moves,
            extra=joined(extra),
            face=_face,
            back=BACK,
        )

    def _define(self, faces: Iterator[Face]) -> None:
        for face in faces:
            self._symbols.update(symbols_of_face(face))


def _news(log: Sequence[Line]) -> Sequence[Line]:
    """The latest lines, and one more if they all tell of the same time."""
    latest = log[-MOST_NEWS_LINES:]
    return latest if len({line.when for line in latest}) == 1 else log[-NEWS_LINES:]


def _face(face: Face) -> Markup:
    return Markup(face_svg(face))


@lru_cache(maxsize=8192)
def _log_line(line: Line) -> str:
    return "".join(render("game/log_line", line=line))
