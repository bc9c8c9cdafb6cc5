"""Gunslinger in a terminal: a ring with the last shots drawn, or rows when the ring is full."""

import math
from itertools import pairwise

from rich.style import Style

from playhall.viz.games.gunslinger.presenter import GunslingerPicture
from playhall.viz.games.gunslinger.thoughts import aimed_at, holding, in_mind
from playhall.viz.model.frame import Frame
from playhall.viz.model.presenter import seat_name
from playhall.viz.model.theme import Tone
from playhall.viz.terminal.board import Box, TextBoard
from playhall.viz.terminal.ink import Sheet, around, arrowhead, cells_between, fit, ink

Cell = tuple[int, int]


class GunslingerTextBoard(TextBoard):
    legible = False

    def draw(self, frame: Frame, width: int, height: int) -> Box:
        picture: GunslingerPicture = frame.picture
        sheet, count = Sheet(width, height), len(picture.names)
        title = f"Shots of round {picture.volley.round}" if picture.volley else "The gunslingers"
        if spots := _ring(count, picture.me or 0, width, height):
            _draw_ring(sheet, frame, spots)
        elif len(seats := _draw_rows(sheet, frame)) < count:
            title += f", seats {seats[0]} to {seats[-1]}"
        whose = "" if picture.me is not None else f"to {frame.followed}: "
        last = "pink: weight" if frame.note else "► shot"
        if frame.aim is not None:
            last = "=hold fire=" if holding(frame) else ">target<"
        return Box(title, sheet.lines(), f"{whose}+ friend ! enemy † dead {last}")


def _badge(frame: Frame, seat: int, chip: bool = True) -> tuple[str, Style]:
    """A seat's number, with its relation as a sign as well as a colour."""
    picture: GunslingerPicture = frame.picture
    tone: Tone
    if seat == frame.followed:
        sign, tone = "*", "yellow"
    elif seat in picture.friends[frame.followed]:
        sign, tone = "+", "green"
    elif seat in picture.enemies[frame.followed]:
        sign, tone = "!", "red"
    else:
        sign, tone = " ", "blue"
    if not picture.alive[seat]:
        return f"{sign}{seat}†", ink(frame.theme, "dim" if sign == " " else tone, place=str(seat))
    if seat == frame.followed and holding(frame):
        return f"={seat}=", ink(frame.theme, "text", chip=True, place=str(seat))
    if seat == aimed_at(frame):
        return f">{seat}<", ink(frame.theme, "text", chip=True, place=str(seat))
    return f"{sign}{seat} ", ink(frame.theme, tone, chip=chip, place=str(seat))


def _weights(frame: Frame) -> dict[int, str]:
    return {seat: f"{weight:.3g}" for seat, weight in in_mind(frame)[0].items()}


def _shot_tone(picture: GunslingerPicture, followed: int, shooter: int, target: int) -> Tone:
    if picture.volley and target in picture.volley.died:
        return "red"
    return "yellow" if shooter == followed else "orange" if target == followed else "dim"


def _ring(count: int, bottom: int, width: int, height: int) -> list[Cell]:
    """Each seat's centre, going up the right side first, or nothing if they would overlap."""
    rise = (height - 2) / 2
    run = min((width - 10) / 2, 2.6 * rise)
    angles = (2 * math.pi * (seat - bottom) / count for seat in range(count))
    spots = [
        (round(width // 2 + run * math.sin(angle)), round(rise + rise * math.cos(angle)))
        for angle in angles
    ]
    return spots if _apart(spots, len(str(count)) + 2, 1) else []


def _apart(spots: list[Cell], across: int, down: int) -> bool:
    neighbours = zip(spots, spots[1:] + spots[:1], strict=True)
    return all(abs(x - u) >= across or abs(y - v) >= down for (x, y), (u, v) in neighbours)


def _draw_ring(sheet: Sheet, frame: Frame, spots: list[Cell]) -> None:
    picture: GunslingerPicture = frame.picture
    name_width = next((w for w in (10, 7, 5) if _apart(spots, w + 1, 2)), 0)
    labels: list[tuple[int, int, str, Style]] = []
    weights = _weights(frame)
    for seat, (x, y) in enumerate(spots):
        badge, style = _badge(frame, seat)
        labels.append((x - len(badge) // 2, y, badge, style))
        if weight := weights.get(seat):
            labels.append((x - len(badge) // 2 + len(badge), y, weight, ink(frame.theme, "pink")))
        if name_width:
            name = fit(seat_name(picture.names, seat, picture.me), name_width).rstrip()
            style = ink(frame.theme, "text" if picture.alive[seat] else "dim", place=str(seat))
            labels.append((x - len(name) // 2, y + 1, name, style))
    taken = {(x + at, y) for x, y, text, _ in labels for at in range(len(text))}
    shots = [
        (shooter, target, _shot_tone(picture, frame.followed, shooter, target))
        for shooter, target in (picture.volley.shots if picture.volley else ())
    ]
    shots += [(*step, "pink") for step in pairwise(in_mind(frame)[1]) if step[0] != step[1]]
    heads = []
    for shooter, target, tone in sorted(shots, key=lambda shot: shot[2] != "dim"):
        path = [cell for cell in cells_between(spots[shooter], spots[target]) if cell not in taken]
        style = ink(frame.theme, tone, bold=tone != "dim")
        for x, y in path:
            sheet.put(x, y, "•" if tone == "red" else "·", style)
        heads += [(*cell, arrowhead(spots[shooter], spots[target]), style) for cell in path[-1:]]
    for label in (*heads, *labels):
        sheet.put(*label)


def _draw_rows(sheet: Sheet, frame: Frame) -> range:
    """Each seat with its last target beside it. Returns the seats that fit."""
    picture: GunslingerPicture = frame.picture
    count, digits = len(picture.names), len(str(len(picture.names) - 1))
    targets = dict(picture.volley.shots if picture.volley else ())
    across = max(1, (sheet.width + 1) // (2 * digits + 3))
    across = min(across, max(math.ceil(count / sheet.height), sheet.width // (2 * digits + 6)))
    cell = (sheet.width + 1) // across
    weights, target = _weights(frame), aimed_at(frame)
    seats = around(frame.followed if target is None else target, count, across * sheet.height)
    for at, seat in enumerate(seats):
        x, y = at % across * cell, at // across
        badge, style = _badge(frame, seat, chip=seat == frame.followed)
        sheet.put(x, y, badge[0] + badge[1:].rjust(digits + 1), style)
        if frame.note:
            sheet.put(x + digits + 2, y, weights.get(seat, ""), ink(frame.theme, "pink"))
        elif seat in targets:
            tone = _shot_tone(picture, frame.followed, seat, targets[seat])
            at = x + digits + 2 - (cell < 2 * digits + 4)  # in a tight cell, over the badge's end
            sheet.put(at, y, f"►{targets[seat]}", ink(frame.theme, tone))
    return seats
