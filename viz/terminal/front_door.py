"""Draws the home screen's first page as text: complete at 80 x 24, and richer with more room."""

from collections.abc import Sequence
from itertools import pairwise

from rich.cells import cell_len
from rich.text import Text

from playhall.viz.model.front_door import MOTTO, Button, ChoiceRow, FrontDoor, GameTile
from playhall.viz.model.theme import Theme, Tone
from playhall.viz.terminal.ink import Sheet, fit, ink, wrapped

MAX_WIDTH = 150
_MIN_TILE_WIDTH = 16
_TAGLINE_TILE_WIDTH = 20
_LARGE_TILE_WIDTH = 24
_SMALL_PICTURE, _LARGE_PICTURE = 5, 9
_LEAST_HEIGHT = 23
_DETAILS_HEIGHT = 9
_HEADING_WIDTH = 11
_ABOUT_COLUMN = 42
# The corners clockwise from the top left, and then the sides. A heavy box needs no colour.
_LIGHT, _HEAVY = tuple("╭╮╯╰─│"), tuple("┏┓┛┗━┃")


def front_door_lines(door: FrontDoor, theme: Theme, width: int, height: int) -> list[Text]:
    return _Page(door, theme, min(width, MAX_WIDTH), height).lines()


class _Page:
    def __init__(self, door: FrontDoor, theme: Theme, width: int, height: int) -> None:
        self.door = door
        self.theme = theme
        self.shown = door.page_of_tiles(width // _MIN_TILE_WIDTH)
        # Spare lines go to each of these in turn.
        self._spare = height - _LEAST_HEIGHT
        tile_width = width // len(self.shown)
        is_wide = tile_width >= _LARGE_TILE_WIDTH
        self.has_large_pictures = is_wide and self._afford(_LARGE_PICTURE - _SMALL_PICTURE)
        self.has_taglines = tile_width >= _TAGLINE_TILE_WIDTH and self._afford(2)
        self.has_notes = is_wide and self._afford(1)
        self.has_masthead = self._afford(2)
        self.has_gaps = self._afford(2)
        self.sheet = Sheet(width, height - self._spare)

    def _afford(self, lines: int) -> bool:
        if self._spare < lines:
            return False
        self._spare -= lines
        return True

    def lines(self) -> list[Text]:
        header_height = 3 if self.has_masthead else 1
        places_top = self.sheet.height - (4 if self.has_notes else 3)
        details_top = places_top - _DETAILS_HEIGHT - 2 * self.has_gaps
        self._draw_header()
        self._draw_tiles(range(header_height, details_top))
        self._draw_details(range(details_top, places_top))
        self._draw_places(range(places_top, self.sheet.height))
        return self.sheet.lines()

    # Parts that the others are made of

    def _put(self, x: int, y: int, text: str, tone: Tone, bold: bool = False, key: str = "") -> int:
        """Writes text, and returns the column after it."""
        style = ink(self.theme, tone, bold=bold, key=key or None)
        self.sheet.put(x, y, text, style)
        return x + cell_len(text)

    def _columns(self, count: int) -> list[range]:
        width = self.sheet.width
        return [range(width * n // count, width * (n + 1) // count) for n in range(count)]

    def _columns_for(self, needs: Sequence[int]) -> list[range]:
        """Equal columns, unless that would leave one with less than it needs."""
        spare = self.sheet.width - sum(needs)
        if max(needs) * len(needs) <= self.sheet.width:
            return self._columns(len(needs))
        edges = [sum(needs[:n]) + spare * n // len(needs) for n in range(len(needs) + 1)]
        return [range(*pair) for pair in pairwise(edges)]

    def _box(self, columns: range, rows: range, tone: Tone, heavy: bool, key: str = "") -> None:
        top_left, top_right, bottom_right, bottom_left, across, down = _HEAVY if heavy else _LIGHT
        inside = len(columns) - 2
        lines = [
            top_left + across * inside + top_right,
            *[down + " " * inside + down] * (len(rows) - 2),
            bottom_left + across * inside + bottom_right,
        ]
        for y, line in zip(rows, lines, strict=True):
            self._put(columns.start, y, line, tone, key=key)

    def _button(self, x: int, y: int, button: Button, text: str, tone: Tone, lit: bool) -> int:
        """Arrows mark the cursor, and brackets a choice, so that neither needs colour."""
        if button.focused:
            text = f"►{text}◄"
        elif button.chosen:
            text = f"[{text}]"
        else:
            text = f" {text} "
        style = ink(self.theme, tone, chip=lit or button.focused, key=button.key)
        self.sheet.put(x, y, text, style)
        return x + cell_len(text)

    def _action(self, x: int, y: int, button: Button, tone: Tone) -> int:
        return self._button(x, y, button, _action_text(button), tone, lit=False)

    # The page, from the top

    def _draw_header(self) -> None:
        if self.has_masthead:
            self._put(3, 0, "●", "orange")
            self._put(2, 1, "●", "blue")
            self._put(4, 1, "●", "green")
            x, y = 7, 1
        else:
            self._put(1, 0, "●", "blue")
            self._put(2, 0, "●", "orange")
            self._put(3, 0, "●", "green")
            x, y = 5, 0
        x = self._put(x, y, "Playhall", "text", bold=True) + 2
        end = self.sheet.width - 1
        if button := self.door.carry_on:
            end -= cell_len(_action_text(button)) + 2
            self._action(end, y, button, "green")
        if x + len(MOTTO) < end:
            self._put(x, y, MOTTO, "dim")

    def _draw_tiles(self, rows: range) -> None:
        tiles = self.door.tiles
        for number, columns in zip(self.shown, self._columns(len(self.shown)), strict=True):
            self._draw_tile(tiles[number], columns, rows)
        if before := tiles[: self.shown.start]:
            self._put(1, rows.start, f" ◄ {len(before)} more ", "blue", True, before[-1].button.key)
        if after := tiles[self.shown.stop :]:
            text = f" {len(after)} more ► "
            x = self.sheet.width - 1 - len(text)
            self._put(x, rows.start, text, "blue", True, after[0].button.key)

    def _draw_tile(self, tile: GameTile, columns: range, rows: range) -> None:
        button = tile.button
        room = len(columns) - 2

        def centre(y: int, text: str, tone: Tone, bold: bool = False) -> None:
            text = _cut(text, room)
            self._put(columns[1] + (room - cell_len(text)) // 2, y, text, tone, bold, button.key)

        self._box(columns, rows, "yellow" if button.chosen else "line", button.chosen, button.key)
        picture = tile.text_sketch.lines(self.has_large_pictures)
        height = _LARGE_PICTURE if self.has_large_pictures else _SMALL_PICTURE
        left = columns[1] + max(0, room - max(map(cell_len, picture), default=0)) // 2
        for y, line in enumerate(picture[:height], rows[1] + max(0, height - len(picture)) // 2):
            x = left
            for character in line[:room]:
                x = self._put(x, y, character, tile.text_sketch.tone_of(character), key=button.key)

        top = rows[1] + height
        title = _two_lines(button.label, room)
        for y, line in enumerate(title, top + 2 - len(title)):
            centre(y, line, "yellow" if button.chosen else "text", bold=True)
        if self.has_taglines:
            for y, line in enumerate(_two_lines(button.note, room), top + 2):
                centre(y, line, "dim")
        centre(rows[-2], tile.standing.text, tile.standing.tone)
        if tile.length:
            centre(rows[-1], f" {tile.length} ", "dim")

    def _draw_details(self, rows: range) -> None:
        door = self.door
        width = self.sheet.width
        room = width - 4
        self._box(range(width), rows, "line", heavy=False)
        title = f" {door.chosen.button.label} "
        x = self._put(1, rows[0], title, "text", bold=True)
        self._put(x, rows[0], _cut(f"· {door.chosen.button.note} ", room - x), "dim")
        command = _cut(f" {door.command} ", room)
        self._put(width - 2 - cell_len(command), rows[-1], command, "blue")
        self._draw_actions(rows[-2], door.actions)

        free = list(rows[1:-2])
        if door.trouble:
            for y, line in zip(free, wrapped(door.trouble, room), strict=False):
                self._put(2, y, line, "red")
            return
        self._put(2, free.pop(0), fit(door.record or door.summary, room), "dim")
        if self.has_gaps:
            free = free[1:-1]
        for choice in door.choices[: len(free)]:
            self._draw_choice(free, choice)
        for opponent, y in zip(door.opponents_that_fit(len(free)), free, strict=False):
            face = opponent.character.face
            x = self._put(2, y, face.text, face.tone, bold=True) + 1
            x = self._put(x, y, opponent.label, "text") + 2
            self._put(x, y, fit(opponent.character.style, width - 1 - x), "dim")

    def _draw_choice(self, free: list[int], choice: ChoiceRow) -> None:
        """Takes a free line, and a second one if its words need it and one can be spared."""
        y = free.pop(0)
        x = self._put(2, y, fit(choice.heading, _HEADING_WIDTH), "dim")
        for button in choice.buttons:
            label = f"{button.label} √" if button.beaten else button.label
            tone: Tone = "green" if button.beaten else "text"
            x = self._button(x, y, button, label, "blue" if button.chosen else tone, button.chosen)
        x = max(x + 2, _ABOUT_COLUMN)
        end = self.sheet.width - 1
        if cell_len(choice.about) > end - x and len(free) > 1:
            x, y = 3 + _HEADING_WIDTH, free.pop(0)
        self._put(x, y, fit(choice.about, end - x), "dim")

    def _draw_actions(self, y: int, actions: Sequence[Button]) -> None:
        play, *others = actions
        x = self._button(2, y, play, f"  {play.label} ({self.door.play_key})  ", "yellow", lit=True)
        for button in others:
            x = self._action(x + 1, y, button, "text")

    def _draw_places(self, rows: range) -> None:
        places = self.door.places
        needs = [cell_len(place.label) + 4 for place in places]  # with its key and its borders
        for place, columns in zip(places, self._columns_for(needs), strict=True):
            self._box(columns, rows, "text" if place.focused else "line", place.focused, place.key)
            room = len(columns) - 2
            x = columns[1] + max(0, room - cell_len(place.label) - 2) // 2
            x = self._put(x, rows[1], place.shortcut, "blue", True, place.key)
            self._put(x + 1, rows[1], _cut(place.label, room - 2), "text", True, place.key)
            if self.has_notes:
                self._put(
                    columns[1], rows[2], _cut(place.note, room).center(room), "dim", key=place.key
                )


def _action_text(button: Button) -> str:
    return f"[ {_cut(button.label, 54)} ({button.shortcut}) ]"


def _cut(text: str, room: int) -> str:
    return fit(text, min(room, cell_len(text)))


def _two_lines(text: str, room: int) -> list[str]:
    """The text in one line or two. The second may be too long."""
    first, *rest = wrapped(text, room)
    return [first, " ".join(rest)] if rest else [first]
