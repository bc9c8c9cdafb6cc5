"""Draws Fruit Salad as text: the seats across the top, and the bowl as a list of fruit."""

import math

from rich.text import Text

from playhall.engine.games.fruit import FRUITS, TAKE, Counts
from playhall.viz.games.fruit.picture import FruitPicture
from playhall.viz.games.fruit.thoughts import thoughts_of
from playhall.viz.model.frame import Frame
from playhall.viz.model.presenter import seat_name
from playhall.viz.model.theme import Theme, hue
from playhall.viz.terminal.board import Box, TextBoard
from playhall.viz.terminal.ink import around, bar, fit, ink

LIST_HEIGHT = len(FRUITS) + 1
NAME_WIDTH = max(map(len, FRUITS))
MAX_PIECES_DRAWN = 120
MAX_LIST_WIDTH = 76
MIN_DRAWING_HEIGHT = 6


class FruitTextBoard(TextBoard):
    def banner(self, frame: Frame, width: int, height: int) -> Box:
        picture: FruitPicture = frame.picture
        count = len(picture.names)
        rows = max(1, min(6, height - LIST_HEIGHT))
        digits = len(str(count - 1))
        points_width = max(3, len(str(max(picture.served.values(), default=0))))
        nameless_width = digits + points_width + 3
        # When room is short, names are dropped first, and then the seats far from the bowl.
        longest_name = min(16, max(map(len, picture.names)))
        name_width = min(longest_name, width // math.ceil(count / rows) - nameless_width)
        if name_width < min(4, longest_name):
            name_width = 0
        columns = width // (nameless_width + name_width)
        rows_used = min(rows, math.ceil(count / columns))
        columns = min(columns, math.ceil(count / rows_used))
        focus = picture.me if picture.me is not None else picture.chooser
        seats = around(focus or 0, count, columns * rows)
        widths = dict.fromkeys(seats, width // columns)
        if rows == 1 and len(seats) < count:
            # In a single row, every seat may still fit if each takes only the room that it needs.
            needed = {seat: len(str(seat)) + points_width + 2 for seat in range(count)}
            if picture.me is not None:
                needed[picture.me] += 1
            if sum(needed.values()) <= width:
                seats = range(count)
                widths = needed
                columns = count
        number_width = digits if rows > 1 else 1
        heat = thoughts_of(frame).seat_heat
        cells = [
            _seat_cell(frame, seat, number_width, name_width, widths[seat], heat.get(seat, 0) > 0)
            for seat in seats
        ]
        lines = [Text.assemble(*cells[i : i + columns]) for i in range(0, len(cells), columns)]
        if picture.round == 0:
            title = f"The table: bowls go from seat 0 up to seat {count - 1}"
        else:
            title = f"The table: bowls go from seat {count - 1} down to seat 0"
        caption = ""
        if len(seats) < count:
            caption = f"seats {seats[0]} to {seats[-1]} of {count}"
        elif picture.served:
            caption = "= the points of the bowl taken"
        return Box(title, lines, caption)

    def draw(self, frame: Frame, width: int, height: int) -> Box:
        picture: FruitPicture = frame.picture
        width = min(width, MAX_LIST_WIDTH)
        lines = _fruit_list(frame, width)
        spare = height - len(lines)
        if picture.bowl and spare >= MIN_DRAWING_HEIGHT:
            lines += _drawn_bowl(picture.bowl, frame.theme, width, spare)
        caption = ""
        if frame.aim == TAKE:
            caption = "[ ▲ take this bowl ]"
        elif frame.aim is not None:
            caption = "[ pass this bowl on ► ]"
        return Box(picture.heading, lines, caption)


def _seat_cell(
    frame: Frame, seat: int, digits: int, name_width: int, width: int, hot: bool
) -> Text:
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
    theme = frame.theme
    bowl = picture.bowl or (0,) * len(FRUITS)
    thoughts = thoughts_of(frame)
    shares: dict[str, list[str]] = {}  # the extra columns that a note adds, by heading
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
        count = bowl[fruit]
        worth = picture.likes[fruit]
        style = ink(theme, "text" if count else "dim", bold=bool(count))
        lines.append(
            Text.assemble(
                (f"{FRUITS[fruit].capitalize():{NAME_WIDTH}}{gap}{worth:{len(likes)}}{gap}", style),
                (_count_with_dots(count, max(bowl), room), ink(theme, hue(fruit))),
                (f"{count * worth or '':>7}", style),
                *(
                    (fit(f"{column[fruit]:>6}", 6), ink(theme, "pink"))
                    for column in shares.values()
                ),
            )
        )
    return lines


def _count_with_dots(count: int, most: int, width: int) -> str:
    """A count and a dot for each piece, or a bar if the largest count, `most`, would not fit."""
    if not count:
        return fit("", width)
    digits = len(str(most))
    room = width - digits - 1
    if most > room:
        drawn = bar(count / most, room)
    elif 2 * most <= room + 1:
        drawn = " ".join("●" * count)
    else:
        drawn = "●" * count
    return fit(f"{count:{digits}} {drawn}", width)


def _drawn_bowl(bowl: Counts, theme: Theme, width: int, height: int) -> list[Text]:
    """A heap of fruit, each piece marked with its initial, for a terminal with room to spare."""
    pieces = [fruit for fruit, count in enumerate(bowl) for _ in range(count)]
    pieces = pieces[:: math.ceil(len(pieces) / MAX_PIECES_DRAWN)]
    across = min((width - 6) // 4, max(4, math.ceil(math.sqrt(3 * len(pieces)))))
    heap: list[Text] = []
    while pieces and len(heap) < min(height - 4, across):
        row_length = across - len(heap)
        row = pieces[:row_length]
        pieces = pieces[row_length:]
        marks = [Text(f" {FRUITS[f][0].upper()} ", ink(theme, hue(f), chip=True)) for f in row]
        heap.insert(0, Text(" ").join(marks))
    rim = 4 * across + 1
    outline = ["\\" + "▀" * rim + "/", "\\" + "_" * (rim - 4) + "/"]
    drawing = [*heap, *(Text(part, ink(theme, "dim")) for part in outline)]
    drawing = [Text.assemble(" " * ((width - line.cell_len) // 2), line) for line in drawing]
    return [Text()] * ((height - len(drawing) + 1) // 2) + drawing
