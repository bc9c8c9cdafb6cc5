"""A game's boards by themselves, for tests to look at."""

from msgspec import structs
from pygame import Vector2

from playhall.viz.drawing.board import Motion, load_drawn_board
from playhall.viz.drawing.display_list import Sprite, Text, walk
from playhall.viz.drawing.recording_pen import RecordingPen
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


class Drawing(RecordingPen):
    """A drawn board at its smallest, with the words and sprites on it."""

    def __init__(self, frame, before=None, progress=1.0):
        super().__init__((608, 400), frame.theme, 1)
        load_drawn_board(frame.game).draw(self, self.visible, frame, Motion(before, progress))

    @property
    def operations(self):
        return tuple(walk(self.display_list().operations))

    @property
    def words(self):
        return [each.text for each in self.operations if isinstance(each, Text)]

    def where(self, name):
        """The centre of each such sprite, the largest first."""
        sprites = [each for each in self.operations if isinstance(each, Sprite)]
        sprites.sort(key=lambda sprite: -sprite.size)
        return [Vector2(sprite.centre) for sprite in sprites if sprite.name == name]

    def place_at(self, point):
        return self.target_at(point).place


def in_terminal(frame):
    """The banner and the board as text, in 16 rows."""
    board = terminal.load_text_board(frame.game)
    banner = board.banner(frame, 76, 14)
    room = 16 - (len(banner.lines) + 2 if banner else 0)
    box = board.draw(frame, 46, room)
    assert len(box.lines) <= room
    lines = [*(banner.lines if banner else ()), *box.lines]
    return "\n".join([*(line.plain for line in lines), box.caption])
