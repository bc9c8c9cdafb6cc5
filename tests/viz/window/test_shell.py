"""The window, fed real pygame events on SDL's dummy display."""

import threading
from itertools import pairwise

import pygame
import pytest
from msgspec import structs
from pygame import Vector2

from playhall.engine import Bot, load_replay
from playhall.viz.cli.main import main
from playhall.viz.drawing.layout import FrameLayout
from playhall.viz.model.scene import Line
from playhall.viz.model.target import Target
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.game_page import GamePage
from playhall.viz.window import display
from playhall.viz.window.shell import IDLE_SECONDS, WindowShell
from playhall.viz.window.surface_pen import pen_for
from tests.support import PATIENCE, controller_for, settle


class Window:
    def __init__(self, controller):
        self.controller, self.shell, self.now = controller, WindowShell(GamePage(controller)), 0.0
        self.rest()

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        self.shell.turn(self.now)

    def rest(self):
        for _ in range(6):
            self.controller.playback.live.wait(PATIENCE)
            self.now += 2
            self.shell.turn(self.now)

    def key(self, name, mod=0):
        code = pygame.key.key_code(name)
        self.post(pygame.KEYDOWN, key=code, mod=mod, unicode=name if len(name) == 1 else "")
        self.post(pygame.KEYUP, key=code)

    def keys(self, *names):
        for name in names:
            self.key(name)
        self.rest()

    def find(self, **target):
        return next(
            r.center for r, t in self.shell.layout._pen.targets[::-1] if t == Target(**target)
        )

    def drag(self, *positions):
        self.post(pygame.MOUSEBUTTONDOWN, pos=positions[0], button=1)
        for start, end in pairwise(positions):
            self.post(pygame.MOUSEMOTION, pos=end, rel=Vector2(end) - start, buttons=(1, 0, 0))
        self.post(pygame.MOUSEBUTTONUP, pos=positions[-1], button=1)
        self.rest()

    def click(self, **target):
        self.drag(self.find(**target))

    @property
    def prompt(self):
        return self.shell.frame.prompt.text

    @property
    def pixels(self):
        return pygame.image.tobytes(self.shell.window.get_surface(), "RGB")


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    opened = []

    def open_(*arguments, **options):
        opened.append(Window(controller_for(*arguments, **options)))
        return opened[-1]

    yield open_
    for each in opened:
        each.controller.close()
        each.shell.window.destroy()
    pygame.display.quit()


def test_a_run_is_dragged_seen_and_then_confirmed(window):
    w = window("coins", "greedy", person=0)
    before = w.pixels
    w.drag(w.find(place="4"), w.find(place="8"), w.find(place="13"))
    assert (w.prompt, w.controller.match.steps) == ("Take 4, 8 and 13?", [])
    assert w.pixels != before
    w.click(key="enter")
    assert w.controller.match.played(1) == {0: "4 8 13"}


def test_clicks_stretch_a_run_and_a_click_on_it_takes_it(window):
    w = window("coins", "greedy", person=0)
    for place, prompt in [("1", "Take 1?"), ("5", "Take 5?"), ("14", "Take 5, 9 and 14?")]:
        w.click(place=place)
        assert w.prompt == prompt
    w.click(place="9")
    assert w.controller.match.played(1) == {0: "5 9 14"}


def test_a_bad_run_is_refused_in_the_prompt_with_its_kind(window):
    w = window("coins", "human,human")
    w.keys("5", "return")
    w.drag(w.find(place="1"), w.find(place="8"))
    assert "crooked" in w.prompt
    w.click(place="5")
    assert "already taken" in w.prompt
    w.keys("7", "space", "9", "return")
    assert "gap at 8" in w.prompt
    assert len(w.controller.match.steps) == 1


def test_a_whole_game_by_mouse_and_its_replay(window):
    w = window("coins", "memo", person=0, rows=4)
    while not w.shell.frame.card:
        w.click(place=w.controller.match.moves(0)[0])
        w.click(key="enter")
    w.click(key="r")
    track = w.shell.layout._pen.pixels(w.shell.layout._timeline_bar)
    w.drag(track.midleft, track.center, (track.right + 90, 5))
    assert w.controller.playback.at_end
    assert load_replay(w.controller.path).complete


def test_walking_by_arrow_number_pad_click_and_a_held_key(window):
    w = window("together", "hv", person=0, board="30x30")
    w.keys("up")
    w.keys("[1]")
    w.click(place="se")
    for _ in range(3):
        w.post(pygame.KEYDOWN, key=pygame.K_LEFT, mod=0, unicode="")
        w.rest()
    match = w.controller.match
    assert [match.played(n + 1)[0] for n in range(len(match.steps))] == ["n", "sw", "se", *"www"]


def test_it_animates_a_step_and_then_draws_nothing(window, monkeypatch):
    w = window("together", speed=1)
    w.keys("space")
    w.key("right")
    stages = [w.pixels]
    for _ in range(2):
        w.now += 0.1
        w.shell.turn(w.now)
        stages.append(w.pixels)
    assert len(set(stages)) == 3
    monkeypatch.setattr(w.shell.layout, "draw", None)
    monkeypatch.setattr(w.controller, "tick", None)
    assert w.shell.turn(w.now + 60) == IDLE_SECONDS


