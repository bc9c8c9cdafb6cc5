"""What a shell runs: a game, a menu or a lesson. It gives frames and takes keys."""

from abc import ABC, abstractmethod

from msgspec import structs

from playhall.engine.text import clean
from playhall.viz.controller import Controller
from playhall.viz.frame import Frame, frame_of
from playhall.viz.keys import press
from playhall.viz.menu import Menu
from playhall.viz.parts import hints_of
from playhall.viz.playback import Playback
from playhall.viz.scene import Line


class Page(ABC):
    controller: Controller | None = None
    """The game on show, for the mouse."""

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @property
    def playback(self) -> Playback | None:
        """It is another whenever another game is on show."""
        return self.controller.playback if self.controller else None

    def tick(self, now: float) -> float | None:
        """Returns the seconds until it should be called again, or None to wait for input."""
        return self.controller.tick(now) if self.controller else None

    @abstractmethod
    def frame(self) -> Frame: ...

    @abstractmethod
    def press(self, name: str) -> None: ...

    @abstractmethod
    def close(self) -> None: ...


class GamePage(Page):
    controller: Controller

    def __init__(self, controller: Controller) -> None:
        self.controller = controller

    @property
    def finished(self) -> bool:
        return self.controller.finished

    def frame(self) -> Frame:
        return frame_of(self.controller)

    def press(self, name: str) -> None:
        press(self.controller, name)

    def close(self) -> None:
        self.controller.close()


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
        return Frame.of_card(self.theme, "Playhall", card, hints_of(menu.keys()))

    def press(self, name: str) -> None:
        self.trouble = ""
        if not self.finished:
            self.menus[-1].press(name)

    def close(self) -> None:
        if self.command is None:
            self.menus.clear()
