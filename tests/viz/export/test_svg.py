"""An SVG shows what the surface pen paints, and stands alone."""

import base64
import io
import re
from xml.etree import ElementTree

import pygame
import pytest
from fontTools.ttLib import TTFont

from playhall.engine import load_replay
from playhall.engine.contract.registry import game_names
from playhall.viz.drawing.recording_pen import RecordingPen
from playhall.viz.export.renderer import PictureOptions, Renderer
from playhall.viz.export.svg import svg_of
from playhall.viz.model.theme import THEMES
from playhall.viz.window.surface_pen import SurfacePen
from tests.support import ROOT
from tests.viz.drawing.samples import OTHERS, SHAPES

PIXELS, SCALE = (240, 160), 2


def as_svg(draw, pixels=PIXELS):
    pen = RecordingPen(pixels, THEMES["dark"], SCALE)
    draw(pen)
    return svg_of(pen.display_list(), "<A title>")


def as_surface(draw):
    pen = SurfacePen(pygame.Surface(PIXELS), THEMES["dark"], SCALE)
    draw(pen)
    return pen.surface


def red_pixels(surface):
    return pygame.mask.from_threshold(surface, THEMES["dark"]["red"], (120, 120, 100))


def ids_in(svg):
    return re.findall(rb'\bid="([^"]*)"', svg)


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_covers_the_pixels_that_the_surface_pen_paints(name):
    """SDL's own reader of SVG draws it. That has no text, <use> or clipping."""
    draw = SHAPES[name][0]
    from_svg = pygame.Surface(PIXELS)
    from_svg.blit(pygame.image.load(io.BytesIO(as_svg(draw)), "shape.svg"))
    one, other = red_pixels(from_svg), red_pixels(as_surface(draw))
    assert one.overlap_area(other, (0, 0)) > 0.9 * max(one.count(), other.count())


def test_a_clip_is_the_overlap_of_those_around_it():
    root = ElementTree.fromstring(as_svg(OTHERS["clip"][0]))
    clip_id = root.find("{*}g/{*}g").get("clip-path").removeprefix("url(#").removesuffix(")")
    outline = root.find(f".//{{*}}clipPath[@id='{clip_id}']/{{*}}rect")
    assert outline.attrib == {"x": "60", "y": "20", "width": "60", "height": "60"}


def test_a_sprite_is_defined_once_for_each_colour_that_changes_it():
    def draw(pen):
        for tone in ("red", "red", "blue"):
            pen.sprite("glow", (60, 40), 25, tone, opacity=0.5, turn=90)
            pen.sprite("coin", (60, 40), 25, tone)

    svg = as_svg(draw)
    assert (svg.count(b"<radialGradient"), svg.count(b"<linearGradient")) == (2, 1)
    uses = ElementTree.fromstring(svg).findall("{*}use")
    assert len(uses) == 6
    assert uses[0].get("transform") == "translate(95 55) rotate(-90 25 25) scale(0.5)"
    assert uses[0].get("opacity") == "0.5"


@pytest.mark.parametrize(("align", "anchor"), [(0, None), (0.3, "middle"), (1, "end")])
def test_text_has_the_baseline_and_the_ends_that_it_has_on_a_surface(align, anchor):
    def draw(pen):
        pen.text("THE  HEAT", (align * 100 + 10, 30), "red", 15, align=align)

    text = ElementTree.fromstring(as_svg(draw)).find("{*}text")
    surface = as_surface(draw)
    surface.set_colorkey("black")
    ink = surface.get_bounding_rect()
    width = float(text.get("textLength"))
    left = float(text.get("x")) - width * {None: 0, "middle": 0.5, "end": 1}[anchor]
    assert (text.text, text.get("text-anchor")) == ("THE  HEAT", anchor)
    assert text.get("{http://www.w3.org/XML/1998/namespace}space") == "preserve"
    assert (left, left + width) == pytest.approx((ink.left, ink.right), abs=2)
    assert float(text.get("y")) == pytest.approx(ink.bottom, abs=1)


def test_the_embedded_font_has_only_the_letters_used_and_keeps_to_its_licence():
    svg = as_svg(lambda pen: pen.text("abba\x1b\ufffe", (0, 0), bold=True))
    root = ElementTree.fromstring(svg)
    assert (root.find("{*}title").text, root.find("{*}text").text) == ("<A title>", "abba??")
    (encoded,) = re.findall(rb"font-weight:600;src:url\(data:font/woff;base64,(.*?)\)", svg)
    font = TTFont(io.BytesIO(base64.b64decode(encoded)))
    assert set(map(chr, font.getBestCmap())) == set("ab?")
    name = font["name"].getDebugName
    assert root.get("font-family").startswith(f"{name(1)},")
    assert not any("Source" in name(number) for number in (1, 3, 4, 6))
    assert "Adobe" in name(0)
    assert "Open Font License" in name(13)


def test_the_largest_grid_of_tiles_makes_a_small_file():
    def draw(pen):
        pen.tiles((0, 0), (4, 4), ["red", "blue"], lambda row, xs: [(row + x) % 2 for x in xs])

    svg = as_svg(draw, pixels=(800, 800))
    assert svg.count(b"z") >= 100 * 100
    assert len(svg) < 200_000


@pytest.mark.parametrize("game", game_names())
def test_a_games_svg_stands_alone_and_shares_no_id_with_another(game):
    replay = load_replay(ROOT / "tests" / "conformance" / "playthroughs" / f"{game}-v1.jsonl")
    renderer = Renderer(replay, None, PictureOptions(thoughts=True))
    svg, again, other = (svg_of(renderer.display_list(renderer.frame(n)), game) for n in (2, 2, 3))
    assert svg == again
    assert replay.game.title in ElementTree.fromstring(svg).itertext()
    ids = ids_in(svg)
    assert len(ids) == len(set(ids))
    assert not set(ids) & set(ids_in(other))
    references = re.findall(rb'(?:href="|url\()(?!data:)([^")]*)', svg)
    assert set(references) == {b"#" + each for each in ids}
    assert len(svg) < 100_000
