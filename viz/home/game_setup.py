"""A game as set up on the home screen: its fields, the command they stand for, and its table."""

from collections.abc import Mapping, Sequence

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import Setting, settings_of
from playhall.engine.contract.registry import load_roster, shipped_bots
from playhall.engine.players.filling import DEFAULT_LEVEL
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import clean
from playhall.engine.table.seating import Table, make_table
from playhall.engine.table.series import MAX_DEALS
from playhall.viz.model.shells import SHELLS

MOST_TYPED = 200


def fields_of(game: AnyGame) -> dict[str, Setting]:
    """What can be set, by the name of its flag. `you` stands for --human or --thoughts."""
    roster = load_roster(game.name)
    level = "The kind of bot" if roster.level_labels else "The bots' strength"
    bots = "Who fills the other seats: bots, ./mine.py or NAME=./mine.py, with commas between"
    fields = (
        Setting("you", str, "play", "Take a seat, or watch the bots", choices=("play", "watch")),
        Setting("seat", int, 0, "Where you sit, when you play", 0),
        Setting("level", str, DEFAULT_LEVEL, level, choices=(*roster.levels,)),
        Setting("bots", str, "by level", bots, suggest=("", *shipped_bots(roster))),
        Setting("deals", int, 1, "How many, with your seat moving round", 1, MAX_DEALS),
        *settings_of(game.options_type).values(),
        Setting("seed", int, "drawn", "The same seed gives the same game", 0),
        Setting("ui", str, "auto", "Where the game is shown", choices=("auto", *SHELLS)),
    )
    return {field.word: field for field in fields}


class GameSetup:
    def __init__(self, game: AnyGame, typed: Mapping[str, str]) -> None:
        self.game = game
        self.fields = fields_of(game)
        self.options = settings_of(game.options_type)
        self.typed = {word: clean(typed[word], MOST_TYPED) for word in typed if word in self.fields}
        """The text of each field that has been set. An empty one has its default."""
        self._checked: tuple[list[str], Table | str] | None = None
        """The last command that `table` checked, and the outcome."""

    @property
    def plays(self) -> bool:
        return self.typed.get("you") != "watch"

    def command(self) -> list[str]:
        """The arguments of the `play` command."""
        words = [self.game.name, "--human" if self.plays else "--thoughts"]
        for word, field in self.fields.items():
            value = self.typed.get(word, "").strip()
            if not value or word == "you" or (word == "seat" and not self.plays):
                continue
            if field.kind is bool:
                if value == "on":
                    words.append(f"--{word}")
            elif value.startswith("-"):  # on its own, it would be taken for a flag
                words.append(f"--{word}={value}")
            else:
                words += [f"--{word}", value]
        return words

    def table(self) -> Table | str:
        """The table that the command would make, or its error. It is cached, as it reads files."""
        command = self.command()
        if self._checked is None or self._checked[0] != command:
            try:
                self._checked = command, self._make_table()
            except BadInput as error:
                self._checked = command, clean(" ".join(str(error).split()), 220)
        return self._checked[1]

    def roles(self) -> Sequence[str]:
        """Each seat's role. There are none if the table cannot be made."""
        table = self.table()
        return () if isinstance(table, str) else self.game.roles(table.options)

    def role(self) -> str | None:
        """The person's role, if there is a table with a person at it."""
        table = self.table()
        return None if isinstance(table, str) or not table.people else self.roles()[table.people[0]]

    def _make_table(self) -> Table:
        given = {}
        for word, text in self.typed.items():
            if text.strip():
                field = self.fields[word]
                value = (text == "on") if field.kind is bool else text
                given[word] = field.accept(value, f"--{word}")
        options = {word: given[word] for word in self.options if word in given}
        person = given.get("seat", 0) if self.plays else None
        level = given.get("level", DEFAULT_LEVEL)
        return make_table(self.game.name, options, given.get("bots", ()), level, person)
