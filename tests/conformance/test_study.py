"""What every game must do in the viewer: take-over, hints, review and pictures."""

from pathlib import Path
from random import Random

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import Surface

from playhall.engine import play
from playhall.engine.players.entries import HUMAN
from playhall.engine.table.take_over import branch
from playhall.viz.drawing.layout import FrameLayout
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.game_keys import press
from playhall.viz.terminal.board import load_text_board
from playhall.viz.terminal.side import side_boxes
from playhall.viz.window.surface_pen import pen_for
from tests.conformance.kits import KITS
from tests.conformance.strategies import GAMES, SEEDS, finished_matches
from tests.support import settle

pytestmark = pytest.mark.parametrize("game", GAMES)


@settings(max_examples=8)
@given(st.data())
def test_taking_over_with_the_recorded_moves_gives_the_recorded_result(game, data):
    match = data.draw(finished_matches(game))
    step = data.draw(st.integers(0, len(match.steps) - 1))
    taken = branch(match, Path("parent.jsonl"), step, [HUMAN] * len(match.seats))
    assert taken.overview() == match.overview(step)
    for later in range(step, len(match.steps)):
        for seat, move in match.played(later + 1).items():
            taken.submit(seat, move)
    assert taken.outcome == match.outcome


def hinted_screen(match, seat, share):
    """The hint at one of a seat's turns, and what both screens then show."""
    controller = Controller(match, Preferences(thoughts=True))
    playback = controller.playback
    playback.look_through(seat)
    steps = playback.track.steps
    turns = [
        m for m, n in enumerate(steps) if n < len(match.steps) and seat in match.steps[n].moves
    ]
    turns = [m for m in turns if playback.track.presenter(m).routine(False) is None]
    if not turns:
        return None
    playback.seek(turns[int(share * len(turns))])
    press(controller, "h")
    frame, surface = frame_of(settle(controller)), Surface((500, 360))
    assert frame.prompt.text.startswith("The coach's move: ")
    assert controller.coaching.advice.note.text
    assert frame.aim is not None
    FrameLayout().draw(pen_for(surface, frame), frame)
    boxes = [load_text_board(frame.game).draw(frame, 46, 17), *side_boxes(frame, 26, 19)]
    return frame, boxes, pygame.image.tobytes(surface, "RGB")


@settings(max_examples=6)
@given(st.data(), SEEDS)
def test_a_hint_and_its_screen_are_the_same_whatever_the_secrets(game, data, seed):
    match, rng = data.draw(finished_matches(game)), Random(seed)
    seat, share = rng.randrange(len(match.seats)), rng.random()
    twin = KITS[game].twin(match, seat, rng) if KITS[game].twin else match
    assert hinted_screen(twin, seat, share) == hinted_screen(match, seat, share)


def test_a_position_shows_as_its_picture_in_a_notebook(game):
    match = play(game, seed=2, level="easy", **KITS[game].stored)
    first, last = match.picture(0, size=(320, 180)), match.picture(size=(320, 180))
    assert first._repr_png_().startswith(b"\x89PNG")
    assert first != last
