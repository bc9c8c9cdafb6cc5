"""What the mouse does, on any screen. A shell only says what is under it."""

from playhall.viz.model.target import Target
from playhall.viz.session.page import Page


class Pointer:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._pressed: Target | None = None
        self._dragged = False

    def down(self, target: Target | None) -> None:
        self._pressed = target
        self._dragged = False
        if target and target.key is not None:
            self._page.press(target.key)
        else:
            self.drag(target)

    def drag(self, target: Target | None) -> None:
        pressed, controller = self._pressed, self._page.on_show
        if not (pressed and target and controller):
            return
        if pressed.moment is not None and target.moment is not None:
            self._page.seek(target.moment)
        elif pressed.place and target.place and (self._dragged or target != pressed):
            self._dragged |= controller.drag(pressed.place, target.place)

    def up(self, target: Target | None) -> None:
        """A place is clicked on release, since until then it may be the start of a drag."""
        controller = self._page.on_show
        is_click = target == self._pressed and not self._dragged
        if is_click and controller and target and target.place:
            controller.click(target.place)
        self._pressed = None
