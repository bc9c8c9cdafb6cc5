"""Prints lines, boards and cards, and reads typed lines."""

import errno
import sys
from collections.abc import Callable

from msgspec import structs
from rich.console import Console
from rich.segment import Segment
from rich.text import Text

from playhall.viz.model.card import Card
from playhall.viz.model.direction import fenced_for_stdout
from playhall.viz.model.printable import prints_every_glyph
from playhall.viz.model.theme import THEMES, Theme
from playhall.viz.plain.respelling import in_a_grid, in_prose, respelled, restyled
from playhall.viz.terminal.board import Box
from playhall.viz.terminal.card import card_body
from playhall.viz.terminal.headline import spoken_lines

MAX_LINE = 200


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with 1, as no other command does."""
        raise OSError(errno.EPIPE, "Broken pipe")


class Printer:
    def __init__(self, theme: str) -> None:
        # The terminal's own background is unknown, so its own text colour is the safe one.
        self.theme: Theme = THEMES[theme] | {"text": "default"}
        self._console = _Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
        self.respells = not prints_every_glyph()
        """Whether the stream lacks some glyphs, so that ASCII stands in for them all."""

    @property
    def is_watched(self) -> bool:
        """Whether a person reads each line as it comes."""
        return self._console.is_terminal

    def read(self, prompt: str) -> str | None:
        """The next typed line, or None at the end of input."""
        print(in_prose(prompt) if self.respells else prompt, end="", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or not sys.stdin.isatty():
            print()
        return line.strip().lstrip("\ufeff")[:MAX_LINE] if line else None

    def say(self, text: str | Text = "") -> None:
        self._print(Text.assemble(text), in_prose)

    def _print(self, line: Text, spell: Callable[[str], str]) -> None:
        if self.respells:
            line = restyled(line, spell)
        line.rstrip()
        self._console.print(restyled(line, fenced_for_stdout))

    def box(self, box: Box | None) -> None:
        if box:
            self.say(box.title)
            for line in box.lines:
                self._print(line.copy(), in_a_grid)
            if box.caption:
                self.say(box.caption)

    def card(self, card: Card) -> None:
        if self.respells:
            card = respelled(card, in_prose)
        self.say(card.title)
        if card.headline:
            for text in spoken_lines(card.headline, self.theme):
                self.say(text)
        # A screen reader would spell a face out, mark by mark.
        card = structs.replace(card, table=[structs.replace(row, face=None) for row in card.table])
        body = card_body(card, self.theme, self._console.width, to_paste=True)
        for line in Segment.split_lines(self._console.render(body)):
            self._print(Text.assemble(*((part.text, part.style or "") for part in line)), in_a_grid)

    def wipe(self) -> None:
        """Clear a terminal, so that the next person cannot read the last one's secrets."""
        if self._console.is_terminal:
            self._console.clear()
            if not self._console.legacy_windows:  # an old console would print the code as text
                print("\x1b[3J", end="", flush=True)  # the scrollback too
