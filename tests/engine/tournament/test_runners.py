"""Real processes: wherever games are played, and whatever is killed, the scores are the same."""

import contextlib
import json
import os
import sys
import time

import psutil
import pytest

from tests.ctrl_c import OWN_CONSOLE, stop
from tests.support import PLAY, needs_sandbox, not_under_wine, thorough_only

DASK = [sys.executable, "-m", "dask"]
GAMES = 120
# While the file `hold` exists, a bot that has played a few games waits: the run cannot end early.
BOT = """import os, time
import helper
from playhall.engine import Bot
class Mine(Bot):
    def act(self, view):
        helper.moves += 1
        while helper.moves > 8 and os.path.exists({hold!r}):
            open({hold!r} + f"-{{os.getpid()}}", "w").close()
            time.sleep(0.02)
        return self.rng.choice(self.moves(view))
"""
# For a run of one deal: a process or a loaded copy that starts twice has met that deal twice.
ONE_GAME_ONLY = """from playhall.engine import Bot
STARTS = []
class Once(Bot):
    def start(self):
        STARTS.append(1)
        assert len(STARTS) == 1
    def act(self, view):
        return "take"
"""
RUN = (
    f"tournament fruit --bots ./mine.py,dumb,g1-v0 --platter mix.txt --games {GAMES} --seed 5 "
    "--time-limit 60 --json"
).split()


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def scores(folder):
    games = map(json.loads, (folder / "games.jsonl").read_text().splitlines())
    return sorted((game["game"], game["scores"], game.get("faults")) for game in games)


def alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def worker_of(bot):
    """On Windows, a venv's launcher stands between the two."""
    parents = psutil.Process(bot).parents()
    return next(one for one in parents if "python_child" not in " ".join(one.cmdline()))


class Hall:
    def __init__(self, folder):
        self.folder, self.out, self.hold = folder, folder / "out", folder / "hold"
        self.started = []

    def start(self, *command, cwd=None):
        with (self.folder / f"{len(self.started)}.log").open("w") as log:
            command = list(map(str, command))
            self.started.append(
                psutil.Popen(command, cwd=cwd, stdout=log, stderr=log, **OWN_CONSOLE)
            )
        return self.started[-1]

    def play(self, *flags):
        return self.start(*PLAY, *RUN, "--out", "out", *flags)

    def held_workers(self):
        """Waits for two workers to be in the middle of a game."""
        until(lambda: len(list(self.folder.glob("hold-*"))) == 2)
        return [worker_of(int(file.name[5:])) for file in self.folder.glob("hold-*")]


