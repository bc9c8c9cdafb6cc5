"""A page is what a shell runs: a game, a menu or a lesson. It gives frames and takes keys."""

from abc import ABC, abstractmethod

from playhall.engine.table.live import Listener
from playhall.viz.model.frame import Frame
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller
from playhall.viz.session.game_keys import press
from playhall.viz.session.playback import Playback


class Page(ABC):
    controller: Controller | None = None
    """The controller of the game on show, if there is one. The mouse acts on it."""

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether the shell should close."""

    @property
    def playback(self) -> Playback | None:
        """The playback of the game on show. A new game gets a new one."""
        return self.controller.playback if self.controller else None

    def tick(self, now: float) -> float | None:
        """Returns the seconds until it should be called again, or None to wait for input."""
        return self.controller.tick(now) if self.controller else None

    def listen(self, wake: Listener) -> None:
        """Call `wake`, on any thread, when another screen changes the game and a tick is due."""
        if self.controller:
            self.controller.on_change = wake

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
