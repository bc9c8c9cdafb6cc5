"""A bot's process and its three pipes. The bot cannot block Playhall, or fill its memory."""

import contextlib
import subprocess
import threading
import time
from collections.abc import Callable
from io import BufferedReader
from queue import Empty, Full, Queue, SimpleQueue
from typing import cast

from playhall.engine.players.player import BotFailure
from playhall.engine.players.remote.program import Program
from playhall.engine.players.remote.starting import own_folder_pattern, start_tree
from playhall.engine.players.remote.stopwatch import QUIET_SECONDS, Limit, Stopwatch, Task
from playhall.engine.players.remote.watcher import Watcher
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.players.sandbox.tree import SandboxedTree
from playhall.engine.support.system import room_test

MAX_LINE = 1_000_000
"""The most bytes in one line from a bot."""
GRACE = 0.5
"""Seconds for a bot to exit by itself when it is no longer needed."""
MAX_EXIT_SECONDS = 5
"""The same for a bot that is still at work, as in saving a file."""
_EXIT_LIMIT = Limit(seconds=2, asleep=MAX_EXIT_SECONDS)
_MAX_UNREAD_LINES = 64
_STDERR_BYTES_KEPT = 4_000
_STDERR_CHARACTERS_SHOWN = 400
_POLL_SECONDS = 0.2
_OVERTIME_POLL_SECONDS = 0.02
_EXIT_SECONDS = 0.5


