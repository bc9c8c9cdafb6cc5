"""The twelve fruits in the window, a column each: how many, their worth, and a bot's thoughts."""

from collections.abc import Sequence
from itertools import pairwise
from operator import mul

from pygame import FRect, Vector2

from playhall.engine.games.fruit import FRUITS, Counts
from playhall.viz.drawing.pen import Pen
from playhall.viz.games.fruit.presenter import FruitPicture
from playhall.viz.games.fruit.thoughts import Thoughts
from playhall.viz.model.frame import Frame
from playhall.viz.model.theme import Tone

MARGIN = 84
ROW, NAME, BARS, ICON = 23, 15, 50, 42


class Shelf:
    """It stands at the foot of the area. `top` is where it ends."""

    def __init__(self, pen: Pen, area: FRect, frame: Frame, thoughts: Thoughts) -> None:
        self.pen, self.frame, self.thoughts = pen, frame, thoughts
        picture: FruitPicture = frame.picture
        self.picture = picture
        # A spectator's columns hold still while the bowl goes from one taste to the next.
        self.order = list(range(len(FRUITS)))
        if picture.me is not None:
            self.order.sort(key=lambda fruit: -picture.likes[fruit])
        self.left, self.pitch = area.left + 10, (area.width - MARGIN - 16) / len(FRUITS)
        self.staggered = self.pitch < 64
        thinking = BARS + 18 * self._compares if thoughts.fruit_heat else 0
        self.top = area.bottom - (ICON + NAME * (1 + self.staggered) + 3 * ROW + thinking + 20)
        self.y = self.top + 8

    @property
    def _compares(self) -> bool:
        return self.thoughts.is_guess and self.picture.platter is not None

    def _x(self, fruit: int) -> float:
        return self.left + MARGIN + (self.order.index(fruit) + 0.5) * self.pitch

    def _row(self, label: str, tone: Tone = "dim", height: float = ROW) -> float:
        """Returns the middle of the next row."""
        self.y += height
        self.pen.text(label, (self.left, self.y - height / 2), tone, 15, room=MARGIN)
        return self.y - height / 2

    def draw(self) -> None:
        picture, followed = self.picture, self.frame.followed
        bowl = picture.bowl or (0,) * len(FRUITS)
        self.pen.box(FRect(self.left, self.top + 3, MARGIN + len(FRUITS) * self.pitch, 1), "line")
        self._fruits(bowl)
        self._numbers("in the bowl", bowl, "text")
        whose = "worth each" if picture.me is not None else f"worth to {picture.host}"
        self._likes(whose, picture.likes, "green")
        if followed == picture.host:
            self._numbers("points", list(map(mul, bowl, picture.likes)), "yellow")
        else:
            self._likes(f"worth to {followed}", picture.tastes[followed], "blue")
        if self.thoughts.fruit_heat:
            self._heat()

    def _fruits(self, bowl: Counts) -> None:
        pen, y = self.pen, self._row("", height=ICON + 4)
        for at, fruit in enumerate(self.order):
            x, there = self._x(fruit), bool(bowl[fruit]) or not any(bowl)
            pen.sprite(
                FRUITS[fruit], (x, y), min(ICON, self.pitch - 4), opacity=1 if there else 0.5
            )
            level = self.y + NAME * (0.4 + self.staggered * at % 2)
            pen.text(FRUITS[fruit], (x, level), "text" if there else "dim", 13, align=0.5)
        self.y += NAME * (1 + self.staggered) + 2
        stops = [Vector2(self._x(fruit), self.top + 4) for fruit in self.thoughts.fruit_path]
        for start, end in pairwise(stops):
            pen.arrow(start, end.move_towards(start, 5), "pink", 2)
        for stop in stops:
            pen.disc(stop, 4.5, "pink")

    def _numbers(self, label: str, numbers: Sequence[int], tone: Tone) -> None:
        y = self._row(label)
        size = min(18, 1.8 * self.pitch / len(str(max(numbers))))
        for fruit, number in enumerate(numbers):
            at, paint = (self._x(fruit), y), tone if number else "line"
            self.pen.text(str(number or "·"), at, paint, size, bold=True, align=0.5)

    def _likes(self, label: str, likes: Counts, tone: Tone) -> None:
        pen, y = self.pen, self._row(label)
        for fruit, worth in enumerate(likes):
            chip = FRect(self._x(fruit) - self.pitch / 2 + 2, y - 10, self.pitch - 4, 20)
            pen.box(chip, pen.faded(tone, 0.04 + 0.5 * (worth / len(FRUITS)) ** 2), 5)
            pen.text(str(worth), chip.center, "text", 16, align=0.5)

    def _heat(self) -> None:
        """A bar for each fruit. A guess at the platter stands beside the truth, if that is open."""
        pen, thoughts, platter = self.pen, self.thoughts, self.picture.platter
        heat = [thoughts.fruit_heat.get(fruit, 0) for fruit in range(len(FRUITS))]
        truth = [count / sum(platter) for count in platter] if platter and self._compares else []
        full, width = max([*heat, *truth]), min(16, self.pitch / 2 - 5)
        floor = self.y + BARS - 16
        self.y = floor
        guessed = self._row("its guess" if thoughts.is_guess else "its heat", "pink", 17)
        true = self._row("true platter" if truth else "", "text", 17)
        for fruit in range(len(FRUITS)):
            x = self._x(fruit)
            if heat[fruit] > 0:
                tall = max(1, (BARS - 19) * (heat[fruit] / full))
                left = x - width - 1 if truth else x - width / 2
                pen.box(FRect(left, floor - tall, width, tall), "pink")
            pen.text(thoughts.reading(fruit), (x, guessed), "pink", 15, align=0.5, room=self.pitch)
            if truth:
                tall = max(2, (BARS - 19) * truth[fruit] / full)
                pen.box(FRect(x + 1, floor - tall, width, tall), "text", stroke=1.5)
                pen.text(f"{truth[fruit]:.0%}", (x, true), "text", 15, align=0.5)
