"""A game's boards by themselves, for tests to look at."""

import pygame
from msgspec import structs

from playhall.viz.drawing import board as window
from playhall.viz.drawing.pen import Pen
from playhall.viz.session.build_frame import frame_of
from playhall.viz.terminal import board as terminal
from tests.support import controller_for, settle


def watching(game, moment, viewpoint=None, bots=(), **options):
    controller = settle(controller_for(game, bots, **options))
    controller.watch_again()
    controller.playback.look_through(viewpoint)
    controller.playback.seek(moment)
    return controller


def changed(controller, **changes):
    return structs.replace(frame_of(controller), **changes)


class Drawing(Pen):
    """The window's board at its smallest, with a record of the words and sprites on it."""

    def __init__(self, frame, before=None, progress=1.0):
        super().__init__(pygame.Surface((608, 400)), frame.theme, 1)
        self.words, self.sprites = [], []
        self.area = self.surface.get_frect()
        window.load_drawn_board(frame.game).draw(
            self, self.area, frame, window.Motion(before, progress)
        )
        self.image = pygame.image.tobytes(self.surface, "RGB")

    def text(self, text, *args, **kwargs):
        self.words.append(text)
        return super().text(text, *args, **kwargs)

    def sprite(self, name, centre, size, *args, **kwargs):
        self.sprites.append((name, pygame.Vector2(centre), size))
        super().sprite(name, centre, size, *args, **kwargs)

    def where(self, sprite):
        """The largest first."""
        return [at for name, at, _ in sorted(self.sprites, key=lambda s: -s[2]) if name == sprite]

    def place_at(self, point):
        return next(t.place for rect, t in reversed(self.targets) if rect.collidepoint(point))


def in_terminal(frame):
    """The banner and the board as text, in 16 rows."""
    board = terminal.load_text_board(frame.game)
    banner = board.banner(frame, 76, 14)
    room = 16 - (len(banner.lines) + 2 if banner else 0)
    box = board.draw(frame, 46, room)
    assert len(box.lines) <= room
    lines = [*(banner.lines if banner else ()), *box.lines]
    return "\n".join([*(line.plain for line in lines), box.caption])
