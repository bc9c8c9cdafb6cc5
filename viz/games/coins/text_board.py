"""Coin Triangle in a terminal."""

from playhall.engine.games.coins import coins_in
from playhall.engine.games.coins.triangle import coin_count, grid_label
from playhall.viz.games.coins.presenter import CoinsPicture, runs_in_mind, spot
from playhall.viz.model.frame import Frame
from playhall.viz.model.theme import hue
from playhall.viz.terminal.board import Box, TextBoard
from playhall.viz.terminal.ink import Sheet, ink


class CoinsTextBoard(TextBoard):
    def draw(self, frame: Frame, width: int, height: int) -> Box:
        picture: CoinsPicture = frame.picture
        theme, rows = frame.theme, picture.rows
        across = 2 * min(4, width // rows // 2)
        # Switched, the last row too has its numbers under it.
        down = max(1, min(3, (height + 1 - frame.switched) // rows))
        sheet = Sheet(width if height else across * rows, max(height, rows))
        top = (sheet.height - down * (rows - 1) - frame.switched) // 2 if height > rows else 0
        liked, chosen = runs_in_mind(frame)
        aimed, good = coins_in(frame.aim or 0), {coin for run in liked for coin in run}
        for coin in range(1, coin_count(rows) + 1):
            label, place = f"{grid_label(coin) if frame.switched else coin:2}", str(coin)
            if coin in picture.takers:
                text = " x  " if coin in picture.latest else " ·  "
                style = ink(theme, hue(picture.takers[coin]), place=place)
            elif coin in aimed or coin in chosen:
                text, style = f"[{label}]", ink(theme, "text", chip=True, place=place)
            elif coin in good:
                text, style = f"*{label} ", ink(theme, "green", chip=True, place=place)
            else:
                # Filled coins with no gap between them would run together.
                text = f" {label} " if across > 4 else f"({label})"
                style = ink(theme, "yellow", chip=across > 4, place=place)
            x, y = spot(coin)
            left = round(sheet.width // 2 + x * across) - 2
            sheet.put(left, top + y * down, text[:4], style)
            if frame.switched and down > 1:
                sheet.put(left + 1, top + y * down + 1, f"{coin:2}", ink(theme, "dim"))
        typed = "the numbers under them" if down > 1 else "the usual numbers"
        title = f"Report's labels: type {typed}" if frame.switched else "The coins"
        caption = (
            "[its move]  * as good" if frame.note else "x just taken" if picture.latest else ""
        )
        return Box(title, sheet.lines(), caption)
