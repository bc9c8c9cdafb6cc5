"""A card's words, table and bars, for Textual and for plain mode."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from playhall.viz.model.bar_chart import BarChart
from playhall.viz.model.card import BACK, Card, CardRow
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import Theme
from playhall.viz.terminal.ink import bar, fit, ink

MOST_IN_CELL = 20


def card_body(card: Card, theme: Theme, width: int) -> RenderableType:
    parts: list[RenderableType] = [*_prose(card.lines, theme)]
    table = _menu_lines(card.table, theme, width) if card.is_menu else _table(card.table, theme)
    notes = (Text(line.text, ink(theme, line.tone)) for line in card.footnotes)
    for part in (table, _bar_lines(card.chart, theme, width), notes):
        if more := [*part]:
            parts += [Text(), *more] if parts else more
    return Group(*parts)


def _prose(lines: Sequence[Line], theme: Theme) -> Iterator[RenderableType]:
    for previous, line in zip([None, *lines], lines, strict=False):
        if previous and line.starts_paragraph_after(previous):
            yield Text()
        if line.is_bullet:
            item = Table.grid(padding=(0, 1))
            item.add_row(Text("•", ink(theme, "blue")), Text(line.text[2:], ink(theme, line.tone)))
            yield item
        else:
            yield Text(line.text, ink(theme, line.tone, bold=line.tone not in ("text", "dim")))


def _table(rows: Sequence[CardRow], theme: Theme) -> Iterator[RenderableType]:
    if not rows:
        return
    headings, *rows = rows
    table = Table(box=None, pad_edge=False, header_style=ink(theme, "dim"))
    for column, heading in enumerate(headings.cells):
        last = column == len(headings.cells) - 1
        table.add_column(
            Text(heading),
            justify="right" if CardRow.is_numbers(row.cells[column] for row in rows) else "left",
            no_wrap=not last,
            max_width=None if last else MOST_IN_CELL,
        )
    for row in rows:
        table.add_row(*(Text(cell, ink(theme, row.tone)) for cell in row.cells))
    yield table


def _menu_lines(rows: Sequence[CardRow], theme: Theme, width: int) -> Iterator[RenderableType]:
    columns = list(zip(*(row.cells for row in rows), strict=True))
    widths = [max(map(cell_len, column)) for column in columns]
    while sum(widths) + 2 * len(widths) > width:  # the widest gives way
        widths[widths.index(max(widths))] -= 1
    numbers = [CardRow.is_numbers(column[1:]) for column in columns]
    for row in rows if rows and any(rows[0].cells) else rows[1:]:
        cells = zip(row.cells, widths, numbers, strict=True)
        text = "  ".join(fit(cell.rjust(room * right), room) for cell, room, right in cells)
        tone = "dim" if row is rows[0] else "text" if row.chosen else row.tone
        style = ink(theme, tone, chip=row.chosen, key=row.key)
        line = Text.assemble((fit(f"{'►' if row.chosen else ' '} {text}", width), style))
        if row.key and (at := line.plain.find(BACK)) > 0:
            line.stylize(ink(theme, tone, chip=row.chosen, key=row.key + BACK), at - 1, at + 2)
        yield line


def _bar_lines(chart: BarChart | None, theme: Theme, width: int) -> Iterator[RenderableType]:
    if chart is None:
        return
    label = min(width // 3, max(cell_len(each.label) for each in chart.bars))
    digits = max(len(each.reading) for each in chart.bars)
    for each, share in zip(chart.bars, chart.shares(b.value for b in chart.bars), strict=True):
        yield Text.assemble(
            (fit(each.label, label) + " ", ink(theme, "text")),
            (bar(share, width - label - digits - 2), ink(theme, each.tone)),
            (each.reading.rjust(digits + 1), ink(theme, "text", bold=True)),
        )
    if chart.caption:
        yield Text(chart.caption, ink(theme, "dim"))
