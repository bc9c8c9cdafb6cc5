"""Worker processes on this machine. One that dies is replaced, and none outlives its parent.

They are plain subprocesses: multiprocessing would import the user's main script again, and leave
its tracker process running.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from queue import Empty, SimpleQueue

from playhall.engine.support.system import OWN_GROUP
from playhall.engine.tournament.job import Batch, RunSpec
from playhall.engine.tournament.runner import ATTEMPTS, Runner, keeps_dying

# -P keeps a user's random.py in the current folder from standing in for Python's.
_WORKER = [sys.executable, "-P", "-m", "playhall.engine.tournament.subprocess_main"]
_PATIENCE = 3.0


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class LocalPool(Runner):
    def __init__(self, spec: RunSpec, workers: int) -> None:
        super().__init__()
        self._spec = pickle.dumps(spec)
        self._jobs: SimpleQueue[range | None] = SimpleQueue()
        self._done: SimpleQueue[Batch | Exception] = SimpleQueue()
        self._lock = threading.Lock()
        self._stopping = False
        self.processes: list[subprocess.Popen[bytes]] = []
        self._threads = [threading.Thread(target=self._tend, daemon=True) for _ in range(workers)]
        self.callback(self._stop)
        for thread in self._threads:
            thread.start()

    def room(self) -> int:
        return len(self._threads) + 1  # one in hand, so that no worker waits for the tally

    def submit(self, job: range) -> None:
        self._jobs.put(job)

    def take(self) -> Batch | None:
        try:
            answer = self._done.get(timeout=0.2)
        except Empty:
            return None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _tend(self) -> None:
        """Feed one worker."""
        process = None
        while job := self._jobs.get():
            answer: Batch | Exception = keeps_dying(job)
            for _ in range(ATTEMPTS):
                try:
                    message = pickle.dumps(job)
                    if process is None:
                        process, message = self._spawn(), self._spec + message
                    assert process.stdin
                    assert process.stdout
                    process.stdin.write(message)
                    process.stdin.flush()
                    answer = pickle.load(process.stdout)
                    break
                except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                    if self._stopping:
                        return
                    if process:
                        process.kill()
                        process.wait()
                    process = None
            self._done.put(answer)

    def _spawn(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._stopping:
                raise EOFError
            # In a group of its own, so that Ctrl+C reaches only the parent.
            process = subprocess.Popen(
                _WORKER,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                **OWN_GROUP,
            )
            self.processes.append(process)
            return process

    def _stop(self) -> None:
        with self._lock:
            self._stopping = True
        for _ in self._threads:
            self._jobs.put(None)
        for process in self.processes:
            assert process.stdin
            with contextlib.suppress(OSError):
                process.stdin.close()
        for process in self.processes:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_PATIENCE)
            process.kill()
            process.wait()
        for thread in self._threads:
            thread.join(_PATIENCE)
        for process in self.processes:
            assert process.stdout
            process.stdout.close()
