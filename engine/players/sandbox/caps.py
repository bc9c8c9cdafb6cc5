"""How much of the machine one sandboxed program may use, and what to say when it wants more."""

import os
import re

from msgspec import Struct, structs

MB = 2**20
MAX_THREADS = 200
"""In all of a bot's processes together. Java needs about 20."""
MAX_SCRATCH_FILES = 5_000
MAX_OPEN_FILES = 256

_NO_MEMORY = re.compile(
    r"MemoryError|(out of|insufficient|Cannot allocate) memory|bad_alloc|Fatal.* OOM"
    r"|allocation (still )?failed"
)
_NO_THREAD = re.compile(r"can't start new thread|unable to create native thread")
_NO_SPACE = re.compile(r"No space left on device|File too large")


class Sandbox(Struct, frozen=True):
    """The caps on one bot, with all that it starts. Where this is None, there is no sandbox."""

    memory_mb: int = 512
    scratch_mb: int = 32
    processes: int = 16
    output_mb: int = 8
    """What it may print between one request and the next."""
    hidden: tuple[str, ...] = ()
    """Files and folders that stay unseen even if they lie among a runtime's files or a bot's."""

    def hiding(self, *paths: str | os.PathLike[str]) -> "Sandbox":
        """The same caps, with more that is hidden, such as the folder that holds a run's seed."""
        more = (os.path.realpath(path) for path in paths)
        return structs.replace(self, hidden=tuple(dict.fromkeys((*self.hidden, *more))))

    @property
    def too_much_memory(self) -> str:
        return f"It passed the cap of {self.memory_mb:,} MB of memory. Keep less in memory."

    @property
    def shared_memory(self) -> str:
        return (
            f"It asked for shared memory, which would escape the cap of {self.memory_mb:,} MB of "
            "memory. Ask for private memory (MAP_PRIVATE), or map a file in /tmp."
        )

    @property
    def too_much_scratch(self) -> str:
        return (
            f"It passed the cap on scratch space: {self.scratch_mb:,} MB, in "
            f"{MAX_SCRATCH_FILES:,} files. Write less to /tmp."
        )

    @property
    def too_many_processes(self) -> str:
        return f"It passed the cap of {self.processes:,} processes. Start fewer at a time."

    @property
    def too_many_threads(self) -> str:
        return (
            f"It passed the cap on threads: {MAX_THREADS}, or fewer if their stacks fill its "
            "memory. Start fewer at a time."
        )

    @property
    def too_much_output(self) -> str:
        return f"It passed the cap of {self.output_mb:,} MB of output in one turn. Print less."

    def cap_behind(self, error: str) -> str:
        """The cap that a program's own error message shows it to have met, or ""."""
        if _NO_THREAD.search(error):
            return self.too_many_threads
        if _NO_MEMORY.search(error):
            return self.too_much_memory
        if _NO_SPACE.search(error):
            return self.too_much_scratch
        return ""
