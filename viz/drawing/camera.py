"""Zooming and panning the board."""

from pygame import FRect, Vector2

MOST_ZOOM = 6.0


class Camera:
    def __init__(self) -> None:
        self.zoom = 1.0
        self._corner = Vector2()
        """The top left of what is on show, as a share of the whole board."""

    def area(self, window: FRect) -> FRect:
        """Where the whole board lies, given the rectangle through which it is seen."""
        size = Vector2(window.size) * self.zoom
        return FRect(window.topleft - self._corner.elementwise() * size, size)

    def zoom_to(self, zoom: float, fixed: Vector2) -> None:
        """`fixed` is the point that stays put, as a share of the rectangle."""
        zoom = min(MOST_ZOOM, max(1.0, zoom))
        self._corner += fixed * (1 / self.zoom - 1 / zoom)
        self.zoom = zoom
        self.pan(Vector2())

    def pan(self, by: Vector2) -> None:
        """By a share of the rectangle, and never past the board's edge."""
        x, y = (min(1 - 1 / self.zoom, max(0, at)) for at in self._corner + by / self.zoom)
        self._corner = Vector2(x, y)
