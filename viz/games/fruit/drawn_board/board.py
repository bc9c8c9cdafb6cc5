"""Fruit Salad in the window: a long table with seats on either side, and the bowl going round."""

import math
from itertools import pairwise

from pygame import Color, FRect, Vector2

from playhall.engine.games.fruit import TAKE, value_of
from playhall.viz.drawing.board import DrawnBoard, Motion
from playhall.viz.drawing.pen import Pen
from playhall.viz.games.fruit.drawn_board.bowl import draw_bowl, draw_platter
from playhall.viz.games.fruit.drawn_board.shelf import Shelf
from playhall.viz.games.fruit.presenter import FruitPicture
from playhall.viz.games.fruit.thoughts import Thoughts, thoughts_of
from playhall.viz.model.frame import Frame
from playhall.viz.model.presenter import seat_name
from playhall.viz.model.target import Target
from playhall.viz.model.theme import Tone

WOOD = Color("#b9834a")
LEAST_NAMED = 52
LEAST_NUMBERED = 9
"""Points: the room that a seat needs for its name, and the radius for its number."""


class FruitDrawnBoard(DrawnBoard):
    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        thoughts = thoughts_of(frame)
        shelf = Shelf(pen, area, frame, thoughts)
        table = _Table(pen, FRect(area.topleft, (area.width, shelf.top - area.top)), frame)
        table.furniture()
        table.thoughts(thoughts)
        table.places(motion)
        table.seats()
        table.bowl(motion)
        table.aim()
        table.labels(thoughts)
        shelf.draw()


