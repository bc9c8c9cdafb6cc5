"""Handles processes on POSIX and on Windows: command lines, pipes, and ending a process tree.

Run as a script, this file cleans up after Playhall. It reads `+PID` when a bot's process starts and
`-PID` when it ends. Its input closes however Playhall exits, and it then ends those that are left.
"""

import contextlib
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterable
from typing import Any, BinaryIO

IS_WINDOWS = sys.platform == "win32"

# `split_command` reads a `cmd:` entry, and `join_command` writes one. No shell is involved.
# For a command that a user will paste into a shell, see quoting.py.
if sys.platform == "win32":
    OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

    def split_command(text: str) -> list[str]:
        return [word.strip("\"'") for word in shlex.split(text, posix=False)]

    def join_command(words: Iterable[str]) -> str:
        return subprocess.list2cmdline(words)

    def end_tree(pid: int) -> None:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)

else:
    # A child in its own group does not get Ctrl+C, which would be scored as the bot's crash.
    OWN_GROUP: dict[str, Any] = {"start_new_session": True}

    def split_command(text: str) -> list[str]:
        return shlex.split(text)

    def join_command(words: Iterable[str]) -> str:
        return shlex.join(words)

    def end_tree(pid: int) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Take over stdin and stdout for a protocol. `print` then goes to stderr, `input` gets EOF."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _end_leftover_processes() -> None:
    living: set[int] = set()
    for line in sys.stdin:
        pid = int(line[1:])
        if line.startswith("+"):
            living.add(pid)
        else:
            living.discard(pid)
    for pid in living:
        end_tree(pid)


if __name__ == "__main__":
    _end_leftover_processes()
