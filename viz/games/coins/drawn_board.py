"""Coin Triangle in the window."""

import math
from collections.abc import Sequence

from pygame import Color, FRect, Vector2

from playhall.engine.games.coins import coins_in
from playhall.engine.games.coins.triangle import coin_count, grid_label
from playhall.viz.drawing.board import DrawnBoard, Motion
from playhall.viz.drawing.pen import Pen
from playhall.viz.games.coins.presenter import CoinsPicture, runs_in_mind, spot
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.model.theme import hue

ROW = math.sqrt(3) / 2
ENGRAVING = Color("#4a3005")


class CoinsDrawnBoard(DrawnBoard):
    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        picture: CoinsPicture = frame.picture
        layout = _Layout(pen, area, frame)
        liked, chosen = runs_in_mind(frame)
        aimed = coins_in(frame.aim or 0)
        for coin, seat in picture.takers.items():
            layout.socket(coin, seat, fresh=coin in picture.latest)
        layout.band(chosen, pen.faded("blue", 0.5), 0.98)
        for run in liked:
            layout.like(run)
        layout.band(aimed, pen.faded("yellow", 0.3), 0.96)
        for coin in range(1, coin_count(picture.rows) + 1):
            hovered = frame.my_turn and layout.clickable(coin)
            gone = coin in picture.takers
            if motion.before and gone != (coin in motion.before.takers):
                layout.leaving(coin, motion.progress if gone else 1 - motion.progress)
            elif not gone:
                layout.coin(
                    coin, lift=0.04 if coin in aimed or hovered else 0, ringed=coin in aimed
                )
        key = "Rings, links and bars: its best moves. Wide band: its choice." if liked else ""
        if frame.switched:
            key = "The report's labels. Moves use the small numbers."
        for row, text in enumerate(pen.wrap(key, 175, 15)):
            pen.text(text, (area.left + 12, area.top + 18 + 20 * row), "dim", 15)


class _Layout:
    def __init__(self, pen: Pen, area: FRect, frame: Frame) -> None:
        rows = frame.picture.rows
        self.pen = pen
        self.switched = frame.switched
        self.pitch = min(area.width / (rows + 0.4), area.height / (ROW * max(rows - 1, 2) + 1.2))
        self.tip = Vector2(area.centerx, area.centery - self.pitch * ROW * (rows - 1) / 2)

    def centre(self, coin: int, lift: float = 0) -> Vector2:
        x, y = spot(coin)
        return self.tip + Vector2(x, ROW * y - lift) * self.pitch

    def clickable(self, coin: int) -> bool:
        face = FRect(0, 0, 0.8 * self.pitch, 0.8 * self.pitch)
        face.center = self.centre(coin)
        return self.pen.clickable(face, Target(place=str(coin)))

    def band(self, run: Sequence[int], colour: Color, width: float) -> None:
        self.pen.line(
            [self.centre(coin) for coin in (*run[:1], *run[-1:])], colour, width * self.pitch
        )

    def like(self, run: Sequence[int]) -> None:
        """A long run gets a bar beside it, so that it does not swallow the short ones along it."""
        if len(run) <= 2:
            self.band(run, self.pen.colour("green"), 0.22 if len(run) == 2 else 0.88)
            return
        start, end = self.centre(run[0]), self.centre(run[-1])
        aside = (end - start).normalize().rotate(90 if end.x < start.x or end.y == start.y else -90)
        aside *= 0.45 * self.pitch
        self.pen.line([start + aside, end + aside], "green", 0.045 * self.pitch)
        for tip in (start, end):
            self.pen.disc(tip + aside, 0.06 * self.pitch, "green")

    def socket(self, coin: int, seat: int, fresh: bool) -> None:
        """Where a coin was. The second seat's have two rings, for those who see no colour."""
        pen, centre = self.pen, self.centre(coin)
        colour = pen.faded(hue(seat), 1 if fresh else 0.6)
        for radius in (0.34, 0.29)[: seat + 1]:
            pen.disc(centre, radius * self.pitch, colour, stroke=1.6)
        label = grid_label(coin) if self.switched else coin
        pen.text(str(label), centre, colour, 0.19 * self.pitch, align=0.5)

    def coin(self, coin: int, lift: float, ringed: bool) -> None:
        pen, centre, pitch = self.pen, self.centre(coin, lift), self.pitch
        pen.sprite("coin", centre, 0.86 * pitch)
        if ringed:
            pen.disc(centre + Vector2(0, 0.02 * pitch), 0.44 * pitch, "yellow", stroke=2.5)
        if self.switched:
            pen.text(
                str(coin), centre + Vector2(0, 0.18 * pitch), ENGRAVING, 0.15 * pitch, align=0.5
            )
            centre.y -= 0.05 * pitch
        label = grid_label(coin) if self.switched else coin
        pen.text(str(label), centre, ENGRAVING, 0.28 * pitch, bold=True, align=0.5)

    def leaving(self, coin: int, progress: float) -> None:
        centre = self.centre(coin, lift=0.7 * progress**2)
        self.pen.sprite("coin", centre, 0.86 * self.pitch, opacity=1 - progress**2)
