"""Draws the parts of a frame that every game shares: title, caption, prompt, timeline and keys."""

from collections.abc import Sequence

from pygame import Color, FRect

from playhall.viz.drawing.pen import BODY, Paint, Pen
from playhall.viz.drawing.signs import FLAG_RADIUS, draw_sign
from playhall.viz.model.frame import Frame, Timeline
from playhall.viz.model.key_label import KeyLabel, labels_that_fit
from playhall.viz.model.scene import Line
from playhall.viz.model.target import Target
from playhall.viz.model.theme import THEMES, Tone

CAPTION_SIZE = 26
CAPTION_LINE_HEIGHT = 33
NOTICE_HEIGHT = 36
BUTTON_GAP = 10
FIRST_BUTTON, ON_FIRST_BUTTON = (Color(THEMES["dark"][tone]) for tone in ("yellow", "background"))
"""In both themes, since the light theme's yellow is darkened to be read as text."""


def draw_title(pen: Pen, row: FRect, frame: Frame) -> None:
    """Draws the title and the status, and on the right a button that names the viewpoint."""
    label = "Your turn" if frame.my_turn and frame.viewpoint == "Seen as you" else frame.viewpoint
    button = FRect(0, 0, min(pen.width(label, 15), 280) + 26, 30)
    button.midright = row.midright
    hovered = pen.clickable(button, Target(key="v"))
    outline: Tone = "dim" if hovered else "line"
    pen.box(button, "yellow" if frame.my_turn else outline, 15, stroke=1)
    pen.text(label, button.center, size=15, align=0.5, room=281)
    x = row.left + pen.text(frame.title, row.midleft, size=27, bold=True) + 14
    right = button.left - 14
    if frame.score:
        right -= pen.text(frame.score, (right, row.centery), "yellow", 16, align=1, room=380) + 14
    pen.text(frame.status, (x, row.centery + 3), "dim", room=right - x + 4)


def draw_caption(pen: Pen, first_row: FRect, caption: Sequence[Line]) -> float:
    """Draws a lesson's caption, and returns the height that it takes."""
    count = 0
    for line in caption:
        for text in pen.wrap(line.text, first_row.width, CAPTION_SIZE):
            y = first_row.centery + count * CAPTION_LINE_HEIGHT
            pen.text(text, (first_row.left, y), line.tone, CAPTION_SIZE)
            count += 1
    return CAPTION_LINE_HEIGHT * max(2, count) + 4 if count else 0


def draw_notice(pen: Pen, strip: FRect, notice: Line) -> None:
    """Draws a tip or a notice on a tinted strip, in one line or else in two smaller ones."""
    pen.box(strip, pen.faded(notice.tone, 0.16, "background"), 8)
    pen.box(FRect(strip.left + 10, strip.top + 8, 4, strip.height - 16), notice.tone, 2)
    room = strip.width - 40
    size = next((size for size in (18, 16) if pen.width(notice.text, size) <= room), 14)
    first, *rest = pen.wrap(notice.text, room, size)
    lines = [first, " ".join(rest)] if rest else [first]
    for index, text in enumerate(lines):
        y = strip.centery + 16 * (index - (len(lines) - 1) / 2)
        pen.text(text, (strip.left + 26, y), size=size, room=room + 1)


def draw_prompt(pen: Pen, row: FRect, frame: Frame) -> None:
    """Draws the prompt and whatever is being typed, and the buttons from the right-hand end.

    So the usual choice stays under the mouse, whatever the words and the other buttons.
    """
    typed = "" if frame.typed is None else f" {frame.typed[-30:]}|"
    room = row.width - buttons_width(pen, frame.buttons) - pen.width(typed, 20, bold=True) - 24
    text = frame.prompt.text
    size = 20 if pen.width(text, 20, bold=True) <= room else 16
    x = row.left + pen.text(text, row.midleft, frame.prompt.tone, size, bold=True, room=room)
    pen.text(typed, (x + 4, row.centery), "text", 20, bold=True)
    left = row.right + BUTTON_GAP
    for button in frame.buttons:
        left -= buttons_width(pen, [button])
        _draw_button(pen, (left, row.centery), button, is_first=button is frame.buttons[0])


def buttons_width(pen: Pen, buttons: Sequence[KeyLabel]) -> float:
    return sum(pen.width(button.on_button, 16, bold=True) + 28 + BUTTON_GAP for button in buttons)


def draw_buttons(
    pen: Pen, start: tuple[float, float], buttons: Sequence[KeyLabel], highlight: bool = True
) -> None:
    """Draws a row of buttons. With `highlight`, the first stands out as the usual choice."""
    x, y = start
    for button in buttons:
        _draw_button(pen, (x, y), button, is_first=highlight and button is buttons[0])
        x += buttons_width(pen, [button])


