"""Random keys, clicks and resizes on both screens, and then in a real pseudo-terminal.

There, a key or a signal ends each run, and the terminal must be left as it was found. POSIX only.
"""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time
import traceback
from pathlib import Path
from random import Random

from targets import PLAY, empty_home

sys.path.append(str(Path(__file__).parent.parent))
from playhall.engine.contract.registry import game_names
from tests.viz.monkey import KINDS, in_the_terminal, in_the_window

SEEDS = int(sys.argv[1]) if sys.argv[1:] else 10
# These escape codes switch to the terminal's full-screen buffer, and back.
ENTER = b"\x1b[?1049h"
LEAVE = b"\x1b[?1049l"


def is_restored(seed):
    rng = Random(seed)
    ours, theirs = pty.openpty()

    def resize(rows, columns):
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def output(wait):
        return os.read(ours, 1 << 16) if select.select([ours], [], [], wait)[0] else b""

    resize(24, 80)
    before = termios.tcgetattr(theirs)
    shown = b""
    command = [*PLAY, rng.choice(game_names()), "--human", "--seed", str(seed), "--ui", "terminal"]
    environment = os.environ | {"TERM": "xterm-256color"}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    while "╭".encode() not in shown and process.poll() is None:
        shown += output(1)
    for _ in range(40):
        os.write(
            ours,
            rng.choice([b"\r", b"\x1b[C", b"\x1b[<0;20;9M", *(bytes([k]) for k in b"tpxhu1 ?v")]),
        )
        if rng.random() < 0.15:
            resize(rng.randint(1, 50), rng.randint(1, 150))
            process.send_signal(signal.SIGWINCH)
        shown += output(0.02)
    ending = ("ctrl+c", signal.SIGINT, signal.SIGTERM)[seed % 3]
    if ending == "ctrl+c":
        os.write(ours, b"\x03")
    else:
        process.send_signal(ending)
    deadline = time.monotonic() + 30
    while (more := output(0.1)) or (process.poll() is None and time.monotonic() < deadline):
        shown += more
    process.kill()
    restored = termios.tcgetattr(theirs) == before and shown.rfind(LEAVE) > shown.rfind(ENTER)
    sound = restored and b"Traceback" not in shown and process.wait() in (130, 143)
    if not sound:
        print(f"FAILED pty {seed}, {ending}: {restored=}, {process.wait()}, {shown[-300:]}")
    return sound


failures = 0
os.environ["SDL_VIDEODRIVER"] = "dummy"
with empty_home():
    for monkey, events in ((in_the_window, 300), (in_the_terminal, 100)):
        for kind in KINDS:
            for seed in range(SEEDS):
                try:
                    monkey(kind, seed, events)
                except Exception:
                    failures += 1
                    print(
                        "FAILED", monkey.__name__, kind, seed, traceback.format_exc(-4), flush=True
                    )
        print(f"{monkey.__name__}: {len(KINDS) * SEEDS} runs of up to {events} events", flush=True)
    failures += sum(not is_restored(seed) for seed in range(SEEDS))
print(f"{SEEDS} runs in a pseudo-terminal. {failures} failures in all.")
sys.exit(bool(failures))
