"""The list of saved games, from which one is opened."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList, Static

from playhall.engine.replay.library import SavedGame
from playhall.viz.keys import Hint
from playhall.viz.terminal.base import PlayhallApp
from playhall.viz.terminal.chrome import keys_line
from playhall.viz.terminal.ink import fit, ink
from playhall.viz.theme import THEMES

_KEYS = (Hint("down", "↑↓", "choose"), Hint("enter", "Enter", "open"), Hint("q", "q", "quit"))


class Picker(PlayhallApp[str]):
    """Returns the chosen file, or None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape", "quit")]

    def __init__(self, games: Sequence[SavedGame], theme: str) -> None:
        super().__init__(theme)
        self._games = games
        self._tones = THEMES[theme]

    def compose(self) -> ComposeResult:
        heading = Text("Saved games, newest first", ink(self._tones, "text", bold=True))
        yield Static(heading, id="title")
        yield OptionList(*map(self._row, self._games))
        yield Static(keys_line(_KEYS, self._tones, 80), id="keys")

    def _row(self, game: SavedGame) -> Text:
        people = "played " if "human" in game.seats else "watched"
        return Text.assemble(
            (f"{game.saved:%Y-%m-%d %H:%M}  ", ink(self._tones, "dim")),
            (fit(game.game or "?", 11), ink(self._tones, "text", bold=True)),
            (f" {people}  " if game.game else " " * 10, ink(self._tones, "dim")),
            (game.outcome, ink(self._tones, "text" if game.game else "red")),
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.exit(self._games[event.option_index].file)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if key := event.style.meta.get("key"):
            self.simulate_key(key)
