"""Owns the processes of users' bots: lends them to games, and sees that none is left behind."""

import contextlib
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Self

from playhall.engine.errors import BadInput
from playhall.engine.player import LocalPlayer, Player, Sitting, Trouble
from playhall.engine.registry import load, registered
from playhall.engine.remote import system
from playhall.engine.remote.json_lines import JsonLines
from playhall.engine.remote.loader import make_bot
from playhall.engine.remote.process import Process
from playhall.engine.remote.program import PYTHON, Program
from playhall.engine.remote.remote_player import RemotePlayer
from playhall.engine.remote.speaker import Speaker

GRACE = 0.5
"""Seconds for a bot to finish by itself when it is no longer needed."""
MOST_IDLE = 64


class Host:
    def __init__(
        self,
        time_limit: float | None = None,
        in_process: bool = False,
        echo: Callable[[str], None] | None = None,
    ) -> None:
        self.time_limit = time_limit
        """Seconds a move. None leaves it to each protocol."""
        self.in_process = in_process
        self.echo = echo
        """Is given whatever bots print."""
        self._running: set[Process] = set()
        self._idle: dict[Process, Program] = {}
        self._reaper: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def player(self, program: Program, sitting: Sitting) -> Player:
        if program.kind == PYTHON and self.in_process:
            return LocalPlayer(partial(make_bot, program.words), sitting)
        own = program.kind in registered("speakers")
        protocol: type[Speaker] = load("speakers", program.kind) if own else JsonLines
        if protocol.game not in (None, sitting.game.name):
            raise BadInput(
                f"{program.kind}: bots play only {protocol.game}. Use cmd: for this game."
            )
        return RemotePlayer(self, program, protocol, sitting)

    def borrow(self, program: Program) -> Process:
        """One that has finished a game, or else a new one. Raises Trouble."""
        with self._lock:
            if self._closed:
                raise Trouble("crash", "Playhall is closing.", fatal=True)
            for process in [idle for idle, runs in self._idle.items() if runs == program]:
                del self._idle[process]
                if process.alive:
                    return process
                self.end(process)
            if self._reaper is None:
                command = [sys.executable, "-I", "-S", system.__file__]
                self._reaper = subprocess.Popen(
                    command,
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    **system.OWN_GROUP,
                )
            process = Process(program, self.echo)
            self._running.add(process)
            self._tell_reaper(f"+{process.pid}")
            return process

    def take_back(self, program: Program, process: Process, reusable: bool) -> None:
        with self._lock:
            if not reusable:
                self.end(process, GRACE)
                return
            self._idle[process] = program
            if len(self._idle) > MOST_IDLE:
                self.end(next(iter(self._idle)), GRACE)

    def end(self, process: Process, grace: float = 0) -> None:
        with self._lock:
            process.end(grace)
            self._running.discard(process)
            self._idle.pop(process, None)
            self._tell_reaper(f"-{process.pid}")

    def _tell_reaper(self, line: str) -> None:
        if self._reaper and self._reaper.stdin:
            with contextlib.suppress(OSError):
                self._reaper.stdin.write(f"{line}\n".encode())

    def close(self) -> None:
        with self._lock:
            self._closed, deadline = True, time.monotonic() + GRACE
            for process in self._idle:
                process.hang_up()
            for process in list(self._running):
                self.end(process, max(0, deadline - time.monotonic()) * (process in self._idle))
            reaper, self._reaper = self._reaper, None
            if reaper:
                reaper.communicate()
