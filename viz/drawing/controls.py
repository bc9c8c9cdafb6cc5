"""The parts of the frame that every game shares: title, prompt, timeline and keys."""

from collections.abc import Sequence

from pygame import FRect

from playhall.viz.drawing.pen import BODY, Pen
from playhall.viz.model.frame import Frame, Timeline
from playhall.viz.model.key_label import KeyLabel, labels_that_fit
from playhall.viz.model.scene import Line
from playhall.viz.model.target import Target

CAPTION, CAPTION_LINE = 26, 33


def draw_title(pen: Pen, row: FRect, frame: Frame) -> None:
    label = "Your turn" if frame.my_turn and frame.viewpoint == "Seen as you" else frame.viewpoint
    pill = FRect(0, 0, min(pen.width(label, 15), 280) + 26, 30)
    pill.midright = row.midright
    hovered = pen.clickable(pill, Target(key="v"))
    pen.box(pill, "yellow" if frame.my_turn else "dim" if hovered else "line", 15, stroke=1)
    pen.text(label, pill.center, size=15, align=0.5, room=281)
    x = row.left + pen.text(frame.title, row.midleft, size=27, bold=True) + 14
    pen.text(frame.status, (x, row.centery + 3), "dim", room=pill.left - x - 10)


def draw_caption(pen: Pen, first: FRect, caption: Sequence[Line]) -> float:
    """Returns its height."""
    rows = [(t, line.tone) for line in caption for t in pen.wrap(line.text, first.width, CAPTION)]
    for number, (text, tone) in enumerate(rows):
        pen.text(text, (first.left, first.centery + number * CAPTION_LINE), tone, CAPTION)
    return CAPTION_LINE * max(2, len(rows)) + 4 if rows else 0


def draw_prompt(pen: Pen, row: FRect, frame: Frame) -> None:
    typed = "" if frame.typed is None else f" {frame.typed[-30:]}|"
    room = row.width - buttons_width(pen, frame.buttons) - pen.width(typed, 20, True) - 24
    text = frame.prompt.text
    size = 20 if pen.width(text, 20, True) <= room else 16
    x = row.left + pen.text(text, row.midleft, frame.prompt.tone, size, bold=True, room=room)
    x += pen.text(typed, (x + 4, row.centery), "text", 20, bold=True)
    draw_buttons(pen, (x + 20, row.centery), frame.buttons)


def buttons_width(pen: Pen, buttons: Sequence[KeyLabel]) -> float:
    return sum(pen.width(button.on_button, 16, True) + 38 for button in buttons)


def draw_buttons(pen: Pen, start: tuple[float, float], buttons: Sequence[KeyLabel]) -> None:
    """The first is the one that most people want."""
    x, y = start
    for button in buttons:
        face = FRect(x, y - 15, pen.width(button.on_button, 16, True) + 28, 30)
        hovered, first = pen.clickable(face, Target(key=button.key)), button is buttons[0]
        pen.box(face, pen.faded("text", 0.2 * hovered, "yellow" if first else "line"), 8)
        ink = pen.colour("background" if first else "text")
        pen.text(button.on_button, face.center, ink, 16, bold=True, align=0.5)
        x = face.right + 10


def _draw_controls(pen: Pen, row: FRect, timeline: Timeline) -> None:
    y = row.centery
    hovered = pen.clickable(FRect(row.left - 6, y - 14, 32, 28), Target(key="space"))
    icon = "pause" if timeline.playing else "play"
    pen.sprite(icon, (row.left + 10, y), 20, "blue" if hovered else "text")
    for sign, key, x in (("+", "+", row.right - 8), ("−", "-", row.right - 76)):
        hovered = pen.clickable(FRect(x - 12, y - 14, 24, 28), Target(key=key))
        pen.text(sign, (x, y), "blue" if hovered else "text", 20, align=0.5)
    pen.text(f"{timeline.speed:g}x", (row.right - 42, y), "dim", align=0.5)


def draw_timeline(pen: Pen, row: FRect, timeline: Timeline, controls: bool) -> FRect:
    """Returns the track, along which the mouse seeks."""
    y = row.centery
    if controls:
        _draw_controls(pen, row, timeline)
    pen.text(timeline.label, (row.right - 222, y), "dim", 15, room=126)
    pen.clickable(FRect(row.right - 222, y - 14, 126, 28), Target(key="g"))
    track = FRect(row.left + 38, y - 3, row.width - 276, 6)

    def along(moment: int) -> float:
        return track.left + track.width * moment / max(1, timeline.last)

    pen.clickable(track.inflate(20, 20), Target(moment=timeline.moment))
    pen.box(track, "line", 3)
    pen.box(FRect(track.topleft, (along(timeline.moment) - track.left, 6)), "blue", 3)
    for moment, tone in {round(along(m) / 4): (m, tone) for m, tone in timeline.markers}.values():
        pen.sprite("marker", (along(moment), y - 12), 12, tone)
        pen.clickable(FRect(along(moment) - 5, y - 18, 10, 12), Target(moment=moment))
    pen.disc((along(timeline.moment), y), 8, "text")
    return track


def draw_keys(pen: Pen, row: FRect, keys: Sequence[KeyLabel]) -> None:
    def width(hint: KeyLabel) -> float:
        return pen.width(hint.shown, 14, True) + pen.width(hint.label, BODY - 2) + 42

    x = row.left
    for hint in labels_that_fit(keys, width, row.width + 20):
        cap = FRect(x, row.centery - 11, pen.width(hint.shown, 14, True) + 16, 22)
        hovered = pen.clickable(FRect(cap.topleft, (width(hint) - 14, 22)), Target(key=hint.key))
        pen.box(cap, "blue" if hovered else "line", 5, stroke=1)
        pen.text(hint.shown, cap.center, size=14, bold=True, align=0.5)
        pen.text(hint.label, (cap.right + 6, row.centery), "text" if hovered else "dim", BODY - 2)
        x += width(hint)
