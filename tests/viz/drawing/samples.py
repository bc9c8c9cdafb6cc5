"""One small drawing for each thing that a pen can do, for testing every pen and the SVG alike."""

from pygame import FRect

from playhall.viz.drawing.pen import LayerCache

SIZE = (120, 80)
"""In points."""


def clipped(pen):
    with pen.within(FRect(10, 10, 50, 50)), pen.within(FRect(30, 0, 90, 40)):
        pen.fill("red")


def layer(pen):
    pen.layer(LayerCache(), "key", lambda: pen.box(FRect(10, 10, 30, 30), "red"))


def tiles(pen):
    """Cells are 20 wide and 16 high. Every third column is red, starting with column 1."""

    def colours_in(row, columns):
        return [int(column % 3 == 1 and row == -1) for column in columns]

    pen.tiles((10, 32), (20, 16), ["blue", "red"], colours_in)


# Each has the drawing, a point that it makes red, and a point nearby that it does not.
SHAPES = {
    "box": (lambda pen: pen.box(FRect(10, 10, 60, 40), "red"), (11, 11), (71, 30)),
    "rounded box": (lambda pen: pen.box(FRect(10, 10, 60, 40), "red", 15), (40, 11), (11, 11)),
    "outline": (lambda pen: pen.box(FRect(10, 10, 60, 40), "red", 4, 4), (12, 30), (16, 30)),
    "disc": (lambda pen: pen.disc((50, 30), 20, "red"), (68, 30), (67, 47)),
    "ring": (lambda pen: pen.disc((50, 30), 20, "red", 5), (67, 30), (63, 30)),
    "line": (lambda pen: pen.line([(10, 20), (90, 20), (90, 60)], "red", 8), (92, 40), (50, 26)),
    "dot": (lambda pen: pen.line([(30, 20), (30, 20)], "red", 12), (33, 20), (38, 20)),
    "polygon": (lambda pen: pen.polygon([(10, 10), (90, 10), (10, 70)], "red"), (45, 35), (55, 45)),
    "arrow": (lambda pen: pen.arrow((10, 40), (100, 40), "red", 6), (82, 46), (60, 46)),
    "layer": (layer, (20, 20), (45, 20)),
    "tiles": (tiles, (100, 24), (80, 24)),
}
OTHERS = {
    "clip": (clipped, (45, 25), (65, 25)),
    "sprite": (lambda pen: pen.sprite("marker", (60, 40), 60, "red"), (40, 20), (40, 60)),
    "turned": (lambda pen: pen.sprite("marker", (60, 40), 60, "red", turn=90), (40, 60), (80, 60)),
    "text": (lambda pen: pen.text("I", (60, 40), "red", 60, align=0.5), (60, 40), (70, 40)),
}
