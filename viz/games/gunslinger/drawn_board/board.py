"""Gunslinger in the window: a ring in the dust, the last round's shots, and the fallen."""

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
KEY_HEIGHT = 26
IMPACT = 0.55
"""How far through a glide the shots land. The dead fall in the rest of it."""
LEAST_NUMBERED = 16
_TONES: dict[str, Tone] = {"self": "yellow", "friend": "green", "enemy": "red", "": "blue"}


class GunslingerDrawnBoard(DrawnBoard):
    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        street = FRect(area.topleft, (area.width, area.height - KEY_HEIGHT))
        standoff = _Standoff(pen, street, frame, motion)
        heat, path = in_mind(frame)
        standoff.ground()
        standoff.glows(heat)
        standoff.shots()
        standoff.path(path)
        for seat in range(len(frame.picture.names)):
            standoff.seat(seat)
        standoff.weights(heat)
        standoff.aim()
        standoff.hover()
        _key(pen, Vector2(area.left + 10, area.bottom - KEY_HEIGHT / 2), frame, bool(heat))


class _Standoff:
    def __init__(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        self.pen, self.area, self.frame = pen, area, frame
        picture: GunslingerPicture = frame.picture
        self.picture = picture
        self.ring = ring_of(len(picture.names), picture.me or 0, *area.size)
        self.size = self.ring.size
        self.at = [area.center + spot for spot in self.ring.spots]
        self.relations = dict.fromkeys(picture.friends[frame.followed], "friend")
        self.relations |= dict.fromkeys(picture.enemies[frame.followed], "enemy")
        self.relations[frame.followed] = "self"
        self.died = picture.volley.died if picture.volley else ()
        # Stepping back fires nothing.
        earlier = motion.before.volley if motion.before else picture.volley
        fresh = picture.volley and (earlier.round if earlier else 0) < picture.volley.round
        progress = motion.progress if fresh else 1
        self.flown = min(1, progress / IMPACT)
        self.fallen = max(0, (progress - IMPACT) / (1 - IMPACT))

    def ground(self) -> None:
        pen, area, volley = self.pen, self.area, self.picture.volley
        pen.polygon([area.center + point for point in self.ring.edge], pen.faded(SAND, 0.17))
        scrub, tall = pen.faded("green", 0.22), area.height / 8
        for x, y, share in ((0.05, 0.09, 1), (0.95, 0.9, 1), (0.11, 0.06, 0.55)):
            if self.ring.roomy:
                at = (area.left + x * area.width, area.top + y * area.height)
                pen.sprite("cactus", at, share * tall, scrub)
        words = f"Shots of round {volley.round}" if volley else "High noon"
        shots = bool(volley and volley.shots)  # they cross the middle
        where = area.topright + Vector2(-12, 0.3 * tall) if shots else Vector2(area.center)
        size, align = (0.3 * tall, 1) if shots else (0.45 * tall, 0.5)
        pen.text(words, where, pen.faded(SAND, 0.7), size, bold=True, align=align)
        if volley and not volley.shots:
            pen.text("everybody held", area.center + Vector2(0, 0.5 * tall), "dim", align=0.5)

    def glows(self, heat: dict[int, float]) -> None:
        hottest = max(heat.values(), default=0)
        for seat, weight in heat.items():
            if weight > 0:
                strength = 0.25 + 0.75 * (weight / hottest)
                self.pen.sprite("glow", self.at[seat], 2.1 * self.size, "pink", strength)

    def _between(self, source: int, target: int) -> tuple[Vector2, Vector2]:
        """Clear of both seats, and to one side so that an answering shot has its own line."""
        start, end = self.at[source], self.at[target]
        way = (end - start).normalize()
        clear = way * min(0.6 * self.size, 0.36 * start.distance_to(end))
        aside = way.rotate(90) * 0.08 * self.size
        return start + clear + aside, end - clear + aside

    def _shot_look(self, shooter: int, target: int) -> tuple[float, Paint]:
        followed, weight = self.frame.followed, min(1, max(0.3, self.ring.spacing / 44))
        if shooter == followed:
            return 5 if target in self.died else 2.5, "yellow"
        if target in self.died:
            return 5 * weight, "red"
        if target == followed:
            return 2.5, "orange"
        return 2 * weight, self.pen.faded("dim", 0.4 + 0.4 * weight)

    def shots(self) -> None:
        pen, volley = self.pen, self.picture.volley
        shots = [(*self._shot_look(*shot), shot) for shot in (volley.shots if volley else ())]
        for width, paint, shot in sorted(shots, key=lambda each: each[0]):
            start, end = self._between(*shot)
            pen.arrow(start, start.lerp(end, self.flown), paint, width)
            if self.flown < 1 and self.ring.roomy:
                pen.sprite("glow", start, 0.7 * self.size, "yellow", 1 - self.flown)

    def path(self, seats: list[int]) -> None:
        for source, target in pairwise(seats):
            if source != target:
                start, end = self._between(source, target)
                self._dotted(start, end, "pink")

    def _dotted(self, start: Vector2, end: Vector2, paint: Paint) -> None:
        """Something intended, where a solid line is something done."""
        dots = max(1, int(start.distance_to(end) / 11))
        for dot in range(dots - 1):
            self.pen.disc(start.lerp(end, dot / dots), 2.5, paint)
        self.pen.arrow(end.move_towards(start, 15), end, paint, 3.5)

    def seat(self, seat: int) -> None:
        pen, at, size = self.pen, self.at[seat], self.size
        relation = self.relations.get(seat, "")
        fallen = self.fallen if seat in self.died else not self.picture.alive[seat]
        if relation == "self":
            pen.disc(at, 0.6 * size + 1, pen.faded("yellow", 0.18))
            pen.disc(at, 0.6 * size + 1, "yellow", stroke=2.5)
        if seat in self.died and fallen:
            pen.sprite("glow", at, 1.7 * size, "red", 0.7)
        if fallen:
            pen.sprite(
                "gravestone", at, size + 3, opacity=fallen * (1 if seat in self.died else 0.7)
            )
        if fallen < 1 and self.ring.roomy:
            slumped = at + Vector2(0.3, 0.25) * size * fallen
            pen.sprite("gunslinger", slumped, size, _TONES[relation], 1 - fallen**3, -90 * fallen)
        elif not fallen:
            _sign(pen, relation, at, size)
        if size >= LEAST_NUMBERED and fallen in (0, 1):
            self._number(seat, bool(fallen))
        if relation in ("friend", "enemy") and (fallen or self.ring.roomy):
            pinned = Vector2(-0.37, 0.14 if self.ring.roomy else -0.28)  # clear of the number
            _sign(pen, relation, at + pinned * size, max(11, 0.33 * size), True)
        if self.ring.roomy:
            self._name(seat)
        pen.clickable(FRect(at - Vector2(size / 2), (size, size)), Target(place=str(seat)))

    def _number(self, seat: int, dead: bool) -> None:
        digits = len(str(seat))
        if self.ring.roomy:
            down, share = (0.18, 0.34) if dead else (0.3, 0.3)
        else:
            down, share = 0.16 if dead else -0.02, (0.58, 0.52, 0.42)[digits - 1]
        at, paint = self.at[seat] + (0, down * self.size), self.pen.colour("background")
        paint = CARVING if dead else paint
        self.pen.text(str(seat), at, paint, share * self.size, bold=True, align=0.5)

    def _name(self, seat: int) -> None:
        picture, out = self.picture, self.ring.outwards[seat]
        beside = abs(out.x) > 0.6
        reach = 0.6 * self.size + 6
        at = self.at[seat] + (
            Vector2(reach if out.x > 0 else -reach, 0.3 * self.size * out.y)
            if beside
            else Vector2(0.4 * self.size * out.x, reach + 5 if out.y > 0 else -reach - 5)
        )
        self.pen.text(
            seat_name(picture.names, seat, picture.me),
            at,
            "text" if picture.alive[seat] else "dim",
            16,
            bold=seat == self.frame.followed,
            align=out.x < 0 if beside else 0.5,
            room=NAME_ROOM - 12 if beside else self.ring.spacing - 6,
        )

    def weights(self, heat: dict[int, float]) -> None:
        """In a crowd, only the heaviest are written out."""
        for seat in sorted(heat, key=lambda seat: -heat[seat])[: None if self.ring.roomy else 6]:
            at = self.at[seat] - self.ring.outwards[seat] * (0.6 * self.size + 12)
            self.pen.tag(f"{heat[seat]:.3g}", at, "pink", 17 if self.ring.roomy else 13)

    def aim(self) -> None:
        pen, me, target = self.pen, self.frame.followed, aimed_at(self.frame)
        if target is not None:
            self._dotted(*self._between(me, target), "yellow")
            pen.sprite("sights", self.at[target], max(36, 1.35 * self.size), "yellow")
        elif holding(self.frame):
            pen.tag("hold your fire", self.at[me] - (0, 0.6 * self.size + 18), "yellow", 18)

    def hover(self) -> None:
        pen, picture = self.pen, self.picture
        marked = (picture.me, aimed_at(self.frame))
        for seat, at in enumerate(self.at) if pen.hovered else ():
            if pen.hovered == Target(place=str(seat)):
                if self.frame.my_turn and picture.alive[seat] and seat not in marked:
                    pen.sprite("sights", at, max(36, 1.35 * self.size), "text", 0.6)
                if not self.ring.roomy:
                    out = self.ring.outwards[seat]
                    label = f"{seat} {seat_name(picture.names, seat, picture.me)}"
                    pen.tag(label, at - out * (self.size + 8), "text", 16, align=(1 + out.x) / 2)


def _sign(pen: Pen, relation: str, at: Vector2, size: float, edged: bool = False) -> None:
    """A heart for a friend, a burst for an enemy, and a plain disc for anybody else."""
    if relation in ("friend", "enemy"):
        if edged:
            pen.sprite(relation, at, 1.08 * size + 4, "board")
        pen.sprite(relation, at, 1.08 * size, _TONES[relation])
    else:
        pen.disc(at, 0.46 * size, _TONES[relation])


def _key(pen: Pen, at: Vector2, frame: Frame, weighing: bool) -> None:
    def say(words: str, tone: Tone = "dim") -> None:
        at.x += pen.text(words, at, tone, 15) + 14

    picture: GunslingerPicture = frame.picture
    you = seat_name(picture.names, frame.followed, picture.me) == "YOU"
    say("To you:" if you else f"To seat {frame.followed}:", "text")
    for relation in ("friend", "enemy"):
        _sign(pen, relation, at + Vector2(7, 0), 16)
        at.x += 20
        say(relation)
    shots: list[tuple[str, Tone, float]] = [("shot", "dim", 2), ("fatal shot", "red", 4)]
    for words, tone, width in shots:
        pen.arrow(at, at + Vector2(30, 0), tone, width)
        at.x += 35
        say(words)
    if weighing:
        say("numbers: its weights", "pink")
    elif picture.me is None:
        say("Click a seat to follow it." if frame.keys else "")
