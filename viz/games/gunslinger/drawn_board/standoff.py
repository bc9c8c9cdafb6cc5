"""Draws the ring of seats, the last round's shots and the dead, at one instant."""

from itertools import pairwise

from pygame import Color, FRect, Vector2

from playhall.viz.drawing.board import FINGER, SMALLEST_TEXT, Motion
from playhall.viz.drawing.pen import Paint, Pen
from playhall.viz.drawing.signs import mark_move
from playhall.viz.games.gunslinger.drawn_board.names import draw_name
from playhall.viz.games.gunslinger.drawn_board.ring import Ring
from playhall.viz.games.gunslinger.drawn_board.shot_path import shot_path
from playhall.viz.games.gunslinger.drawn_board.shots import draw_intention, draw_shot
from playhall.viz.games.gunslinger.drawn_board.signs import (
    MIN_COUNTED_SIZE,
    TONES,
    draw_notches,
    draw_relation,
)
from playhall.viz.games.gunslinger.picture import GunslingerPicture
from playhall.viz.games.gunslinger.thoughts import aimed_at, holding
from playhall.viz.model.frame import Frame
from playhall.viz.model.presenter import seat_name
from playhall.viz.model.scene import SIGN_TONES
from playhall.viz.model.target import Target
from playhall.viz.model.theme import Tone

SAND = Color("#d9a05b")
CARVING = Color("#161b26")
"""The colour of the number on a gravestone."""
LEGEND_HEIGHT = 26
IMPACT = 0.55
"""How far through a glide the shots land. The dead fall in the rest of it."""
MIN_NUMBERED_SIZE = 16
"""A seat that is drawn smaller than this, in points, has no number."""