class Process:
    """A running bot. Each pipe has a thread, so sending never blocks and reading has a deadline."""

    def __init__(
        self,
        program: Program,
        echo: Callable[[str], None] | None,
        watcher: Watcher,
        sandbox: Sandbox | None = None,
    ) -> None:
        """Start the program, or raise BotFailure. `echo` is given what it writes to stderr."""
        self._tree = start_tree(program, sandbox)
        self._sandboxed = self._tree if isinstance(self._tree, SandboxedTree) else None
        self._own_folder = own_folder_pattern(program, sandbox)
        self._child = self._tree.root
        self.pid = self._child.pid
        self.stopwatch: Stopwatch = watcher.add(self._tree)
        self.is_progress: Callable[[bytes], bool] = lambda _line: False
        """Whether a line only says that the bot is still thinking. A protocol may set this."""
        self.owes_receipt = False
        """Whether the bot will write one more line, when it has dealt with its game's end."""
        self._watcher = watcher
        self._echo = echo
        self._stderr_tail = b""
        self._ended = False
        self._listening = True
        self._outgoing: SimpleQueue[bytes | None] = SimpleQueue()
        self._queued = self._written = 0
        """How many messages the writing thread has been given, and how many it has written."""
        assert self._child.stdin is not None
        self._stdin = self._child.stdin
        self._fits_in_pipe = room_test(self._stdin.fileno())
        self.send(program.first_input)
        self._incoming: Queue[tuple[bytes, float, float]] = Queue(maxsize=_MAX_UNREAD_LINES)
        self.received_at = 0.0
        """When the line that `line` last took arrived, by `time.monotonic`."""
        self._stderr_thread = threading.Thread(target=self._read_stderr, daemon=True)
        self._stderr_thread.start()
        for target in (self._write_stdin, self._read_stdout):
            threading.Thread(target=target, daemon=True).start()

    @property
    def alive(self) -> bool:
        """Whether the process is running and has left no output unread."""
        return not self.exited and self._incoming.qsize() <= int(self.owes_receipt)

    @property
    def exited(self) -> bool:
        return self._ended or self._child.poll() is not None

    def send(self, data: bytes) -> None:
        if self._sandboxed:
            self._sandboxed.begin_turn()
        # Waking the writing thread is slow, so write directly when that cannot block.
        if self._written == self._queued and self._fits_in_pipe(len(data)):
            with contextlib.suppress(OSError, ValueError):  # it has exited, or has been ended
                self._stdin.write(data)
                self._stdin.flush()
        else:
            self._queued += 1
            self._outgoing.put(data)

    def line(self, deadline: float) -> bytes:
        """Wait for the bot's next line, and return it without its line ending.

        Until `deadline`, which is by `time.monotonic`, the bot is in time. After it the stopwatch
        decides, and may raise TimeoutError. Raises BotFailure if the bot has exited, or the line
        is too long, or it has passed a cap of its sandbox.
        """
        self.stopwatch.attend()
        try:
            line, self.received_at, arrival = self._next_line(deadline)
            if not line:
                raise self._exit_failure()
        finally:
            self.stopwatch.attended = False
        self.stopwatch.last_read_at = arrival
        if self._sandboxed:
            self._sandboxed.look_at_answer()
            if self._sandboxed.passed_cap:
                raise BotFailure("crash", self._sandboxed.passed_cap, fatal=True)
        if self.received_at > deadline:
            self.stopwatch.check(arrival)
        if len(line) > MAX_LINE:
            raise BotFailure("illegal", f"It wrote a line of over {MAX_LINE:,} bytes.")
        return line.removesuffix(b"\n").removesuffix(b"\r")

    def _next_line(self, deadline: float) -> tuple[bytes, float, float]:
        while True:
            left = deadline - time.monotonic()
            # Wait a little at a time. If the bot exits but a child of its own keeps the pipe
            # open, no end of file arrives, and only polling notices.
            timeout = min(left, _POLL_SECONDS) if left > 0 else _OVERTIME_POLL_SECONDS
            try:
                return self._incoming.get(timeout=timeout)
            except Empty:
                if self._ended or (self._child.poll() is not None and self._incoming.empty()):
                    raise self._exit_failure() from None
            now = self.stopwatch.now()
            if time.monotonic() > deadline and self._incoming.empty():
                self.stopwatch.check(now)

    def wait_until_quiet(self) -> None:
        """Wait until the bot has stopped working, or has used up its stopwatch's limit."""
        while not self.exited:
            time.sleep(QUIET_SECONDS)
            if self.stopwatch.is_quiet_or_spent():
                return

    def _exit_failure(self) -> BotFailure:
        """The failure to report when the bot's output has ended."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(_EXIT_SECONDS)
        self._stderr_thread.join(_POLL_SECONDS)
        status = self._child.returncode
        what = "closed its output" if status is None else f"exited with status {status}"
        message = f"It {what} before it answered.{self.stderr_summary}"
        if self._sandboxed:
            cap = self._sandboxed.why_it_ended(self._stderr_tail.decode(errors="replace"))
            message = cap or f"{message} {self._sandboxed.advice_for(message)}".strip()
        return BotFailure("crash", message, fatal=True)

    def failure_for(self, error: str) -> BotFailure:
        """The failure for an error that the bot has reported. It is fatal if a cap caused it."""
        error = self._own_folder.sub("", error)
        if not self._sandboxed:
            return BotFailure("crash", error)
        cap = self._sandboxed.sandbox.cap_behind(error)
        if added := cap or self._sandboxed.advice_for(error):
            error = f"{error.removesuffix('.')}. {added}"
        return BotFailure("crash", error, fatal=bool(cap))

    @property
    def stderr_summary(self) -> str:
        """A sentence that quotes the end of stderr, to add to a fault's message. May be empty."""
        lines = self._own_folder.sub("", self._stderr_tail.decode(errors="replace")).splitlines()
        # The frames of a Java or Node stack would crowd out the error above them.
        kept = [line for line in lines if not line.startswith(("\tat ", "    at "))]
        tail = " ".join(" ".join(kept).split())[-_STDERR_CHARACTERS_SHOWN:]
        return f" Its stderr ended: {tail}" if tail else ""

    def close_input(self) -> None:
        """Close the bot's stdin, after writing all that was sent. The bot should then exit."""
        self.stopwatch.begin(Task.EXIT, _EXIT_LIMIT)
        self._outgoing.put(None)

    def wait_for_exit(self) -> None:
        """After `close_input`, wait a moment for the bot to exit, and longer if it is at work."""
        stopwatch = self.stopwatch
        while stopwatch.elapsed() < MAX_EXIT_SECONDS:
            # The end of stderr is noticed at once, whereas `Popen.wait` polls ever more slowly.
            if self._stderr_thread.is_alive():
                self._stderr_thread.join(QUIET_SECONDS)
            else:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._child.wait(QUIET_SECONDS)
            if self.exited:
                return
            owing = self.owes_receipt and self._incoming.empty()
            if stopwatch.elapsed() > GRACE and not owing and stopwatch.is_quiet_or_spent():
                return

    def end(self) -> None:
        """Kill the bot and its children. This returns even if they will not die."""
        if not self._ended:
            self._ended = True
            self._tree.end()
            self._watcher.remove(self.stopwatch)
            self._stderr_thread.join(_POLL_SECONDS)
            # Only now do its pipes close, and what it says about that is not heard.
            self._listening = False
            self._outgoing.put(None)

    def _write_stdin(self) -> None:
        with contextlib.suppress(OSError), self._stdin as pipe:
            while (data := self._outgoing.get()) is not None:
                pipe.write(data)
                pipe.flush()
                self._written += 1

    def _read_stdout(self) -> None:
        assert self._child.stdout is not None
        with self._child.stdout as pipe:
            while self._listening:
                line = pipe.readline(MAX_LINE + 1)
                item = (line, time.monotonic(), self.stopwatch.now())
                if not self.is_progress(line):
                    self.stopwatch.answered_at = item[2]
                while not self._ended:  # a full queue must not keep this thread alive for ever
                    with contextlib.suppress(Full):
                        self._incoming.put(item, timeout=_POLL_SECONDS)
                        break
                if not line:
                    return

    def _read_stderr(self) -> None:
        with cast(BufferedReader, self._child.stderr) as pipe:
            while (chunk := pipe.read1(65_536)) and self._listening:
                self._stderr_tail = (self._stderr_tail + chunk)[-_STDERR_BYTES_KEPT:]
                if self._sandboxed:
                    self._sandboxed.count_output(len(chunk))
                if self._echo:
                    self._echo(chunk.decode(errors="replace"))
