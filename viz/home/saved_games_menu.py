"""The menu of saved games, which can be filtered by typing."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from playhall.engine.players.entries import HUMAN
from playhall.engine.replay.saved_games import SavedGame, saved_games
from playhall.engine.support.text import clean
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import Tone
from playhall.viz.session.binding import Binding, bind, character_of
from playhall.viz.session.menu import Menu, MenuItem

MOST_TYPED = 40
SMALL_TABLE = 6


def players_words(seats: Sequence[str]) -> str:
    """Who played, as in `human, 3 dumb`. A large table is sorted by name, with people first."""
    if len(seats) > SMALL_TABLE:
        seats = sorted(seats, key=_people_first)
    runs = ((name, len(list(run))) for name, run in groupby(seats))
    return ", ".join(f"{count} {name}" if count > 1 else name for name, count in runs)


def _people_first(name: str) -> tuple[bool, str]:
    return name != HUMAN.name, name


def matching(games: Sequence[SavedGame], words: str) -> list[SavedGame]:
    """The games that have all the words in their date, game, players, result or file name."""
    wanted = words.casefold().split()

    def fits(game: SavedGame) -> bool:
        players = dict.fromkeys([*game.seats, *game.names])
        fields = (str(game.saved)[:16], game.game or "", *players, game.outcome, game.file[-60:])
        return all(word in " ".join(fields).casefold() for word in wanted)

    return [game for game in games if not wanted or fits(game)]


class SavedGamesMenu(Menu):
    title = "Saved games"
    headings = ("When", "Game", "Players", "Result")

    def __init__(self, run: Callable[[list[str]], object], words: str = "") -> None:
        """`run` is given the command for what was chosen."""
        self._run = run
        self._words = words
        self.refresh()

    def refresh(self) -> None:
        self._games = saved_games()
        self._parents = {game.parent for game in self._games}
        self._shown = matching(self._games, self._words)

    def edit(self, name: str) -> bool:
        if name == "backspace":
            self._words = self._words[:-1]
        elif name == "escape" and self._words:
            self._words = ""
        elif character := character_of(name):
            self._words = (self._words + character)[:MOST_TYPED]
        else:
            return False
        self.cursor = 0
        self._shown = matching(self._games, self._words)
        return True

    def lines(self) -> Sequence[Line]:
        if not self._games:
            return [Line("None yet. Every game on a screen is saved here.")]
        if not self._words:
            return [Line("Type to filter by game, player, date or result.", "dim")]
        return [Line(f"Filter: {self._words}_{'' if self._shown else '   None match.'}", "yellow")]

    def items(self) -> Sequence[MenuItem]:
        return _LazyItems(self._shown, self._item)

    def _item(self, game: SavedGame) -> MenuItem:
        continued = game.can_resume and Path(game.file).name in self._parents
        result = "carried on in a later game" if continued else game.outcome
        tone: Tone = "text"
        if game.game is None:
            tone = "red"
        elif game.can_resume and not continued:
            tone = "yellow"
        cells = (
            f"{game.saved:%Y-%m-%d %H:%M}",
            game.game or "?",
            players_words(game.names),
            result,
        )
        return MenuItem(
            cells,
            partial(self._run, ["replay", game.file]),
            tone=tone,
            about=[
                Line(clean(f"{game.outcome}. {game.aid}", 76)),
                Line(clean(players_words(game.names), 76), "dim"),
                Line(clean(Path(game.file).name, 76), "dim"),
            ],
        )

    def own_keys(self) -> list[Binding]:
        games = [game for game in self._shown[self.cursor : self.cursor + 1] if game.can_resume]
        return [
            bind("tab", "carry on", partial(self._run, ["replay", game.file, "--resume"]))
            for game in games
        ]


class _LazyItems(Sequence[MenuItem]):
    """Menu items that are made only when they are shown, as there may be thousands."""

    def __init__(self, games: Sequence[SavedGame], item: Callable[[SavedGame], MenuItem]) -> None:
        self._games = games
        self._item = item

    def __len__(self) -> int:
        return len(self._games)

    def __getitem__(self, number: int) -> MenuItem:  # type: ignore[override]
        return self._item(self._games[number])
