"""The parts of the frame that every game shares: borders, title, prompt, timeline and keys."""

from collections.abc import Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from playhall.viz.cards import Card
from playhall.viz.frame import Frame
from playhall.viz.keys import Hint, fitting
from playhall.viz.terminal.board import Box
from playhall.viz.terminal.ink import fit, ink
from playhall.viz.theme import Theme

_CLOCK_WIDTH = 15
_NO_BREAK = "\N{NO-BREAK SPACE}"


def bordered(content: Box, theme: Theme, height: int | None = None) -> RenderableType:
    # Text throughout: Rich would read markup in a plain string.
    body = Text("\n", no_wrap=True, overflow="crop").join(content.lines)
    return Panel(
        body,
        box.ROUNDED,
        title=Text(content.title, ink(theme, "text", bold=True)),
        title_align="left",
        subtitle=Text(content.caption, ink(theme, "dim")) if content.caption else None,
        subtitle_align="right",
        border_style=ink(theme, "line"),
        height=height,
    )


def _spread(left: Text, right: Text, width: int) -> Text:
    """One line with a part at each end. The left one gives way."""
    left.truncate(max(0, width - right.cell_len - 1), overflow="ellipsis", pad=True)
    return Text.assemble(left, " ", right, no_wrap=True)


def title_line(frame: Frame, width: int) -> Text:
    theme = frame.theme
    name = Text(frame.title, ink(theme, "text", bold=True))
    if frame.card:  # it may be covering somebody's secrets
        return name
    left = Text.assemble(name, ("   " + frame.status, ink(theme, "dim")))
    eyes = fit(frame.eyes, min(len(frame.eyes), width // 3))
    return _spread(left, Text(eyes, ink(theme, "blue", key="v")), width)


def prompt_line(frame: Frame) -> Text:
    theme = frame.theme
    line = Text()
    line.append(frame.prompt.text, ink(theme, frame.prompt.tone, bold=frame.my_turn))
    if frame.typed is not None:
        line.append(f" > {frame.typed[-20:]}_", ink(theme, "text", bold=True))
    return Text.assemble(line, "  ", buttons_line(frame.buttons, theme)) if frame.buttons else line


def buttons_line(buttons: Sequence[Hint], theme: Theme) -> Text:
    labels = (f" {button.label.capitalize()} ({button.shown}) " for button in buttons)
    return Text("  ").join(
        Text(label.replace(" ", _NO_BREAK), ink(theme, "yellow", chip=True, key=button.key))
        for label, button in zip(labels, buttons, strict=True)
    )


def timeline_line(frame: Frame, width: int) -> Text:
    theme, timeline = frame.theme, frame.timeline
    left = Text.assemble(("|| " if timeline.playing else "►  ", ink(theme, "text", key="space")))
    right = Text.assemble(
        (timeline.label.rjust(_CLOCK_WIDTH) + " ", ink(theme, "dim")),
        (" - ", ink(theme, "text", bold=True, key="-")),
        (f"{timeline.speed:g}x", ink(theme, "dim")),
        (" +", ink(theme, "text", bold=True, key="+")),
    )
    end = max(1, width - left.cell_len - right.cell_len - 2)

    def column(moment: int) -> int:
        return round(end * moment / max(1, timeline.last))

    here = column(timeline.moment)
    markers = {column(moment): (moment, tone) for moment, tone in timeline.markers}
    mark = "▼" if 4 * len(markers) < end else "┴"
    for x in range(end + 1):
        moment = round(timeline.last * x / end)
        if x == here:
            left.append("●", ink(theme, "text", moment=timeline.moment))
        elif x in markers:
            left.append(mark, ink(theme, markers[x][1], moment=markers[x][0]))
        elif x < here:
            left.append("━", ink(theme, "blue", moment=moment))
        else:
            left.append("─", ink(theme, "line", moment=moment))
    return _spread(left, right, width)


def keys_line(keys: Sequence[Hint], theme: Theme, width: int) -> Text:
    keys = fitting(keys, lambda hint: len(hint.shown) + len(hint.label) + 3, width + 2)
    return Text("  ", no_wrap=True).join(
        Text.assemble(
            (hint.shown, ink(theme, "blue", bold=True, key=hint.key)),
            (f" {hint.label}", ink(theme, "dim", key=hint.key)),
        )
        for hint in keys
    )


def card_body(card: Card, theme: Theme) -> RenderableType:
    parts: list[RenderableType] = []
    for previous, line in zip([None, *card.lines], card.lines, strict=False):
        if previous and line.starts_paragraph_after(previous):
            parts.append(Text())
        if line.is_bullet:
            parts.append(item := Table.grid(padding=(0, 1)))
            item.add_row(Text("•", ink(theme, "blue")), Text(line.text[2:], ink(theme, line.tone)))
        else:
            parts.append(Text(line.text, ink(theme, line.tone, bold=line.tone != "text")))
    if card.table:
        parts += [Text(), _card_table(card, theme)]
    if card.footnotes:
        parts += [Text(), *(Text(line.text, ink(theme, line.tone)) for line in card.footnotes)]
    return Group(*parts)


def _card_table(card: Card, theme: Theme) -> Table:
    headings, *rows = card.table
    table = Table(box=None, pad_edge=False, header_style=ink(theme, "dim"))
    for column, heading in enumerate(headings.cells):
        numbers = all(row.cells[column].lstrip("-").isdigit() for row in rows)
        last = column == len(headings.cells) - 1
        table.add_column(
            Text(heading),
            justify="right" if numbers else "left",
            no_wrap=not last,
            max_width=None if last else 20,
        )
    for row in rows:
        table.add_row(*(Text(cell, ink(theme, row.tone)) for cell in row.cells))
    return table
