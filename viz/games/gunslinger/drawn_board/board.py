"""Draws Gunslinger: the seats in a ring, the last round's shots, and the dead."""

from itertools import pairwise

from pygame import Color, FRect, Vector2

from playhall.viz.drawing.board import DrawnBoard, Motion
from playhall.viz.drawing.pen import Paint, Pen
from playhall.viz.games.gunslinger.drawn_board.ring import NAME_ROOM, ring_of
from playhall.viz.games.gunslinger.presenter import GunslingerPicture
from playhall.viz.games.gunslinger.thoughts import aimed_at, holding, in_mind
from playhall.viz.model.frame import Frame
from playhall.viz.model.presenter import seat_name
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
_TONES: dict[str, Tone] = {"self": "yellow", "friend": "green", "enemy": "red", "": "blue"}
"""The tone of a seat, by what it is to the followed seat."""


class GunslingerDrawnBoard(DrawnBoard):
    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        above_legend = FRect(area.topleft, (area.width, area.height - LEGEND_HEIGHT))
        standoff = _Standoff(pen, above_legend, frame, motion)
        heat, path = in_mind(frame)
        standoff.draw_ground()
        standoff.draw_heat(heat)
        standoff.draw_shots()
        standoff.draw_path(path)
        for seat in range(len(frame.picture.names)):
            standoff.draw_seat(seat)
        standoff.label_heat(heat)
        standoff.draw_aim()
        standoff.draw_hovered()
        _draw_legend(
            pen, Vector2(area.left + 10, area.bottom - LEGEND_HEIGHT / 2), frame, bool(heat)
        )


