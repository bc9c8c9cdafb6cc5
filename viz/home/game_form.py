"""A form for one game, made from its declared options."""

from collections.abc import Callable, Sequence
from functools import partial

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import Setting, as_typed, settings_of
from playhall.engine.contract.registry import load_roster
from playhall.engine.support.errors import BadInput
from playhall.engine.support.system import join_command
from playhall.engine.support.text import clean
from playhall.engine.table.seating import DEFAULT_LEVEL, Table, make_table
from playhall.viz.home.saved_games_menu import players_words
from playhall.viz.home.saved_settings import recall, remember
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import Tone
from playhall.viz.session.bindings import character_of
from playhall.viz.session.menu import Menu, MenuItem

MOST_TYPED = 200
_LABELS = {"ui": "screen"}


class GameForm(Menu):
    def __init__(self, game: AnyGame, run: Callable[[list[str]], object]) -> None:
        roster = load_roster(game.name)
        self.title, self._game, self._run = game.title, game, run
        self._options = settings_of(game.options_type)
        bots = "Who fills the other seats: names, or ./mine.py, with commas between"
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
        """Whether the next character starts the field anew."""
        self._checked: tuple[list[str], Table | str] | None = None

    @property
    def _field(self) -> Setting | None:
        return list(self._fields.values())[self.cursor - 1] if self.cursor else None

    @property
    def _plays(self) -> bool:
        return self._typed.get("you") != "watch"

    def command(self) -> list[str]:
        words = [self._game.name, "--human" if self._plays else "--thoughts"]
        for word, field in self._fields.items():
            value = self._typed.get(word, "").strip()
            if value and field.kind is bool:
                words += [f"--{word}"] * (value == "on")
            elif value and word != "you" and (word != "seat" or self._plays):
                words += [f"--{word}={value}"] if value.startswith("-") else [f"--{word}", value]
        return words

    def _table(self) -> Table | str:
        """As the command would lay it, or else why it cannot. Files are read once a change."""
        command = self.command()
        if self._checked is None or self._checked[0] != command:
            try:
                self._checked = command, self._lay()
            except BadInput as error:
                self._checked = command, clean(" ".join(str(error).split()), 220)
        return self._checked[1]

    def _lay(self) -> Table:
        given = {
            word: self._fields[word].accept(
                value == "on" if self._fields[word].kind is bool else value, f"--{word}"
            )
            for word, value in self._typed.items()
            if value.strip()
        }
        options = {word: given[word] for word in self._options if word in given}
        person = given.get("seat", 0) if self._plays else None
        level = given.get("level", DEFAULT_LEVEL)
        return make_table(self._game.name, options, given.get("bots", ()), level, person)

    def lines(self) -> Sequence[Line]:
        return [Line(clean(join_command(["play", *self.command()]), 150), "blue")]

    def items(self) -> Sequence[MenuItem]:
        table = self._table()
        if isinstance(table, str):
            start, state = None, Line(table, "red")
        else:
            seats = players_words([entry.name for entry in table.entries])
            start, state = self._start, Line(clean(f"At the table: {seats}", 76), "dim")
        about = [Line("Change a row with ← → or by typing. Backspace clears it."), state]
        items = [MenuItem(("Start", ""), start, "start", "yellow", about if start else [state])]
        for word, field in self._fields.items():
            cells = (
                _LABELS.get(word, word).replace("-", " ").capitalize(),
                f"‹ {self._shown(field)} › {self._role() if word == 'seat' else ''}",
            )
            about = [Line(clean(field.about, 150)), state] if start else [state]
            tone: Tone = "text" if self._typed.get(word) else "dim"
            turn = partial(self._turn, field)
            items.append(MenuItem(cells, start, "start", tone, about, turn))
        return items

    def _role(self) -> str:
        table = self._table()
        if isinstance(table, str) or not table.people:
            return ""
        roles = self._game.roles(table.options)
        return roles[table.people[0]] if len(set(roles)) > 1 else ""

    def _shown(self, field: Setting) -> str:
        """What was typed, or else what the game will choose."""
        table, value = self._table(), field.default
        if field.word in self._options and not isinstance(table, str):
            value = as_typed(getattr(table.options, field.name))
        usual = ("on" if value else "off") if field.kind is bool else "" if value is None else value
        return self._typed.get(field.word) or str(usual)

    def _turn(self, field: Setting, by: int) -> None:
        now, self._fresh = self._shown(field), True
        if values := ("off", "on") if field.kind is bool else field.choices or field.suggest:
            now = self._typed.get(field.word, "") if "" in values else now
            place = values.index(now) + by if now in values else 0
            self._typed[field.word] = values[place % len(values)]
        elif field.kind is int:
            number = int(now) + by if now.isdecimal() else field.least or 0
            fits = (field.least or 0) <= number <= (number if field.most is None else field.most)
            self._typed[field.word] = str(number) if fits else ""

    def edit(self, name: str) -> bool:
        field, character = self._field, character_of(name)
        if (
            not field
            or field.choices
            or field.kind is bool
            or not (character or name == "backspace")
        ):
            self._fresh = True
            return False
        text = self._typed.get(field.word, "")
        text = ("" if self._fresh else text) + character if character else text[:-1]
        self._typed[field.word], self._fresh = text[:MOST_TYPED], False
        return True

    def _start(self) -> None:
        forms = recall().forms | {self._game.name: self._typed}
        remember(last_game=self._game.name, forms=forms)
        self._run(self.command())
