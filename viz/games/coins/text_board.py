"""Draws Coin Triangle as text, for a terminal."""

from playhall.engine.games.coins import coins_in
from playhall.engine.games.coins.triangle import coin_count, grid_label
from playhall.viz.games.coins.picture import CoinsPicture, runs_in_mind, spot
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import WORSE
from playhall.viz.model.theme import hue
from playhall.viz.terminal.board import Box, TextBoard
from playhall.viz.terminal.ink import Sheet, ink


class CoinsTextBoard(TextBoard):
    def draw(self, frame: Frame, width: int, height: int) -> Box:
        picture: CoinsPicture = frame.picture
        theme = frame.theme
        rows = picture.rows
        # The switch shows the report's labels, and each coin's usual number goes on the line below.
        extra_lines = 1 if frame.switched else 0
        coin_width = 2 * min(4, width // rows // 2)
        row_height = max(1, min(3, (height + 1 - extra_lines) // rows))
        sheet = Sheet(width if height else coin_width * rows, max(height, rows))
        top = 0
        if height > rows:
            top = (sheet.height - row_height * (rows - 1) - extra_lines) // 2
        liked, chosen = runs_in_mind(frame)
        aimed = coins_in(frame.aim or 0)
        regretted = coins_in(frame.regret or 0)
        good = {coin for run in liked for coin in run}
        for coin in range(1, coin_count(rows) + 1):
            number = grid_label(coin) if frame.switched else coin
            label = f"{number:2}"
            place = str(coin)
            if coin in picture.takers:
                text = " x  " if coin in picture.latest else " ·  "
                style = ink(theme, hue(picture.takers[coin]), place=place)
            elif coin in aimed or coin in chosen:
                text = f"{WORSE if coin in regretted else '['}{label}]"
                style = ink(theme, "green" if regretted else "text", chip=True, place=place)
            elif coin in regretted:
                text = f"{WORSE}{label}{WORSE}"
                style = ink(theme, "red", chip=True, place=place)
            elif coin in good:
                text = f"*{label} "
                style = ink(theme, "green", chip=True, place=place)
            else:
                # Filled coins with no gap between them would run together.
                filled = coin_width > 4
                text = f" {label} " if filled else f"({label})"
                style = ink(theme, "yellow", chip=filled, place=place)
            x, y = spot(coin)
            left = round(sheet.width // 2 + x * coin_width) - 2
            sheet.put(left, top + y * row_height, text[:4], style)
            if frame.switched and row_height > 1:
                sheet.put(left + 1, top + y * row_height + 1, f"{coin:2}", ink(theme, "dim"))
        typed = "the numbers under them" if row_height > 1 else "the usual numbers"
        title = f"Report's labels: type {typed}" if frame.switched else "The coins"
        caption = ""
        if regretted:
            caption = (
                f"{WORSE}played{WORSE}{'  [better]' * bool(aimed)}{'  * as good' * bool(good)}"
            )
        elif frame.note:
            caption = "[its move]  * as good"
        elif picture.latest:
            caption = "x just taken"
        return Box(title, sheet.lines(), caption)
