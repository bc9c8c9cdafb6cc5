"""Draws what every game has in a terminal: borders, title, prompt, timeline and keys."""

import math
from collections.abc import Sequence

from rich import box
from rich.cells import cell_len
from rich.console import RenderableType
from rich.panel import Panel
from rich.text import Text

from playhall.viz.model.frame import Frame
from playhall.viz.model.key_label import KeyLabel, labels_that_fit
from playhall.viz.model.theme import Theme
from playhall.viz.terminal.board import Box
from playhall.viz.terminal.ink import fit, ink, wrapped

_CLOCK_WIDTH = 15
# The timeline's track has the play button on its left, and the clock and speed on its right.
TRACK_LEFT = 3
TRACK_RIGHT = _CLOCK_WIDTH + 10
_TYPED_SHOWN = 20  # only the end of a long typed move is shown
_NO_BREAK = "\N{NO-BREAK SPACE}"


def bordered(
    content: Box, theme: Theme, height: int | None = None, is_imagined: bool = False
) -> RenderableType:
    # Pass only Text objects, because Rich would read markup in a plain string.
    body = Text("\n", no_wrap=True, overflow="crop").join(content.lines)
    return Panel(
        body,
        box.DOUBLE if is_imagined else box.ROUNDED,
        title=Text(content.title, ink(theme, "text", bold=True)),
        title_align="left",
        subtitle=Text(content.caption, ink(theme, "dim")) if content.caption else None,
        subtitle_align="right",
        border_style=ink(theme, "pink" if is_imagined else "line"),
        height=height,
    )


def _at_both_ends(left: Text, right: Text, width: int) -> Text:
    """One line with a part at each end. If they do not both fit, the left part is cut."""
    left.truncate(max(0, width - right.cell_len - 1), overflow="ellipsis", pad=True)
    return Text.assemble(left, " ", right, no_wrap=True)


