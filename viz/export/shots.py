"""Which pictures a video has, and how long each stays."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from PIL import Image

from playhall.engine.support.progress import tracked
from playhall.viz.drawing.board import LONGEST_GLIDE, Motion
from playhall.viz.export.renderer import Renderer

RATE = 20
"""Ticks a second. An MP4 has a frame for each, and a GIF one for each shot."""
LAST_HOLD = 1.5
"""Seconds for which the last position stays, so that a GIF does not snap back to its start."""


class Shot(Struct, frozen=True):
    moment: int
    ticks: int
    progress: float = 1
    """Below 1, the pieces are still on their way from the moment before."""


def shots_of(first: int, last: int, interval: float, seconds: float) -> list[Shot]:
    """A moment every `interval` seconds, or faster if that would take over `seconds`."""
    hold = round(RATE * min(LAST_HOLD, seconds / 4))
    ticks = min(round((last - first) * interval * RATE), int(seconds * RATE) - hold)
    count = min(last - first, ticks)  # past one moment a tick, some are skipped
    if not count:
        return [Shot(last, hold)]
    moments = [first + (last - first) * n // count for n in range(count + 1)]
    lengths = [b - a for a, b in pairwise(ticks * n // count for n in range(count + 1))]
    shots = [Shot(first, lengths[0])]
    for moment, length in zip(moments[1:], [*lengths[1:], hold], strict=True):
        glide = min(length, ticks // count, round(LONGEST_GLIDE * RATE))
        shots += [Shot(moment, 1, tick / glide) for tick in range(1, glide)]
        shots.append(Shot(moment, length - glide + 1))
    return shots


def images_of(studio: Renderer, shots: Sequence[Shot]) -> Iterator[tuple[Image.Image, int]]:
    """Each shot's picture and its ticks, drawn only when asked for."""
    frame = before = studio.frame(shots[0].moment)
    for shot in tracked(shots, "Drawing"):
        if shot.moment != frame.timeline.moment:
            before, frame = frame, studio.frame(shot.moment)
        motion = Motion(before.picture, shot.progress) if shot.progress < 1 else None
        yield studio.image(frame, motion), shot.ticks
