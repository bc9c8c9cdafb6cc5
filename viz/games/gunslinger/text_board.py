"""Draws Gunslinger as text: a ring of seats round a list of the shots, or rows if no ring fits.

Lines of characters cannot be followed where they cross, so shots are written out instead.
"""

import math
from itertools import pairwise

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from playhall.viz.games.gunslinger.picture import GunslingerPicture, shooters
from playhall.viz.games.gunslinger.thoughts import aimed_at, holding, in_mind
from playhall.viz.model.frame import Frame
from playhall.viz.model.presenter import seat_name
from playhall.viz.model.scene import SIGN_TONES
from playhall.viz.model.theme import Tone
from playhall.viz.terminal.board import Box, TextBoard
from playhall.viz.terminal.ink import Sheet, around, fit, ink

Cell = tuple[int, int]
Label = tuple[int, int, str, Style]
Words = list[tuple[str, Style]]

HAT, GRAVE = "▄███▄", "╭─†─╮"
FELT = Style(color="#b07a42")
NOTCH = "◊"
LIST_WIDTH = 24


class GunslingerTextBoard(TextBoard):
    legible = False

    def draw(self, frame: Frame, width: int, height: int) -> Box:
        picture: GunslingerPicture = frame.picture
        sheet = Sheet(width, height)
        count = len(picture.names)
        title = f"Shots of round {picture.volley.round}" if picture.volley else "High noon"
        if labels := _ring(frame, width, height):
            for label in labels:
                sheet.put(*label)
            _draw_shot_list(sheet, frame, _free_rows(labels, width, height))
        else:
            shown = _draw_rows(sheet, frame)
            if len(shown) < count:
                title += f", seats {shown[0]} to {shown[-1]}"
        whose = "" if picture.me is not None else f"to {frame.followed}: "
        if frame.compared:
            last_symbol = "  ".join(
                f"{sign} {'shoot' if isinstance(move, int) else move}"
                for sign, move in frame.compared
            )
        elif frame.aim is None:
            side = "them" if whose else "your side"
            last_symbol = "pink: weight" if frame.note else f"{NOTCH} fired at {side}"
        else:
            last_symbol = "=hold fire=" if holding(frame) else ">target<"
        return Box(title, sheet.lines(), f"{whose}+ friend  ! enemy  {last_symbol}")


def _relation(frame: Frame, seat: int) -> tuple[str, Tone]:
    """The sign and the tone for what a seat is to the followed one."""
    picture: GunslingerPicture = frame.picture
    if seat == frame.followed:
        return "*", "yellow"
    if seat in picture.friends[frame.followed]:
        return "+", "green"
    if seat in picture.enemies[frame.followed]:
        return "!", "red"
    return " ", "blue"


def _badge(frame: Frame, seat: int, chip: bool = True) -> tuple[str, Style]:
    """A seat's number, with a sign and a colour for its relation to the followed seat."""
    picture: GunslingerPicture = frame.picture
    sign, tone = _relation(frame, seat)
    if not picture.alive[seat]:
        return f"{sign}{seat}†", ink(frame.theme, "dim" if sign == " " else tone, place=str(seat))
    for mark, move in frame.compared:
        if seat == (move if isinstance(move, int) else frame.followed):
            return f"{sign}{seat}{mark}", ink(
                frame.theme, SIGN_TONES[mark], chip=True, place=str(seat)
            )
    if seat == frame.followed and holding(frame):
        return f"={seat}=", ink(frame.theme, "text", chip=True, place=str(seat))
    if seat == aimed_at(frame):
        return f">{seat}<", ink(frame.theme, "text", chip=True, place=str(seat))
    return f"{sign}{seat} ", ink(frame.theme, tone, chip=chip, place=str(seat))


def _shot_tone(picture: GunslingerPicture, followed: int, shooter: int, target: int) -> Tone:
    if picture.volley and target in picture.volley.died:
        return "red"
    if shooter == followed:
        return "yellow"
    if target == followed or target in picture.friends[followed]:
        return "orange"
    return "text"


