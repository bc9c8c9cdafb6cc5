"""A process and its descendants on POSIX, as a process group. process_tree.py is the way in.

psutil is slow to import, so each function that needs it imports it.
"""

import contextlib
import os
import sys
import time
from collections.abc import Mapping, Sequence
from subprocess import PIPE, Popen

from playhall.engine.support.reaper import end_group, pause_group, resume_group
from playhall.engine.support.system import OWN_GROUP


class ProcessGroup:
    """POSIX's side of `ProcessTree`. Not thread-safe, except that any thread may `kill`."""

    def __init__(
        self,
        words: Sequence[str],
        folder: str,
        environment: Mapping[str, str],
        descriptors: Sequence[int] = (),
    ) -> None:
        """The process inherits `descriptors`, and no others but its three pipes."""
        self.root: Popen[bytes] = Popen(
            words,
            cwd=folder,
            env=environment,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            pass_fds=descriptors,
            **OWN_GROUP,
        )
        self._members = [self.root.pid]
        self.reset()

    def reset(self) -> None:
        """Count processor time from now. This is quick: one reading for each known member."""
        self._first = _own_seconds_by_pid(self._members)
        self._latest = dict(self._first)
        self._first_reaped: float | None = None
        self._used = 0.0

    def processor_seconds(self) -> float:
        """The processor time used since `reset`. This goes through the machine's processes.

        Children that are unknown at `reset` count from the first call, so make one soon after.
        """
        self._find_members()
        # Read before the living, so that a child which exits in between is not counted twice.
        reaped = sum(map(_reaped_seconds, self._members))
        living = _own_seconds_by_pid(self._members)
        if self._first_reaped is None:
            self._first = living | {pid: self._first[pid] for pid in living if pid in self._first}
            self._latest = {}
            self._first_reaped = reaped
        self._latest |= living
        before = sum(self._first.values())
        # Each sum can miss a child that has exited: the first if it was never seen alive, and the
        # second if the system did not add its time to its parent's.
        as_last_seen = sum(self._latest.values()) - before
        with_reaped = sum(living.values()) - before + reaped - self._first_reaped
        self._used = max(self._used, as_last_seen, with_reaped)
        return self._used

    def _seconds_of_known_members(self) -> float:
        """Their processor time since they started. This is quick, and misses any new child."""
        return sum(_own_seconds_by_pid(self._members).values())

    def _find_members(self) -> None:
        self._members = _members(self.root.pid)

    def wants_a_core(self) -> bool:
        """Whether a thread is running, or waiting for a core. macOS cannot tell."""
        if sys.platform != "linux":
            return False
        import psutil

        for pid in self._members:
            with contextlib.suppress(psutil.Error, OSError):
                threads = (psutil.Process(thread.id) for thread in psutil.Process(pid).threads())
                if any(thread.status() == psutil.STATUS_RUNNING for thread in threads):
                    return True
        return False

    def pause(self) -> None:
        pause_group(self.root.pid)

    def resume(self) -> None:
        resume_group(self.root.pid)

    def kill(self) -> None:
        end_group(self.root.pid)


def _members(root: int) -> list[int]:
    import psutil

    members = [root]
    if sys.platform != "win32":
        # Asking for sessions is far quicker than psutil's `children`, and finds orphans too.
        for pid in psutil.pids():
            with contextlib.suppress(OSError):
                if pid != root and os.getsid(pid) == root:
                    members.append(pid)
    return members


def _own_seconds_by_pid(pids: list[int]) -> dict[int, float]:
    """The processor time of each process that still exists, over all of its threads."""
    return {pid: seconds for pid in pids if (seconds := _own_seconds(pid)) is not None}


def _own_seconds(pid: int) -> float | None:
    if sys.platform == "linux":
        # The clock that clock_getcpuclockid(3) names. psutil reads a file, and only to 10 ms.
        try:
            return time.clock_gettime(~pid << 3 | 2)
        except OSError:
            return None
    import psutil

    try:
        times = psutil.Process(pid).cpu_times()
    except (psutil.Error, OSError):
        return None
    return times.user + times.system


def _reaped_seconds(pid: int) -> float:
    """The time of a process's children that have exited. It is 0 on macOS."""
    import psutil

    try:
        times = psutil.Process(pid).cpu_times()
    except (psutil.Error, OSError):
        return 0
    return times.children_user + times.children_system