class _Table:
    """Seats run along the far side and back along the near one. The platter is at the open end."""

    def __init__(self, pen: Pen, area: FRect, frame: Frame) -> None:
        self.pen, self.area, self.frame = pen, area, frame
        self.picture: FruitPicture = frame.picture
        self.count = len(self.picture.names)
        self.across = math.ceil(self.count / 2)
        self.full_radius = min(20, area.height / 17)
        self.top = area.inflate(-20, -2 * (2 * self.full_radius + 26))
        self.wood = pen.faded(WOOD, 0.36)
        self.platter_size = min(0.15 * area.width, 0.75 * self.top.height)
        self.platter = Vector2(self.top.left + 12 + self.platter_size / 2, self.top.centery - 10)
        self.first = self.platter.x + self.platter_size / 2 + 14
        self.pitch = (self.top.right - 30 - self.first) / self.across
        self.radius = min(self.full_radius, 0.46 * self.pitch)
        self.place_size = min(0.24 * self.top.height + 6, 0.94 * self.pitch)
        self.bowl_size = min(0.3 * area.width, 0.4 * self.top.height + 22)
        self.lane = max(5, (self.top.height - self.bowl_size) / 2 - self.place_size)

    def _column(self, seat: int) -> tuple[float, int]:
        """How far along a seat is, and its side: -1 for the far one."""
        column, side = (seat, -1) if seat < self.across else (2 * self.across - 1 - seat, 1)
        return self.first + (column + 0.5) * self.pitch, side

    def _from_edge(self, seat: int, outwards: float) -> Vector2:
        x, side = self._column(seat)
        return Vector2(x, self.top.centery + side * (self.top.height / 2 + outwards))

    def _chair(self, seat: int) -> Vector2:
        return self._from_edge(seat, self.radius + 4)

    def _place(self, seat: int) -> Vector2:
        return self._from_edge(seat, -self.place_size / 2 - 3)

    def _track(self, seat: float) -> Vector2:
        """Where a bowl is at a seat, or between two. Before the first and after the last too."""
        if seat % 1:
            return self._track(math.floor(seat)).lerp(self._track(math.ceil(seat)), seat % 1)
        x, side = self._column(min(self.count - 1, max(0, int(seat))))
        x = x if 0 <= seat < self.count else self.platter.x
        x = min(x, self.top.right - self.bowl_size / 2 - 6)
        return Vector2(x, self.top.centery + side * self.lane)

    def furniture(self) -> None:
        pen, top = self.pen, self.top
        pen.box(top.move(0, 4), pen.faded(WOOD, 0.6), 36)
        pen.box(top, self.wood, 36)
        # The way that this round's bowls go.
        ink, lane = pen.faded(WOOD, 0.75), max(self.lane, 0.12 * top.height)
        xs = [self.first + (top.right - 24 - self.first) * at / 5 for at in range(6)]
        way = [Vector2(x, top.centery - lane) for x in xs]
        way += [Vector2(x, top.centery + lane) for x in reversed(xs)]
        for start, end in pairwise(way[::-1] if self.picture.round else way):
            gap = 0.15 * start.distance_to(end)
            pen.arrow(start.move_towards(end, gap), end.move_towards(start, gap), ink, 2)
        draw_platter(pen, self.picture.platter, self.platter, self.platter_size)
        under = self.platter + Vector2(0, 0.36 * self.platter_size + 11)
        pen.text("the platter", under, "text", 14, align=0.5)

    def thoughts(self, thoughts: Thoughts) -> None:
        pen, hottest = self.pen, max(thoughts.seat_heat.values(), default=0)
        for seat, heat in thoughts.seat_heat.items():
            if heat > 0:
                strength = 0.3 + 0.7 * (heat / hottest)
                pen.sprite("glow", self._chair(seat), 5 * max(6, self.radius), "pink", strength)
        for start, end in pairwise(map(self._place, thoughts.seat_path)):
            pen.arrow(start, end.move_towards(start, self.place_size / 3), "pink", 3)

    def places(self, motion: Motion) -> None:
        """A mat for each seat, and on it the bowl that the seat is known to have taken."""
        pen, picture, size = self.pen, self.picture, self.place_size
        for seat in range(self.count):
            if seat in picture.bowls and seat != self._taker(motion):
                label = str(picture.served[seat])
                draw_bowl(pen, picture.bowls[seat], self._place(seat), size, "green", label)
            else:
                pen.disc(self._place(seat), 0.3 * size, pen.faded(WOOD, 0.55), stroke=1.5)

    def _taker(self, motion: Motion) -> int | None:
        """The seat that is drawing the last picture's bowl in."""
        before: FruitPicture | None = motion.before
        taken = before and before.host in self.picture.bowls and before.host not in before.bowls
        return before.host if before and taken and before.round == self.picture.round else None

    def seats(self) -> None:
        pen, picture, followed = self.pen, self.picture, self.frame.followed
        for seat in range(self.count):
            self._token(seat, self.radius)
            if self.pitch >= LEAST_NAMED:
                name = seat_name(picture.names, seat, picture.me)
                at, bold = self._from_edge(seat, 2 * self.radius + 16), seat == picture.host
                pen.text(name, at, self._tone(seat), 16, bold=bold, align=0.5, room=self.pitch - 4)
            if picture.me is None:
                face = FRect(0, 0, min(self.pitch, 80), 2 * self.full_radius + 24)
                face.center = self._from_edge(seat, face.height / 2)
                if pen.clickable(face, Target(place=f"seat {seat}")):
                    pen.disc(self._chair(seat), self.radius + 3, "text", stroke=1)
        # However crowded the table, these two can be read.
        for seat in dict.fromkeys((followed, picture.host)):
            self._token(seat, max(self.radius, 13), ringed=seat == followed)

    def _tone(self, seat: int) -> Tone:
        if seat == self.picture.chooser:
            return "yellow"
        return "dim" if seat in self.picture.served else "text"

    def _token(self, seat: int, radius: float, ringed: bool = False) -> None:
        pen, at, tone = self.pen, self._from_edge(seat, radius + 4), self._tone(seat)
        if ringed:
            pen.disc(at, radius + 3.5, "text", stroke=2)
        pen.disc(at, radius, "blue" if tone == "text" else "line" if tone == "dim" else tone)
        if radius >= LEAST_NUMBERED:
            size = radius * (1.2, 1.1, 0.85)[len(str(seat)) - 1]
            paint: Tone = "text" if tone == "dim" else "background"
            pen.text(str(seat), at, paint, size, bold=True, align=0.5)
        elif seat % (10 * math.ceil(4 / self.pitch)) == 0:
            pen.text(str(seat), self._from_edge(seat, 2 * radius + 14), "dim", 13, align=0.5)

    def _stop(self, picture: FruitPicture) -> float:
        """How far round a picture's bowl has got, in seats."""
        return picture.host + (-0.6 if picture.round else 0.6) * picture.passing

    def bowl(self, motion: Motion) -> None:
        pen, picture = self.pen, self.picture
        before: FruitPicture | None = motion.before
        eased = motion.eased
        if before and (taker := self._taker(motion)) is not None:
            # In a few steps, since each new size of fruit must be drawn afresh.
            size = self.bowl_size + (self.place_size - self.bowl_size) * round(4 * eased) / 4
            at = self._track(taker).lerp(self._place(taker), eased)
            draw_bowl(pen, picture.bowls[taker], at, size, "green")
        if not picture.bowl or (picture.chooser is None and not picture.passing):
            return
        stop = start = self._stop(picture)
        if before:
            same = (before.round, before.number) == (picture.round, picture.number)
            start = self._stop(before) if same else self.count if picture.round else -1
        at = self._track(start + (stop - start) * eased)
        if not (picture.passing or before):
            pen.line([at, self._from_edge(picture.host, 4)], "yellow", 3)
            pen.sprite("glow", at, 1.5 * self.bowl_size, "yellow", 0.3)
        label = str(value_of(picture.bowl, picture.likes))
        draw_bowl(pen, picture.bowl, at, self.bowl_size, "blue", label)

    def aim(self) -> None:
        """The move in mind: an arrow from the bowl to the seat, or on along the table."""
        pen, picture, move = self.pen, self.picture, self.frame.aim
        if move is None:
            return
        at, side = self._track(picture.host), self._column(picture.host)[1]
        if move == TAKE:
            tip = self._from_edge(picture.host, 2)
            pen.arrow(at + Vector2(0, side * 0.4 * self.bowl_size), tip, "yellow", 6)
            pen.tag(move, tip + Vector2(-16, -side * 16), "yellow", 18, align=1)
            return
        onward = self._track(picture.host + (-1 if picture.round else 1)) - at
        way = onward.normalize() if onward else Vector2(side if picture.round else -side, 0)
        start = at + way * (0.5 * self.bowl_size)
        pen.arrow(start, start + way * 40, "yellow", 6)
        pen.tag(move, start + (way * 22 - (0, 26) if way.x else way * 20 - (42, 0)), "yellow", 18)

    def labels(self, thoughts: Thoughts) -> None:
        pen, picture = self.pen, self.picture
        for seat, heat in thoughts.seat_heat.items() if self.radius >= LEAST_NUMBERED else ():
            pen.tag(f"{heat:.3g}", self._from_edge(seat, -6), "pink", 14)
        for seat in range(self.count) if self.pitch < LEAST_NAMED else ():
            if pen.hovered == Target(place=f"seat {seat}") or seat == picture.host:
                label = seat_name(picture.names, seat, picture.me)
                label += f" took {picture.served[seat]}" if seat in picture.served else ""
                at = self._from_edge(seat, 2 * max(self.radius, 13) + 18)
                at.x = min(at.x, self.area.right - pen.width(label, 15, True) / 2 - 6)
                pen.tag(label, at, self._tone(seat))
