"""Draws Gunslinger as text: a ring of seats with the last shots, or rows if no ring fits."""

import math
from itertools import pairwise

from rich.cells import cell_len
from rich.style import Style

from playhall.viz.games.gunslinger.picture import GunslingerPicture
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
        sheet = Sheet(width, height)
        count = len(picture.names)
        title = f"Shots of round {picture.volley.round}" if picture.volley else "The gunslingers"
        centres = _ring_centres(count, picture.me or 0, width, height)
        if centres:
            _draw_ring(sheet, frame, centres)
        else:
            shown = _draw_rows(sheet, frame)
            if len(shown) < count:
                title += f", seats {shown[0]} to {shown[-1]}"
        whose = "" if picture.me is not None else f"to {frame.followed}: "
        if frame.aim is None:
            last_symbol = "pink: weight" if frame.note else "► shot"
        else:
            last_symbol = "=hold fire=" if holding(frame) else ">target<"
        return Box(title, sheet.lines(), f"{whose}+ friend ! enemy † dead {last_symbol}")


def _badge(frame: Frame, seat: int, chip: bool = True) -> tuple[str, Style]:
    """A seat's number, with a sign and a colour for its relation to the followed seat."""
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


def _weight_labels(frame: Frame) -> dict[int, str]:
    heat, _ = in_mind(frame)
    return {seat: f"{weight:.3g}" for seat, weight in heat.items()}


def _shot_tone(picture: GunslingerPicture, followed: int, shooter: int, target: int) -> Tone:
    if picture.volley and target in picture.volley.died:
        return "red"
    if shooter == followed:
        return "yellow"
    if target == followed:
        return "orange"
    return "dim"


def _ring_centres(count: int, bottom: int, width: int, height: int) -> list[Cell]:
    """Each seat's centre, anticlockwise from seat `bottom`. Empty if the seats would overlap."""
    y_radius = (height - 2) / 2
    x_radius = min((width - 10) / 2, 2.6 * y_radius)
    angles = (2 * math.pi * (seat - bottom) / count for seat in range(count))
    centres = [
        (
            round(width // 2 + x_radius * math.sin(angle)),
            round(y_radius + y_radius * math.cos(angle)),
        )
        for angle in angles
    ]
    return centres if _are_apart(centres, len(str(count)) + 2, 1) else []


def _are_apart(centres: list[Cell], across: int, down: int) -> bool:
    """Whether each seat is at least `across` columns or `down` lines from the next."""
    neighbours = pairwise([*centres, centres[0]])
    return all(abs(x1 - x2) >= across or abs(y1 - y2) >= down for (x1, y1), (x2, y2) in neighbours)


def _draw_ring(sheet: Sheet, frame: Frame, centres: list[Cell]) -> None:
    picture: GunslingerPicture = frame.picture
    name_width = next((w for w in (10, 7, 5) if _are_apart(centres, w + 1, 2)), 0)
    labels: list[tuple[int, int, str, Style]] = []
    weights = _weight_labels(frame)
    for seat, (x, y) in enumerate(centres):
        badge, style = _badge(frame, seat)
        left = x - len(badge) // 2
        labels.append((left, y, badge, style))
        if seat in weights:
            labels.append((left + len(badge), y, weights[seat], ink(frame.theme, "pink")))
        if name_width:
            name = fit(seat_name(picture.names, seat, picture.me), name_width).rstrip()
            style = ink(frame.theme, "text" if picture.alive[seat] else "dim", place=str(seat))
            labels.append((x - cell_len(name) // 2, y + 1, name, style))
    taken = {(x + at, y) for x, y, text, _ in labels for at in range(cell_len(text))}
    shots = [
        (shooter, target, _shot_tone(picture, frame.followed, shooter, target))
        for shooter, target in (picture.volley.shots if picture.volley else ())
    ]
    _, noted_path = in_mind(frame)
    shots += [(start, end, "pink") for start, end in pairwise(noted_path) if start != end]
    heads = []
    # Dim shots are drawn first, so that the others cover them.
    for shooter, target, tone in sorted(shots, key=lambda shot: shot[2] != "dim"):
        path = [
            cell for cell in cells_between(centres[shooter], centres[target]) if cell not in taken
        ]
        style = ink(frame.theme, tone, bold=tone != "dim")
        for x, y in path:
            sheet.put(x, y, "•" if tone == "red" else "·", style)
        if path:
            heads.append((*path[-1], arrowhead(centres[shooter], centres[target]), style))
    for label in (*heads, *labels):
        sheet.put(*label)


def _draw_rows(sheet: Sheet, frame: Frame) -> range:
    """Draw the seats in rows, each with its last target beside it. Returns the seats that fit."""
    picture: GunslingerPicture = frame.picture
    count = len(picture.names)
    digits = len(str(count - 1))
    targets = dict(picture.volley.shots if picture.volley else ())
    most_columns = max(1, (sheet.width + 1) // (2 * digits + 3))
    roomy_columns = sheet.width // (2 * digits + 6)
    columns = min(most_columns, max(math.ceil(count / sheet.height), roomy_columns))
    cell_width = (sheet.width + 1) // columns
    weights = _weight_labels(frame)
    target = aimed_at(frame)
    seats = around(frame.followed if target is None else target, count, columns * sheet.height)
    for index, seat in enumerate(seats):
        y, column = divmod(index, columns)
        x = column * cell_width
        badge, style = _badge(frame, seat, chip=seat == frame.followed)
        sheet.put(x, y, badge[0] + badge[1:].rjust(digits + 1), style)
        if frame.note:
            sheet.put(x + digits + 2, y, weights.get(seat, ""), ink(frame.theme, "pink"))
        elif seat in targets:
            tone = _shot_tone(picture, frame.followed, seat, targets[seat])
            arrow_x = x + digits + 2
            if cell_width < 2 * digits + 4:
                arrow_x -= 1  # in a tight cell, the arrow covers the end of the badge
            sheet.put(arrow_x, y, f"►{targets[seat]}", ink(frame.theme, tone))
    return seats
