"""One position as a picture."""

import io
from typing import Any

from msgspec import Struct, structs
from PIL import Image
from pygame import Surface
from pygame.image import tobytes

from playhall.engine.match.match import Match
from playhall.engine.support.errors import BadInput, unknown
from playhall.viz.drawing.board import Motion
from playhall.viz.drawing.layout import FrameLayout
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import THEMES
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller, Preferences

LEAST_SIZE, MOST_SIZE = (320, 180), (3840, 2160)
DEFAULT_SIZE = (1280, 720)


class Looks(Struct, frozen=True):
    thoughts: bool = False
    size: tuple[int, int] = DEFAULT_SIZE
    theme: str = "dark"

    def __post_init__(self) -> None:
        if self.theme not in THEMES:
            raise unknown("theme", self.theme, THEMES)
        if not all(a <= n <= b for a, n, b in zip(LEAST_SIZE, self.size, MOST_SIZE, strict=True)):
            sizes = ("{}x{}".format(*size) for size in (LEAST_SIZE, MOST_SIZE, self.size))
            raise BadInput("The size must be from {} to {}, not {}.".format(*sizes))


class Renderer:
    """Draws any moment of a match, through one pair of eyes."""

    def __init__(self, match: Match, seat: int | None, looks: Looks) -> None:

        self._controller = Controller(match, Preferences(looks.theme, thoughts=looks.thoughts))
        self.playback, self.pace = self._controller.playback, self._controller.presentation.pace
        if seat is not None:
            self.playback.look_through(match.check_seat(seat))
        self._stage, self._surface = FrameLayout(), Surface(looks.size, depth=32)

    def moment_of(self, step: int) -> int:
        return self.playback.track.moment_at(self._controller.match.check_step(step))

    def frame(self, moment: int) -> Frame:
        self.playback.seek(moment)
        frame = frame_of(self._controller)
        cut_short = self.playback.at_latest and not self.playback.at_end
        prompt = Line(self.playback.presenter.scene().narration) if cut_short else frame.prompt
        return structs.replace(frame, keys=(), prompt=prompt)

    def image(self, frame: Frame, motion: Motion | None = None) -> Image.Image:

        self._stage.draw(self._surface, frame, motion)
        return Image.frombytes("RGB", self._surface.size, tobytes(self._surface, "RGB"))


def png_of(match: Match, step: int | None, seat: int | None, **looks: Any) -> bytes:
    """As registered for `Match.picture`. With no step, the latest position."""
    studio, file = Renderer(match, seat, Looks(**looks)), io.BytesIO()
    moment = studio.moment_of(len(match.steps) if step is None else step)
    studio.image(studio.frame(moment)).save(file, "PNG")
    return file.getvalue()
