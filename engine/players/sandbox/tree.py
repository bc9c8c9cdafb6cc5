"""A process tree inside a sandbox, with the guard: a thread that stops it when it passes a cap."""

import contextlib
import errno
import os
import platform
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path

import msgspec

from playhall.engine.players.sandbox.arguments import Launch, launch_of
from playhall.engine.players.sandbox.caps import MB, Sandbox
from playhall.engine.players.sandbox.gauges import Gauges
from playhall.engine.players.sandbox.system_calls import seccomp_filter
from playhall.engine.support.process_tree import ProcessTree

_LOOK_EVERY = 0.02
_LOOK_EVERY_WHEN_PAUSED = 1.0
_WORK_WORTH_A_LOOK = 0.001
_SETTING_UP_POLL_SECONDS = 0.002
_FEWEST_PROCESSES = 3  # bubblewrap has two
# bubblewrap exits with 128 plus the number of the signal that ended the program.
_SIGSEGV, _SIGXFSZ, _SIGSYS = 139, 153, 159


class SandboxedTree(ProcessTree):
    """Starts `words` with `folder` as its own. Raises OSError. It must be ended with `end`."""

    def __init__(
        self, words: Sequence[str], folder: Path, sandbox: Sandbox, has_output: bool = False
    ) -> None:
        self.sandbox = sandbox
        self.passed_cap = ""
        """Once it has been stopped for passing a cap, the message that says which."""
        self.gauges: Gauges | None = None
        self._lock = threading.Lock()
        self._ended = False
        self._may_run = threading.Event()
        self._may_run.set()
        self._printed = 0
        self._worked_by_last_answer = 0.0
        launch = launch_of(words, folder, sandbox, has_output)
        started: Future[None] = Future()
        # --die-with-parent means the thread that started it, so the guard does, and stays.
        threading.Thread(target=self._guard, args=(launch, started), daemon=True).start()
        started.result()

    def _guard(self, launch: Launch, started: Future[None]) -> None:
        with contextlib.ExitStack() as pipes:
            try:
                report, go_ahead = self._start(launch, pipes)
            except Exception as error:
                started.set_exception(error)
                return
            started.set_result(None)
            try:
                self._attach(report)
            finally:
                if self.gauges is None:  # it must never run unwatched
                    self.kill()
            with contextlib.suppress(BrokenPipeError):
                os.write(go_ahead, b".")
        while not self._ended:
            self._may_run.wait(_LOOK_EVERY_WHEN_PAUSED)
            time.sleep(_LOOK_EVERY)
            self.look()

    def _start(self, launch: Launch, pipes: contextlib.ExitStack) -> tuple[int, int]:
        """Start bubblewrap. It reports on the first pipe returned, and waits for the second."""
        if sys.platform != "linux":  # for the type checker, here and below
            raise NotImplementedError
        if not (bubblewrap := shutil.which("bwrap")):
            raise OSError(errno.ENOSYS, "bubblewrap is not installed")
        with contextlib.ExitStack() as theirs:
            report, reporting = os.pipe()
            waiting, go_ahead = os.pipe()
            for stack, ends in ((pipes, (report, go_ahead)), (theirs, (reporting, waiting))):
                for end in ends:
                    stack.callback(os.close, end)
            seccomp = _readable(seccomp_filter(platform.machine()), theirs)
            options = [*launch.options, "--seccomp", seccomp]
            options += ["--info-fd", reporting, "--block-fd", waiting]
            # In a file, since the program can read the command line of its process 1.
            listing = _readable(b"".join(os.fsencode(f"{each}\0") for each in options), theirs)
            command = [bubblewrap, "--args", str(listing), "--", *launch.command]
            passed = (seccomp, reporting, waiting, listing)
            super().__init__(command, "/", launch.environment, passed)
        return report, go_ahead

    def _attach(self, report: int) -> None:
        """Take hold of the gauges as soon as the sandbox is built, unless bubblewrap gives up."""
        said = b""
        while b"}" not in said:
            if not (more := os.read(report, 4096)):
                return
            said += more
        first_pid = msgspec.json.decode(said)["child-pid"]
        while self.root.poll() is None:
            with self._lock, contextlib.suppress(OSError):
                if not self._ended:
                    self.gauges = Gauges(first_pid, self.sandbox)
                return
            time.sleep(_SETTING_UP_POLL_SECONDS)

    def look(self) -> None:
        """Stop it if it is past a cap."""
        with self._lock:
            if self.gauges and not self._ended and (message := self.gauges.passed_cap()):
                self._stop(message)

    def look_at_answer(self) -> None:
        """Look now, so that a fault comes at the move that earned it, whatever the machine's load.

        A bot that has hardly worked since its last answer cannot have taken much.
        """
        if sys.platform != "linux":
            raise NotImplementedError
        worked = self._seconds_of_known_members()
        if abs(worked - self._worked_by_last_answer) > _WORK_WORTH_A_LOOK:
            self.look()
        self._worked_by_last_answer = worked

    def begin_turn(self) -> None:
        self._printed = 0

    def count_output(self, size: int) -> None:
        self._printed += size
        if self._printed > self.sandbox.output_mb * MB:
            self._stop(self.sandbox.too_much_output)

    def _stop(self, message: str) -> None:
        if not self.passed_cap:
            self.passed_cap = message
            self.kill()

    def why_it_ended(self, last_words: str) -> str:
        """The cap that ended it, or "". `last_words` are the end of its stderr."""
        self.look()
        by_status = {_SIGXFSZ: self.sandbox.too_much_scratch, _SIGSYS: self.sandbox.shared_memory}
        cap = self.passed_cap or by_status.get(self.root.returncode, "")
        if not cap and self.root.returncode:
            cap = self.sandbox.cap_behind(last_words)
        return cap

    def advice_for(self, error: str) -> str:
        """How the sandbox may have caused an error, though no cap is known to be passed, or ""."""
        if "read-only file system" in error.lower():
            return "In the sandbox a bot may write only in /tmp."
        if "no such file or directory" in error.lower():
            return "In the sandbox a bot sees only its own files."
        if self.root.returncode != _SIGSEGV:
            return ""
        return (
            "That is a bad pointer, such as the NULL that malloc gives at the cap of "
            f"{self.sandbox.memory_mb:,} MB of memory."
        )

    def reset(self) -> None:
        if sys.platform != "linux":
            raise NotImplementedError
        if len(self._members) < _FEWEST_PROCESSES:  # the bot itself is not yet known
            self._find_members()
        super().reset()

    def pause(self) -> None:
        super().pause()
        self._may_run.clear()

    def resume(self) -> None:
        self._may_run.set()
        super().resume()

    def end(self) -> None:
        super().end()
        with self._lock:
            self._ended = True
            if self.gauges:
                self.gauges.close()
        self._may_run.set()


def _readable(data: bytes, stack: contextlib.ExitStack) -> int:
    """A descriptor from which `data` can be read."""
    file = stack.enter_context(tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
    file.write(data)
    file.seek(0)
    return file.fileno()
