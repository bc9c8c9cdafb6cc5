"""Zooms and pans the board."""

from pygame import FRect, Vector2

MAX_ZOOM = 6.0
SLACK = 0.1
"""A followed point may stray this share of the viewport from its middle."""


class Camera:
    """Chooses which part of the board shows in the viewport, the rectangle that the board has."""

    def __init__(self) -> None:
        self.zoom = 1.0
        self._corner = Vector2()
        """The top left of the part that shows, as a share of the whole board."""
        self._followed: tuple[Vector2, object] | None = None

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

    def step_in(self) -> None:
        """Goes twice as close to what is followed, or from the closest back to the whole board."""
        closer = 2 * self.zoom
        self.look_afresh(closer if closer <= MAX_ZOOM else 1)

    def look_afresh(self, zoom: float) -> None:
        """Zooms, and goes back to what is followed."""
        self.zoom_to(zoom, Vector2(0.5, 0.5))
        self._followed = None

    def follow(self, point: Vector2, situation: object) -> bool:
        """Keeps a point near the middle, given as a share of the board. True if the camera moved.

        A person's own pan or zoom holds until both the game's `situation` and the point change.
        """
        last, self._followed = self._followed, (point, situation)
        if last and (point == last[0] or situation == last[1]):
            return False
        before, stray = self._corner, (point - self._corner) * self.zoom - Vector2(0.5)
        if max(abs(stray.x), abs(stray.y)) > SLACK:
            self.pan(stray)
        return self._corner != before

    def pan(self, by: Vector2) -> None:
        """Moves the camera by a share of the viewport, but never past the board's edge."""
        furthest = 1 - 1 / self.zoom
        x, y = (min(furthest, max(0, share)) for share in self._corner + by / self.zoom)
        self._corner = Vector2(x, y)
