"""Lends the processes of users' bots to games, and sees that none is left behind."""

import threading
from collections import defaultdict
from collections.abc import Callable

from playhall.engine.players.player import BotFailure
from playhall.engine.players.remote.process import Process
from playhall.engine.players.remote.program import Program
from playhall.engine.players.remote.track_record import TrackRecord
from playhall.engine.players.remote.watcher import Watcher
from playhall.engine.players.sandbox.caps import Sandbox

MAX_IDLE = 64
"""The most processes that are kept between games."""
MAX_DEALS = 20_000
"""A process is ended after this many games, so that the record of its deals stays small."""


class ProcessPool:
    """Starts bots' processes, and keeps those that can play again for a later game.

    No process is lent twice for one deal, since it could remember the secrets.
    """

    def __init__(self, echo: Callable[[str], None] | None, sandbox: Sandbox | None = None) -> None:
        self.track_records: defaultdict[Program, TrackRecord] = defaultdict(TrackRecord)
        self._echo = echo
        self._sandbox = sandbox
        self._running: dict[Process, set[int]] = {}
        """Every process, with the deals that it has met."""
        self._idle: dict[Process, Program] = {}
        self._watcher: Watcher | None = None
        self._closed = False
        self._lock = threading.RLock()

    def __reduce__(self) -> tuple[type["ProcessPool"], tuple[None, Sandbox | None]]:
        """A copy starts with no processes."""
        return type(self), (None, self._sandbox)

    def borrow(self, program: Program, deal: int) -> Process:
        """A process of `program` that has not met `deal`, idle or else new. Raises BotFailure."""
        with self._lock:
            for process in [idle for idle, runs in self._idle.items() if runs == program]:
                if deal in self._running[process]:
                    continue
                del self._idle[process]
                if process.alive:
                    self._running[process].add(deal)
                    return process
                self.end(process)
            return self.borrow_new(program, deal)

    def borrow_new(self, program: Program, deal: int) -> Process:
        """Start a process of `program`. Raises BotFailure."""
        with self._lock:
            if self._closed:
                raise BotFailure("crash", "Playhall is closing.", fatal=True)
            self._watcher = self._watcher or Watcher()
            process = Process(program, self._echo, self._watcher, self._sandbox)
            self._running[process] = {deal}
            return process

    def is_reused(self, process: Process) -> bool:
        """Whether a borrowed process has played an earlier game."""
        return len(self._running.get(process, ())) > 1

    def take_back(self, program: Program, process: Process, reusable: bool) -> None:
        """Keep a process whose game is over for another game, or end it if it is not reusable."""
        with self._lock:
            if not reusable or len(self._running.get(process, ())) >= MAX_DEALS:
                self._retire([process])
                return
            self._idle[process] = program
            if len(self._idle) > MAX_IDLE:
                longest_idle = next(iter(self._idle))
                self._retire([longest_idle])

    def _retire(self, processes: list[Process]) -> None:
        """End these processes, after letting them finish their work and exit by themselves."""
        for process in processes:
            process.close_input()
        for process in processes:
            process.wait_for_exit()
            self.end(process)

    def end(self, process: Process) -> None:
        """Kill a process at once."""
        with self._lock:
            process.end()
            self._running.pop(process, None)
            self._idle.pop(process, None)

    def close(self) -> None:
        """End every process. The idle ones get a moment to exit by themselves."""
        with self._lock:
            self._closed = True
            try:
                for process in self._running.keys() - self._idle.keys():
                    self.end(process)
                self._retire(list(self._idle))
            finally:  # after Ctrl+C, the reaper ends the rest
                watcher = self._watcher
                self._watcher = None
                if watcher:
                    watcher.close()
