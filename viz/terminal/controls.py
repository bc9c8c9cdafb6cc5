"""The parts of the frame that every game shares: borders, title, prompt, timeline and keys."""

import math
from collections.abc import Sequence

from rich import box
from rich.console import RenderableType
from rich.panel import Panel
from rich.text import Text

from playhall.viz.model.frame import Frame
from playhall.viz.model.key_label import KeyLabel, labels_that_fit
from playhall.viz.model.theme import Theme
from playhall.viz.terminal.board import Box
from playhall.viz.terminal.ink import fit, ink, wrapped

_CLOCK_WIDTH = 15
TRACK_LEFT, TRACK_RIGHT = 3, _CLOCK_WIDTH + 10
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
    viewpoint = fit(frame.viewpoint, min(len(frame.viewpoint), width // 3))
    return _spread(left, Text(viewpoint, ink(theme, "blue", key="v")), width)


def caption_lines(frame: Frame, width: int) -> list[Text]:
    return [
        Text(part, ink(frame.theme, line.tone, bold=True))
        for line in frame.caption
        for part in wrapped(line.text, width)
    ]


def prompt_line(frame: Frame) -> Text:
    theme = frame.theme
    line = Text()
    line.append(frame.prompt.text, ink(theme, frame.prompt.tone, bold=frame.my_turn))
    if frame.typed is not None:
        line.append(f" > {frame.typed[-20:]}_", ink(theme, "text", bold=True))
    return Text.assemble(line, "  ", buttons_line(frame.buttons, theme)) if frame.buttons else line


def buttons_line(buttons: Sequence[KeyLabel], theme: Theme, room: float = math.inf) -> Text:
    labels = [f" {button.on_button} " for button in buttons]
    crowded = sum(map(len, labels)) + 2 * len(labels) > room
    labels = [label.strip() for label in labels] if crowded else labels
    return Text(" " if crowded else "  ").join(
        Text(label.replace(" ", _NO_BREAK), ink(theme, "yellow", chip=True, key=button.key))
        for label, button in zip(labels, buttons, strict=True)
    )


def track_length(width: int) -> int:
    return max(1, width - TRACK_LEFT - TRACK_RIGHT - 1)


def timeline_line(frame: Frame, width: int) -> Text:
    theme, timeline = frame.theme, frame.timeline
    left = Text.assemble(("|| " if timeline.playing else "►  ", ink(theme, "text", key="space")))
    right = Text.assemble(
        (fit(timeline.label, _CLOCK_WIDTH), ink(theme, "dim", key="g")),
        (" - ", ink(theme, "text", bold=True, key="-")),
        (f"{timeline.speed:g}x".lstrip("0").center(4), ink(theme, "dim")),
        (" +", ink(theme, "text", bold=True, key="+")),
    )
    end = track_length(width)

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


def keys_line(keys: Sequence[KeyLabel], theme: Theme, width: int) -> Text:
    keys = labels_that_fit(keys, lambda hint: len(hint.shown) + len(hint.label) + 3, width + 2)
    return Text("  ", no_wrap=True).join(
        Text.assemble(
            (hint.shown, ink(theme, "blue", bold=True, key=hint.key)),
            (f" {hint.label}", ink(theme, "dim", key=hint.key)),
        )
        for hint in keys
    )