class _Standoff:
    """The ring of seats, at one instant of a round's animation."""

    def __init__(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        self.pen = pen
        self.area = area
        self.frame = frame
        picture: GunslingerPicture = frame.picture
        self.picture = picture
        self.ring = ring_of(len(picture.names), picture.me or 0, *area.size)
        self.size = self.ring.size
        self.at = [area.center + spot for spot in self.ring.spots]
        self.relations = dict.fromkeys(picture.friends[frame.followed], "friend")
        self.relations |= dict.fromkeys(picture.enemies[frame.followed], "enemy")
        self.relations[frame.followed] = "self"
        self.died = picture.volley.died if picture.volley else ()
        # Only going forwards is animated, so that going back fires no shots.
        is_new_round = motion.before and _last_round(motion.before) < _last_round(picture)
        progress = motion.progress if is_new_round else 1
        self.flown = min(1, progress / IMPACT)
        """How far the shots have flown, from 0 to 1."""
        self.fallen = max(0, (progress - IMPACT) / (1 - IMPACT))
        """How far those who died in this round have fallen, from 0 to 1."""

    def draw_ground(self) -> None:
        pen = self.pen
        area = self.area
        volley = self.picture.volley
        pen.polygon([area.center + point for point in self.ring.edge], pen.faded(SAND, 0.17))
        unit = area.height / 8
        if self.ring.roomy:
            for x, y, share in ((0.05, 0.09, 1), (0.95, 0.9, 1), (0.11, 0.06, 0.55)):
                at = (area.left + x * area.width, area.top + y * area.height)
                pen.sprite("cactus", at, share * unit, pen.faded("green", 0.22))
        heading = f"Shots of round {volley.round}" if volley else "High noon"
        colour = pen.faded(SAND, 0.7)
        if volley and volley.shots:  # shots cross the middle, so the heading moves to a corner
            corner = area.topright + Vector2(-12, 0.3 * unit)
            pen.text(heading, corner, colour, 0.3 * unit, bold=True, align=1)
        else:
            pen.text(heading, area.center, colour, 0.45 * unit, bold=True, align=0.5)
        if volley and not volley.shots:
            pen.text("everybody held", area.center + Vector2(0, 0.5 * unit), "dim", align=0.5)

    def draw_heat(self, heat: dict[int, float]) -> None:
        hottest = max(heat.values(), default=0)
        for seat, weight in heat.items():
            if weight > 0:
                strength = 0.25 + 0.75 * (weight / hottest)
                self.pen.sprite("glow", self.at[seat], 2.1 * self.size, "pink", strength)

    def _arrow_ends(self, source: int, target: int) -> tuple[Vector2, Vector2]:
        """The ends of an arrow between two seats. It keeps to one side, clear of a return shot."""
        start, end = self.at[source], self.at[target]
        way = (end - start).normalize()
        clear = way * min(0.6 * self.size, 0.36 * start.distance_to(end))
        aside = way.rotate(90) * 0.08 * self.size
        return start + clear + aside, end - clear + aside

    def _shot_style(self, shooter: int, target: int) -> tuple[float, Paint]:
        """The width and the paint of a shot's arrow."""
        followed = self.frame.followed
        weight = min(1, max(0.3, self.ring.spacing / 44))  # arrows are thinner in a crowd
        if shooter == followed:
            return 5 if target in self.died else 2.5, "yellow"
        if target in self.died:
            return 5 * weight, "red"
        if target == followed:
            return 2.5, "orange"
        return 2 * weight, self.pen.faded("dim", 0.4 + 0.4 * weight)

    def draw_shots(self) -> None:
        """Draws each shot as far as it has flown, with the thickest arrows on top."""
        if not self.picture.volley:
            return
        pen = self.pen
        styles = {shot: self._shot_style(*shot) for shot in self.picture.volley.shots}
        for shot in sorted(styles, key=lambda shot: styles[shot][0]):
            width, paint = styles[shot]
            start, end = self._arrow_ends(*shot)
            pen.arrow(start, start.lerp(end, self.flown), paint, width)
            if self.flown < 1 and self.ring.roomy:
                pen.sprite("glow", start, 0.7 * self.size, "yellow", 1 - self.flown)

    def draw_path(self, seats: list[int]) -> None:
        for source, target in pairwise(seats):
            if source != target:
                start, end = self._arrow_ends(source, target)
                self._draw_dotted_arrow(start, end, "pink")

    def _draw_dotted_arrow(self, start: Vector2, end: Vector2, paint: Paint) -> None:
        """Draws a dotted arrow. It stands for an intention, as a solid one does for a shot."""
        dots = max(1, int(start.distance_to(end) / 11))
        for dot in range(dots - 1):
            self.pen.disc(start.lerp(end, dot / dots), 2.5, paint)
        self.pen.arrow(end.move_towards(start, 15), end, paint, 3.5)

    def draw_seat(self, seat: int) -> None:
        pen = self.pen
        at = self.at[seat]
        size = self.size
        relation = self.relations.get(seat, "")
        fallen: float = 0 if self.picture.alive[seat] else 1
        if seat in self.died:
            fallen = self.fallen
        if relation == "self":
            pen.disc(at, 0.6 * size + 1, pen.faded("yellow", 0.18))
            pen.disc(at, 0.6 * size + 1, "yellow", stroke=2.5)
        if seat in self.died and fallen:
            pen.sprite("glow", at, 1.7 * size, "red", 0.7)
        if fallen:
            opacity = fallen if seat in self.died else 0.7
            pen.sprite("gravestone", at, size + 3, opacity=opacity)
        if fallen < 1 and self.ring.roomy:
            slumped = at + Vector2(0.3, 0.25) * size * fallen
            pen.sprite("gunslinger", slumped, size, _TONES[relation], 1 - fallen**3, -90 * fallen)
        elif not fallen:
            _draw_relation(pen, relation, at, size)
        if size >= MIN_NUMBERED_SIZE and fallen in (0, 1):
            self._draw_number(seat, dead=fallen == 1)
        if relation in ("friend", "enemy") and (fallen or self.ring.roomy):
            offset = Vector2(-0.37, 0.14 if self.ring.roomy else -0.28)  # clear of the number
            _draw_relation(pen, relation, at + offset * size, max(11, 0.33 * size), edged=True)
        if self.ring.roomy:
            self._draw_name(seat)
        pen.clickable(FRect(at - Vector2(size / 2), (size, size)), Target(place=str(seat)))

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
        """Writes a seat's name outside the ring: beside the seat, or else above or below it."""
        picture = self.picture
        out = self.ring.outwards[seat]
        reach = 0.6 * self.size + 6
        if abs(out.x) > 0.6:
            offset = Vector2(reach if out.x > 0 else -reach, 0.3 * self.size * out.y)
            align = 0.0 if out.x > 0 else 1.0
            room: float = NAME_ROOM - 12
        else:
            offset = Vector2(0.4 * self.size * out.x, reach + 5 if out.y > 0 else -reach - 5)
            align = 0.5
            room = self.ring.spacing - 6
        self.pen.text(
            seat_name(picture.names, seat, picture.me),
            self.at[seat] + offset,
            "text" if picture.alive[seat] else "dim",
            16,
            bold=seat == self.frame.followed,
            align=align,
            room=room,
        )

    def label_heat(self, heat: dict[int, float]) -> None:
        """Writes each seat's heat beside it. In a crowd, only the six hottest are written."""
        seats = sorted(heat, key=lambda seat: -heat[seat])
        if not self.ring.roomy:
            seats = seats[:6]
        for seat in seats:
            at = self.at[seat] - self.ring.outwards[seat] * (0.6 * self.size + 12)
            self.pen.tag(f"{heat[seat]:.3g}", at, "pink", 17 if self.ring.roomy else 13)

    def draw_aim(self) -> None:
        pen = self.pen
        me = self.frame.followed
        target = aimed_at(self.frame)
        if target is not None:
            self._draw_dotted_arrow(*self._arrow_ends(me, target), "yellow")
            pen.sprite("sights", self.at[target], max(36, 1.35 * self.size), "yellow")
        elif holding(self.frame):
            pen.tag("hold your fire", self.at[me] - (0, 0.6 * self.size + 18), "yellow", 18)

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


def _draw_relation(pen: Pen, relation: str, at: Vector2, size: float, edged: bool = False) -> None:
    """Draws a heart for a friend, a burst for an enemy, and a plain disc for anybody else."""
    if relation in ("friend", "enemy"):
        if edged:
            pen.sprite(relation, at, 1.08 * size + 4, "board")
        pen.sprite(relation, at, 1.08 * size, _TONES[relation])
    else:
        pen.disc(at, 0.46 * size, _TONES[relation])


def _draw_legend(pen: Pen, at: Vector2, frame: Frame, has_heat: bool) -> None:
    """Draws the legend along a line, moving `at` to the right as it goes."""

    def write(words: str, tone: Tone = "dim") -> None:
        at.x += pen.text(words, at, tone, 15) + 14

    picture: GunslingerPicture = frame.picture
    is_you = seat_name(picture.names, frame.followed, picture.me) == "YOU"
    write("To you:" if is_you else f"To seat {frame.followed}:", "text")
    for relation in ("friend", "enemy"):
        _draw_relation(pen, relation, at + Vector2(7, 0), 16)
        at.x += 20
        write(relation)
    shots: list[tuple[str, Tone, float]] = [("shot", "dim", 2), ("fatal shot", "red", 4)]
    for words, tone, width in shots:
        pen.arrow(at, at + Vector2(30, 0), tone, width)
        at.x += 35
        write(words)
    if has_heat:
        write("numbers: its weights", "pink")
    elif picture.me is None and frame.keys:  # an exported picture has no keys, and no clicks
        write("Click a seat to follow it.")