def test_zoom_pan_theme_numbering_and_size_each_change_the_picture(window):
    w = window("coins", person=0)
    seen = [w.pixels]
    for act in (
        lambda: w.post(pygame.MOUSEWHEEL, y=2),
        lambda: w.drag((60, 90), (30, 70)),
        lambda: w.key("right", pygame.KMOD_SHIFT),
        lambda: w.key("c"),
        lambda: w.key("n"),
    ):
        act()
        assert w.pixels not in seen
        seen.append(w.pixels)
    w.post(pygame.MOUSEWHEEL, y=-9)
    w.shell.window.size = (700, 500)
    w.post(pygame.WINDOWSIZECHANGED)
    w.click(place="21")
    assert (w.shell.window.get_surface().size, w.prompt) == ((700, 500), "Take 21?")


def test_on_a_hidpi_screen_it_draws_every_pixel_and_clicks_still_land(window):
    w = window("coins", person=0)
    real, (x, y) = w.shell.window, w.find(place="15")

    class Retina:
        size, flip, destroy = real.size, real.flip, real.destroy
        surface = pygame.Surface(Vector2(real.size) * 2)

        def get_surface(self):
            return self.surface

    w.shell.window = Retina()
    w.post(pygame.WINDOWSIZECHANGED)
    assert w.find(place="15") == pytest.approx((2 * x, 2 * y), abs=2)
    w.drag((x, y))
    assert w.prompt == "Take 15?"


def test_the_hand_over_card_shows_nothing_of_the_board(window):
    one = window("together", "human,human,hv", seed=1).pixels
    assert window("together", "human,human,hv", seed=2, board="20x20").pixels == one


def test_a_thinking_bot_freezes_nothing_and_closing_saves_the_game(window):
    release = threading.Event()

    class Slow(Bot):
        def act(self, view):
            release.wait(PATIENCE)
            return self.moves(view)[0]

    w = window("coins", [Slow], person=0)
    for name in ("1", "return"):
        w.key(name)
    before = w.pixels
    w.key("?")
    assert w.pixels != before
    w.post(pygame.QUIT)
    release.set()
    assert w.controller.finished
    assert load_replay(w.controller.path).played(1) == {0: "1"}


def test_sound_and_joysticks_are_never_started(window):
    window("coins")
    assert not pygame.mixer.get_init()
    assert not pygame.joystick.get_init()


def test_a_macs_copy_key_and_sideways_scrolling_do_nothing(window):
    shown = window("coins", "greedy,greedy")
    shown.keys("escape", "home", "b")
    shown.controller.card.cursor = 0
    shown.post(pygame.MOUSEWHEEL, x=1, y=0)
    assert shown.controller.card.cursor == 0
    try:
        shown.key("c", pygame.KMOD_LGUI)
    except KeyboardInterrupt:
        pytest.fail("Cmd+C quit the game")


def test_a_clash_with_the_pygame_package_is_named_with_its_cure(cli, tmp_path, monkeypatch):
    (tmp_path / "pygame-2.6.1.dist-info").mkdir()
    (tmp_path / "pygame-2.6.1.dist-info" / "METADATA").write_text("Name: pygame\nVersion: 2.6.1\n")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert display.why_no_window() is None
    pygame.display.quit()
    monkeypatch.syspath_prepend(tmp_path)
    status, _, err = cli("coins", "--ui", "window")
    assert status == 2
    assert "uninstall -y pygame pygame-ce" in err


def test_closing_the_window_in_a_game_from_the_home_screen_quits_both(cli, monkeypatch):
    enter = pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="\r")
    events, run = [enter, pygame.Event(pygame.QUIT)], WindowShell.run

    def run_after_next_event(shell):
        pygame.event.post(events.pop(0))
        run(shell)

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(WindowShell, "run", run_after_next_event)
    status, _, said = cli("--ui", "window")
    assert (status, events) == (0, [])
    assert "unfinished" in said


def test_neither_a_tip_nor_the_prompts_words_move_the_board_or_the_usual_button():
    def targets(**changes):
        frame = structs.replace(first, **changes)
        pen = pen_for(pygame.Surface((1280, 720)), frame)
        FrameLayout().draw(pen, frame)
        return {each: area for area, each in pen.targets if each.place or each.key in ("x", "?")}

    first = frame_of(settle(controller_for("gunslinger", person=0)))
    assert Target(key="x") in targets()
    assert targets(tip=Line("A tip."), prompt=Line("Go."), keys=first.keys[1:]) == targets()


def test_zoom_follows_the_persons_piece_and_a_pan_holds_until_it_moves(window):
    w = window("cops", person=0, level="easy")

    def shows_me():
        here = Target(place=w.shell.frame.picture.pieces[0].corner)
        return any(area.w and area.h for area, at in w.shell.layout._pen.targets if at == here)

    w.keys("z", "z")
    assert shows_me()
    for _ in range(12):
        w.key("left", pygame.KMOD_SHIFT)
    w.rest()
    assert not shows_me()
    for _ in range(2):
        w.keys("r")
        assert shows_me()


def test_a_window_that_cannot_be_made_is_refused_with_a_cure(monkeypatch, capsys):
    def refuse(*_, **__):
        raise pygame.error("Couldn't create window")

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame, "Window", refuse)
    assert main(["coins", "--human", "--ui", "window"]) == 2
    assert "(Couldn't create window).\nUse --ui terminal" in capsys.readouterr().err
    pygame.display.quit()
