"""Any game in a terminal: its facts, a row for each seat, and the legal moves."""

import textwrap
from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from playhall.viz.games.generic.choices import Offer, offers_of
from playhall.viz.games.generic.presenter import GenericPicture, seat_place
from playhall.viz.model.frame import Frame
from playhall.viz.model.theme import Theme, hue
from playhall.viz.terminal.board import Box, TextBoard
from playhall.viz.terminal.ink import around, fit, ink

GAP = 2
MOST_WRAPPED = 3


class GenericTextBoard(TextBoard):
    legible = False  # the presenter says the same in sentences

    def draw(self, frame: Frame, width: int, height: int) -> Box:
        picture: GenericPicture = frame.picture
        offers = offers_of(frame)
        moves, shown = _moves(offers, frame.theme, width, max(1, height // 3))
        room = height - (len(moves) + 1 if moves else 0)
        facts = _facts(picture, frame.theme, width)
        if len(facts) > (most := max(1, room // 2, room - len(picture.rows) - 2)):
            facts[most - 1 :] = [Text("… and more, in a taller terminal", ink(frame.theme, "dim"))]
        seats = _seats(frame, width, room - (len(facts) + 1 if facts else 0))
        lines = [line for part in (facts, seats, moves) if part for line in (Text(), *part)]
        lines = lines[len(lines) > height :][:height]
        for line in lines:
            line.truncate(width, overflow="ellipsis")
        caption = f"{shown} of {len(offers)} moves: arrows for more" if shown < len(offers) else ""
        return Box("The table", lines, caption)


def _facts(picture: GenericPicture, theme: Theme, width: int) -> list[Text]:
    margin = min(width // 2, max((cell_len(fact.label) for fact in picture.facts), default=0) + GAP)
    return [
        Text.assemble(
            (fit("" if row else fact.label, margin), ink(theme, "dim")),
            (words, ink(theme, "text" if fact.is_list else "orange", bold=not fact.is_list)),
        )
        for fact in picture.facts
        for row, words in enumerate(
            textwrap.wrap(
                fact.words, max(2, width - margin), max_lines=MOST_WRAPPED, placeholder="…"
            )
        )
    ]


def _seats(frame: Frame, width: int, height: int) -> list[Text]:
    picture: GenericPicture = frame.picture
    theme = frame.theme
    rows = [picture.rows[s] for s in around(frame.followed, len(picture.rows), height - 1)]
    heading = "Seat" if len(rows) == len(picture.rows) else f"{len(rows)} of {len(picture.rows)}"
    table = [[heading, *(fact.label for fact in rows[0].facts)]]
    table += [[f"{row.seat} {row.name}", *(fact.words for fact in row.facts)] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=False)]
    while sum(widths) + GAP * (len(widths) - 1) > width and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    lines = []
    for row, cells in zip([None, *rows], table, strict=True):
        parts = [_wrapped(cell, room) for cell, room in zip(cells, widths, strict=False)]
        # A long cell runs on below, where there is room for every row to do so.
        depth = min(max(map(len, parts)), max(1, height // len(table)))
        for level in range(depth):
            line = Text()
            for column, (part, room) in enumerate(zip(parts, widths, strict=True)):
                words = " ".join(part[level:] if level == depth - 1 else part[level : level + 1])
                if row is None:
                    style = ink(theme, "dim")
                else:
                    tone = "text" if column else hue(row.seat)
                    style = ink(theme, tone, bold=not column, place=seat_place(row.seat))
                line.append(" " * GAP * bool(column) + fit(words, room), style)
            lines.append(line)
    return lines[:height]


def _wrapped(words: str, width: int) -> list[str]:
    return textwrap.wrap(words, max(1, width), break_long_words=False) or [""]


def _moves(
    offers: Sequence[Offer], theme: Theme, width: int, height: int
) -> tuple[list[Text], int]:
    """The page on which the aim lies, and how many moves it holds."""
    if not offers:
        return [], 0
    cell = min(width, max(cell_len(offer.words) for offer in offers) + 6)
    across = max(1, width // cell)
    aimed = next((number for number, offer in enumerate(offers) if offer.aimed), 0)
    rows = around(aimed // across, -(-len(offers) // across), height)
    page = [offers[row * across : (row + 1) * across] for row in rows]
    lines = [Text.assemble(*(_offer(offer, theme, cell) for offer in row)) for row in page]
    return lines, sum(map(len, page))


def _offer(offer: Offer, theme: Theme, width: int) -> Text:
    words = fit(offer.words, width - 6)
    face = f"[{words}]" if offer.aimed else f" {words} "
    return Text.assemble(
        (f"{offer.key:1} ", ink(theme, "blue", bold=True, place=offer.move)),
        (face, ink(theme, "text" if offer.aimed else "yellow", chip=True, place=offer.move)),
        "  ",
    )