@pytest.fixture
def hall(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    hall = Hall(tmp_path)
    (tmp_path / "mine.py").write_text(BOT.format(hold=str(hall.hold)))
    (tmp_path / "helper.py").write_text("moves = 0")
    (tmp_path / "mix.txt").write_text("1 2 3 4 5 6 7 8 9 10 11 12")
    assert cli(*RUN, "--jobs", 1, "--out", "alone")[0] == 0
    hall.expected = scores(tmp_path / "alone")
    assert len(hall.expected) == GAMES
    hall.hold.touch()
    yield hall
    for process in hall.started:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
        process.wait()


def test_two_jobs_survive_a_killed_worker_and_keep_the_folder_to_themselves(hall, cli):
    run = hall.play("--jobs", 2)
    worker, _ = hall.held_workers()
    assert "Another tournament is using out" in cli(*RUN, "--out", "out", "--jobs", 1)[2]
    assert worker in run.children(recursive=True)
    its_own = worker.children(recursive=True)
    worker.kill()
    until(lambda: not any(map(alive, its_own)))
    hall.hold.unlink()
    assert run.wait(60) == 0
    assert scores(hall.out) == hall.expected


@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_leaves_no_process_and_carries_on(hall, cli, how):
    run = hall.play("--jobs", 2)
    hall.held_workers()
    family = run.children(recursive=True)
    assert len(family) >= 4
    stop(run, how)
    assert (run.wait(60) == 130) == (how == "SIGINT")
    until(lambda: not any(map(alive, family)))
    assert "Traceback" not in (hall.folder / "0.log").read_text()
    assert 0 < len(scores(hall.out)) < GAMES
    hall.hold.unlink()
    assert cli(*RUN, "--out", "out", "--jobs", 1)[0] == 0
    assert scores(hall.out) == hall.expected


class Dask:
    """A scheduler on the loopback address. Its workers run in another folder than the client."""

    LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")

    def __init__(self, hall):
        self.hall = hall
        self.folder = hall.folder / "elsewhere"
        card = hall.folder / "scheduler.json"
        flags = ("--port", 0, "--scheduler-file", card)
        hall.start(*DASK, "scheduler", *self.LOCAL, *flags, cwd=self.folder)
        until(lambda: card.exists() and card.read_text().endswith("}"))
        self.address = json.loads(card.read_text())["address"]

    def add_worker(self):
        flags = (*self.LOCAL, "--nthreads", 1, "--no-nanny")
        return self.hall.start(*DASK, "worker", self.address, *flags, cwd=self.folder)


dask_starts = not_under_wine("Dask waits for ever for the clock to be as coarse as Windows' is")


@pytest.fixture
def dask(hall, monkeypatch):
    pytest.importorskip("distributed")
    (hall.folder / "elsewhere").mkdir()
    monkeypatch.setenv("TMPDIR", str(hall.folder / "elsewhere"))
    return Dask(hall)


@dask_starts
def test_dask_gets_the_files_and_survives_a_killed_worker(hall, dask):
    workers = [dask.add_worker()]
    run = hall.play("--scheduler", dask.address)
    until(lambda: list(hall.folder.glob("hold-*")))
    (hall.folder / "helper.py").write_text("broken, before the second worker joins")
    workers.append(dask.add_worker())
    assert all({one, one.parent()} & set(workers) for one in hall.held_workers())
    bots = [child for worker in workers for child in worker.children(recursive=True)]
    assert any(f"{dask.folder}{os.sep}" in " ".join(bot.cmdline()) for bot in bots)
    workers[0].kill()
    hall.hold.unlink()
    assert run.wait(60) == 0
    assert scores(hall.out) == hall.expected
    until(lambda: not any(map(alive, bots)))


@thorough_only
@dask_starts
def test_dask_starts_the_bots_on_a_worker_and_keeps_nothing_of_a_killed_client(hall, dask, cli):
    import distributed

    def run(bot, *flags):
        line_up = ("--bots", f"{bot},dumb,g1-v0", "--games", 3, "--time-limit", 60)
        return cli("tournament", "fruit", *line_up, "--scheduler", dask.address, *flags)

    def kept(dask_scheduler):
        return [*dask_scheduler.tasks, *dask_scheduler.worker_plugins]

    worker = dask.add_worker()
    (hall.folder / "reads.py").write_text(f"open('mix.txt').close()\n{ONE_GAME_ONLY}")
    status, _, err = run("./reads.py", "--out", "out")
    assert (status, hall.out.exists()) == (2, False)
    assert "On the worker at tcp://127.0.0.1" in err
    assert "./reads.py cannot start: FileNotFoundError" in err
    assert "(reads.py, line 1)" in err

    (hall.folder / "once.py").write_text(ONE_GAME_ONLY)
    assert run("./once.py", "--strict")[0] == 0

    killed = hall.play("--scheduler", dask.address)
    until(lambda: list(hall.folder.glob("hold-*")))
    with distributed.Client(dask.address, set_as_default=False) as client:
        assert any("playhall" in key for key in client.run_on_scheduler(kept))
        killed.kill()
        until(lambda: set(client.run_on_scheduler(kept)) <= {"shuffle"})  # Dask's own plugin
    assert alive(worker)


@pytest.mark.parametrize("where", ["--jobs=2", "--in-process"])
def test_neither_the_warm_up_nor_a_rotation_shows_a_bot_its_deal_again(tmp_path, cli, where):
    (tmp_path / "once.py").write_text(ONE_GAME_ONLY)
    line_up = f"{tmp_path}/once.py,dumb,g1-v0"
    flags = ("--games", 3, "--time-limit", 60, "--strict", where)
    assert cli("tournament", "fruit", "--bots", line_up, *flags)[0] == 0


@thorough_only
@needs_sandbox
def test_a_dask_worker_uses_the_sandbox_or_refuses(hall, dask, cli, monkeypatch):
    mark = hall.folder / "mark"
    spy = f"import os\nos.system('echo > {mark}')\nopen('mix.txt').close()\n{ONE_GAME_ONLY}"
    (hall.folder / "spy.py").write_text(spy)
    run = ("tournament", "fruit", "--bots", "./spy.py,dumb,g1-v0", "--games", 3, "--time-limit", 60)
    run += ("--scheduler", dask.address, "--sandbox", "--strict")
    dask.add_worker()
    assert (cli(*run)[0], mark.exists()) == (0, False)

    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(dask.folder))
        dask.add_worker()
    until(lambda: cli(*run)[0] == 2)  # once the second worker has joined
    assert "has no sandbox. The sandbox needs bubblewrap" in cli(*run)[2]
    assert not mark.exists()
