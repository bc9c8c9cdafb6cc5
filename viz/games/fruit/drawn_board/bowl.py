"""Heaps of drawn fruit for the window: in a bowl, and on the platter."""

from functools import lru_cache
from itertools import accumulate

from pygame import Color, Vector2

from playhall.engine.games.fruit import FRUITS, Counts
from playhall.viz.drawing.pen import Paint, Pen

GLAZE = Color("#161b26")
"""Writing on china, which is white in either theme."""
MOST_HEAPED = 25

Heap = list[tuple[int, Vector2]]


def sample(counts: Counts, most: int) -> list[int]:
    """Every piece, or if there are too many, `most` of them in the same proportions."""
    total, ends = sum(counts), list(accumulate(counts))
    marks = [(piece + 0.5) * total / min(most, total) for piece in range(min(most, total))]
    return [next(fruit for fruit, end in enumerate(ends) if mark < end) for mark in marks]


@lru_cache(maxsize=256)
def _heap(counts: Counts, most: int) -> tuple[Heap, float]:
    """Where each piece lies, hindmost first, and a piece's size. The heap is 1 wide."""
    pieces = sample(counts, most)
    across = next(n for n in range(2, most + 2) if n * (n + 1) // 2 >= len(pieces))
    pitch = 0.86 / (across + 0.25)
    heap: Heap = []
    for row in range(across):
        layer, pieces = pieces[: across - row], pieces[across - row :]
        for at, fruit in enumerate(layer):
            heap.append((fruit, Vector2(at - (len(layer) - 1) / 2, -0.4 - 0.74 * row) * pitch))
    return heap[::-1], 1.25 * pitch


def _draw_heap(pen: Pen, counts: Counts, base: Vector2, width: float, most: int) -> None:
    heap, size = _heap(counts, most)
    for fruit, at in heap:
        pen.sprite(FRUITS[fruit], base + at * width, size * width)


def draw_bowl(
    pen: Pen, counts: Counts, centre: Vector2, size: float, band: Paint, label: str = ""
) -> None:
    _draw_heap(pen, counts, centre + Vector2(0, 0.06 * size), size, MOST_HEAPED if size > 60 else 3)
    pen.sprite("bowl", centre, size, band)
    if size >= 34:
        lettering = min(max(13, 0.2 * size), 1.1 * size / max(1, len(label)))
        pen.text(label, centre + Vector2(0, 0.245 * size), GLAZE, lettering, bold=True, align=0.5)


def draw_platter(pen: Pen, counts: Counts | None, centre: Vector2, size: float) -> None:
    """Under a cover when it is a secret."""
    if counts:
        _draw_heap(pen, counts, centre + Vector2(0, 0.23 * size), size, 21)
    else:
        pen.sprite("cover", centre, size)
        pen.text("?", centre + Vector2(0, 0.04 * size), GLAZE, 0.3 * size, bold=True, align=0.5)
    pen.sprite("platter", centre, size)
