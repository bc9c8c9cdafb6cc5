"""Fruit Salad in a terminal: the table across the top, and the bowl as a list of fruit."""

import math

from rich.text import Text

from playhall.engine.games.fruit import FRUITS, TAKE, Counts
from playhall.viz.games.fruit.presenter import FruitPicture
from playhall.viz.games.fruit.thoughts import thoughts_of
from playhall.viz.model.frame import Frame
from playhall.viz.model.presenter import seat_name
from playhall.viz.model.theme import Theme, hue
from playhall.viz.terminal.board import Box, TextBoard
from playhall.viz.terminal.ink import around, bar, fit, ink

LIST_HEIGHT = len(FRUITS) + 1
NAME_WIDTH = max(map(len, FRUITS))
MOST_DRAWN = 120


class FruitTextBoard(TextBoard):
    def banner(self, frame: Frame, width: int, height: int) -> Box:
        picture: FruitPicture = frame.picture
        count, rows = len(picture.names), max(1, min(6, height - LIST_HEIGHT))
        bare = len(str(count - 1)) + max(3, len(str(max(picture.served.values(), default=0)))) + 3
        longest = min(16, max(map(len, picture.names)))
        # Names go first when room is short, and then the seats that are far from the bowl.
        names = min(longest, width // math.ceil(count / rows) - bare)
        cell = bare + (names := names if names >= min(4, longest) else 0)
        across = width // cell
        across = min(across, math.ceil(count / min(rows, math.ceil(count / across))))
        focus = picture.me if picture.me is not None else picture.chooser
        seats = around(focus or 0, count, across * rows)
        widths = dict.fromkeys(seats, width // across)
        # In a single row, short numbers give their spare room to the seats that would be left out.
        tight = {
            s: bare - len(str(count - 1)) + len(str(s)) - (s != picture.me) for s in range(count)
        }
        if rows == 1 and len(seats) < count and sum(tight.values()) <= width:
            seats, widths, across = range(count), tight, count
        digits = len(str(count - 1)) if rows > 1 else 1
        heat = thoughts_of(frame).seat_heat
        cells = [_seat(frame, s, digits, names, widths[s], heat.get(s, 0) > 0) for s in seats]
        lines = [Text.assemble(*cells[at : at + across]) for at in range(0, len(cells), across)]
        ends = (count - 1, "down", 0) if picture.round else (0, "up", count - 1)
        page = f"seats {seats[0]} to {seats[-1]} of {count}" if len(seats) < count else ""
        return Box(
            "The table: bowls go from seat {} {} to seat {}".format(*ends),
            lines,
            page or ("= the points of the bowl taken" if picture.served else ""),
        )

    def draw(self, frame: Frame, width: int, height: int) -> Box:
        picture: FruitPicture = frame.picture
        lines = _fruit_list(frame, min(width, 76))
        if picture.bowl and (spare := height - len(lines)) >= 6:
            lines += _drawn_bowl(picture.bowl, frame.theme, min(width, 76), spare)
        onward = "▲ take this bowl" if frame.aim == TAKE else "pass this bowl on ►"
        return Box(picture.heading, lines, "" if frame.aim is None else f"[ {onward} ]")


def _seat(frame: Frame, seat: int, digits: int, name_width: int, width: int, hot: bool) -> Text:
    picture: FruitPicture = frame.picture
    theme = frame.theme
    label = f"{seat:>{digits}}"
    if name_width or seat == picture.me:
        label += " " + fit(seat_name(picture.names, seat, picture.me), name_width or 3).rstrip()
    if seat == picture.chooser:
        cell = Text.assemble((f"[{label}]", ink(theme, "yellow", chip=True)))
    elif seat in picture.served and (name_width or seat != picture.me):
        cell = Text.assemble(
            (f" {label}", ink(theme, "dim")), (f"={picture.served[seat]}", ink(theme, "green"))
        )
    else:
        cell = Text.assemble((f" {label}", ink(theme, "yellow" if seat == picture.me else "text")))
    if hot:
        cell = Text.assemble(("?", ink(theme, "pink", chip=True)), cell[1:])
    cell.truncate(width, pad=True)
    return cell


def _fruit_list(frame: Frame, width: int) -> list[Text]:
    picture: FruitPicture = frame.picture
    theme, bowl = frame.theme, picture.bowl or (0,) * len(FRUITS)
    thoughts = thoughts_of(frame)
    shares: dict[str, list[str]] = {}
    if thoughts.fruit_heat:
        readings = [thoughts.reading(fruit) for fruit in range(len(FRUITS))]
        shares["guess" if thoughts.is_guess else "heat"] = readings
        if picture.platter and thoughts.is_guess:
            shares["true"] = [f"{count / sum(picture.platter):.0%}" for count in picture.platter]
    likes = "you like" if picture.me is not None and not shares else "likes"
    room = width - NAME_WIDTH - len(likes) - 11 - 6 * len(shares) + (2 if shares else 0)
    gap = " " if shares else "  "
    head = f"{'fruit':{NAME_WIDTH}}{gap}{likes}{gap}{fit('in bowl', room)} points"
    lines = [Text(head + "".join(f"{name:>6}" for name in shares), ink(theme, "dim"))]
    for fruit in sorted(range(len(FRUITS)), key=lambda fruit: -picture.likes[fruit]):
        count, worth = bowl[fruit], picture.likes[fruit]
        style = ink(theme, "text" if count else "dim", bold=bool(count))
        lines.append(
            Text.assemble(
                (f"{FRUITS[fruit].capitalize():{NAME_WIDTH}}{gap}{worth:{len(likes)}}{gap}", style),
                (_pieces(count, max(bowl), room), ink(theme, hue(fruit))),
                (f"{count * worth or '':>7}", style),
                *((fit(f"{s[fruit]:>6}", 6), ink(theme, "pink")) for s in shares.values()),
            )
        )
    return lines


def _pieces(count: int, most: int, width: int) -> str:
    digits = len(str(most))
    room = width - digits - 1
    drawn = " ".join("●" * count) if 2 * most <= room + 1 else "●" * count
    drawn = drawn if most <= room else bar(count / most, room)
    return fit(f"{count:{digits}} {drawn}" if count else "", width)


def _drawn_bowl(bowl: Counts, theme: Theme, width: int, height: int) -> list[Text]:
    """A heap of fruit, each piece marked with its initial, for a terminal with room to spare."""
    pieces = [fruit for fruit, count in enumerate(bowl) for _ in range(count)]
    pieces = pieces[:: math.ceil(len(pieces) / MOST_DRAWN)]
    across = min((width - 6) // 4, max(4, math.ceil(math.sqrt(3 * len(pieces)))))
    heap: list[Text] = []
    while pieces and len(heap) < min(height - 4, across):
        row, pieces = pieces[: across - len(heap)], pieces[across - len(heap) :]
        marks = [Text(f" {FRUITS[f][0].upper()} ", ink(theme, hue(f), chip=True)) for f in row]
        heap.insert(0, Text(" ").join(marks))
    rim = 4 * across + 1
    china = ["\\" + "▀" * rim + "/", "\\" + "_" * (rim - 4) + "/"]
    drawing = [*heap, *(Text(part, ink(theme, "dim")) for part in china)]
    drawing = [Text.assemble(" " * ((width - line.cell_len) // 2), line) for line in drawing]
    return [Text()] * ((height - len(drawing) + 1) // 2) + drawing
