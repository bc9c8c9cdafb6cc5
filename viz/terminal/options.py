"""Draws a panel's rows to choose from. The chosen one is in reverse video."""

from rich.cells import cell_len
from rich.text import Text

from playhall.viz.model.scene import Options
from playhall.viz.model.theme import Theme
from playhall.viz.terminal.ink import fit, ink, wrapped

_MOST_ROWS = 8


def option_lines(options: Options, theme: Theme, width: int, height: int) -> list[Text]:
    rows = options.rows
    margin = max(len(row.sign) for row in rows) + 1
    shown = options.in_sight(min(height, _MOST_ROWS))
    figures = [row.figure for row in rows]
    if any(margin + cell_len(f"{row.text} {row.figure}") > width for row in rows if row.figure):
        figures = [row.brief_figure for row in rows]
    figure_width = max(map(cell_len, figures))
    room = width - margin - figure_width
    has_meanings = all(cell_len(row.in_full) < room for row in rows)
    lines = []
    for index in shown:
        row, is_chosen = rows[index], index == options.chosen
        text = row.in_full if has_meanings else row.text
        for number, part in enumerate(wrapped(text, room) if options.wraps else [text]):
            sign = "" if number else row.sign
            words = fit(part, room) + figures[index].rjust(figure_width)
            lines.append(
                Text.assemble(
                    (sign.ljust(margin), ink(theme, row.tone, bold=True, key=row.key)),
                    (words, ink(theme, row.tone, chip=is_chosen, key=row.key)),
                )
            )
    return lines
