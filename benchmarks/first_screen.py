"""Starts Playhall, of any release, and times how long its first screen takes. POSIX only.

The terminal is a real pseudo-terminal, and the window uses SDL's invisible driver.
"""

import fcntl
import os
import pty
import struct
import subprocess
import sys
import termios
import threading
import time
from contextlib import contextmanager

ROWS, COLUMNS = 24, 80
READ_SIZE = 65_536

# The command itself, with a window that says when it has shown a frame.
REPORTING_WINDOW = """
import runpy
import pygame

class Window(pygame.Window):
    def flip(self):
        super().flip()
        print("frame shown", flush=True)

pygame.Window = Window
runpy.run_module("playhall.viz.cli", run_name="__main__")
"""
PYTHON_ARGUMENTS = {"terminal": ["-m", "playhall.viz.cli"], "window": ["-c", REPORTING_WINDOW]}
SIGN_OF_A_SCREEN = {"terminal": "╭".encode(), "window": b"frame shown\r\n"}


@contextmanager
def open_screen(ui, *arguments, python=sys.executable):
    """Yields the running process, and the seconds that it took to draw."""
    our_end, its_end = pty.openpty()
    fcntl.ioctl(its_end, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
    start = time.perf_counter()
    process = subprocess.Popen(
        [python, "-P", *PYTHON_ARGUMENTS[ui], *arguments, "--ui", ui],
        stdin=its_end,
        stdout=its_end,
        stderr=its_end,
        env=os.environ | {"SDL_VIDEODRIVER": "dummy", "TERM": "xterm-256color"},
    )
    os.close(its_end)
    try:
        output = b""
        while SIGN_OF_A_SCREEN[ui] not in output:
            more = read(our_end)
            if not more:
                sys.exit(f"Playhall ended before it drew:\n{output.decode(errors='replace')}")
            output += more
        waited = time.perf_counter() - start
        threading.Thread(target=drain, args=[our_end], daemon=True).start()
        yield process, waited
    finally:
        process.kill()
        process.wait()


def seconds_to_first_screen(ui, *arguments, python=sys.executable):
    with open_screen(ui, *arguments, python=python) as (_, waited):
        return waited


def read(terminal):
    """The next output, or nothing once the program has ended."""
    try:
        return os.read(terminal, READ_SIZE)
    except OSError:
        return b""


def drain(terminal):
    while read(terminal):
        pass
    os.close(terminal)
