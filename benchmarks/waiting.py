"""How long a person waits for the first screen and in a lesson, and what a paused screen costs.

Linux only.
"""

import os
import statistics
import sys
import time
from pathlib import Path

from first_screen import open_screen, seconds_to_first_screen
from targets import empty_home, missed, report, seconds

from playhall.engine.contract.registry import game_names
from playhall.engine.support.toml_files import shipped
from playhall.viz.lesson.lesson import Lesson
from playhall.viz.lesson.script import find_script


def first_screen(ui, *arguments, times=7):
    return statistics.median(seconds_to_first_screen(ui, *arguments) for _ in range(times))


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
        with open_screen(ui, "fruit", "--human") as (waiting, _):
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
