"""Lends the processes of users' bots to games, and sees that none is left behind."""

import contextlib
import subprocess
import sys
import threading
import time
from collections.abc import Callable

from playhall.engine.players.player import BotFailure
from playhall.engine.players.remote.process import Process
from playhall.engine.players.remote.program import Program
from playhall.engine.support import system

GRACE = 0.5
"""Seconds for a bot to finish by itself when it is no longer needed."""
MAX_IDLE = 64
"""The most processes that are kept between games."""
MAX_DEALS = 20_000
"""A process is ended after this many games, so that the record of its deals stays small."""


class ProcessPool:
    """Starts bots' processes, and keeps those that can play again for a later game.

    No process is lent twice for one deal, since it could remember the secrets.

    The pool also starts the reaper, a small process that kills the bots if Playhall is killed.
    """

    def __init__(self, echo: Callable[[str], None] | None) -> None:
        self._echo = echo
        self._running: dict[Process, set[int]] = {}
        """Every process, with the deals that it has met."""
        self._idle: dict[Process, Program] = {}
        self._reaper: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.RLock()

    def borrow(self, program: Program, deal: int) -> Process:
        """A process of `program` that has not met `deal`, idle or else new. Raises BotFailure."""
        with self._lock:
            if self._closed:
                raise BotFailure("crash", "Playhall is closing.", fatal=True)
            for process in [idle for idle, runs in self._idle.items() if runs == program]:
                if deal in self._running[process]:
                    continue
                del self._idle[process]
                if process.alive:
                    self._running[process].add(deal)
                    return process
                self.end(process)
            if self._reaper is None:
                self._reaper = _start_reaper()
            process = Process(program, self._echo)
            self._running[process] = {deal}
            self._tell_reaper(f"+{process.pid}")
            return process

    def take_back(self, program: Program, process: Process, reusable: bool) -> None:
        """Keep a process whose game is over for another game, or end it if it is not reusable."""
        with self._lock:
            if not reusable or len(self._running.get(process, ())) >= MAX_DEALS:
                self.end(process, GRACE)
                return
            self._idle[process] = program
            if len(self._idle) > MAX_IDLE:
                longest_idle = next(iter(self._idle))
                self.end(longest_idle, GRACE)

    def end(self, process: Process, grace: float = 0) -> None:
        with self._lock:
            process.end(grace)
            self._running.pop(process, None)
            self._idle.pop(process, None)
            self._tell_reaper(f"-{process.pid}")

    def _tell_reaper(self, line: str) -> None:
        """`+PID` asks the reaper to watch a process, and `-PID` to forget it."""
        if self._reaper and self._reaper.stdin:
            with contextlib.suppress(OSError):
                self._reaper.stdin.write(f"{line}\n".encode())

    def close(self) -> None:
        """End every process. The idle ones get a moment to exit by themselves."""
        with self._lock:
            self._closed = True
            deadline = time.monotonic() + GRACE
            for process in self._idle:
                process.close_input()
            for process in list(self._running):
                grace = max(0, deadline - time.monotonic()) if process in self._idle else 0
                self.end(process, grace)
            reaper = self._reaper
            self._reaper = None
            if reaper:
                reaper.communicate()


def _start_reaper() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-I", "-S", system.__file__],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **system.OWN_GROUP,
    )
