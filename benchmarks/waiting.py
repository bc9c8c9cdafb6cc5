"""How long a person waits for the first screen and in a lesson, and what a paused screen costs.

The terminal is a real pseudo-terminal, and the window is SDL's unseen one. Linux only.
"""

import fcntl
import os
import pty
import statistics
import struct
import subprocess
import sys
import termios
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from targets import PLAY, empty_home, missed, report, seconds

from playhall.engine.contract.registry import game_names
from playhall.engine.support.toml_files import shipped
from playhall.viz.lesson.lesson import Lesson
from playhall.viz.lesson.script import find_script

# The command itself, but saying when it has first drawn.
WINDOW = """
import sys
from playhall.viz.cli.main import main
from playhall.viz.drawing.layout import FrameLayout
draw = FrameLayout.draw
def draw_and_say(*arguments):
    draw(*arguments)
    print("drawn", flush=True)
    FrameLayout.draw = draw
FrameLayout.draw = draw_and_say
main(sys.argv[1:])
"""


@contextmanager
def screen(ui, *arguments):
    """Gives the process, and the seconds until it had drawn."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    command = PLAY if ui == "terminal" else [sys.executable, "-c", WINDOW]
    sign = ("╭" if ui == "terminal" else "drawn").encode()
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "TERM": "xterm-256color"}
    start, seen = time.perf_counter(), b""
    process = subprocess.Popen(
        [*command, *arguments, "--ui", ui],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=environment,
    )
    os.close(theirs)
    try:
        while sign not in seen:
            seen += os.read(ours, 65_536)
        waited = time.perf_counter() - start
        threading.Thread(target=drain, args=[ours], daemon=True).start()
        yield process, waited
    finally:
        process.kill()
        process.wait()


def drain(terminal):
    try:
        while os.read(terminal, 65_536):
            pass
    except OSError:
        os.close(terminal)


def first_screen(ui, *arguments, times=7):
    waits = []
    for _ in range(times):
        with screen(ui, *arguments) as (_, waited):
            waits.append(waited)
    return statistics.median(waits)


def share_of_a_core(process, over=10):
    def used():
        fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    time.sleep(2)
    before = used()
    time.sleep(over)
    return 100 * (used() - before) / over


for ui in ("terminal", "window"):
    with empty_home():
        report(f"{ui}: the home screen", first_screen(ui), "s", 1)
        for game in game_names():
            report(f"{ui}: {game} --human", first_screen(ui, game, "--human"), "s", 1)
        with screen(ui, "fruit", "--human") as (waiting, _):
            report(f"{ui}: paused", share_of_a_core(waiting), "% of a core", 2)
for name in shipped("lessons"):
    with empty_home():
        report(f"{name}: the first scene", first_screen("window", "demo", name, times=1), "s", 2)
        # The longest that a scene can wait is for all of them, by skipping straight to it.
        lesson = Lesson(find_script(name))
        report(
            f"{name}: its tournaments", seconds(lambda x=lesson: list(x.play_contests())), "s", 10
        )
sys.exit(bool(missed))
