"""The real program in a real terminal, stopped in the ways that people stop it."""

import os
import shlex
import shutil
import signal
import subprocess

import pytest

from playhall.engine import load_replay
from playhall.viz.session.decisions import review_seat
from tests.past_games import save_game
from tests.support import PLAY, eventually

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")


class Terminal:
    def __init__(self):
        # A name of its own, since the last test's server may still be closing.
        self.server = ["tmux", "-u", "-f", os.devnull, "-L", f"playhall-{os.urandom(6).hex()}"]

    def tmux(self, *arguments):
        return subprocess.run(
            [*self.server, *arguments], capture_output=True, encoding="utf-8"
        ).stdout

    def start(self, *arguments):
        command = f"{shlex.join([*PLAY, *arguments])}; echo status $?; sleep 100"
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", command)

    def after(self, text, *keys):
        eventually(lambda: text in self.tmux("capture-pane", "-p"))
        self.tmux("send-keys", *keys)


@pytest.fixture
def terminal():
    terminal = Terminal()
    yield terminal
    terminal.tmux("kill-server")


@pytest.mark.parametrize("how", ["q", "ctrl+c", "closed", "kill -9"])
def test_however_it_stops_the_replay_opens_up_to_its_last_step(terminal, home, how):
    terminal.start("gunslinger", "--human", "--bots", "g5")
    terminal.after("round 1 ", "x")
    terminal.after("round 2 ", "x")
    terminal.after("round 3 ")
    if how == "closed":
        terminal.tmux("kill-server")
    elif how == "kill -9":
        group = int(terminal.tmux("display-message", "-p", "#{pane_pid}"))
        os.killpg(group, signal.SIGKILL)
    else:
        terminal.after("round 3 ", "q" if how == "q" else "C-c")
        terminal.after(f"status {0 if how == 'q' else 130}")
        assert "Saved as" in terminal.tmux("capture-pane", "-p")
    (path,) = (home / "replays").iterdir()
    replay = load_replay(path)
    assert (len(replay.steps), replay.complete, replay.damage) == (2, False, None)


def test_bare_replay_lists_saved_games_and_steps_through_one(terminal, cli):
    cli("fruit", "--seed", 7)
    terminal.start("replay")
    terminal.after("wins with", "Enter")
    terminal.after("step 0/", "Right", "Right")
    terminal.after("step 2/", "Left")
    terminal.after("step 1/", "q")
    terminal.after("Saved games", "Escape")
    terminal.after("status 0")


def test_a_lost_game_is_reviewed_watched_and_tried_again(terminal):
    path = save_game("coins", "hard", seed=1, options={"rows": 5})
    worst = review_seat(load_replay(path), 0).mistakes[0]
    terminal.start("review", str(path), "--ui", "terminal")
    terminal.after("The coach found", "Enter")
    terminal.after("Imagined: The reply is", "f")
    terminal.after(f"what could follow “{worst.played}”", "t")
    terminal.after("Find a better move", worst.advice.move, "Enter")
    terminal.after("Well done!", "q")
    terminal.after("status 0")


def test_a_users_bot_plays_under_the_running_app_and_q_ends_it_in_mid_thought(terminal, tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time\nfrom playhall.engine import Bot\nclass Slow(Bot):\n def act(self, view):\n"
        "  print('noise'); time.sleep(999 * (view.round > 1)); return 'shoot 0'"
    )
    terminal.start(
        "gunslinger",
        "--human",
        "--bot",
        str(tmp_path / "slow.py"),
        "--players",
        "2",
        "--time-limit",
        "999",
    )
    terminal.after("round 1 ", "x")
    terminal.after("shot at you", "q")
    terminal.after("status 0")
    assert "noise" not in terminal.tmux("capture-pane", "-p")
