"""A review names the flaw in a move, shows its refutation, and says what its cost counts."""

import re
from functools import cache

import pytest
from msgspec import structs

from playhall.engine import play, start
from playhall.engine.analysis.refutation import refuted
from playhall.engine.analysis.trying import Attempt
from playhall.engine.contract.notes import Note
from playhall.engine.games.coins.triangle import mask_of
from playhall.viz.games.coins.puzzles import CoinsPuzzles
from playhall.viz.games.coins.reasons import contrast_in, winning_runs
from playhall.viz.games.cops.routes import within_reach
from playhall.viz.model.frame import Flag
from playhall.viz.model.scene import Line
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.contrast import contrast_of
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.decisions import TurnJudge, judge_seat, seat_track
from playhall.viz.session.game_page import GamePage
from playhall.viz.session.review.panels import mistake_panel
from playhall.viz.session.review.wording import ONE_EXAMPLE
from playhall.viz.session.sequels import sequels_of
from playhall.viz.terminal.board import load_text_board
from playhall.viz.web.frame_view import FrameView
from playhall.viz.web.game_page import GameWebPage
from tests.support import after_keys
from tests.viz.session.test_review_screens import coins


@cache
def beside_a_cop():
    """The robber's first turn with both a safe step and one in a cop's reach, and those steps."""
    driver = start("cops", "human,mcgruff", seed=5)
    match = driver.match
    while not driver.run().over:
        briefing, view = match.briefings[0], match.view(0)
        move = match.game.fallback(briefing, view)
        if view.phase == "move":
            city = briefing.city
            unsafe = within_reach(city, view.cops.values())
            to_hq = city.foot.steps_to(city.hq)
            ways = {
                corner: each
                for each in match.moves(0)
                for corner in city.foot.next[view.pieces[0].corner]
                if corner in each.split()
            }
            rash = [each for corner, each in ways.items() if corner in unsafe]
            safe = [each for corner, each in ways.items() if corner not in unsafe]
            if rash and safe:
                return match, rash[0], safe[0]
            move = ways[min(ways, key=to_hq.__getitem__)]
        match.submit(0, move)
    raise AssertionError("The robber never had that choice.")


def among_idle_cops(move):
    match = beside_a_cop()[0].copy()
    first = len(match.steps)
    match.submit(0, move)
    for _ in range(10):
        for seat, view in list(match.waiting.items()):
            match.submit(seat, match.game.fallback(match.briefings[seat], view))
    assert not match.over
    return Attempt(match, first, 1, 1)


def test_an_arrest_that_the_cops_overlooked_is_found_and_a_safe_step_has_none():
    _, rash, safe = beside_a_cop()
    attempt = among_idle_cops(rash)
    found = refuted(attempt, 0)
    assert found.match.game.verdict(found.match.outcome, 0) == "lost"
    assert not attempt.match.over
    assert refuted(among_idle_cops(safe), 0) is None


def test_a_step_beside_a_cop_is_named_and_punished_at_once():
    match, rash, _ = beside_a_cop()
    mistake = TurnJudge(match, 0, len(match.steps)).judge(rash)
    contrast, (played, _) = contrast_of(match, mistake), sequels_of(match, mistake)
    assert re.fullmatch(r"Cops? \d.* can reach that corner\.", contrast.flaw)
    assert contrast.merit.startswith("It is out of reach")
    assert played.match.over
    assert not any(0 in step.moves for step in played.match.steps[played.start + 1 :])
    assert mistake.cost_words.endswith("on average")
    items = mistake_panel(mistake, contrast, "Played", ["", ""]).items
    told = [item.text for item in items if isinstance(item, Line)]
    assert {contrast.flaw, contrast.merit, ONE_EXAMPLE} <= set(told)


def test_an_exact_cost_is_the_difference_between_the_leads_that_are_shown():
    mistakes = [each for each in judge_seat(coins(), 0) if each.is_mistake]
    assert len(mistakes) > 1
    for mistake in mistakes:
        leads = []
        for sequel in sequels_of(coins(), mistake):
            mine, theirs = map(int, re.search(r"(\d+) to (\d+),", sequel.words).groups())
            assert (mine, theirs) == sequel.match.scores
            leads.append(mine - theirs)
        assert mistake.cost_words == f"{leads[1] - leads[0]} points in the final lead"


@pytest.mark.parametrize("last", ["wins", "loses"])
def test_a_review_of_coins_explains_a_win_as_a_puzzle_does(last):
    match, compared = start("coins", "human,human", rows=4, last=last).match, 0
    while not match.over:
        (seat,), step = match.waiting, len(match.steps)
        position = mask_of(match.view(seat).coins)
        played = match.moves(seat)[0]
        if winners := winning_runs(match.options, position):
            answer = match.game.text(winners[0])
            puzzle = CoinsPuzzles(seat_track(match, seat, step).presenter_at(step))
            contrast = contrast_in(match.options, position, played, answer)
            assert contrast.merit == puzzle.explanation(answer) != ""
            is_lost = match.game.parse(played) not in winners
            assert ("they can force a win" in contrast.flaw) == is_lost
            compared += 1
        match.submit(seat, played)
    assert compared > 2


def reviewed(game, **options):
    """A frame of a review of seat 0, at its first move."""
    viewer = Controller(play(game, seed=1, **options), Preferences())
    viewer.playback.look_at(0, 0)
    return structs.replace(frame_of(viewer), is_study=True)


def test_weights_in_a_ring_are_whole_and_only_shown_under_their_legend():
    frame = structs.replace(
        reviewed("gunslinger"), note=Note(heat=dict.fromkeys(map(str, range(10)), -0.5961))
    )

    def text(**marks):
        box = load_text_board("gunslinger").draw(structs.replace(frame, **marks), 46, 16)
        return "\n".join(line.plain for line in box.lines)

    assert text().count("-0.6") == 10
    assert "0.6" not in text(aim=3) + text(aim=3, regret=2)


def test_a_phone_gives_a_reviewed_map_the_room_of_its_pad():
    frame = reviewed("together", players=2, board="12x9")
    in_play = structs.replace(frame, is_study=False)
    studied, played = (FrameView().board.drawing(each).svg for each in (frame, in_play))
    assert "pieces" in played
    assert "pieces" not in studied


def test_a_phone_shows_flags_that_would_overlap_as_ticks(monkeypatch):
    page = GamePage(Controller(coins(), Preferences()))
    frame = after_keys(page, "e")
    flags = [Flag(moment, "?", "orange", f"mistake {moment}") for moment in (10, 11, 40)]
    timeline = structs.replace(frame.timeline, moment=0, last=60, flags=flags)
    monkeypatch.setattr(page, "frame", lambda: structs.replace(frame, timeline=timeline))
    html = "".join(GameWebPage(page).html())
    assert re.findall(r'crowded"[^>]*"mistake (\d+)"', html) == ["11"]
