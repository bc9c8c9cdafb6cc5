"""The home screen's first menu, which leads to games, lessons and saved games."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from playhall.engine.contract.registry import game_names, load_game
from playhall.engine.replay.saved_games import SavedGame, saved_games
from playhall.engine.support.quoting import path_argument, quote_command
from playhall.viz.home.game_form import GameForm
from playhall.viz.home.lessons_menu import LessonsMenu
from playhall.viz.home.saved_games_menu import SavedGamesMenu, players_words
from playhall.viz.home.saved_settings import recall
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import other_theme
from playhall.viz.session.menu import Menu, MenuItem
from playhall.viz.session.menu_page import MenuPage

RECENT = 30
"""How many of the newest saved games are searched for an unfinished one."""


def left_unfinished() -> SavedGame | None:
    """The newest of a person's games that has neither ended nor been carried on."""
    games = saved_games(RECENT)
    continued = {game.parent for game in games}
    for game in games:
        if game.can_resume and Path(game.file).name not in continued:
            return game
    return None


class HomeMenu(Menu):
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

    def items(self) -> Sequence[MenuItem]:
        page = self._page
        games = [
            MenuItem(
                (game.title, game.summary),
                partial(self._open_form, game.name),
                "play or watch",
                about=[Line(game.summary), Line(f"play {game.name} --human", "blue")],
            )
            for game in self._games
        ]
        others = [
            MenuItem(
                ("Lessons", "A few minutes each, for a class."),
                lambda: page.open(LessonsMenu(page.run)),
                about=[Line("play demo", "blue")],
            ),
            MenuItem(
                ("Saved games", "Step through one, review it, or take it over."),
                lambda: page.open(SavedGamesMenu(page.run)),
                about=[Line("play replay", "blue")],
            ),
            MenuItem(("Colours", f"‹ {page.theme} ›"), turn=self._change_theme),
        ]
        return [*self._resume_items(), *games, *others]

    def _resume_items(self) -> list[MenuItem]:
        """The item that carries on with an unfinished game, if there is such a game."""
        if (game := self._unfinished) is None:
            return []
        command = quote_command(["play", "replay", path_argument(Path(game.file).name), "--resume"])
        return [
            MenuItem(
                ("Carry on", f"Your unfinished game of {game.game}, {game.saved:%Y-%m-%d %H:%M}."),
                partial(self._page.run, ["replay", game.file, "--resume"]),
                "carry on",
                "yellow",
                [Line(players_words(game.names)[:76]), Line(command, "blue")],
            )
        ]

    def _open_form(self, name: str) -> None:
        self._page.open(GameForm(load_game(name), self._page.run))

    def _change_theme(self, by: int) -> None:
        self._page.theme = other_theme(self._page.theme)
