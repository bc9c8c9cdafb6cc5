"""A city as a PNG, for `play map show --out`. It needs no display."""

import io

import pygame

from playhall.maps.city import City
from playhall.viz.drawing.pen import Pen
from playhall.viz.games.cops.streets import StreetMap
from playhall.viz.model.theme import THEMES

POINTS, SCALE = (1280, 800), 1.5


def png_of(city: City) -> bytes:
    surface = pygame.Surface(pygame.Vector2(POINTS) * SCALE)
    pen = Pen(surface, THEMES["dark"], SCALE)
    surface.fill(pen.colour("board"))
    streets = StreetMap(pen, pygame.FRect((0, 0), POINTS), city)
    streets.draw()
    streets.landmarks(None)
    pygame.image.save(surface, picture := io.BytesIO(), "city.png")
    return picture.getvalue()
