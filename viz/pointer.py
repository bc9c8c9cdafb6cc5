"""The mouse, for both screens. A shell only says what is under it."""

from msgspec import Struct

from playhall.viz.controller import Controller
from playhall.viz.keys import press


class Target(Struct, frozen=True):
    """Something that can be clicked: a key's hint, a place on the board, or the timeline."""

    key: str | None = None
    place: str | None = None
    moment: int | None = None


class Pointer:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._pressed: Target | None = None
        self._dragged = False

    def down(self, target: Target | None) -> None:
        self._pressed, self._dragged = target, False
        if target and target.key is not None:
            press(self._controller, target.key)
        elif target and target.moment is not None:
            self._controller.playback.seek(target.moment)

    def drag(self, target: Target | None) -> None:
        pressed = self._pressed
        if not (pressed and target):
            return
        if pressed.moment is not None and target.moment is not None:
            self._controller.playback.seek(target.moment)
        elif pressed.place and target.place and (self._dragged or target != pressed):
            self._dragged |= self._controller.drag(pressed.place, target.place)

    def up(self, target: Target | None) -> None:
        """A place is clicked on release, since until then it may be the start of a drag."""
        if target and target.place and target == self._pressed and not self._dragged:
            self._controller.click(target.place)
        self._pressed = None
