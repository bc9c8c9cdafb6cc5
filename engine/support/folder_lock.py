"""Keeps a folder for one command at a time."""

from contextlib import ExitStack
from pathlib import Path

from playhall.engine.support.errors import BadInput


def lock_folder(folder: Path, stack: ExitStack, if_taken: str) -> None:
    """Hold the folder until `stack` closes or this process ends, or raise BadInput(if_taken)."""
    from filelock import FileLock, Timeout

    try:
        stack.enter_context(FileLock(folder / ".lock", timeout=0, thread_local=False))
    except Timeout:
        raise BadInput(if_taken) from None
    except (OSError, NotImplementedError):
        pass  # a network drive with no locks
