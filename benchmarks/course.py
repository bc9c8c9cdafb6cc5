"""Times `play grade` on the default Fruit Salad assignment: one student, and whole classes.

    course.py [own] [class] [large] [sandbox] [GAME ...]

A class is a Canvas zip of Python bots, spread evenly from the starter to the top of the ladder.
No two have the same files, so each plays all of its games. Linux only.
"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, suppress
from pathlib import Path

import psutil
from targets import PLAY, empty_home, missed, report

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.engine.course.made_up import canvas, write_folder, write_zip

LADDER_BOTS = Path(__file__).parent / "ladder_bots"
CLASS, LARGE = 30, 300


def bots_of(name):
    """The files of the starter, and of a bot for each idea in the handout."""
    folder = LADDER_BOTS / name
    helpers = {file.name: file.read_text() for file in folder.glob("[a-z]*.py")}
    ideas = [helpers | {"mine.py": file.read_text()} for file in sorted(folder.glob("[0-9]*.py"))]
    return [{"mine.py": Path(name, "starter", "mine.py").read_text()}, *ideas]


def download(name, size):
    bots = bots_of(name)
    students = {}
    for number in range(size):
        files = bots[number % len(bots)]
        students[f"Student {number}"] = files | {"mine.py": f"{files['mine.py']}\nID = {number}\n"}
    return write_zip(Path(f"{size}.zip"), canvas(students))


def grade(name, submissions, *flags):
    """The seconds that it takes, and the most megabytes that all its processes hold at once."""
    with tempfile.TemporaryDirectory() as out, tempfile.TemporaryFile() as printed:
        command = [*PLAY, "grade", name, submissions, "--out", out, "--json", *flags]
        start = time.perf_counter()
        process = psutil.Popen(command, stdout=printed, stderr=subprocess.DEVNULL)
        most = 0
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                most = max(most, sum(each.memory_info().rss for each in family))
                process.wait(1)
        seconds = time.perf_counter() - start
        printed.seek(0)
        students = json.load(printed)["students"]
    assert all((each["status"], each["faults"]) == ("ok", 0) for each in students)
    return seconds, most / 1e6


def new_assignment(name):
    game, _, role = name.partition(".")
    command = [*PLAY, "new-assignment", game, name, *(["--role", role] if role else [])]
    subprocess.run(command, check=True, capture_output=True)


def own_check(name):
    folders = [write_folder(Path(f"{name}-{n}"), files) for n, files in enumerate(bots_of(name))]
    slowest = max(grade(name, folder / "mine.py")[0] for folder in folders)
    report(f"{name}: a student's own check, the slowest of {len(folders)} bots", slowest, "s", 30)


def whole_class(name, measures):
    seconds, megabytes = grade(name, download(name, CLASS), "--seed", "1")
    report(f"{name}: {CLASS} students, in {megabytes:,.0f} MB", seconds, "s", 300)
    if "sandbox" in measures:
        bare, _ = grade(name, f"{CLASS}.zip", "--seed", "1", "--no-sandbox")
        report(
            f"{name}: the sandbox's cost, over {bare:.0f} s", 100 * (seconds / bare - 1), "%", 20
        )
    if "large" in measures:
        longer, megabytes = grade(name, download(name, LARGE), "--seed", "1")
        report(f"{name}: {LARGE} students, in {longer:,.0f} s", longer / seconds, "times", 12)
        report(f"{name}: {LARGE} students", megabytes, "MB", 2_000)


def main():
    known = {"own", "class", "large", "sandbox"}
    measures = known.intersection(sys.argv[1:]) or known
    with empty_home() as home, chdir(home):
        for name in [word for word in sys.argv[1:] if word not in known] or ["fruit"]:
            new_assignment(name)
            if "own" in measures:
                own_check(name)
            if measures - {"own"}:
                whole_class(name, measures)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
