"""Smooth drawing in points, which become as many pixels as the surface calls for."""

import io
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise

import pygame
from pygame import Color, FRect, Rect, Surface, Vector2

from playhall.assets import read_asset
from playhall.viz.model.target import Target
from playhall.viz.model.theme import Theme, Tone

Point = tuple[float, float] | Vector2
Paint = Tone | Color
BODY = 17
"""The size of ordinary text."""


@lru_cache(maxsize=64)
def _font(pixels: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    name = f"files/SourceSansPro-{'Semibold' if bold else 'Regular'}.otf"
    return pygame.Font(str(files("font_source_sans_pro") / name), pixels)


@lru_cache(maxsize=8192)
def _text_width(text: str, pixels: int, bold: bool) -> int:
    return _font(pixels, bold).size(text)[0]


@lru_cache(maxsize=2048)
def _lettering(text: str, pixels: int, bold: bool, colour: int) -> Surface:
    font = _font(pixels, bold)
    if not font.size(text)[0]:  # SDL refuses text that has no width
        return Surface((0, font.get_height()))
    return font.render(text, True, Color(colour))


@lru_cache(maxsize=512)
def _sprite(name: str, pixels: int, colour: str) -> Surface:
    drawing = read_asset(f"sprites/{name}.svg").replace("currentColor", colour)
    return _drawn(drawing, (pixels, pixels))


def _drawn(svg: str, size: tuple[int, int]) -> Surface:
    image = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size)
    # In a window's own byte order, a blit is several times faster.
    return pygame.image.frombytes(pygame.image.tobytes(image, "BGRA"), image.size, "BGRA")


@lru_cache(maxsize=1024)
def rounded(size: tuple[int, int], radius: int, colour: int, stroke: int = 0) -> Surface:
    """A rounded rectangle in pixels: filled, or an outline `stroke` thick."""
    hexadecimal, inset = f"#{colour >> 8:06x}", stroke / 2
    paint = f'fill="none" stroke="{hexadecimal}" stroke-width="{stroke}"'
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        f'<rect x="{inset}" y="{inset}" width="{size[0] - stroke}" height="{size[1] - stroke}" '
        f'rx="{radius}" {paint if stroke else f"fill={hexadecimal!r}"}/></svg>'
    )
    return _drawn(drawing, size)


