"""Measures from outside what a running sandbox holds: scratch space, processes and memory."""

import contextlib
import os
import re
import sys
from pathlib import Path

from playhall.engine.players.sandbox.arguments import SCRATCH
from playhall.engine.players.sandbox.caps import MAX_SCRATCH_FILES, MAX_THREADS, MB, Sandbox

_THREADS = re.compile(rb"^Threads:\s*(\d+)", re.MULTILINE)
_MEMORY = re.compile(rb"^(?:RssAnon|VmPTE|VmSwap):\s*(\d+)", re.MULTILINE)
_SHARE_OF_MEMORY = re.compile(rb"^(?:Pss_Anon|SwapPss):\s*(\d+)", re.MULTILINE)
_PAGE_TABLES = re.compile(rb"^VmPTE:\s*(\d+)", re.MULTILINE)


class Gauges(contextlib.ExitStack):
    """Holds a sandbox's own /proc and scratch folder, which can be read even after it has ended."""

    def __init__(self, first_pid: int, sandbox: Sandbox) -> None:
        """`first_pid` is the sandbox's process 1. Raises OSError until its mounts are all made."""
        super().__init__()
        self._caps = sandbox
        with contextlib.ExitStack() as opened:
            self._proc = _held(f"/proc/{first_pid}/root/proc", opened)
            if self._proc.stat().st_dev == Path("/proc").stat().st_dev:
                raise FileNotFoundError("it still sees the machine's own files")
            self.scratch = _held(f"/proc/{first_pid}/root{SCRATCH}", opened)
            self.push(opened.pop_all())

    def passed_cap(self) -> str:
        """The cap that has been passed, as a fault's message, or ""."""
        if self.is_scratch_full():
            return self._caps.too_much_scratch
        pids = [name for name in os.listdir(self._proc) if name.isdigit() and name != "1"]  # noqa: PTH208
        if len(pids) > self._caps.processes:
            return self._caps.too_many_processes
        statuses = {pid: self._read(pid, "status", _MEMORY) for pid in pids}
        if sum(_total(_THREADS, status) for status in statuses.values()) > MAX_THREADS:
            return self._caps.too_many_threads
        most = self._caps.memory_mb * MB // 1024
        # The quick sum counts twice what a forked child shares with its parent.
        is_suspect = sum(_total(_MEMORY, status) for status in statuses.values()) > most
        if is_suspect and sum(self._share_of(*each) for each in statuses.items()) > most:
            return self._caps.too_much_memory
        return ""

    def is_scratch_full(self) -> bool:
        assert sys.platform == "linux"
        disk = os.statvfs(self.scratch)
        used = (disk.f_blocks - disk.f_bfree) * disk.f_frsize
        return used > self._caps.scratch_mb * MB or disk.f_files - disk.f_ffree > MAX_SCRATCH_FILES

    def _share_of(self, pid: str, status: bytes) -> int:
        """A process's kilobytes, with shared ones divided. If it hides that, they count in full."""
        shares = self._read(pid, "smaps_rollup", _SHARE_OF_MEMORY)
        if not shares:
            return _total(_MEMORY, self._read(pid, "status", _MEMORY))
        return _total(_SHARE_OF_MEMORY, shares) + _total(_PAGE_TABLES, status)

    def _read(self, pid: str, name: str, wanted: re.Pattern[bytes]) -> bytes:
        """A process's file, or nothing if it has gone. Its first thread may have gone before it."""
        with contextlib.suppress(OSError):
            if wanted.search(text := (self._proc / pid / name).read_bytes()):
                return text
        with contextlib.suppress(OSError):
            for thread in (self._proc / pid / "task").iterdir():
                with contextlib.suppress(OSError):
                    if wanted.search(text := (thread / name).read_bytes()):
                        return text
        return b""


def _held(folder: str, stack: contextlib.ExitStack) -> Path:
    descriptor = os.open(folder, os.O_RDONLY)
    stack.callback(os.close, descriptor)
    return Path(f"/proc/self/fd/{descriptor}")


def _total(numbers: re.Pattern[bytes], text: bytes) -> int:
    return sum(map(int, numbers.findall(text)))
