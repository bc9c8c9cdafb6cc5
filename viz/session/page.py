"""A page is what a shell runs: a game, a menu or a lesson. It gives frames and takes keys."""

from abc import ABC, abstractmethod

from playhall.engine.table.live import Listener
from playhall.viz.model.frame import Frame
from playhall.viz.session.controller import Controller
from playhall.viz.session.playback import Playback


class Page(ABC):
    controller: Controller | None = None
    """The controller of the page's game, if there is one."""

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether the shell should close."""

    @property
    def on_show(self) -> Controller | None:
        """The controller of the board on show, which the mouse acts on. A review has its own."""
        return self.controller

    @property
    def playback(self) -> Playback | None:
        """The playback of the board on show. A new game gets a new one."""
        return self.on_show.playback if self.on_show else None

    def tick(self, now: float) -> float | None:
        """Returns the seconds until it should be called again, or None to wait for input."""
        return self.controller.tick(now) if self.controller else None

    def listen(self, wake: Listener) -> None:
        """Call `wake`, on any thread, when another screen changes the game and a tick is due."""
        if self.controller:
            self.controller.on_change = wake

    def seek(self, moment: int) -> None:
        """Go to a moment of the frame's timeline."""
        if self.playback:
            self.playback.seek(moment)

    def owns(self, name: str) -> bool:
        """Whether the page has a use for this key just now, which its board knows nothing of."""
        return False

    @abstractmethod
    def frame(self) -> Frame: ...

    @abstractmethod
    def press(self, name: str) -> None: ...

    @abstractmethod
    def close(self) -> None: ...


class Forwarding(Page):
    """A page that shows another, and may change which."""

    inner: Page

    @property
    def on_show(self) -> Controller | None:
        return self.inner.on_show

    def tick(self, now: float) -> float | None:
        return self.inner.tick(now)

    def seek(self, moment: int) -> None:
        self.inner.seek(moment)

    def owns(self, name: str) -> bool:
        return self.inner.owns(name)

    def frame(self) -> Frame:
        return self.inner.frame()

    def press(self, name: str) -> None:
        self.inner.press(name)

    def close(self) -> None:
        self.inner.close()
