"""Draws any game in a terminal: its fields, a row for each seat, and the legal moves."""

import math
import textwrap
from collections.abc import Sequence

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from playhall.viz.games.generic.choices import Offer, offers_of
from playhall.viz.games.generic.presenter import GenericPicture, SeatRow, seat_place
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import SIGN_TONES
from playhall.viz.model.theme import Theme, hue
from playhall.viz.terminal.board import Box, TextBoard
from playhall.viz.terminal.ink import around, fit, ink

GAP = 2
"""The spaces between columns."""
_MAX_LINES_A_FIELD = 3
_OFFER_MARGINS = 6  # beside a move's text: its key and a space, two brackets, and a gap


class GenericTextBoard(TextBoard):
    legible = False  # the presenter says the same in sentences

    def draw(self, frame: Frame, width: int, height: int) -> Box:
        picture: GenericPicture = frame.picture
        theme = frame.theme
        offers = offers_of(frame)
        moves, shown = _move_lines(offers, theme, width, max(1, height // 3))
        room = height - _height_with_gap(moves)

        # The fields get half of the room, or more if the seats do not need the rest.
        fields = _field_lines(picture, theme, width)
        max_field_lines = max(1, room // 2, room - len(picture.rows) - 2)
        if len(fields) > max_field_lines:
            fields = fields[: max_field_lines - 1]
            fields.append(Text("… and more, in a taller terminal", ink(theme, "dim")))
        seats = _seat_lines(frame, width, room - _height_with_gap(fields))

        lines: list[Text] = []
        for section in (fields, seats, moves):
            if section:
                lines += [Text(), *section]
        if len(lines) > height:  # the blank line at the top goes first
            lines = lines[1:][:height]
        for line in lines:
            line.truncate(width, overflow="ellipsis")
        caption = f"{shown} of {len(offers)} moves: arrows for more" if shown < len(offers) else ""
        return Box("The table", lines, caption)


def _height_with_gap(section: Sequence[Text]) -> int:
    return len(section) + 1 if section else 0


def _field_lines(picture: GenericPicture, theme: Theme, width: int) -> list[Text]:
    """The fields that are not by seat, each as a label and its value."""
    longest_label = max((cell_len(field.label) for field in picture.facts), default=0)
    margin = min(width // 2, longest_label + GAP)
    lines = []
    for field in picture.facts:
        style = ink(theme, "text") if field.is_list else ink(theme, "orange", bold=True)
        parts = textwrap.wrap(
            field.words, max(2, width - margin), max_lines=_MAX_LINES_A_FIELD, placeholder="…"
        )
        for row, part in enumerate(parts):
            label = fit(field.label if row == 0 else "", margin)
            lines.append(Text.assemble((label, ink(theme, "dim")), (part, style)))
    return lines


def _seat_lines(frame: Frame, width: int, height: int) -> list[Text]:
    """A table of the seats. If they do not all fit, it has the page with the followed seat."""
    picture: GenericPicture = frame.picture
    rows = [picture.rows[seat] for seat in around(frame.followed, len(picture.rows), height - 1)]
    heading = "Seat" if len(rows) == len(picture.rows) else f"{len(rows)} of {len(picture.rows)}"
    table = [[heading, *(field.label for field in rows[0].facts)]]
    table += [[f"{row.seat} {row.name}", *(field.words for field in row.facts)] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=False)]
    while sum(widths) + GAP * (len(widths) - 1) > width and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    # A long cell wraps, but only as far as there is room for every row to wrap.
    max_row_height = max(1, height // len(table))
    lines = []
    for row, cells in zip([None, *rows], table, strict=True):
        for texts in _wrap_row(cells, widths, max_row_height):
            line = Text()
            for column, text in enumerate(texts):
                gap = " " * GAP if column > 0 else ""
                line.append(gap + text, _cell_style(frame.theme, row, column))
            lines.append(line)
    return lines[:height]


def _wrap_row(cells: Sequence[str], widths: Sequence[int], max_height: int) -> list[list[str]]:
    """Wrap a table's row into lines. Each line has a text for each column, fitted to its width."""
    wrapped_cells = [
        textwrap.wrap(cell, max(1, width), break_long_words=False) or [""]
        for cell, width in zip(cells, widths, strict=False)
    ]
    height = min(max(map(len, wrapped_cells)), max_height)
    lines = []
    for number in range(height):
        end = None if number == height - 1 else number + 1  # the last line takes all the rest
        texts = [" ".join(parts[number:end]) for parts in wrapped_cells]
        lines.append([fit(text, width) for text, width in zip(texts, widths, strict=True)])
    return lines


def _cell_style(theme: Theme, row: SeatRow | None, column: int) -> Style:
    """`row` is None for the headings."""
    if row is None:
        return ink(theme, "dim")
    if column == 0:
        return ink(theme, hue(row.seat), bold=True, place=seat_place(row.seat))
    return ink(theme, "text", place=seat_place(row.seat))


def _move_lines(
    offers: Sequence[Offer], theme: Theme, width: int, height: int
) -> tuple[list[Text], int]:
    """The lines of the page of moves that has the draft or hint, and how many moves it shows."""
    if not offers:
        return [], 0
    offer_width = min(width, max(cell_len(offer.words) for offer in offers) + _OFFER_MARGINS)
    across = max(1, width // offer_width)
    aimed = next((number for number, offer in enumerate(offers) if offer.aimed), 0)
    rows = around(aimed // across, math.ceil(len(offers) / across), height)
    page = [offers[row * across : (row + 1) * across] for row in rows]
    lines = [Text.assemble(*(_button(offer, theme, offer_width) for offer in row)) for row in page]
    return lines, sum(map(len, page))


def _button(offer: Offer, theme: Theme, width: int) -> Text:
    words = fit(offer.words, width - _OFFER_MARGINS)
    label = f"[{words}]" if offer.aimed else f" {words} "
    return Text.assemble(
        (
            f"{offer.sign or offer.key:1} ",
            ink(theme, SIGN_TONES.get(offer.sign, "blue"), bold=True, place=offer.move),
        ),
        (label, ink(theme, "text" if offer.aimed else "yellow", chip=True, place=offer.move)),
        " " * GAP,
    )
