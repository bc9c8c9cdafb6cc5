"""A review of a chase: its words for the net closing, and how near the window looks."""

from functools import cache

import pygame

from playhall.engine import start
from playhall.engine.games.cops import FOOT, ROBBER_SEAT, Piece
from playhall.viz.drawing.layout import FrameLayout
from playhall.viz.games.cops.routes import room_to_run
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.decisions import seat_track
from playhall.viz.session.game_page import GamePage
from playhall.viz.window.surface_pen import pen_for
from tests.support import after_keys


@cache
def caught():
    """The robber walks to the nearest bank, and waits there."""
    driver = start("cops", "human,champion-cop", seed=1)
    match = driver.match
    while not driver.run().over:
        briefing, view = match.briefings[0], match.view(0)
        moves = [match.game.fallback(briefing, view)]
        if view.phase == "move":
            city = briefing.city
            bank = min(city.banks, key=city.foot.steps_from(city.start).__getitem__)
            steps, here = city.foot.steps_to(bank), view.pieces[ROBBER_SEAT].corner
            goal = min((here, *city.foot.next[here]), key=steps.__getitem__)
            moves = [move for move in match.moves(0) if goal in move.split()] or moves
        match.submit(0, moves[0])
    return match


def test_the_robbers_room_shrinks_as_cops_come_near_or_move_first():
    city = caught().briefings[0].city
    ringed = dict(enumerate(Piece(corner, FOOT) for corner in city.foot.next[city.start]))
    far = {1: Piece(city.hq, FOOT)}
    assert room_to_run(city, city.start, ringed, 0) == 0
    assert room_to_run(city, city.start, far, 0) > room_to_run(city, city.start, far, 1) > 10


def test_a_robber_that_waits_is_told_first_of_its_room_and_then_of_the_net():
    match = caught()
    track = seat_track(match, 0, len(match.steps))
    told = [track.presenter(moment).tell_standing(False) for moment in range(track.last + 1)]
    first, *_, last = filter(None, told)
    assert "you are free, with" in first
    assert "the net is closing" in last


def test_the_window_closes_in_for_a_review_and_keeps_a_persons_own_zoom():
    page, layout = GamePage(Controller(caught(), Preferences())), FrameLayout()

    def zoom_after(keys):
        frame = after_keys(page, keys)
        layout.draw(pen_for(pygame.Surface((500, 360)), frame), frame)
        return layout.camera.zoom

    assert zoom_after("e") > 1
    assert zoom_after("escape") == 1
    layout.camera.step_in()
    assert zoom_after("e") == zoom_after("escape") == 2
