"""What Playhall's Textual apps have in common: the style sheet, the themes and Ctrl+C."""

import os
from typing import ClassVar, TypeVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

from playhall.viz.theme import THEMES

INTERRUPTED = 130
T = TypeVar("T")


class PlayhallApp(App[T]):
    CSS_PATH = "shell.tcss"
    TITLE = "Playhall"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, theme: str) -> None:
        # Under NO_COLOR, this has Textual leave the terminal's own colours, not paint greys.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        for name, tones in THEMES.items():
            self.register_theme(
                Theme(
                    name,
                    primary=tones["blue"],
                    foreground=tones["text"],
                    background=tones["background"],
                    surface=tones["board"],
                    panel=tones["panel"],
                    dark=name == "dark",
                )
            )
        self.theme = theme

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)

    def run_to_end(self) -> T | None:
        """Run, and then end the way any command does: Ctrl+C interrupts, and a crash fails."""
        result = self.run()
        if self.return_code == INTERRUPTED:
            raise KeyboardInterrupt
        if self.return_code:
            raise SystemExit(self.return_code)
        return result
