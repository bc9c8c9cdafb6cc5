import threading

from playhall.engine import Bot, load_replay, play
from playhall.viz.session import playback
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.game_keys import press
from tests.support import PATIENCE, controller_for, settle


def keys(controller, *names):
    for name in names:
        press(controller, name)
        settle(controller)
    return frame_of(controller)


def replaying(tmp_path, game, bots=(), **options):
    play(game, bots, seed=1, record=tmp_path / "game", **options)
    return Controller(load_replay(tmp_path / "game"), Preferences())


def test_a_mistyped_move_costs_nothing():
    controller = settle(controller_for("gunslinger", person=0))
    frame = keys(controller, "9", "q", "enter")
    assert "The moves are hold" in frame.prompt.text
    assert "no seat 99" in keys(controller, "9", "9", "9", "backspace", "enter").prompt.text
    assert not controller.finished
    assert controller.turns.my_turn
    assert controller.match.steps == []


def test_undo_returns_to_the_persons_last_turn_and_is_saved():
    controller = settle(controller_for("fruit", person=3))
    assert "u" not in [hint.key for hint in frame_of(controller).keys]
    before = keys(controller, "p")
    keys(controller, "t")
    assert keys(controller, "u") == before
    assert len(load_replay(controller.path).steps) == len(controller.match.steps)


def test_other_seats_views_and_thoughts_stay_closed_until_the_game_ends():
    controller = settle(controller_for("fruit", person=1, players=3))
    controller.thoughts = True
    frame = keys(controller, "v", "home", "tab")
    assert (frame.viewpoint, frame.note) == ("Seen as you", None)
    assert "step" not in frame.timeline.label
    assert keys(controller, "end", "t", "t").card.title == "Result"
    frame = keys(controller, "r")
    assert frame.viewpoint == "Everything visible"
    assert "threshold" in frame.note.gauges
    assert keys(controller, "v", "v", "end", "u").viewpoint == "Seen as you"
    assert keys(controller, "v").viewpoint == "Seen as you"


def test_people_at_one_keyboard_get_a_hand_over_before_each_others_secrets():
    controller = controller_for("gunslinger", "human,g5,human")
    assert frame_of(controller).card
    assert "seat 0" in frame_of(settle(controller)).card.lines[0].text
    assert keys(controller, "x", "enter").card  # the keys of a move do nothing under the card
    assert keys(controller, "space").picture.me == 0
    assert "seat 2" in keys(controller, "1", "enter").card.lines[0].text
    frame = keys(controller, "space")
    assert (list(frame.picture.enemies), frame.picture.volley) == ([2], None)
    assert keys(controller, "1", "enter").picture.alive == (True, False, True)
    assert "Seat 2 took a move back" in keys(controller, "u", "x").card.lines[-1].text


def test_watching_moves_at_the_chosen_speed_and_sleeps_when_paused():
    controller = controller_for("gunslinger", speed=2)
    controller.playback.live.wait(PATIENCE)
    assert controller.tick(0) == 0.5
    controller.tick(0.4)
    assert controller.playback.moment == 0
    controller.tick(0.5)
    assert controller.playback.moment == 1
    press(controller, "-")
    assert controller.tick(0.5) == 1
    press(controller, "space")
    assert controller.tick(100) is None
    assert controller.playback.moment == 1


def test_paused_bots_stop_a_little_ahead_and_end_lets_them_finish(monkeypatch):
    monkeypatch.setattr(playback, "LEAD", 4)
    controller = controller_for("fruit")
    keys(controller, "space")
    assert len(controller.match.steps) == 4
    assert keys(controller, "end").card.title == "Result"


def test_stepping_events_and_views_in_a_replay(tmp_path):
    controller = replaying(tmp_path, "fruit")
    steps = len(controller.match.steps)
    assert keys(controller, "right", ".", ".", "left").timeline.label == f"step 2/{steps}"
    first_take = next(n for n in range(steps) if "take" in controller.match.played(n).values())
    keys(controller, "home", "]")
    assert controller.playback.step == first_take
    keys(controller, "]", "[")
    assert controller.playback.step == first_take
    seen = [keys(controller, "v").viewpoint for _ in range(13)]
    assert seen[0] == "Seen as seat 0 (g1-v0)"
    assert (seen[-1], controller.playback.step) == ("Everything visible", first_take)
    assert keys(controller, "v").timeline.last < steps / 2


def test_a_fault_is_marked_but_only_for_eyes_that_may_know(tmp_path):
    controller = replaying(tmp_path, "gunslinger", [Bot, "g5"])
    assert "crashed: NotImplementedError" in keys(controller, "]").prompt.text
    assert "crashed" in keys(controller, "v").log[-1].text
    frame = keys(controller, "v")
    assert not frame.timeline.markers
    assert not any("crashed" in line.text for line in frame.log)


def test_playing_again_deals_a_new_game_into_a_new_file():
    controller = settle(controller_for("fruit", person=0, players=2))
    keys(controller, "t", "t", "a")
    first, second = controller.games
    assert load_replay(first.recorder.path).complete
    assert first.match.deal != second.match.deal
    assert controller.turns.my_turn


def test_a_thinking_bot_holds_up_neither_undo_nor_quitting():
    thinking, release = threading.Event(), threading.Event()

    class Slow(Bot):
        def act(self, view):
            thinking.set()
            release.wait(PATIENCE)
            return "take"

    controller = settle(controller_for("fruit", [Slow], person=0, players=2))
    press(controller, "p")
    assert thinking.wait(PATIENCE)
    press(controller, "u")
    assert controller.turns.my_turn
    press(controller, "q")
    release.set()
    assert controller.finished
    assert load_replay(controller.path).steps == []