def _draw_button(pen: Pen, start: tuple[float, float], button: KeyLabel, is_first: bool) -> None:
    x, y = start
    face = FRect(x, y - 15, buttons_width(pen, [button]) - BUTTON_GAP, 30)
    hovered = pen.clickable(face, Target(key=button.key))
    face_paint: Paint = FIRST_BUTTON if is_first else "line"
    text_paint: Paint = ON_FIRST_BUTTON if is_first else "text"
    pen.box(face, pen.faded("text", 0.2 if hovered else 0, face_paint), 8)
    pen.text(button.on_button, face.center, text_paint, 16, bold=True, align=0.5)


def _draw_play_and_speed(pen: Pen, row: FRect, timeline: Timeline) -> None:
    y = row.centery
    hovered = pen.clickable(FRect(row.left - 6, y - 14, 32, 28), Target(key="space"))
    icon = "pause" if timeline.playing else "play"
    pen.sprite(icon, (row.left + 10, y), 20, "blue" if hovered else "text")
    for sign, key, x in (("+", "+", row.right - 8), ("−", "-", row.right - 76)):
        hovered = pen.clickable(FRect(x - 12, y - 14, 24, 28), Target(key=key))
        pen.text(sign, (x, y), "blue" if hovered else "text", 20, align=0.5)
    pen.text(f"{timeline.speed:g}x", (row.right - 42, y), "dim", align=0.5)


def draw_timeline(pen: Pen, row: FRect, timeline: Timeline, controls: bool) -> FRect:
    """Draws the timeline, and returns its bar. `controls` adds the play and speed buttons."""
    y = row.centery
    if controls:
        _draw_play_and_speed(pen, row, timeline)
    pen.text(timeline.label, (row.right - 222, y), "dim", 15, room=126)
    pen.clickable(FRect(row.right - 222, y - 14, 126, 28), Target(key="g"))
    bar = FRect(row.left + 38, y - 3, row.width - 276, 6)

    def x_of(moment: int) -> float:
        return bar.left + bar.width * moment / max(1, timeline.last)

    pen.clickable(bar.inflate(20, 20), Target(moment=timeline.moment))
    pen.box(bar, "line", 3)
    pen.box(FRect(bar.topleft, (x_of(timeline.moment) - bar.left, 6)), "blue", 3)
    # Of the markers that fall within four points of one another, only the last is drawn.
    thinned = {round(x_of(moment) / 4): (moment, tone) for moment, tone in timeline.markers}
    for moment, tone in thinned.values():
        pen.sprite("marker", (x_of(moment), y - 12), 12, tone)
        pen.clickable(FRect(x_of(moment) - 5, y - 18, 10, 12), Target(moment=moment))
    pen.disc((x_of(timeline.moment), y), 8, "text")
    for flag in timeline.flags:  # a tick is all that is left of those that are crowded out
        pen.box(FRect(x_of(flag.moment) - 1, y - 16, 2, 16), flag.tone)
    for flag in timeline.flags_apart(2 * FLAG_RADIUS * timeline.last / bar.width):
        centre = (x_of(flag.moment), y)
        if flag.moment == timeline.moment:
            pen.disc(centre, FLAG_RADIUS + 3, "text")
        draw_sign(pen, centre, flag.sign, flag.tone)
        face = FRect(centre, (0, 0)).inflate(2 * FLAG_RADIUS, 2 * FLAG_RADIUS)
        pen.clickable(face, Target(key=flag.key))
    return bar


def draw_keys(pen: Pen, row: FRect, keys: Sequence[KeyLabel]) -> None:
    """Draws as many keys as fit, each as a keycap followed by what it does."""

    def width(key: KeyLabel) -> float:
        return pen.width(key.shown, 14, bold=True) + pen.width(key.label, BODY - 2) + 42

    shown = labels_that_fit(keys, width, row.width + 20)
    pinned = [key for key in shown if key.is_pinned]
    x = row.left
    for key in [*(key for key in shown if not key.is_pinned), *pinned]:
        if pinned and key is pinned[0]:
            x = row.right + 20 - sum(map(width, pinned))
        cap = FRect(x, row.centery - 11, pen.width(key.shown, 14, bold=True) + 16, 22)
        hovered = pen.clickable(FRect(cap.topleft, (width(key) - 14, 22)), Target(key=key.key))
        pen.box(cap, "blue" if hovered else "line", 5, stroke=1)
        pen.text(key.shown, cap.center, size=14, bold=True, align=0.5)
        pen.text(key.label, (cap.right + 6, row.centery), "text" if hovered else "dim", BODY - 2)
        x += width(key)
