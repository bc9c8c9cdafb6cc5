"""The surface pen paints every kind of operation where it should."""

import pytest
from pygame import Color, FRect, Surface, Vector2

from playhall.viz.drawing.pen import LayerCache
from playhall.viz.model.theme import THEMES
from playhall.viz.window.surface_pen import SurfacePen
from tests.viz.drawing.samples import OTHERS, SHAPES, SIZE

SAMPLES = SHAPES | OTHERS
RED = Color(THEMES["dark"]["red"])


def new_pen(scale=1):
    return SurfacePen(Surface(Vector2(SIZE) * scale), THEMES["dark"], scale)


def is_red(pen, point):
    found = pen.surface.get_at(Vector2(point) * pen.scale)
    return tuple(found) == pytest.approx(tuple(RED), abs=8)


@pytest.mark.parametrize("scale", [1, 2.5])
@pytest.mark.parametrize("name", SAMPLES)
def test_it_paints(name, scale):
    draw, inside, outside = SAMPLES[name]
    pen = new_pen(scale)
    draw(pen)
    assert (is_red(pen, inside), is_red(pen, outside)) == (True, False)


def test_opacity_mixes_with_what_is_beneath():
    half_red = pytest.approx((RED.r / 2, RED.g / 2, RED.b / 2, 255), abs=3)
    filled, with_sprite = new_pen(), new_pen()
    filled.fill("red", 0.5)
    with_sprite.sprite("marker", (60, 40), 60, "red", opacity=0.5)
    assert tuple(filled.surface.get_at((60, 30))) == half_red
    assert tuple(with_sprite.surface.get_at((60, 30))) == half_red


def test_a_kept_layer_is_painted_on_the_next_surface():
    cache, first, second = LayerCache(), new_pen(), new_pen()
    with first.within(FRect(20, 20, 80, 50)):
        first.layer(cache, "key", lambda: first.box(FRect(30, 30, 10, 10), "red"))
    with second.within(FRect(20, 20, 80, 50)):
        second.layer(cache, "key", pytest.fail)
    assert (is_red(second, (35, 35)), is_red(second, (25, 25))) == (True, False)
