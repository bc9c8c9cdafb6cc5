"""A bot's process and its three pipes. Nothing that it does can block us or fill our memory."""

import contextlib
import os
import subprocess
import threading
import time
from collections.abc import Callable
from io import BufferedReader
from queue import Empty, Full, Queue, SimpleQueue
from typing import cast

from playhall.engine.players.player import BotFailure
from playhall.engine.players.remote.program import Program
from playhall.engine.support.system import OWN_GROUP, end_tree

MAX_LINE = 1_000_000
TAIL, QUOTED = 4_000, 400
"""Bytes of stderr that are kept, and characters of them that go in a fault's message."""


class Process:
    def __init__(self, program: Program, echo: Callable[[str], None] | None) -> None:
        # A fixed hash seed, so that a bot which walks through a set still repeats its games.
        settings = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
        try:
            self._child = subprocess.Popen(
                program.command,
                cwd=program.folder,
                env=os.environ | settings,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                **OWN_GROUP,
            )
        except (OSError, ValueError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise BotFailure(
                "crash", f"{program.words[0]} cannot be run: {why}.", fatal=True
            ) from None
        self.pid = self._child.pid
        self._echo = echo
        self._tail = b""
        self._ended = False
        self._outgoing: SimpleQueue[bytes | None] = SimpleQueue()
        self._incoming: Queue[tuple[bytes, float]] = Queue(maxsize=64)
        self.heard_at = 0.0
        """When the line that was last read arrived."""
        self._drain = threading.Thread(target=self._drain_errors, daemon=True)
        self._drain.start()
        for pump in (self._write, self._read):
            threading.Thread(target=pump, daemon=True).start()

    @property
    def alive(self) -> bool:
        return not self._ended and self._child.poll() is None and self._incoming.empty()

    def send(self, data: bytes) -> None:
        self._outgoing.put(data)

    def line(self, deadline: float) -> bytes:
        """The next line, without its end. Raises TimeoutError, or BotFailure."""
        while True:
            left = deadline - time.monotonic()
            try:  # in slices, to notice a death that a grandchild's open pipe would hide
                line, self.heard_at = self._incoming.get(timeout=min(max(0, left), 0.2))
                break
            except Empty:
                if self._ended or (self._child.poll() is not None and self._incoming.empty()):
                    raise self._death() from None
                if left <= 0:
                    raise TimeoutError from None
        if not line:
            raise self._death()
        if self.heard_at > deadline:
            raise TimeoutError
        if len(line) > MAX_LINE:
            raise BotFailure("illegal", f"It wrote a line of over {MAX_LINE:,} bytes.")
        return line.removesuffix(b"\n").removesuffix(b"\r")

    def _death(self) -> BotFailure:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(0.5)
        self._drain.join(0.2)
        status = self._child.returncode
        what = "closed its output" if status is None else f"exited with status {status}"
        return BotFailure("crash", f"It {what} before it answered.{self.last_words}", fatal=True)

    @property
    def last_words(self) -> str:
        lines = self._tail.decode(errors="replace").splitlines()
        # The frames of a Java or Node stack would crowd out the error above them.
        said = [line for line in lines if not line.startswith(("\tat ", "    at "))]
        tail = " ".join(" ".join(said).split())[-QUOTED:]
        return f" Its stderr ended: {tail}" if tail else ""

    def hang_up(self) -> None:
        """Close its input, once all that was sent is written. A good bot then exits."""
        self._outgoing.put(None)

    def end(self, grace: float = 0) -> None:
        if not self._ended:
            self.hang_up()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._child.wait(grace)
            self._ended = True
            end_tree(self.pid)
            self._child.wait()
            self._drain.join(0.2)

    def _write(self) -> None:
        assert self._child.stdin is not None
        with contextlib.suppress(OSError), self._child.stdin as pipe:
            while (data := self._outgoing.get()) is not None:
                pipe.write(data)
                pipe.flush()

    def _read(self) -> None:
        assert self._child.stdout is not None
        with self._child.stdout as pipe:
            while not self._ended:
                line = pipe.readline(MAX_LINE + 1)
                heard = (line, time.monotonic())
                while not self._ended:
                    with contextlib.suppress(Full):
                        self._incoming.put(heard, timeout=0.2)
                        break
                if not line:
                    return

    def _drain_errors(self) -> None:
        with cast(BufferedReader, self._child.stderr) as pipe:
            while chunk := pipe.read1(65_536):
                self._tail = (self._tail + chunk)[-TAIL:]
                if self._echo:
                    self._echo(chunk.decode(errors="replace"))
