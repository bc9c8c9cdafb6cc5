"""The form that sets up one game, made from the game's declared options."""

from collections.abc import Callable, Sequence
from functools import partial

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import Setting, as_typed, settings_of
from playhall.engine.contract.registry import load_roster
from playhall.engine.support.errors import BadInput
from playhall.engine.support.quoting import quote_command
from playhall.engine.support.text import clean
from playhall.engine.table.seating import DEFAULT_LEVEL, Table, make_table
from playhall.viz.home.saved_games_menu import players_words
from playhall.viz.home.saved_settings import recall, remember
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import Tone
from playhall.viz.session.binding import character_of
from playhall.viz.session.menu import Menu, MenuItem

MOST_TYPED = 200
_LABELS = {"ui": "screen"}


class GameForm(Menu):
    """A Start row, and then a row for each field. Start passes the form's command to `run`."""

    def __init__(self, game: AnyGame, run: Callable[[list[str]], object]) -> None:
        roster = load_roster(game.name)
        self.title = game.title
        self._game = game
        self._run = run
        self._options = settings_of(game.options_type)
        bots = "Who fills the other seats: bots, ./mine.py or NAME=./mine.py, with commas between"
        fields = (
            Setting(
                "you", str, "play", "Take a seat, or watch the bots", choices=("play", "watch")
            ),
            Setting("seat", int, 0, "Where you sit, when you play", 0),
            Setting("level", str, DEFAULT_LEVEL, "The bots' strength", choices=(*roster.levels,)),
            Setting("bots", str, "by level", bots, suggest=("", *roster.bots)),
            *self._options.values(),
            Setting("seed", int, "drawn", "The same seed gives the same game", 0),
            Setting("ui", str, "auto", "The screen", choices=("auto", "window", "terminal")),
        )
        self._fields = {field.word: field for field in fields}
        last = recall().forms.get(game.name, {})
        self._typed = {word: clean(last[word], MOST_TYPED) for word in last if word in self._fields}
        self._fresh = True
        """Whether the next character typed replaces the field's text."""
        self._checked: tuple[list[str], Table | str] | None = None
        """The last command that `_table` checked, and the outcome."""

    @property
    def _field(self) -> Setting | None:
        """The field under the cursor, or None on the Start row."""
        return list(self._fields.values())[self.cursor - 1] if self.cursor else None

    @property
    def _plays(self) -> bool:
        return self._typed.get("you") != "watch"

    def command(self) -> list[str]:
        """The arguments of the `play` command that the form stands for."""
        words = [self._game.name, "--human" if self._plays else "--thoughts"]
        for word, field in self._fields.items():
            value = self._typed.get(word, "").strip()
            if not value or word == "you" or (word == "seat" and not self._plays):
                continue
            if field.kind is bool:
                if value == "on":
                    words.append(f"--{word}")
            elif value.startswith("-"):  # on its own, it would be taken for a flag
                words.append(f"--{word}={value}")
            else:
                words += [f"--{word}", value]
        return words

    def _table(self) -> Table | str:
        """The table that the command would make, or its error. It is cached, as it reads files."""
        command = self.command()
        if self._checked is None or self._checked[0] != command:
            try:
                self._checked = command, self._make_table()
            except BadInput as error:
                self._checked = command, clean(" ".join(str(error).split()), 220)
        return self._checked[1]

    def _make_table(self) -> Table:
        given = {}
        for word, text in self._typed.items():
            if text.strip():
                field = self._fields[word]
                value = (text == "on") if field.kind is bool else text
                given[word] = field.accept(value, f"--{word}")
        options = {word: given[word] for word in self._options if word in given}
        person = given.get("seat", 0) if self._plays else None
        level = given.get("level", DEFAULT_LEVEL)
        return make_table(self._game.name, options, given.get("bots", ()), level, person)

    def lines(self) -> Sequence[Line]:
        return [Line(quote_command(["play", *self.command()], limit=150), "blue")]

    def items(self) -> Sequence[MenuItem]:
        table = self._table()
        if isinstance(table, str):
            start = None
            state = Line(table, "red")
        else:
            seats = players_words(table.names)
            start = self._start
            state = Line(clean(f"At the table: {seats}", 76), "dim")
        about = [Line("Change a row with ← → or by typing. Backspace clears it."), state]
        items = [MenuItem(("Start", ""), start, "start", "yellow", about if start else [state])]
        for word, field in self._fields.items():
            cells = (
                _LABELS.get(word, word).replace("-", " ").capitalize(),
                f"‹ {self._shown(field)} › {self._role() if word == 'seat' else ''}",
            )
            about = [Line(clean(field.about, 150)), state] if start else [state]
            tone: Tone = "text" if self._typed.get(word) else "dim"
            turn = partial(self._step_value, field)
            items.append(MenuItem(cells, start, "start", tone, about, turn))
        return items

    def _role(self) -> str:
        """The role of the person's seat, in a game that has several roles."""
        table = self._table()
        if isinstance(table, str) or not table.people:
            return ""
        roles = self._game.roles(table.options)
        return roles[table.people[0]] if len(set(roles)) > 1 else ""

    def _shown(self, field: Setting) -> str:
        """The text of a field: what was typed, or else the value that the game will choose."""
        if typed := self._typed.get(field.word):
            return typed
        table = self._table()
        value = field.default
        if field.word in self._options and not isinstance(table, str):
            value = as_typed(getattr(table.options, field.name))
        if field.kind is bool:
            return "on" if value else "off"
        return "" if value is None else str(value)

    def _step_value(self, field: Setting, by: int) -> None:
        """Move a field to its next value if `by` is 1, or its previous value if `by` is -1."""
        current = self._shown(field)
        self._fresh = True
        values = ("off", "on") if field.kind is bool else (field.choices or field.suggest)
        if values:
            if "" in values:
                current = self._typed.get(field.word, "")
            index = values.index(current) + by if current in values else 0
            self._typed[field.word] = values[index % len(values)]
        elif field.kind is int:
            least = field.least or 0
            number = int(current) + by if current.isdecimal() else least
            fits = number >= least and (field.most is None or number <= field.most)
            self._typed[field.word] = str(number) if fits else ""

    def edit(self, name: str) -> bool:
        field = self._field
        character = character_of(name)
        is_typing = character or name == "backspace"
        if not field or field.choices or field.kind is bool or not is_typing:
            self._fresh = True
            return False
        text = self._typed.get(field.word, "")
        if not character:
            text = text[:-1]
        elif self._fresh:
            text = character
        else:
            text += character
        self._typed[field.word] = text[:MOST_TYPED]
        self._fresh = False
        return True

    def _start(self) -> None:
        forms = recall().forms | {self._game.name: self._typed}
        remember(last_game=self._game.name, forms=forms)
        self._run(self.command())
