"""What every game must do on a screen."""

from random import Random

import msgspec
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import Surface

from playhall.engine.contract.registry import load_roster
from playhall.viz.drawing.board import Motion
from playhall.viz.drawing.display_list import DisplayList
from playhall.viz.drawing.layout import FrameLayout, scale_to_fit
from playhall.viz.drawing.recording_pen import RecordingPen
from playhall.viz.model.presenter import load_presentation
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.game_keys import active_bindings, press
from playhall.viz.session.track import Track
from playhall.viz.terminal.board import load_text_board
from playhall.viz.terminal.side import side_boxes
from playhall.viz.window.surface_pen import pen_for
from tests.conformance.kits import KITS
from tests.conformance.strategies import GAMES, SEEDS, finished_matches
from tests.support import THOROUGH, controller_for, settle

pytestmark = pytest.mark.parametrize("game", GAMES)
SHARED_KEYS = {*" ,.[]-+?vihubqcz", "space", "home", "end", "tab"}


def story(match, seat, order=sorted):
    track = Track(match, load_presentation(match.game.name), seat)
    track.catch_up(len(match.steps))
    scenes = {
        m: (track.presenter(m).scene(), track.log(m, 99)) for m in order(range(track.last + 1))
    }
    return scenes, track.markers


@settings(max_examples=6)
@given(st.data(), SEEDS)
def test_a_seats_screen_hides_secrets_and_is_the_same_in_any_order(game, data, seed):
    match, rng = data.draw(finished_matches(game)), Random(seed)
    seat = data.draw(st.integers(0, len(match.seats) - 1))
    twin = KITS[game].twin(match, seat, rng) if KITS[game].twin else match

    def shuffled(moments):
        return rng.sample(moments, len(moments))

    assert story(twin, seat, shuffled) == story(match, seat)
    assert story(match, None, shuffled) == story(match, None)


def test_move_keys_never_shadow_the_shared_ones(game):
    controller = settle(controller_for(game, person=0, **KITS[game].stored))
    assert controller.turns.my_turn
    assert not {c.key for c in controller.draft.ask.choices} & SHARED_KEYS
    names = [name for key in active_bindings(controller) for name in key.names if name != "right"]
    assert len(names) == len(set(names))


def frames(game):
    """Every bot's thoughts and the oddest tables, as a spectator and as a seat."""
    kit = KITS[game]
    tables = [(bot, kit.stored) for bot in load_roster(game).bots]
    tables += [((), options) for options in [{}, *kit.smallest]]
    tables += [((), options | {"level": "easy"}) for options in kit.crowded]
    yield frame_of(settle(controller_for(game, person=0, **kit.stored)))
    for bots, options in tables:
        controller = settle(controller_for(game, bots, **options))
        yield frame_of(controller)
        press(controller, "r")
        press(controller, "i")
        for _ in ("everything", "seat 0"):
            last = controller.playback.track.last
            for moment in {0, 1, last // 2, last} if THOROUGH else {last // 2, last}:
                controller.playback.seek(moment)
                yield frame_of(controller)
            press(controller, "v")
        controller.close()


def check_terminal(board, frame, width, height):
    banner = board.banner(frame, width + 30, height - 2)
    room = height - (len(banner.lines) + 2 if banner else 0)
    box = board.draw(frame, width, room)
    assert 0 < len(box.lines) <= room
    assert max(line.cell_len for line in box.lines) <= width
    side = side_boxes(frame, 26, room + 2)
    assert sum(len(box.lines) + 2 for box in side) == room + 2
    assert max(line.cell_len for box in side for line in box.lines) <= 26


def test_every_frame_fits_the_terminal_and_draws_with_both_pens(game):
    board, layout = load_text_board(game), FrameLayout()
    before = None
    for frame in frames(game):
        check_terminal(board, frame, 46, 18)
        check_terminal(board, frame, 110, 44)
        surface = Surface((640, 400))
        gliding = before and 0 < frame.timeline.moment - before.timeline.moment < 2
        motion = Motion(before.picture, 0.5) if gliding else None
        layout.draw(pen_for(surface, frame), frame, motion)
        middle = pygame.image.tobytes(surface.subsurface(20, 40, 400, 280), "RGB")
        assert len(set(middle)) > 20, "the board is blank"
        pen = RecordingPen(surface.size, frame.theme, scale_to_fit(surface.size))
        layout.draw(pen, frame, motion)
        recorded = pen.display_list()
        assert msgspec.json.decode(msgspec.json.encode(recorded), type=DisplayList) == recorded
        before = frame


def test_the_rules_fit_one_screen(game, cli):
    status, out, _ = cli("rules", game)
    assert status == 0
    assert 5 < len(out.splitlines()) < 24
    assert max(map(len, out.splitlines())) < 80
