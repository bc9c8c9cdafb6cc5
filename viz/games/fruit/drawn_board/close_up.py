"""Draws what a seat sees. Bowls come covered from the left, stop before it, and go to the right."""

from itertools import pairwise

from pygame import FRect, Vector2

from playhall.engine.games.fruit import TAKE
from playhall.engine.games.fruit.deal import ROUNDS
from playhall.viz.drawing.board import Motion
from playhall.viz.drawing.face import draw_face
from playhall.viz.drawing.pen import Pen
from playhall.viz.drawing.signs import mark_move
from playhall.viz.games.fruit.drawn_board.bowl import WOOD, draw_bowl, draw_covered_bowl
from playhall.viz.games.fruit.picture import FATE_TONES, FruitPicture, Serving
from playhall.viz.games.fruit.thoughts import Thoughts
from playhall.viz.model.character import character_of
from playhall.viz.model.frame import Frame
from playhall.viz.model.presenter import seat_name
from playhall.viz.model.scene import SIGN_TONES
from playhall.viz.model.theme import Tone

SEATS_HEIGHT = 58
MIN_SEAT_PITCH = 28
MIN_NAMED_PITCH = 48
MAX_COVERED = 12
Spot = tuple[Vector2, float]
"""A bowl's centre and its size."""


class CloseUp:
    def __init__(self, pen: Pen, area: FRect, frame: Frame) -> None:
        self.pen = pen
        self.area = area
        self.frame = frame
        self.picture: FruitPicture = frame.picture
        top = area.top + SEATS_HEIGHT
        self.table = FRect(area.left + 10, top, area.width - 20, area.bottom - top - 8)
        self.large = min(self.table.height - 36, 0.3 * self.table.width)
        self.small = min(64, 0.3 * self.table.height)
        self.middle = Vector2(self.table.centerx, self.table.centery + 12)
        self.lane_y = self.table.top + 0.44 * self.table.height
        self.lane_length = (self.table.width - self.large) / 2 - 28

    def draw(self, motion: Motion, thoughts: Thoughts) -> None:
        pen, table = self.pen, self.table
        pen.box(table.move(0, 4), pen.faded(WOOD, 0.6), 28)
        pen.box(table, pen.faded(WOOD, 0.3), 28)
        pen.text(
            self.picture.heading, (table.centerx, table.top + 19), size=20, bold=True, align=0.5
        )
        self._draw_seats(thoughts)
        self._draw_to_come()
        self._draw_mats()
        self._draw_bowls(motion)
        self._draw_aim()

    def _draw_seats(self, thoughts: Thoughts) -> None:
        """The line of seats in serving order. If it is long, the part around this seat."""
        pen, picture = self.pen, self.picture
        order = picture.serving_order
        room = int(self.table.width / MIN_SEAT_PITCH)
        first = max(0, min(order.index(picture.host) - room // 2, len(order) - room))
        seats = order[first : first + room]
        pitch = min(100, self.table.width / len(seats))
        left = self.table.centerx - pitch * (len(seats) - 1) / 2
        spots = {s: Vector2(left + i * pitch, self.area.top + 19) for i, s in enumerate(seats)}
        radius = min(15, 0.46 * pitch)
        if pitch >= MIN_NAMED_PITCH:
            for start, end in pairwise(spots.values()):
                clear = Vector2(radius + 5, 0)
                pen.arrow(start + clear, end - clear, "line", 1.5)
        for seat, at in spots.items():
            is_host = seat == picture.host
            self._draw_seat(seat, at, radius, has_face=pitch >= MIN_NAMED_PITCH)
            below = at + Vector2(0, 26)
            if seat in thoughts.seat_heat:
                pen.tag(f"{thoughts.seat_heat[seat]:.3g}", below, "pink", 14)
            elif is_host or pitch >= MIN_NAMED_PITCH:
                name = seat_name(picture.names, seat, picture.me)
                width = max(pitch, MIN_NAMED_PITCH) - 2
                paint: Tone = "yellow" if is_host else "dim"
                pen.text(name, below, paint, 14, bold=is_host, align=0.5, room=width)
        for source, target in pairwise(seat for seat in thoughts.seat_path if seat in spots):
            pen.arrow(spots[source] + (0, radius), spots[target] + (0, radius), "pink", 3)

    def _draw_seat(self, seat: int, at: Vector2, radius: float, has_face: bool) -> None:
        pen = self.pen
        is_host = seat == self.picture.host
        if has_face:
            if is_host:
                pen.disc(at, radius + 3, "yellow", stroke=2)
            face = character_of(self.frame.game, self.picture.names[seat]).face
            draw_face(pen, face, at, 2 * radius + 2)
            return
        pen.disc(at, radius, "yellow" if is_host else "line")
        size = radius * min(1.1, 2.5 / len(str(seat)))
        pen.text(str(seat), at, "background" if is_host else "text", size, bold=True, align=0.5)

    def _lane_spot(self, side: int, index: int, pitch: float) -> Spot:
        """A place in the queue on the left (-1) or right (1), counted from the middle."""
        x = self.large / 2 + 14 + self.small / 2 + index * pitch
        return Vector2(self.table.centerx + side * x, self.lane_y), self.small

    def _label_lane(self, side: int, words: str) -> None:
        at = (self.table.centerx + side * (self.large / 2 + 20), self.lane_y + self.small / 2 + 12)
        self.pen.text(words, at, "text", 16, align=1 if side < 0 else 0)

    def _draw_to_come(self) -> None:
        count = self.picture.to_come
        shown = min(count, MAX_COVERED)
        pitch = min(self.small + 4, (self.lane_length - self.small) / max(1, shown - 1))
        for index in reversed(range(shown)):
            draw_covered_bowl(self.pen, *self._lane_spot(-1, index, pitch))
        self._label_lane(-1, f"{count} to come" if count else "no more to come")

    def _mat(self, round_: int) -> Spot:
        """Where the seat keeps the bowl that it took in a round."""
        size = 0.85 * self.small
        x = self.table.right - 24 - (ROUNDS - round_ - 0.5) * (size + 6)
        return Vector2(x, self.table.bottom - size / 2 - 6), size

    def _draw_mats(self) -> None:
        for round_ in range(ROUNDS):
            at, size = self._mat(round_)
            self.pen.disc(at, size / 2, self.pen.faded(WOOD, 0.6), stroke=2)
        at, size = self._mat(0)
        self.pen.text("yours", at - (size / 2 + 10, 0), "green", 16, bold=True, align=1)

    def _spots(self, picture: FruitPicture) -> dict[tuple[int, int], tuple[Serving, Spot]]:
        """Each uncovered bowl and where it stands, by its round and number."""
        spots = {(n, each.number): (each, self._mat(n)) for n, each in enumerate(picture.taken)}
        room = int(self.lane_length / (self.small + 4))
        for index, each in enumerate(picture.gone[:room]):
            spots[picture.round, each.number] = each, self._lane_spot(1, index, self.small + 4)
        if shown := picture.on_show:
            spots[picture.round, shown.number] = shown, (self.middle, self.large)
        return spots

    def _draw_bowls(self, motion: Motion) -> None:
        pen, picture = self.pen, self.picture
        spots = self._spots(picture)
        before = self._spots(motion.before) if motion.before else spots
        if picture.gone:
            self._label_lane(1, f"{len(picture.gone)} gone")
        for key, (serving, (at, size)) in spots.items():
            start_at, start_size = before[key][1] if key in before else self._lane_spot(-1, 0, 0)
            # Sizes change in four jumps, since each new size of sprite is slow to make.
            now_size = start_size + (size - start_size) * round(4 * motion.eased) / 4
            now_at = start_at.lerp(at, motion.eased)
            tone = FATE_TONES[serving.fate]
            if size == self.large and serving.fate in ("on offer", "yours"):
                pen.sprite(
                    "glow",
                    now_at,
                    1.2 * size,
                    "green" if serving.fate == "yours" else "yellow",
                    0.35,
                )
            with pen.piece("bowl {} {}".format(*key), now_at):
                draw_bowl(pen, serving.bowl, now_at, now_size, tone, str(serving.value))
            if size == self.large and serving.fate == "yours":
                self._celebrate(serving, motion.eased)

    def _celebrate(self, serving: Serving, progress: float) -> None:
        """Rays burst from a bowl that has just been taken, and its points rise beside it."""
        for angle in range(-70, 71, 28):
            way = Vector2(0, -self.large).rotate(angle)
            tip = self.middle + (0.42 + 0.12 * progress) * way
            self.pen.line([self.middle + (0.42 + 0.04 * progress) * way, tip], "yellow", 3)
        at = self.middle + Vector2(-0.45, 0.42 - 0.12 * progress) * self.large
        self.pen.tag(f"+{serving.value}", at, "green", 0.15 * self.large + 6, align=1)

    def _draw_aim(self) -> None:
        """Marks the move that is aimed at, with an arrow to the seat's mat or on down the table."""
        for sign, move in self.frame.compared or [("", self.frame.aim)]:
            if move is None:
                return
            way, tone = Vector2(1, 0), SIGN_TONES.get(sign, "yellow")
            start = self.middle + Vector2(0.5, 0.2) * self.large
            if move == TAKE:
                way = (self._mat(self.picture.round)[0] - start).normalize()
            elif sign:  # over the bowls that have gone, and clear of the other arrow
                start.y -= 0.62 * self.large
            self.pen.arrow(start, start + 60 * way, tone, 6)
            label = start + 30 * way + (0, -24 if sign and move != TAKE else 24)
            self.pen.tag(move, label, tone, 18)
            if sign:
                mark_move(self.pen, label + Vector2(36, 0), sign)
