"""A page that shows menus, and ends when one of them has chosen a command."""

from msgspec import structs

from playhall.engine.support.text import clean
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Line
from playhall.viz.session.bindings import labels_of
from playhall.viz.session.menu import Menu
from playhall.viz.session.page import Page


class MenuPage(Page):
    """Menus, each opened from the last, which end in a command. It can then be shown again."""

    def __init__(self, theme: str) -> None:
        self.theme = theme
        self.menus: list[Menu] = []
        self.command: list[str] | None = None
        self.trouble = ""

    def open(self, menu: Menu) -> None:
        menu.leave, menu.leaving = self.menus.pop, "back" if self.menus else "quit"
        self.menus.append(menu)

    def run(self, command: list[str]) -> None:
        self.command = command

    def come_back(self, trouble: str = "") -> None:
        """The command has run, or has failed for this reason."""
        self.command, self.trouble = None, trouble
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
