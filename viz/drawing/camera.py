"""Zooms and pans the board."""

from pygame import FRect, Vector2

MAX_ZOOM = 6.0


class Camera:
    """Chooses which part of the board shows in the viewport, the rectangle that the board has."""

    def __init__(self) -> None:
        self.zoom = 1.0
        self._corner = Vector2()
        """The top left of the part that shows, as a share of the whole board."""

    def area(self, viewport: FRect) -> FRect:
        """The area in which to draw the whole board, so that the chosen part fills `viewport`."""
        size = Vector2(viewport.size) * self.zoom
        return FRect(viewport.topleft - self._corner.elementwise() * size, size)

    def zoom_to(self, zoom: float, fixed: Vector2) -> None:
        """Zooms around the point `fixed`, which is given as a share of the viewport."""
        zoom = min(MAX_ZOOM, max(1.0, zoom))
        self._corner += fixed * (1 / self.zoom - 1 / zoom)
        self.zoom = zoom
        self.pan(Vector2())

    def pan(self, by: Vector2) -> None:
        """Moves the camera by a share of the viewport, but never past the board's edge."""
        furthest = 1 - 1 / self.zoom
        x, y = (min(furthest, max(0, share)) for share in self._corner + by / self.zoom)
        self._corner = Vector2(x, y)
