"""Rights, secrets and real shells, when several screens share a game."""

import asyncio
import threading
import traceback
from random import Random

import pytest

from playhall.engine import Bot, IllegalMove, load_replay
from playhall.engine.table.connection import Rights
from playhall.viz.plain.shell import PlainShell
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.build_prompt import WAITING
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.game_keys import press
from playhall.viz.session.game_page import GamePage
from playhall.viz.terminal.shell import TerminalShell
from playhall.viz.window.shell import WindowShell
from tests.support import PATIENCE, eventually, screen_text
from tests.two_screens import Screen, live_game, play_until, rest


def labels(screen):
    return [label.label for label in screen.frame.keys]


def test_without_the_rights_there_is_no_hint_and_no_undo():
    live = live_game("gunslinger", people=[0])
    screen = Screen(live, 0, rights=Rights(undo=False, hints=False))
    screen.press("x", "h", "u")
    assert not {"hint", "undo"} & set(labels(screen))
    assert (len(live.match.steps), live.match.hints, live.match.undos) == (1, 0, 0)
    connection = screen.controller.playback.connection
    with pytest.raises(IllegalMove, match="Undo is off"):
        connection.undo(0, 0, 0)
    with pytest.raises(IllegalMove, match="Hints are off"):
        connection.record_hint(screen.controller.turns.open_turn, "hold")
    assert {"hint", "undo"} <= set(labels(Screen(live, 0)))


def test_a_screen_moves_only_its_own_seats_and_only_while_it_is_there():
    live = live_game("gunslinger")
    first, second = Screen(live, 0), Screen(live, 1)
    connection = first.controller.playback.connection
    own, others = (screen.controller.turns.open_turn for screen in (first, second))
    with pytest.raises(IllegalMove, match="Seat 1 is not yours"):
        connection.submit(others, "hold")
    first.press("q")
    with pytest.raises(IllegalMove, match="Seat 0 is not yours"):
        connection.submit(own, "hold")
    with pytest.raises(ValueError, match="only have people's seats"):
        Screen(live, 2)


def test_a_spectator_needs_the_right_to_see_and_follows_the_people():
    live = live_game("gunslinger")
    with pytest.raises(ValueError, match="needs a seat"):
        Screen(live)
    screens = Screen(live, 0), Screen(live, 1), Screen(live, rights=Rights(other_views=True))
    play_until(lambda: len(live.match.steps) == 2, *screens)
    assert (screens[2].frame.viewpoint, screens[2].frame.timeline.label) == (
        "Everything visible",
        "step 2/2",
    )


def test_waiting_looks_the_same_whether_a_person_or_a_bot_holds_the_bowl():
    thinking, release = threading.Event(), threading.Event()

    class Slow(Bot):
        def act(self, view):
            thinking.set()
            release.wait(PATIENCE)
            return "pass"

    live = live_game("fruit", people=(0, 2), bots=[Slow] * 3)
    first, last = Screen(live, 0), Screen(live, 2)
    for_a_person = last.frame
    first.controller.draft.play("pass")
    assert thinking.wait(PATIENCE)
    last.controller.tick(99)
    assert last.frame == for_a_person
    assert last.frame.prompt.text == WAITING
    release.set()


def test_a_turn_is_numbered_by_the_seats_own_moves_and_not_by_the_step():
    live = live_game("fruit", people=[5])
    screen = Screen(live, 5)
    assert len(live.match.steps) > 0
    assert screen.controller.turns.open_turn.number == 0
    screen.press("p")
    assert screen.controller.turns.open_turn.number == 1


def test_undo_while_waiting_takes_back_only_the_move_that_waits():
    live = live_game("gunslinger")
    first, second = Screen(live, 0), Screen(live, 1)
    play_until(lambda: len(live.match.steps) == 1, first, second)
    first.press("x", "u")
    assert (len(live.match.steps), first.my_turn) == (1, True)
    assert len(load_replay(live.recorder.path).steps) == 1