def _ring_centres(count: int, bottom: int, width: int, height: int) -> list[Cell]:
    """Each seat's centre, anticlockwise from seat `bottom`, filling that size."""
    y_radius = (height - 1) / 2
    x_radius = min((width - 9) / 2, 4 * y_radius)
    centres = []
    for seat in range(count):
        angle = 2 * math.pi * (seat - bottom) / count
        # The oval is squared off a little, which leaves more room inside it.
        on_circle = (round(math.sin(angle), 6), round(math.cos(angle), 6))
        x, y = (math.copysign(abs(v) ** 0.85, v) for v in on_circle)
        centres.append((width // 2 + round(x_radius * x), round(y_radius + y_radius * y)))
    return centres


def _are_apart(centres: list[Cell], across: int, down: int) -> bool:
    """Whether each seat is at least `across` columns or `down` lines from the next."""
    neighbours = pairwise([*centres, centres[0]])
    return all(abs(x1 - x2) >= across or abs(y1 - y2) >= down for (x1, y1), (x2, y2) in neighbours)


def _ring(frame: Frame, width: int, height: int) -> list[Label]:
    """The seats in a ring, with hats and names if there is room. Empty if no ring fits."""
    picture: GunslingerPicture = frame.picture
    count = len(picture.names)
    across = 2 * len(str(count - 1)) + 6  # a badge, with a notch before it and a shot after it
    for rows in (3, 2, 1):
        centres = _ring_centres(count, picture.me or 0, width, height - rows + 1)
        if _are_apart(centres, across, rows):
            break
    else:
        return []
    name_width = 10 if _are_apart(centres, 11, rows) else across - 1
    attackers = picture.attackers(frame.followed)
    beside = _beside_badges(frame)
    labels: list[Label] = []
    for seat, (x, y) in enumerate(centres):
        alive = picture.alive[seat]
        badge, style = _badge(frame, seat)
        if rows == 3:
            grey = ink(frame.theme, "dim", place=str(seat))
            labels.append((x - 2, y, HAT, grey + FELT) if alive else (x - 2, y, GRAVE, grey))
            y += 1
        left = x - len(badge) // 2
        labels.append((left, y, badge, style))
        if seat in beside:
            text, style = beside[seat]
            fits = left + len(badge) + len(text) <= width
            labels.append((left + len(badge) if fits else left - len(text), y, text, style))
            left -= 0 if fits else len(text)
        if seat in attackers:
            labels.append((left - 2, y, NOTCH, ink(frame.theme, "orange", bold=True)))
        if rows > 1:
            name = fit(seat_name(picture.names, seat, picture.me), name_width).rstrip()
            style = ink(frame.theme, "text" if alive else "dim", place=str(seat))
            labels.append((max(0, x - cell_len(name) // 2), y + 1, name, style))
    return labels


def _beside_badges(frame: Frame) -> dict[int, tuple[str, Style]]:
    """What follows each seat's number: its weight in a bot's thoughts, or else its last target."""
    picture: GunslingerPicture = frame.picture
    heat, _ = in_mind(frame)
    if heat and frame.aim is None and not frame.compared:  # or the legend would not explain them
        pink = ink(frame.theme, "pink")
        return {seat: (f"{round(heat[seat], 2):.3g}", pink) for seat in heat}
    return {
        by: (f"►{target}", ink(frame.theme, _shot_tone(picture, frame.followed, by, target)))
        for by, target in (picture.volley.shots if picture.volley else ())
    }


def _free_rows(labels: list[Label], width: int, height: int) -> range:
    """The rows about the middle in which the seats leave room for the list of shots."""
    left, right = (width - LIST_WIDTH) // 2, (width + LIST_WIDTH) // 2
    taken = {y for x, y, text, _ in labels if x < right and x + cell_len(text) > left}
    above = max((y for y in taken if y <= height // 2), default=-1)
    below = min((y for y in taken if y >= height // 2), default=height)
    return range(above + 1, below)


def _draw_shot_list(sheet: Sheet, frame: Frame, rows: range) -> None:
    """A line for each seat that was fired at. Deaths come first, and then the followed side."""
    picture: GunslingerPicture = frame.picture
    dim = ink(frame.theme, "dim")
    volley = picture.volley
    lines: list[Words] = [[("Everybody held." if volley else "Nobody has fired yet.", dim)]]
    if volley and volley.shots:
        targets = sorted(
            {target for _, target in volley.shots},
            key=lambda seat: (
                seat not in volley.died,
                "*+! ".index(_relation(frame, seat)[0]),
                seat,
            ),
        )
        lines = [_shot_line(frame, shooters(volley, seat), seat) for seat in targets]
    _, path = in_mind(frame)
    if path:
        plan = fit("►".join(map(str, path)), LIST_WIDTH).rstrip()
        lines.insert(0, [(plan, ink(frame.theme, "pink"))])
    if len(lines) > len(rows) > 0:
        lines[len(rows) - 1 :] = [[(f"and {len(lines) - len(rows) + 1} more", dim)]]
    step = 2 if 2 * len(lines) < len(rows) else 1
    top = (len(rows) - step * (len(lines) - 1) - 1) // 2
    for y, words in zip(rows[max(0, top) :: step], lines, strict=False):
        x = (sheet.width - Text.assemble(*words).cell_len) // 2
        for text, style in words:
            sheet.put(x, y, text, style)
            x += len(text)


def _shot_line(frame: Frame, guns: list[int], target: int) -> Words:
    """As in `3 +8 ══► !9 dies`. It is padded, so that the arrows line up."""
    picture: GunslingerPicture = frame.picture

    def named(seat: int) -> tuple[str, Style]:
        sign, tone = _relation(frame, seat)
        is_you = seat_name(picture.names, seat, picture.me) == "YOU"
        name = "YOU" if is_you else f"{sign}{seat}".strip()
        return f"{name} ", ink(frame.theme, tone, bold=True, place=str(seat))

    before = [named(seat) for seat in guns]
    if sum(len(text) for text, _ in before) > LIST_WIDTH // 2 - 1:
        before = [(f"{len(guns)} guns ", ink(frame.theme, "text", bold=True))]
    style = ink(frame.theme, _shot_tone(picture, frame.followed, guns[0], target))
    after = [("──► ", style), named(target)]
    if not picture.alive[target]:
        after = [("══► ", style), named(target), ("dies", style)]
    left = LIST_WIDTH // 2 - 1 - Text.assemble(*before).cell_len
    right = LIST_WIDTH // 2 + 1 - Text.assemble(*after).cell_len
    return [(" " * left, Style.null()), *before, *after, (" " * right, Style.null())]


def _draw_rows(sheet: Sheet, frame: Frame) -> range:
    """Draw the seats in rows, each with its last target beside it. Returns the seats that fit."""
    picture: GunslingerPicture = frame.picture
    count = len(picture.names)
    digits = len(str(count - 1))
    most_columns = max(1, (sheet.width + 1) // (2 * digits + 3))
    roomy_columns = sheet.width // (2 * digits + 6)
    columns = min(most_columns, max(math.ceil(count / sheet.height), roomy_columns))
    cell_width = (sheet.width + 1) // columns
    beside = _beside_badges(frame)
    attackers = picture.attackers(frame.followed)
    target = aimed_at(frame)
    seats = around(frame.followed if target is None else target, count, columns * sheet.height)
    for index, seat in enumerate(seats):
        y, column = divmod(index, columns)
        x = column * cell_width
        badge, style = _badge(frame, seat, chip=seat == frame.followed)
        sheet.put(x, y, badge[0] + badge[1:].rjust(digits + 1), style)
        after_x = x + digits + 2
        if seat in beside:
            text, style = beside[seat]
            is_tight = cell_width < 2 * digits + 4  # then an arrow covers the end of the badge
            sheet.put(after_x - (is_tight and text[0] == "►"), y, text, style)
        if seat in attackers and badge[0] == " ":
            sheet.put(x, y, NOTCH, ink(frame.theme, "orange"))
        elif seat in attackers and seat not in beside:
            sheet.put(after_x, y, NOTCH, ink(frame.theme, "orange"))
    return seats