class Standoff:
    """The ring of seats, at one instant of a round's animation."""

    def __init__(self, pen: Pen, area: FRect, ring: Ring, frame: Frame, motion: Motion) -> None:
        self.pen = pen
        self.area = area
        self.frame = frame
        picture: GunslingerPicture = frame.picture
        self.picture = picture
        self.ring = ring
        self.size = self.ring.size
        self.at = [area.center + spot for spot in self.ring.spots]
        self.relations = dict.fromkeys(picture.friends[frame.followed], "friend")
        self.relations |= dict.fromkeys(picture.enemies[frame.followed], "enemy")
        self.relations[frame.followed] = "self"
        self.died = picture.volley.died if picture.volley else ()
        self.attackers = picture.attackers(frame.followed)
        progress = progress_of(picture, motion)
        self.flown = min(1, progress / IMPACT)
        """How far the shots have flown, from 0 to 1."""
        self.fallen = max(0, (progress - IMPACT) / (1 - IMPACT))
        """How far those who died in this round have fallen, from 0 to 1."""

    def draw_ground(self) -> None:
        pen = self.pen
        area = self.area
        if not self.ring.edge:
            pen.box(area, pen.faded(SAND, 0.12), 10)
            return
        pen.polygon([area.center + point for point in self.ring.edge], pen.faded(SAND, 0.17))
        unit = area.height / 8
        if self.ring.is_small:
            for x, y in ((area.left + 18, area.top + 22), (area.right - 18, area.bottom - 18)):
                pen.sprite("cactus", (x, y), 32, pen.faded("green", 0.22))
        elif self.ring.roomy:
            for x, y, share in ((0.05, 0.09, 1), (0.95, 0.9, 1), (0.11, 0.06, 0.55)):
                at = (area.left + x * area.width, area.top + y * area.height)
                pen.sprite("cactus", at, share * unit, pen.faded("green", 0.22))

    def draw_heading(self) -> None:
        pen, area, volley = self.pen, self.area, self.picture.volley
        if self.ring.is_small and volley and (volley.shots or not self.ring.edge):
            in_legend = (area.right - 8, area.bottom + LEGEND_HEIGHT / 2)
            pen.text(f"round {volley.round}", in_legend, "orange", SMALLEST_TEXT, align=1)
            return
        if not self.ring.edge:
            return
        unit = min(area.size) / 8
        heading = f"Shots of round {volley.round}" if volley else "High noon"
        colour = pen.faded(SAND, 0.7)
        if volley and volley.shots:  # shots cross the middle, so the heading moves to a corner
            corner = area.topright + Vector2(-12, 0.3 * unit)
            pen.text(heading, corner, colour, 0.3 * unit, bold=True, align=1)
        else:
            pen.text(heading, area.center, colour, 0.45 * unit, bold=True, align=0.5)
        if volley and not volley.shots:
            pen.text("everybody held", area.center + Vector2(0, 0.5 * unit), "dim", align=0.5)
        if not volley and self.ring.is_small and self.frame.my_turn:
            pen.text("Pick a seat to aim", area.center + Vector2(0, 24), size=14, align=0.5)

    def draw_heat(self, heat: dict[int, float]) -> None:
        note = self.frame.note
        full = (note and note.heat_scale) or max(heat.values(), default=0)
        for seat, weight in heat.items():
            if weight > 0:
                strength = 0.25 + 0.75 * min(1, weight / full)
                self.pen.sprite("glow", self.at[seat], 2.1 * self.size, "pink", strength)

    def _path(self, shooter: int, target: int) -> list[Vector2]:
        return [self.area.center + point for point in shot_path(self.ring, shooter, target)]

    def _shot_style(self, shooter: int, target: int) -> tuple[float, Paint]:
        """The width and the paint of a shot's arrow."""
        followed = self.frame.followed
        weight = min(1, max(0.3, self.ring.spacing / 44))  # arrows are thinner in a crowd
        if shooter == followed:
            return 5 if target in self.died else 2.5, "yellow"
        if target in self.died:
            return 5 * weight, "red"
        if self.relations.get(target) in ("self", "friend"):
            return 3 * weight, "orange"
        return 2 * weight, self.pen.faded("dim", 0.4 + 0.6 * weight)

    def draw_shots(self, over_seats: bool) -> None:
        """Draws each shot as far as it has flown, with the thickest arrows on top.

        In ranks there is no way round the seats, so the shots that matter pass over them.
        """
        if not self.picture.volley:
            return
        pen = self.pen
        styles = {shot: self._shot_style(*shot) for shot in self.picture.volley.shots}
        for shot in sorted(styles, key=lambda shot: styles[shot][0]):
            width, paint = styles[shot]
            if over_seats != (not self.ring.edge and isinstance(paint, str)):
                continue
            if self.frame.compared:  # or the last round would hide the moves under review
                paint = pen.faded(paint, 0.3)
            path = self._path(*shot)
            if not self.ring.is_small:
                pen.disc(path[0], 1 + 0.8 * width, paint)  # the gun
            draw_shot(pen, path, paint, width, self.flown)
            if self.flown < 1 and self.ring.roomy:
                pen.sprite("glow", path[0], 0.7 * self.size, "yellow", 1 - self.flown)

    def draw_path(self, seats: list[int]) -> None:
        for source, target in pairwise(seats):
            if source != target:
                draw_intention(self.pen, self._path(source, target), "pink")

    def draw_seat(self, seat: int) -> None:
        pen = self.pen
        at = self.at[seat]
        size = self.size
        relation = self.relations.get(seat, "")
        fallen: float = 0 if self.picture.alive[seat] else 1
        if seat in self.died:
            fallen = self.fallen
        if relation == "self":
            radius = (0.5 if self.ring.is_small else 0.6) * size + 1
            pen.disc(at, radius, pen.faded("yellow", 0.18))
            pen.disc(at, radius, "yellow", stroke=2.5)
        if seat in self.died and fallen:
            pen.sprite("glow", at, 1.7 * size, "red", 0.7)
        if fallen:
            opacity = fallen if seat in self.died else 0.7
            pen.sprite("gravestone", at, size + 3, opacity=opacity)
        if fallen < 1 and self.ring.roomy:
            slumped = at + Vector2(0.3, 0.25) * size * fallen
            pen.sprite("gunslinger", slumped, size, TONES[relation], 1 - fallen**3, -90 * fallen)
        elif not fallen:
            draw_relation(pen, relation, at, size)
        if size >= MIN_NUMBERED_SIZE and fallen in (0, 1):
            self._draw_number(seat, dead=fallen == 1)
        if relation in ("friend", "enemy") and (fallen or self.ring.roomy):
            offset = Vector2(-0.37, 0.14 if self.ring.roomy else -0.28)  # clear of the number
            draw_relation(pen, relation, at + offset * size, max(11, 0.33 * size), edged=True)
        if seat in self.attackers:
            notch = max(0.32 * size, MIN_COUNTED_SIZE if self.ring.is_small else 0)
            draw_notches(pen, self.attackers[seat], at + Vector2(0.38, -0.36) * size, notch)
        if self.ring.roomy:
            self._draw_name(seat)
        side = max(size, FINGER) if self.ring.is_small else size
        pen.clickable(FRect(at - Vector2(side / 2), (side, side)), Target(place=str(seat)))

    def _draw_number(self, seat: int, dead: bool) -> None:
        digits = len(str(seat))
        if self.ring.roomy:
            down = 0.18 if dead else 0.3
            share = 0.34 if dead else 0.3
        else:
            down = 0.16 if dead else -0.02
            share = (0.58, 0.52, 0.42)[digits - 1]
        at = self.at[seat] + (0, down * self.size)
        paint = CARVING if dead else self.pen.colour("background")
        self.pen.text(str(seat), at, paint, share * self.size, bold=True, align=0.5)

    def _draw_name(self, seat: int) -> None:
        picture = self.picture
        name = seat_name(picture.names, seat, picture.me)
        tone: Tone = "text" if picture.alive[seat] else "dim"
        draw_name(self.pen, self.ring, seat, self.at[seat], name, tone, seat == self.frame.followed)

    def label_heat(self, heat: dict[int, float]) -> None:
        """Writes each seat's heat beside it. In a crowd, only the six hottest are written."""
        seats = sorted(heat, key=lambda seat: -heat[seat])
        if not self.ring.roomy:
            seats = seats[:6]
        for seat in seats:
            if self.ring.is_small:  # on its hat, the only room that is surely its own
                at = self.at[seat] - Vector2(0.15, 0.3) * self.size
                self.pen.tag(f"{heat[seat]:.2g}", at, "pink", SMALLEST_TEXT, align=0.6)
                continue
            at = self.at[seat] - self.ring.outwards[seat] * (0.6 * self.size + 12)
            self.pen.tag(f"{heat[seat]:.3g}", at, "pink", 17 if self.ring.roomy else 13)

    def draw_aim(self) -> None:
        pen = self.pen
        me = self.frame.followed
        target = aimed_at(self.frame)
        if self.frame.compared:
            self._draw_compared()
        elif target is not None:
            draw_intention(pen, self._path(me, target), "yellow")
            pen.sprite("sights", self.at[target], max(36, 1.35 * self.size), "yellow")
        elif holding(self.frame) and not self.ring.edge:
            pen.tag("hold", self.at[me] - (0, 0.3 * self.size), "yellow", 14)
        elif holding(self.frame):
            pen.tag("hold your fire", self.at[me] - (0, 0.6 * self.size + 18), "yellow", 18)

    def _draw_compared(self) -> None:
        pen, me = self.pen, self.frame.followed
        for sign, move in self.frame.compared:
            tone = SIGN_TONES[sign]
            if isinstance(move, int):
                draw_intention(pen, self._path(me, move), tone)
                pen.sprite("sights", self.at[move], max(36, 1.35 * self.size), tone)
                aside = Vector2(0.6, 0.2) if self.ring.is_small else Vector2(0.45, 0.45)
                mark_move(pen, self.at[move] - aside * self.size, sign)
            else:
                above = self.at[me] - (
                    0,
                    0.6 * self.size + 18 if self.ring.edge else 0.3 * self.size,
                )
                pen.tag("hold", above, tone, 18)
                mark_move(pen, above + Vector2(36, 0), sign)

    def draw_hovered(self) -> None:
        """Puts faint sights on the seat under the mouse, and names it if the ring is crowded."""
        pen = self.pen
        if not pen.hovered:
            return
        picture = self.picture
        marked = (picture.me, aimed_at(self.frame))
        for seat, at in enumerate(self.at):
            if pen.hovered == Target(place=str(seat)):
                if self.frame.my_turn and picture.alive[seat] and seat not in marked:
                    pen.sprite("sights", at, max(36, 1.35 * self.size), "text", 0.6)
                if not self.ring.roomy:
                    out = self.ring.outwards[seat]
                    label = f"{seat} {seat_name(picture.names, seat, picture.me)}"
                    pen.tag(label, at - out * (self.size + 8), "text", 16, align=(1 + out.x) / 2)


def _last_round(picture: GunslingerPicture) -> int:
    return picture.volley.round if picture.volley else 0


def progress_of(picture: GunslingerPicture, motion: Motion) -> float:
    """Only going forwards is animated, so that going back fires no shots."""
    is_new_round = motion.before and _last_round(motion.before) < _last_round(picture)
    return motion.progress if is_new_round else 1
