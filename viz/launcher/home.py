"""The first menu: games, lessons and saved games."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from playhall.engine.registry import game_names, load_game
from playhall.engine.replay.library import SavedGame, saved_games
from playhall.viz.launcher.form import GameForm
from playhall.viz.launcher.lessons import LessonsMenu
from playhall.viz.library import LibraryMenu, players_words
from playhall.viz.menu import Item, Menu
from playhall.viz.page import MenuPage
from playhall.viz.remembered import recall
from playhall.viz.scene import Line
from playhall.viz.theme import other_theme

RECENT = 30


def left_unfinished() -> SavedGame | None:
    """The newest of a person's games that has neither ended nor been carried on."""
    games = saved_games(RECENT)
    continued = {game.parent for game in games}
    return next((g for g in games if g.can_resume and Path(g.file).name not in continued), None)


class Home(Menu):
    title = "Play, watch and understand a bot"

    def __init__(self, page: MenuPage) -> None:
        self._page = page
        self._games = [load_game(name) for name in game_names()]
        self.refresh()
        last = recall().last_game
        if last in game_names() and not self._unfinished:
            self.cursor = game_names().index(last)

    def refresh(self) -> None:
        self._unfinished = left_unfinished()

    def lines(self) -> Sequence[Line]:
        return [Line("Choose with ↑ ↓ and Enter, or with the mouse.", "dim")]

    def items(self) -> Sequence[Item]:
        page = self._page
        games = [
            Item(
                (game.title, game.summary),
                partial(self._open_form, game.name),
                "play or watch",
                about=[Line(game.summary), Line(f"play {game.name} --human", "blue")],
            )
            for game in self._games
        ]
        others = [
            Item(
                ("Lessons", "A few minutes each, for a class."),
                lambda: page.open(LessonsMenu(page.run)),
                about=[Line("play demo", "blue")],
            ),
            Item(
                ("Saved games", "Step through one, review it, or take it over."),
                lambda: page.open(LibraryMenu(page.run)),
                about=[Line("play replay", "blue")],
            ),
            Item(("Colours", f"‹ {page.theme} ›"), turn=self._change_theme),
        ]
        return [*self._carrying_on(), *games, *others]

    def _carrying_on(self) -> list[Item]:
        if (game := self._unfinished) is None:
            return []
        command = f"play replay {Path(game.file).name} --resume"
        return [
            Item(
                ("Carry on", f"Your unfinished game of {game.game}, {game.saved:%Y-%m-%d %H:%M}."),
                partial(self._page.run, ["replay", game.file, "--resume"]),
                "carry on",
                "yellow",
                [Line(players_words(game.seats)[:76]), Line(command, "blue")],
            )
        ]

    def _open_form(self, name: str) -> None:
        self._page.open(GameForm(load_game(name), self._page.run))

    def _change_theme(self, by: int) -> None:
        self._page.theme = other_theme(self._page.theme)
