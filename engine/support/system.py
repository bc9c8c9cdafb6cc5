"""Processes on POSIX and on Windows: command lines, pipes, and ending a whole tree of them.

Run as a script, this is the reaper. It is told of each bot's process, and ends those that are left
when its input closes, as it does however Playhall itself ends.
"""

import contextlib
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterable
from typing import Any, BinaryIO

if sys.platform == "win32":
    OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

    def split_command(text: str) -> list[str]:
        return [word.strip("\"'") for word in shlex.split(text, posix=False)]

    def join_command(words: Iterable[str]) -> str:
        return subprocess.list2cmdline(words)

    def end_tree(pid: int) -> None:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)

else:
    # Ctrl+C then reaches Playhall alone, so a bot's death is never scored as a result.
    OWN_GROUP: dict[str, Any] = {"start_new_session": True}

    def split_command(text: str) -> list[str]:
        return shlex.split(text)

    def join_command(words: Iterable[str]) -> str:
        return shlex.join(words)

    def end_tree(pid: int) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move stdin and stdout aside for a protocol, where `print` and `input` cannot disturb it."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _reap() -> None:
    living: set[int] = set()
    for line in sys.stdin:
        (living.add if line.startswith("+") else living.discard)(int(line[1:]))
    for pid in living:
        end_tree(pid)


if __name__ == "__main__":
    _reap()