class Pen:
    def __init__(self, surface: Surface, theme: Theme, scale: float) -> None:
        self.surface = surface
        self.theme = theme
        self.scale = scale
        """Pixels to a point."""
        self.hovered: Target | None = None
        self.targets: list[tuple[Rect, Target]] = []
        """What has been drawn that can be clicked, in pixels, topmost last."""

    def colour(self, paint: Paint) -> Color:
        return paint if isinstance(paint, Color) else Color(self.theme[paint])

    def faded(self, paint: Paint, strength: float, over: Paint = "board") -> Color:
        return self.colour(over).lerp(self.colour(paint), min(1.0, max(0.0, strength)))

    def pixels(self, area: FRect) -> Rect:
        left, top = round(area.left * self.scale), round(area.top * self.scale)
        right, bottom = round(area.right * self.scale), round(area.bottom * self.scale)
        return Rect(left, top, max(0, right - left), max(0, bottom - top))

    @contextmanager
    def within(self, area: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(area).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def clickable(self, area: FRect, target: Target) -> bool:
        """Returns whether the mouse is over it."""
        self.targets.append((self.pixels(area).clip(self.surface.get_clip()), target))
        return target == self.hovered

    def box(self, area: FRect, paint: Paint, radius: float = 0, stroke: float = 0) -> None:
        rect, colour = self.pixels(area), self.colour(paint)
        corner = min(round(radius * self.scale), rect.w // 2, rect.h // 2)
        if not rect.colliderect(self.surface.get_clip()):
            return
        if stroke:
            thickness = max(1, round(stroke * self.scale))
            self.surface.blit(rounded(rect.size, corner, int(colour), thickness), rect)
            return
        if not corner:
            pygame.draw.rect(self.surface, colour, rect)
            return
        # Four corners and a cross, so that a large box costs no more than filling it.
        disc = rounded((2 * corner, 2 * corner), corner, int(colour))
        for x in (rect.left, rect.right - 2 * corner):
            for y in (rect.top, rect.bottom - 2 * corner):
                self.surface.blit(disc, (x, y))
        pygame.draw.rect(self.surface, colour, rect.inflate(-2 * corner, 0))
        for x in (rect.left, rect.right - corner):
            pygame.draw.rect(
                self.surface, colour, (x, rect.top + corner, corner, rect.h - 2 * corner)
            )

    def disc(self, centre: Point, radius: float, paint: Paint, stroke: float = 0) -> None:
        pixels = max(1, round(2 * radius * self.scale))
        thickness = stroke and max(1, round(stroke * self.scale))
        self._stamp(rounded((pixels, pixels), pixels, int(self.colour(paint)), thickness), centre)

    def line(self, points: Sequence[Point], paint: Paint, width: float = 1) -> None:
        """With round ends and joints."""
        colour, radius = self.colour(paint), width / 2
        for start, end in pairwise(map(Vector2, points)):
            if start != end:
                side = (end - start).normalize().rotate(90) * max(0, radius - 0.5 / self.scale)
                self.polygon([start + side, end + side, end - side, start - side], colour)
        for point in points if width * self.scale > 2 else ():
            self.disc(point, radius, colour)

    def polygon(self, points: Sequence[Point], paint: Paint) -> None:
        corners = [Vector2(point) * self.scale - (0.5, 0.5) for point in points]
        centre = sum(corners, Vector2()) / len(corners)
        pygame.draw.aalines(self.surface, self.colour(paint), True, corners)
        inner = [corner.move_towards(centre, 0.5) + Vector2(0.5) for corner in corners]
        pygame.draw.polygon(self.surface, self.colour(paint), inner)

    def arrow(self, start: Point, end: Point, paint: Paint, width: float = 2) -> None:
        way = Vector2(end) - start
        if length := way.length():
            head = way * min(1, (6 + 2.6 * width) / length)
            neck, barb = Vector2(end) - head, 0.5 * head.rotate(90)
            self.line([start, neck], paint, width)
            self.polygon([end, neck + barb, neck - barb], paint)

    def sprite(
        self,
        name: str,
        centre: Point,
        size: float,
        paint: Paint = "text",
        opacity: float = 1,
        turn: float = 0,
    ) -> None:
        """An SVG from assets/sprites, in which `currentColor` takes the paint. Turns in degrees."""
        colour = f"#{int(self.colour(paint)) >> 8:06x}"
        image = _sprite(name, max(1, round(size * self.scale)), colour)
        self._stamp(pygame.transform.rotozoom(image, turn, 1) if turn else image, centre, opacity)

    def _stamp(self, image: Surface, centre: Point, opacity: float = 1) -> None:
        image.set_alpha(round(255 * opacity))
        corner = Vector2(centre) * self.scale - Vector2(image.size) / 2
        self.surface.blit(image, (round(corner.x), round(corner.y)))

    def width(self, text: str, size: float = BODY, bold: bool = False) -> float:
        return _text_width(text, self._pixel_size(size), bold) / self.scale

    def _pixel_size(self, size: float) -> int:
        return max(1, round(size * self.scale))

    def text(
        self,
        text: str,
        at: Point,
        paint: Paint = "text",
        size: float = BODY,
        *,
        bold: bool = False,
        align: float = 0,
        room: float | None = None,
    ) -> float:
        """One line, level with `at`. `align` is 0 for left and 1 for right. Returns its width."""
        if room is not None and self.width(text, size, bold) > room:
            text = text[: max(0, self._fitting(text, room - size, size, bold))] + "…"
        image = _lettering(text, self._pixel_size(size), bold, int(self.colour(paint)))
        x, y = Vector2(at) * self.scale
        self.surface.blit(image, (round(x - align * image.width), round(y - image.height / 2)))
        return image.width / self.scale

    def tag(self, text: str, at: Point, paint: Paint, size: float = 15, align: float = 0.5) -> None:
        """Text on a backing, to be read over a busy board."""
        width = self.width(text, size, bold=True) + 10
        backing = FRect(at[0] - align * width, at[1] - 0.65 * size, width, 1.3 * size)
        self.box(backing, "background", 6)
        self.text(text, backing.center, paint, size, bold=True, align=0.5)

    def _fitting(self, text: str, room: float, size: float, bold: bool) -> int:
        """How many characters fit."""
        lengths = range(1, len(text) + 1)
        return bisect_right(lengths, room, key=lambda length: self.width(text[:length], size, bold))

    def wrap(self, text: str, room: float, size: float = BODY, bold: bool = False) -> list[str]:
        lines = []
        while len(text) > 1 and self.width(text, size, bold) > room:
            fits = max(1, self._fitting(text, room, size, bold))
            cut = space if (space := text.rfind(" ", 0, fits + 1)) > 0 else fits
            lines.append(text[:cut])
            text = text[cut:].lstrip()
        return [*lines, text]
