"""Measures from outside what a running sandbox holds: scratch space, processes and memory.

This runs between a bot's moves, so it keeps to plain descriptors, which are the quickest way.
"""

import contextlib
import os
import re
import sys
from pathlib import Path

from playhall.engine.players.sandbox.arguments import SCRATCH
from playhall.engine.players.sandbox.caps import MAX_SCRATCH_FILES, MAX_THREADS, MB, Sandbox

_THREADS = re.compile(rb"\nThreads:\s*(\d+)")
_MEMORY = re.compile(rb"\n(?:RssAnon|VmPTE|VmSwap):\s*(\d+)")
_SHARE_OF_MEMORY = re.compile(rb"\n(?:Pss_Anon|SwapPss):\s*(\d+)")
_PAGE_TABLES = re.compile(rb"\nVmPTE:\s*(\d+)")
_MOST_READ = 32_768


class Gauges(contextlib.ExitStack):
    """Holds a sandbox's own /proc and scratch folder, which can be read even after it has ended."""

    def __init__(self, first_pid: int, sandbox: Sandbox) -> None:
        """`first_pid` is the sandbox's process 1. Raises OSError until its mounts are all made."""
        super().__init__()
        self._caps = sandbox
        with contextlib.ExitStack() as opened:
            self._proc = _held(f"/proc/{first_pid}/root/proc", opened)
            if os.fstat(self._proc).st_dev == Path("/proc").stat().st_dev:
                raise FileNotFoundError("it still sees the machine's own files")
            self._scratch = _held(f"/proc/{first_pid}/root{SCRATCH}", opened)
            self.push(opened.pop_all())

    @property
    def scratch(self) -> Path:
        return Path(f"/proc/self/fd/{self._scratch}")

    def passed_cap(self) -> str:
        """The cap that has been passed, as a fault's message, or ""."""
        if self._is_scratch_full():
            return self._caps.too_much_scratch
        names = os.listdir(self._proc)  # noqa: PTH208  (it is a descriptor)
        pids = [name for name in names if name.isdigit() and name != "1"]
        if len(pids) > self._caps.processes:
            return self._caps.too_many_processes
        statuses = b"".join([self._of_process(pid, "status", b"RssAnon") for pid in pids])
        if _total(_THREADS, statuses) > MAX_THREADS:
            return self._caps.too_many_threads
        most = self._caps.memory_mb * MB // 1024
        # The quick sum counts twice what a forked child shares with its parent.
        if _total(_MEMORY, statuses) > most and sum(map(self._share_of, pids)) > most:
            return self._caps.too_much_memory
        return ""

    def _is_scratch_full(self) -> bool:
        if sys.platform != "linux":
            raise NotImplementedError
        disk = os.fstatvfs(self._scratch)
        used = (disk.f_blocks - disk.f_bfree) * disk.f_frsize
        return used > self._caps.scratch_mb * MB or disk.f_files - disk.f_ffree > MAX_SCRATCH_FILES

    def _share_of(self, pid: str) -> int:
        """A process's kilobytes, with shared ones divided. If it hides that, they count in full."""
        shares = self._of_process(pid, "smaps_rollup", b"Pss_Anon")
        status = self._of_process(pid, "status", b"RssAnon")
        if not shares:
            return _total(_MEMORY, status)
        return _total(_SHARE_OF_MEMORY, shares) + _total(_PAGE_TABLES, status)

    def _of_process(self, pid: str, name: str, wanted: bytes) -> bytes:
        """A process's file, or nothing if it has gone. Its first thread may have gone before it."""
        line = b"\n%b:" % wanted
        if line in (text := self._read(f"{pid}/{name}")):
            return text
        with contextlib.suppress(OSError):
            for thread in Path(f"/proc/self/fd/{self._proc}/{pid}/task").iterdir():
                if line in (text := self._read(f"{pid}/task/{thread.name}/{name}")):
                    return text
        return b""

    def _read(self, path: str) -> bytes:
        try:
            descriptor = os.open(path, os.O_RDONLY, dir_fd=self._proc)
            try:
                return os.read(descriptor, _MOST_READ)
            finally:
                os.close(descriptor)
        except OSError:
            return b""


def _held(folder: str, stack: contextlib.ExitStack) -> int:
    descriptor = os.open(folder, os.O_RDONLY)
    stack.callback(os.close, descriptor)
    return descriptor


def _total(numbers: re.Pattern[bytes], text: bytes) -> int:
    return sum(map(int, numbers.findall(text)))
