"""Draws Coin Triangle: the coins, who took each missing one, and the runs in a bot's note."""

import math
from collections.abc import Sequence

from pygame import Color, FRect, Vector2

from playhall.engine.games.coins import coins_in
from playhall.engine.games.coins.triangle import coin_count, grid_label
from playhall.viz.drawing.board import FINGER, SMALLEST_TEXT, DrawnBoard, Motion, is_small
from playhall.viz.drawing.pen import Pen
from playhall.viz.drawing.signs import mark_move
from playhall.viz.games.coins.drawn_board.piles import coin_piece, draw_piles
from playhall.viz.games.coins.presenter import CoinsPicture, runs_in_mind, spot
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.model.theme import hue

ROW_SPACING = math.sqrt(3) / 2
"""The distance between rows, as a share of the distance between coins."""
ENGRAVING = Color("#4a3005")
MIN_PITCH = 47
"""On a phone, coins are at least this far apart."""
MIN_PITCH_TO_WATCH = 26
"""The same when no coin can be chosen, and it matters more to see them all."""


def _size_in_coins(rows: int) -> Vector2:
    return Vector2(rows + 0.4, ROW_SPACING * max(rows - 1, 2) + 1.2)


class CoinsDrawnBoard(DrawnBoard):
    def size_in(self, room: tuple[float, float], frame: Frame) -> tuple[float, float]:
        pitch = MIN_PITCH if frame.in_play else MIN_PITCH_TO_WATCH
        width, height = pitch * _size_in_coins(frame.picture.rows)
        return max(room[0], math.ceil(width)), max(room[1], math.ceil(height))

    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        picture: CoinsPicture = frame.picture
        triangle = _Triangle(pen, area, frame)
        best_runs, chosen_run = runs_in_mind(frame)
        aimed = coins_in(frame.aim or 0)
        for coin, seat in picture.takers.items():
            triangle.draw_gap(coin, seat, is_latest=coin in picture.latest)
        triangle.draw_band(chosen_run, pen.faded("blue", 0.5), 0.98)
        for run in best_runs:
            triangle.mark_best_run(run)
        triangle.draw_band(aimed, pen.faded("yellow", 0.3), 0.96)
        for coin in range(1, coin_count(picture.rows) + 1):
            hovered = frame.my_turn and triangle.clickable(coin)
            is_taken = coin in picture.takers
            if motion.before and is_taken != (coin in motion.before.takers):
                # When a step is taken back, the coin flies back in.
                progress = motion.progress if is_taken else 1 - motion.progress
                triangle.draw_leaving_coin(coin, progress)
            elif not is_taken:
                lift = 0.04 if coin in aimed or hovered else 0
                triangle.draw_coin(coin, lift, ringed=coin in aimed)
        for (sign, move), side in zip(frame.compared, (-1, 1), strict=False):
            for coin in coins_in(move):
                corner = triangle.centre(coin) + Vector2(0.3 * side, -0.3) * triangle.pitch
                mark_move(pen, corner, sign, max(7, 0.15 * triangle.pitch))
        legend = "Rings, links and bars: its best moves. Wide band: its choice."
        if frame.is_study:
            legend = "Rings, links and bars mark all of the best moves."
        if frame.switched:
            legend = "The report's labels. Moves use the small numbers."
        if best_runs or frame.switched:
            room, size = (100, SMALLEST_TEXT) if is_small(area.size) else (175, 15)
            for row, text in enumerate(pen.wrap(legend, room, size)):
                pen.text(text, (area.left + 12, area.top + 18 + (size + 5) * row), "dim", size)
        elif is_small(area.size):
            draw_piles(pen, area, picture)
        marked = (
            picture.latest
            if frame.in_play
            else aimed or coins_in(frame.regret or 0) or picture.latest
        )
        pen.followed = triangle.centre(marked[0]) if marked else area.center