def title_line(frame: Frame, width: int) -> Text:
    theme = frame.theme
    name = Text(frame.title, ink(theme, "text", bold=True))
    if frame.card:  # the card may be hiding a seat's secrets, which the status could give away
        return name
    left = Text.assemble(name, ("   " + frame.status, ink(theme, "dim")))
    viewpoint = fit(frame.viewpoint, min(cell_len(frame.viewpoint), width // 3))
    right = Text(viewpoint, ink(theme, "blue", key="v"))
    if frame.score:
        score = Text(fit(frame.score, min(cell_len(frame.score), width // 2)), ink(theme, "yellow"))
        is_crowded = left.cell_len + score.cell_len + right.cell_len + 5 > width
        goes_without_saying = frame.viewpoint == "Seen as you"
        right = score if is_crowded and goes_without_saying else Text.assemble(score, "   ", right)
        if left.cell_len + right.cell_len + 3 > width:  # by now they know which game it is
            left = Text(frame.status, ink(theme, "dim"))
    return _at_both_ends(left, right, width)


def caption_lines(frame: Frame, width: int) -> list[Text]:
    return [
        Text(part, ink(frame.theme, line.tone, bold=True))
        for line in frame.caption
        for part in wrapped(line.text, width)
    ]


def notice_lines(frame: Frame, width: int) -> list[Text]:
    """A tip or a notice, in up to two lines with a bar beside them."""
    notice = frame.tip or frame.notice
    if notice is None:
        return []
    first, *rest = wrapped(notice.text, width - 2)
    lines = [first, fit(" ".join(rest), width - 2)] if rest else [first]
    return [Text(f"▌ {line}", ink(frame.theme, notice.tone)) for line in lines]


def has_button_line(frame: Frame, width: int) -> bool:
    """In a review the buttons keep to their own line, so that the board stays put."""
    return frame.is_study and not frame.my_turn and cell_len(frame.prompt.text) <= width


def prompt_lines(frame: Frame, width: int) -> list[Text]:
    """One line or two. Buttons that do not fit after the words get a line to themselves."""
    theme = frame.theme
    line = Text()
    line.append(frame.prompt.text, ink(theme, frame.prompt.tone, bold=frame.my_turn))
    if frame.typed is not None:
        line.append(f" > {frame.typed[-_TYPED_SHOWN:]}_", ink(theme, "text", bold=True))
    buttons = buttons_line(frame.buttons, theme, width)
    if has_button_line(frame, width):
        return [line, buttons]
    if not frame.buttons and frame.timeline.playing:
        lines = [line]  # a second line would come and go, and move the board
    elif line.cell_len > width:
        cut = line.plain.rfind(" ", 0, width + 1) + 1 or width
        lines = list(line.divide([cut]))
        lines[0].rstrip()
    else:
        lines = [line]
    if frame.buttons and lines[-1].cell_len + 2 + buttons.cell_len <= width:
        lines[-1] = Text.assemble(lines[-1], "  ", buttons)
    elif frame.buttons and len(lines) == 1:
        lines.append(buttons)
    for each in lines:
        each.truncate(width, overflow="ellipsis")
    return lines


def buttons_line(buttons: Sequence[KeyLabel], theme: Theme, room: float = math.inf) -> Text:
    """A row of clickable buttons. They lose their padding if they would not fit in `room`."""
    labels = [f" {button.on_button} " for button in buttons]
    crowded = sum(map(len, labels)) + 2 * len(labels) > room
    if crowded:
        labels = [label.strip() for label in labels]
    return Text(" " if crowded else "  ").join(
        Text(label.replace(" ", _NO_BREAK), ink(theme, "yellow", chip=True, key=button.key))
        for label, button in zip(labels, buttons, strict=True)
    )


def imagined_line(frame: Frame, width: int) -> Text:
    return Text(fit(f" {frame.imagined}", width), ink(frame.theme, "pink", chip=True))


def track_length(width: int) -> int:
    """The last column of the timeline's track, counted from 0, in a line of that width."""
    return max(1, width - TRACK_LEFT - TRACK_RIGHT - 1)


def timeline_line(frame: Frame, width: int) -> Text:
    """The play button, the track with its markers, the clock and the speed, all clickable."""
    theme = frame.theme
    timeline = frame.timeline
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
    marked = [*timeline.markers, *((flag.moment, flag.tone) for flag in reversed(timeline.flags))]
    markers = {column(moment): (moment, tone) for moment, tone in marked}
    # Flags that are crowded out by others are left with this mark.
    mark = (
        "▼" if 4 * len(markers) < end and not timeline.flags else "┴"
    )  # a lighter mark where there are many
    signs = {
        min(column(flag.moment), end + 1 - len(flag.sign)) + offset: (flag, character)
        for flag in timeline.flags_apart(3 * timeline.last / end)
        for offset, character in enumerate(flag.sign)
    }
    for x in range(end + 1):
        moment = round(timeline.last * x / end)
        flag, character = signs.get(x, (None, ""))
        if flag and (x != here or flag.moment == timeline.moment):
            is_here = flag.moment == timeline.moment
            left.append(
                character, ink(theme, flag.tone, bold=True, chip=is_here, moment=flag.moment)
            )
        elif x == here:
            left.append("●", ink(theme, "text", moment=timeline.moment))
        elif x in markers:
            marked_moment, tone = markers[x]
            left.append(mark, ink(theme, tone, moment=marked_moment))
        elif x < here:
            left.append("━", ink(theme, "blue", moment=moment))
        else:
            left.append("─", ink(theme, "line", moment=moment))
    return _at_both_ends(left, right, width)


def keys_line(keys: Sequence[KeyLabel], theme: Theme, width: int) -> Text:
    """The row of keys and what they do, with as many as fit."""
    gap = "  "

    def width_of(key: KeyLabel) -> int:
        return len(f"{key.shown} {key.label}{gap}")

    keys = labels_that_fit(keys, width_of, width + len(gap))  # the last key needs no gap
    return Text(gap, no_wrap=True).join(
        Text.assemble(
            (key.shown, ink(theme, "blue", bold=True, key=key.key)),
            (f" {key.label}", ink(theme, "dim", key=key.key)),
        )
        for key in keys
    )
