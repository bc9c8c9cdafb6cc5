"""Runs a tool, such as a compiler, on a stranger's files."""

import contextlib
import os
import shutil
import subprocess
import threading
import time
from collections.abc import Sequence
from io import BufferedReader
from pathlib import Path

from playhall.engine.players.sandbox.arguments import OUTPUT
from playhall.engine.players.sandbox.caps import MB, Sandbox
from playhall.engine.players.sandbox.tree import SandboxedTree
from playhall.engine.support.process_tree import DYING_SECONDS, ProcessTree

STOPPED = -1
"""The exit code of a tool that passed a cap or its time, or could not be run."""
MAX_TEXT_BYTES = 20_000
_POLL_SECONDS = 0.02
_MOST_WAITING = 10
"""A tool's time is processor time. On the clock it may take this many times as long."""


def run_tool(
    command: Sequence[str], files: Path, output: Path, sandbox: Sandbox | None, seconds: float
) -> tuple[int, str]:
    """Run a command in `files`. Returns its exit code, and the start of all that it printed.

    `{output}` in a word stands for the one folder that it may write to. In a sandbox, the plain
    files that it leaves there are copied to `output` if it succeeds. With STOPPED, the text is why.
    """
    output.mkdir(parents=True, exist_ok=True)
    place = OUTPUT if sandbox else str(output.absolute())
    words = [word.replace("{output}", place) for word in command]
    try:
        if sandbox:
            tree: ProcessTree = SandboxedTree(words, files, sandbox, has_output=True)
        else:
            tree = ProcessTree(words, str(files), os.environ)
    except OSError as error:
        return STOPPED, f"{command[0]} cannot be run: {error.strerror}."
    try:
        in_time, text = _finish(tree, seconds)
        if isinstance(tree, SandboxedTree) and (cap := _collect(tree, output)):
            return STOPPED, cap
        if not in_time:
            return STOPPED, f"{command[0]} was stopped after {seconds:g} s."
        return tree.root.returncode, text
    finally:
        tree.end()


def _finish(tree: ProcessTree, seconds: float) -> tuple[bool, str]:
    """Wait for the tool. Returns whether it ended in time, and what it printed."""
    child = tree.root
    assert child.stdin is not None
    child.stdin.close()
    printed = bytearray()

    def read(pipe: BufferedReader) -> None:
        with pipe:
            while chunk := pipe.read1(65_536):
                printed.extend(chunk[: max(0, MAX_TEXT_BYTES - len(printed))])
                if isinstance(tree, SandboxedTree):
                    tree.count_output(len(chunk))

    pipes = (child.stdout, child.stderr)
    readers = [threading.Thread(target=read, args=(pipe,), daemon=True) for pipe in pipes]
    for reader in readers:
        reader.start()
    started = time.monotonic()
    while child.poll() is None:
        elapsed = time.monotonic() - started
        if elapsed > _MOST_WAITING * seconds or min(elapsed, tree.processor_seconds()) > seconds:
            break
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(_POLL_SECONDS + elapsed / 10)
    in_time = child.returncode is not None
    with contextlib.suppress(OSError):
        tree.kill()
    for reader in readers:
        reader.join(DYING_SECONDS)
    return in_time, printed.decode(errors="replace")


def _collect(tree: SandboxedTree, output: Path) -> str:
    """Copy out what a tool that has succeeded wrote. Returns any cap that it passed."""
    if cap := tree.why_it_ended(""):
        return cap
    if tree.root.returncode != 0 or tree.gauges is None:
        return ""
    made = tree.gauges.scratch / Path(OUTPUT).name
    if made.is_symlink():
        return ""
    found = [Path(folder, name) for folder, _, names in os.walk(made) for name in names]
    # Outside the sandbox, a link would lead to the machine's own files.
    plain = [path for path in found if not path.is_symlink() and path.is_file()]
    if sum(path.stat().st_size for path in plain) > tree.sandbox.scratch_mb * MB:
        return tree.sandbox.too_much_scratch  # a file with holes takes its room only when copied
    for path in plain:
        copy = output / path.relative_to(made)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
        copy.chmod(0o755)  # the sandbox ignores a linker's chmod
    return ""