class _Triangle:
    """The coins fitted into an area. Lifts and widths are shares of the distance between coins."""

    def __init__(self, pen: Pen, area: FRect, frame: Frame) -> None:
        rows = frame.picture.rows
        self.pen = pen
        self.shows_grid_labels = frame.switched
        across, down = _size_in_coins(rows)
        self.pitch = min(area.width / across, area.height / down)
        """The distance between neighbouring coins, in points."""
        self.tip = Vector2(area.centerx, area.centery - self.pitch * ROW_SPACING * (rows - 1) / 2)
        if is_small(area.size):  # any spare height goes to the piles
            self.pitch = min(self.pitch, 2 * FINGER)
            spare = area.height - self.pitch * down
            self.tip.y = area.centery + 0.25 * spare - self.pitch * ROW_SPACING * (rows - 1) / 2

    def centre(self, coin: int, lift: float = 0) -> Vector2:
        x, y = spot(coin)
        return self.tip + Vector2(x, ROW_SPACING * y - lift) * self.pitch

    def _label(self, coin: int) -> str:
        return str(grid_label(coin) if self.shows_grid_labels else coin)

    def clickable(self, coin: int) -> bool:
        """Makes a coin clickable, and returns whether the mouse is over it."""
        side = max(0.8 * self.pitch, min(FINGER, ROW_SPACING * self.pitch))
        face = FRect(0, 0, side, side)
        face.center = self.centre(coin)
        return self.pen.clickable(face, Target(place=str(coin)))

    def draw_band(self, run: Sequence[int], colour: Color, width: float) -> None:
        if run:
            self.pen.line([self.centre(run[0]), self.centre(run[-1])], colour, width * self.pitch)

    def mark_best_run(self, run: Sequence[int]) -> None:
        """Rings one coin, or links two. A longer run gets a bar beside it, so as to hide none."""
        if len(run) <= 2:
            self.draw_band(run, self.pen.colour("green"), 0.22 if len(run) == 2 else 0.88)
            return
        start, end = self.centre(run[0]), self.centre(run[-1])
        aside = (end - start).normalize().rotate(90 if end.x < start.x or end.y == start.y else -90)
        aside *= 0.45 * self.pitch
        self.pen.line([start + aside, end + aside], "green", 0.045 * self.pitch)
        for tip in (start, end):
            self.pen.disc(tip + aside, 0.06 * self.pitch, "green")

    def draw_gap(self, coin: int, seat: int, is_latest: bool) -> None:
        """Rings the place of a taken coin. Seat 1 gets two rings, for those who see no colour."""
        centre = self.centre(coin)
        colour = self.pen.faded(hue(seat), 1 if is_latest else 0.6)
        for radius in (0.34, 0.29)[: seat + 1]:
            self.pen.disc(centre, radius * self.pitch, colour, stroke=1.6)
        self.pen.text(
            self._label(coin), centre, colour, max(SMALLEST_TEXT, 0.19 * self.pitch), align=0.5
        )

    def draw_coin(self, coin: int, lift: float, ringed: bool) -> None:
        pen = self.pen
        pitch = self.pitch
        centre = self.centre(coin, lift)
        with pen.piece(coin_piece(coin), centre):
            pen.sprite("coin", centre, 0.86 * pitch)
            if ringed:
                pen.disc(centre + Vector2(0, 0.02 * pitch), 0.44 * pitch, "yellow", stroke=2.5)
            middle = centre
            if self.shows_grid_labels:
                below = centre + Vector2(0, 0.18 * pitch)
                pen.text(str(coin), below, ENGRAVING, max(SMALLEST_TEXT, 0.15 * pitch), align=0.5)
                middle = centre - Vector2(0, max(0.05 * pitch, 14 - 0.18 * pitch))
            pen.text(
                self._label(coin),
                middle,
                ENGRAVING,
                max(SMALLEST_TEXT, 0.28 * pitch),
                bold=True,
                align=0.5,
            )

    def draw_leaving_coin(self, coin: int, progress: float) -> None:
        centre = self.centre(coin, lift=0.7 * progress**2)
        self.pen.sprite("coin", centre, 0.86 * self.pitch, opacity=1 - progress**2)
