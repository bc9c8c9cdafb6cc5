"""A page that shows menus, and ends when one of them has chosen a command."""

from msgspec import structs

from playhall.engine.support.text import clean
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Line
from playhall.viz.session.binding import labels_of
from playhall.viz.session.menu import Menu
from playhall.viz.session.page import Page


class MenuPage(Page):
    """A stack of menus. It finishes when one chooses a command, and can be shown again after."""

    def __init__(self, theme: str) -> None:
        self.theme = theme
        self.menus: list[Menu] = []
        self.command: list[str] | None = None
        """The arguments of the `play` command that was chosen."""
        self.trouble = ""
        """An error to show under the menu, until the next key."""

    def open(self, menu: Menu) -> None:
        menu.leave = self.menus.pop
        menu.leave_label = "back" if self.menus else "quit"
        self.menus.append(menu)

    def run(self, command: list[str]) -> None:
        self.command = command

    def come_back(self, trouble: str = "") -> None:
        """Show the menus again after a command. `trouble` is its error, if it failed."""
        self.command = None
        self.trouble = trouble
        for menu in self.menus:
            menu.refresh()

    @property
    def finished(self) -> bool:
        return not self.menus or self.command is not None

    def frame(self) -> Frame:
        menu = self.menus[-1]
        card = menu.card()
        if self.trouble:
            trouble = Line(clean(" ".join(self.trouble.split()), 220), "red")
            card = structs.replace(card, footnotes=[trouble])
        return Frame.of_card(self.theme, "Playhall", card, labels_of(menu.keys()))

    def press(self, name: str) -> None:
        self.trouble = ""
        if not self.finished:
            self.menus[-1].press(name)

    def close(self) -> None:
        if self.command is None:
            self.menus.clear()
