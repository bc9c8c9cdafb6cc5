"""The result card, par on a screen, and the running score."""

import json
import re
import threading

import pytest

from playhall.engine import load_replay, play
from playhall.engine.analysis.par import par_of
from playhall.engine.replay.pars import Par, stored_pars
from playhall.viz.model.presenter import load_presentation
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.game_keys import press
from playhall.viz.session.game_page import GamePage
from playhall.viz.session.result import par_task
from playhall.viz.session.result.generic_ending import generic_ending
from playhall.viz.session.track import Track
from tests.support import PATIENCE, after_keys, controller_for, eventually, settle
from tests.viz.session.endings import figures, finish, with_par

# With two rows of coins, taking two leaves the last one to the other seat.
WINNING, LOSING = "1 2", "1"


def coins(bots="champion", person=0):
    return controller_for("coins", bots, person, rows=2)


def after(controller, move):
    settle(controller).turns.move(move)
    return finish(controller)


@pytest.mark.parametrize(
    ("move", "words", "tone"), [(WINNING, "You win", "green"), (LOSING, "You lost", "red")]
)
def test_the_card_and_the_prompt_agree_on_the_verdict(move, words, tone):
    controller = after(coins(), move)
    headline = frame_of(controller).card.headline
    assert (headline.text, headline.tone) == (words, tone)
    press(controller, "escape")
    prompt = frame_of(controller).prompt
    assert (prompt.text.lower(), prompt.tone) == (f"{words}: {headline.why}".lower(), tone)

    replay = Controller(load_replay(controller.path), Preferences())
    replay.show_result()
    assert frame_of(replay).card.headline == headline


def test_a_spectator_and_people_at_one_keyboard_are_told_who_won():
    watched = frame_of(finish(coins("champion,random", None))).card
    assert (watched.headline.text, watched.headline.figures) == ("champion wins", [])
    shared = frame_of(after(coins("human,human", None), WINNING)).card
    assert shared.headline.text == "Seat 0 wins"
    assert [line.text[:15] for line in shared.lines[:2]] == ["Seat 0, you won", "Seat 1, you los"]


def test_one_key_goes_to_the_key_moment_and_enter_comes_back():
    controller = finish(controller_for("fruit", "fixed", 1, players=4))
    card, ending = frame_of(controller).card, controller.scoreboard.shown.ending(1)
    press(controller, "m")
    frame = frame_of(settle(controller))
    assert (frame.card, controller.playback.shown_step) == (None, ending.step)
    assert frame.prompt.text == ending.turning_point
    press(controller, "enter")
    assert frame_of(controller).card == card
    assert (controller.playback.at_end, controller.playback.viewpoint) == (True, 1)


def test_the_generic_ending_names_the_rival_and_where_the_lead_was_taken_for_good():
    match, presentation = play("fruit", "3xfixed", seed=3), load_presentation("fruit")
    (winner,) = match.outcome.winners
    loser = (winner + 1) % 3
    ending = generic_ending(match, presentation, loser)
    best, own = match.scores[winner], match.scores[loser]
    assert ending.why == f"fixed (seat {winner}) scored {best} to your {own}"
    assert 0 < ending.step <= len(match.steps)
    assert f"(seat {winner}) took the lead" in ending.turning_point
    assert "you took the lead" in generic_ending(match, presentation, winner).turning_point


def test_par_is_on_the_card_in_the_review_and_stored(cli):
    controller = finish(with_par("fruit", "fixed", 0, players=6))
    match = controller.match
    par = par_of(match, 0)
    gap = par.score - match.scores[0]
    assert gap > 0
    assert figures(controller)[f"Par {par.score:g}"] == f"{gap:g} worse than par"
    assert stored_pars() == {(controller.path.name, match.seed, 0): par}
    assert f"{gap:g} worse than par" in repr(after_keys(GamePage(controller), "e").panels)
    assert json.loads(cli("review", controller.path, "--json")[1])["par"] == par.score
    assert f"{gap:g} worse than par" in cli("review", controller.path, "--ui", "plain")[1]


def test_fewer_rounds_are_better_than_par(monkeypatch):
    monkeypatch.setattr(par_task, "par_of", lambda *_: Par(10, 20, 0))
    controller = finish(with_par("together", "herd", 0, max_rounds=3))
    assert figures(controller) == {"Your score": "3", "Par 10": "7 better than par"}


def test_nothing_tells_of_par_until_the_game_is_over(monkeypatch, cli):
    def frames_in_play(par):
        monkeypatch.setattr(par_task, "par_of", lambda *_: par)
        controller = with_par("fruit", "fixed", 1, players=3)
        controller.scoreboard.shown.par_task.wait()
        frames = []
        while settle(controller).turns.my_turn:
            frames.append(frame_of(controller))
            assert not any(file == controller.path.name for file, _, _ in stored_pars())
            assert json.loads(cli("review", controller.path, "--json")[1])["par"] is None
            controller.turns.move("take")
        return frames, figures(controller)

    low, high = frames_in_play(Par(1, 20, 0)), frames_in_play(Par(900, 20, 20))
    assert low[0] == high[0] != []
    assert low[1] != high[1]


def test_a_slow_par_holds_up_nothing_and_is_filled_in(monkeypatch):
    may_end, woken = threading.Event(), threading.Event()
    monkeypatch.setattr(par_task, "par_of", lambda *_: may_end.wait(PATIENCE) and Par(22, 8, 8))
    controller = with_par("coins", "champion", 0, rows=2)
    settle(controller).turns.move(WINNING)
    assert figures(settle(controller))["Par"] == "working it out…"
    controller.on_change = woken.set
    may_end.set()
    assert woken.wait(PATIENCE)
    assert "Par 22" in figures(controller)


def test_quitting_ends_the_work_on_par(monkeypatch):
    has_begun = threading.Event()

    def endless(match, seat, between_steps):
        has_begun.set()
        while True:
            between_steps()

    monkeypatch.setattr(par_task, "par_of", endless)
    controller = with_par("coins", "champion", 0, rows=2)
    task = controller.scoreboard.shown.par_task
    task.hurry()
    assert has_begun.wait(PATIENCE)
    controller.close()
    eventually(lambda: not task.busy)


def test_again_keeps_a_running_score_and_an_undo_counts_once():
    controller = after(with_par("coins", "champion", 0, rows=2), WINNING)
    won = controller.match.scores[0]
    press(controller, "a")
    assert frame_of(settle(controller)).score == "Won 1, lost 0 · at par"
    after(controller, LOSING)
    score = f"won 1, lost 1 · {won - controller.match.scores[0]} worse than par"
    assert any(score in line.text for line in frame_of(controller).card.lines)
    while controller.can_undo:
        controller.undo()
    press(after(controller, WINNING), "a")
    assert frame_of(settle(controller)).score == "Won 2, lost 0 (1 with help) · at par"


@pytest.mark.parametrize(
    ("game", "bots"),
    [
        ("gunslinger", "10xg5-trigger"),
        ("coins", "2xrandom"),
        ("fruit", "4xfixed"),
        ("together", "5xherd"),
    ],
)
def test_the_key_moment_is_dated_as_the_log_dates_it(game, bots):
    match, presentation = play(game, bots, seed=1), load_presentation(game)
    ending = generic_ending(match, presentation, None)
    track = Track(match, presentation, None)
    track.catch_up(len(match.steps))
    line = next(line for line in track.lines_of(track.steps.index(ending.step)) if line.marker)
    clock = ending.turning_point.partition(":")[0]
    assert clock.split()[-1] == re.sub(r"\D", "", line.when)
