"""The front door: the home screen's first page, from which one key starts a game."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playhall.engine.contract.registry import game_names, load_game
from playhall.engine.stats.daily import today
from playhall.engine.support.errors import BadInput
from playhall.engine.support.launcher import play_command
from playhall.engine.support.quoting import path_argument
from playhall.engine.support.text import clean
from playhall.viz.home.bot_form import BotForm, OutputOf
from playhall.viz.home.cursor import Control, Cursor, Row
from playhall.viz.home.game_form import GameForm
from playhall.viz.home.game_offer import GameOffer
from playhall.viz.home.past import PastReader
from playhall.viz.home.saved_games_menu import SavedGamesMenu
from playhall.viz.home.saved_settings import recall, remember
from playhall.viz.home.stats_menu import StatsMenu
from playhall.viz.model.frame import Frame
from playhall.viz.model.front_door import Button, ChoiceRow, FrontDoor
from playhall.viz.model.stats_words import daily_note
from playhall.viz.model.theme import THEMES, other_theme
from playhall.viz.session.binding import Binding, bind, dispatch, labels_of
from playhall.viz.session.menu import BaseMenu
from playhall.viz.session.menu_page import MenuPage


class HomeMenu(BaseMenu):
    return_label = "home"

    def __init__(self, page: MenuPage, output_of: OutputOf) -> None:
        self._page = page
        self._output_of = output_of
        settings = recall()
        offers = [GameOffer(name, settings) for name in game_names()]
        self._offers = sorted(offers, key=lambda offer: offer.poster.minutes or math.inf)
        last = (offer for offer in offers if offer.game.name == settings.last_game)
        self._offer = next(last, self._offers[0])
        self._cursor = Cursor("games")
        self._past = PastReader()
        self._choose(self._offer)

    def refresh(self) -> None:
        self._past.read_again()
        self._cursor.go_home()

    def tick(self) -> float | None:
        wait = self._past.tick()
        for offer in self._offers:
            offer.take_stats(self._past.stats)
        return wait

    def press(self, name: str) -> None:
        dispatch(self._keys(self._rows()), name)

    def frame(self, theme: str, trouble: str) -> Frame:
        offer = self._offer
        rows = self._rows()
        buttons = self._cursor.buttons(rows)
        door = FrontDoor(
            carry_on=next(iter(buttons.get("carry on", ())), None),
            tiles=[each.tile(b) for each, b in zip(self._offers, buttons["games"], strict=True)],
            summary=clean(offer.game.summary),
            record=offer.record(),
            choices=[ChoiceRow(row.name, buttons[row.name]) for row in offer.rows()],
            opponents=offer.opponents() if self._past.has_begun else (),
            actions=buttons["actions"],
            places=buttons["places"],
            command=self._under_enter(rows).command,
            trouble=trouble or self._past.trouble,
        )
        keys = labels_of(self._keys(rows))
        return Frame(
            theme=THEMES[theme],
            title="Playhall",
            keys=keys,
            card=None,
            veiled=True,
            front_door=door,
        )

    def _keys(self, rows: list[Row]) -> list[Binding]:
        cursor = self._cursor
        enter = self._under_enter(rows)
        sideways = "game" if cursor.row(rows).name == "games" else "choose"
        return [
            Binding(("right",), "← →", sideways, partial(cursor.move_right, rows, 1)),
            Binding(("left",), "", "", partial(cursor.move_right, rows, -1)),
            Binding(("down", "tab"), "↑ ↓", "row", partial(cursor.move_down, rows, 1)),
            Binding(("up", "shift+tab"), "", "", partial(cursor.move_down, rows, -1)),
            bind("enter", enter.button.label.partition(":")[0].lower(), enter.action),
            *(bind(each.button.key, "", each.action) for row in rows for each in row.controls),
            bind("c", "colours", self._change_theme),
            Binding(("q", "escape"), "q", self.leave_label, self.leave),
        ]

    def _under_enter(self, rows: list[Row]) -> Control:
        """Enter plays, unless the cursor is on another action."""
        if self._cursor.row(rows).chosen is None:
            return self._cursor.control(rows)
        return self._actions()[0]

    # The rows of buttons

    def _rows(self) -> list[Row]:
        rows = [
            Row("carry on", self._carry_on()),
            Row("games", [self._game(n, offer) for n, offer in enumerate(self._offers, 1)]),
            *self._offer.rows(),
            Row("actions", self._actions()),
            Row("places", self._places()),
        ]
        return [row for row in rows if row.controls]

    def _carry_on(self) -> list[Control]:
        saved = self._past.unfinished
        if saved is None or saved.game not in game_names():
            return []
        button = Button(f"Carry on: {load_game(saved.game).title}, {saved.saved:%d %b}", "r")
        shown = ["replay", path_argument(Path(saved.file).name), "--resume"]
        return [
            _control(button, partial(self._page.run, ["replay", saved.file, "--resume"]), shown)
        ]

    def _game(self, number: int, offer: GameOffer) -> Control:
        title, tagline = clean(offer.game.title), clean(offer.poster.tagline)
        button = Button(title, str(number), tagline, chosen=offer is self._offer)
        return Control(button, partial(self._choose, offer))

    def _actions(self) -> list[Control]:
        offer = self._offer
        return [
            self._starter(Button("Play", "p"), offer.to_play().command()),
            _control(
                Button("Play together", "t", "Everyone on their own phone"),
                partial(self._open, self._room_form),
                ["host", offer.game.name],
            ),
            self._starter(Button("Watch", "w"), offer.to_watch().command()),
            _control(Button("Options", "o"), self._open_form, [offer.game.name, "--help"]),
        ]

    def _places(self) -> list[Control]:
        name = self._offer.game.name
        stats = self._past.stats
        daily = (stats and daily_note(stats, name, today())) or "The same for everyone"
        run = self._page.run

        def place(button: Button, menu: Callable[[], BaseMenu], command: list[str]) -> Control:
            return _control(button, partial(self._open, menu), command)

        return [
            self._starter(Button("Today's deal", "d", daily), self._offer.daily_command()),
            self._starter(Button("Puzzles", "z", "Find the best move"), ["puzzle", name]),
            place(Button("Lessons", "l", "A few minutes each"), self._lessons, ["demo"]),
            place(
                Button("Saved games", "g", "Review or take over"),
                partial(SavedGamesMenu, run),
                ["replay"],
            ),
            place(
                Button("Stats", "s", "Wins, form and levels"),
                self._stats,
                ["stats"],
            ),
            place(
                Button("Write a bot", "b", "See how good it is"),
                partial(BotForm, self._offer.game, self._page, self._output_of),
                ["new-bot", "--help"],
            ),
        ]

    def _starter(self, button: Button, command: list[str]) -> Control:
        return _control(button, partial(self._start, command), command)

    # What they do

    def _choose(self, offer: GameOffer) -> None:
        try:
            offer.load_bots()
        except BadInput as error:  # a broken plugin must not keep anyone from the other games
            self._page.trouble = str(error)
            self._offers.remove(offer)
            if offer is self._offer:
                self._choose(self._offers[0])
        else:
            self._offer = offer
        self._cursor.go_home()

    def _start(self, command: list[str]) -> None:
        name = self._offer.game.name
        ways = {heading: way.label for heading, way in self._offer.ways.items()}
        remember(last_game=name, ways=recall().ways | {name: ways})
        self._page.run(command)

    def _open(self, menu: Callable[[], BaseMenu]) -> None:
        try:
            self._page.open(menu())
        except BadInput as error:
            self._page.trouble = str(error)

    def _open_form(self) -> None:
        offer = self._offer
        typed = offer.form_fields(recall().forms.get(offer.game.name))
        self._open(partial(GameForm, offer.game, self._page.run, typed, offer.to_play().typed))

    def _lessons(self) -> BaseMenu:
        from playhall.viz.home.lessons_menu import LessonsMenu  # too slow to import at the start

        return LessonsMenu(self._page.run)

    def _room_form(self) -> BaseMenu:
        from playhall.viz.home.room_form import RoomForm  # too slow to import at the start

        return RoomForm([offer.game for offer in self._offers], self._offer.game, self._page.run)

    def _stats(self) -> BaseMenu:
        return StatsMenu(self._past, [offer.game.name for offer in self._offers], self._play_as)

    def _play_as(self, game: str, role: str) -> None:
        self._choose(next(offer for offer in self._offers if offer.game.name == game))
        self._offer.pick_role(role)
        self._start(self._offer.to_play().command())

    def _change_theme(self) -> None:
        self._page.theme = other_theme(self._page.theme)


def _control(button: Button, action: Callable[[], object], command: list[str]) -> Control:
    return Control(button, action, play_command(*command, limit=150))
