"""What a shell runs: a game, a menu or a lesson. It gives frames and takes keys."""

from abc import ABC, abstractmethod

from playhall.viz.model.frame import Frame
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller
from playhall.viz.session.game_keys import press
from playhall.viz.session.playback import Playback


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