def test_a_draft_and_a_hint_end_with_their_turn_when_another_tab_plays_it():
    live = live_game("gunslinger", people=[0])
    tab, other_tab = Screen(live, 0), Screen(live, 0)
    tab.press("1")
    press(tab.controller, "escape")
    press(tab.controller, "h")
    tab.controller.coaching.pending_hint.wait()
    tab.controller.draft.type("2")
    other_tab.press("x")
    rest(tab, other_tab)
    assert (tab.frame.typed, tab.frame.aim, tab.frame.note) == (None, None, None)
    assert live.match.hints == 0


def test_one_screens_pause_does_not_stop_the_bots_for_another():
    live = live_game("gunslinger", people=[0])
    playing, paused = Screen(live, 0), Screen(live, rights=Rights(other_views=True))
    paused.controller.playback.connection.run_to(0)
    playing.press("x", "x")
    assert len(live.match.steps) == 2


def test_closing_the_game_tells_every_screen():
    live = live_game("gunslinger")
    screens = Screen(live, 0), Screen(live, 1)
    live.close()
    rest(*screens)
    for screen in screens:
        assert not screen.my_turn
        assert "has been closed" in screen.frame.prompt.text


@pytest.mark.parametrize("game", ["cops", "gunslinger"])
def test_screens_on_their_own_threads_leave_a_sound_replay(game):
    live, failures = live_game(game), []

    def mash(seat):
        rng = Random(seat)
        controller = Controller(live, Preferences(speed=256), seats=[seat % 2])
        try:
            for now in range(150):
                controller.tick(now)
                if controller.turns.my_turn and rng.random() < 0.8:
                    controller.draft.play(rng.choice(controller.turns.legal_moves()))
                else:
                    press(controller, rng.choice(["u", "end", "end", "left", "r", "enter", "v"]))
                frame_of(controller)
        except Exception:
            failures.append(traceback.format_exc())

    threads = [threading.Thread(target=mash, args=[seat]) for seat in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(PATIENCE)
    live.close()
    assert not failures, failures[0]
    replay = load_replay(live.recorder.path)
    assert replay.damage is None
    assert [step.moves for step in replay.steps] == [step.moves for step in live.match.steps]


@pytest.fixture
def coins():
    """Seat 0's screen, and a controller for seat 1 that has yet to be given a shell."""
    live = live_game("coins", rows=3)
    yield Screen(live, 0), Controller(live, Preferences(speed=256), seats=[1])
    live.close()


def test_the_terminal_wakes_with_no_key_pressed(coins):
    other, controller = coins

    async def shows(app, text):
        async with asyncio.timeout(PATIENCE):
            while not text(screen_text(app)):
                await asyncio.sleep(0.01)

    async def run():
        async with TerminalShell(GamePage(controller)).run_test(size=(80, 24)) as pilot:
            await shows(pilot.app, lambda text: WAITING in text)
            await pilot.pause(0.1)
            await asyncio.to_thread(other.move)
            await shows(pilot.app, lambda text: WAITING not in text and controller.turns.my_turn)

    asyncio.run(run())
    assert controller.playback.moment == 1


def test_the_window_wakes_with_no_key_pressed(coins, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    other, controller = coins
    shell = WindowShell(GamePage(controller))
    for now in range(3):
        shell.turn(now)
    assert shell.frame.prompt.text == WAITING
    other.move()
    for now in range(3, 6):
        shell.turn(now)
    assert shell.frame.my_turn
    shell.window.destroy()


def test_plain_mode_says_that_it_waits_and_wakes(coins, monkeypatch, capsys):
    other, controller = coins
    monkeypatch.setattr("sys.stdin.readline", lambda: "quit\n")
    thread = threading.Thread(target=PlainShell(controller).run, daemon=True)
    thread.start()
    eventually(lambda: WAITING in capsys.readouterr().out)
    other.move()
    thread.join(PATIENCE)
    assert controller.finished
    assert controller.playback.moment == 1
