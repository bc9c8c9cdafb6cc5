"""Checks that nothing saved is lost when a command is killed or cannot write. POSIX only.

Each command that saves something is killed at random times, and then run with a full disk and
with a read-only home. The next run must carry on.
"""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from targets import PLAY, empty_home

from playhall.engine import load_replay

KILLS = 8
rng = Random(1)
failures = []


def play(command, prefix=(), **options):
    done = subprocess.run(
        [*prefix, *PLAY, *command.split()], input="", capture_output=True, text=True, **options
    )
    expect("Traceback" not in done.stderr, f"{command}: {done.stderr[-300:]}")
    return done


def expect(condition, what):
    if not condition:
        failures.append(what)
        print("FAILED", what, flush=True)


def kill(command, within):
    """Start a command and kill it within so many seconds. False if it had already finished."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([*PLAY, *command.split()], stdout=quiet, stderr=quiet)
    time.sleep(rng.uniform(0.2, within))
    process.kill()
    return process.wait() != 0


def no_room():
    """A cap on the size of files stands in for a full disk: both fail a write part way."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))


def recording(number):
    file = Path(f"game-{number}.jsonl.gz" if number % 2 else f"game-{number}.jsonl")
    long_game = "together --bots 2xherd2 --board 100x100 --max-rounds 40000 --seed 1"
    killed = kill(f"{long_game} --record {file} --json", 1.5)
    if file.exists() and file.stat().st_size > 100:
        expect(load_replay(file).damage is None, f"{file} is damaged")
        if not load_replay(file).over and number < 2:
            expect(not play(f"replay {file} --bots beacon --json").returncode, f"{file} goes on")
    return killed


def training(number):
    command = "train coins --rows 5 --memory dog.json --json --games"

    def games():
        return sum(record["games"] for record in json.loads(play(f"{command} 1").stdout)["table"])

    before = games()
    killed = kill(f"{command} 1500", 1.5)
    expect(games() > before, "the learner forgot")
    return killed


def solving(number):
    for table in Path(os.environ["PLAYHALL_HOME"]).glob("tables/*"):
        table.unlink()
    killed = kill("solve coins --rows 6", 0.6)
    expect(json.loads(play("solve coins --rows 6 --json").stdout) == SOLVED, "another solution")
    return killed


def exporting(number):
    out = Path(("out.gif", "out.mp4")[number % 2])
    out.write_bytes(b"an earlier film")
    killed = kill(f"export short.jsonl {out} --size 640x360", 3)
    expect(not killed or out.read_bytes() == b"an earlier film", f"{out} was spoilt")
    return killed


TOURNAMENT = "tournament fruit --bots g1-v0,5xdumb --games 12000 --seed 1 --json"


def tournament(number):
    log = Path("run/games.jsonl")
    before = log.read_bytes().rpartition(b"\n")[0] if log.exists() else b""
    killed = kill(f"{TOURNAMENT} --out run", 1.5)
    expect(not before or log.read_bytes().startswith(before), "games were lost")
    return killed


def means(done):
    return [(row["bot"], row["mean"]) for row in json.loads(done.stdout)["tables"][0]["rows"]]


def saved():
    files = (file for file in Path().rglob("*") if file.is_file() and file.suffix != ".part")
    return {file: file.read_bytes() for file in files}


with empty_home() as folder:
    os.chdir(folder)
    os.environ["PLAYHALL_HOME"] = str(home := Path(folder, "home"))
    SOLVED = json.loads(play("solve coins --rows 6 --json").stdout)
    play("cops --seed 1 --record short.jsonl --json")
    for job in (recording, training, solving, exporting, tournament):
        print(f"{job.__name__}: killed {sum(map(job, range(KILLS)))} times", flush=True)
    expect(means(play(f"{TOURNAMENT} --out run")) == means(play(TOURNAMENT)), "other standings")
    play("coins --rows 3 --ui plain")
    SAVERS = [
        "fruit --record new.jsonl --json",
        "fruit --ui plain",
        "train coins --rows 5 --memory dog.json --games 1",
        "export short.jsonl out.gif --to 9 --size 320x180",
        "export short.jsonl out.mp4 --to 9 --size 320x180",
        "tournament fruit --games 50 --out new",
        "map new new.graphml",
    ]
    before = saved()
    for command in SAVERS:
        expect(play(command, preexec_fn=no_room).returncode == 2, f"no room: {command}")
    expect(not play("solve coins --rows 5", preexec_fn=no_room).returncode, "no room: solve")
    expect(before.items() <= saved().items(), "no room: a saved file changed")
    expect(not play("tournament fruit --games 50 --out new").returncode, "no room: it goes on")
    subprocess.check_call(["chmod", "-R", "a-w", home])
    # Root may write anywhere, unless it gives that up.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    for command, status in {
        "fruit --ui plain": 2,
        "fruit --ui plain --record elsewhere.jsonl": 0,
        "coins --level hard --win-points 7 --json": 0,
        "solve coins --rows 4": 0,
        "replay": 0,
        "demo coins-opening --ui none": 0,
    }.items():
        expect(play(command, unprivileged).returncode == status, f"read-only home: {command}")
    subprocess.check_call(["chmod", "-R", "u+w", home])
print(f"{len(failures)} failures")
sys.exit(bool(failures))
