"""Writes bubblewrap's arguments for one program: what it sees, and what it is given."""

import platform
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from msgspec import Struct

from playhall.engine.players.sandbox import runtimes
from playhall.engine.players.sandbox.caps import MAX_OPEN_FILES, MAX_THREADS, MB, Sandbox
from playhall.engine.players.sandbox.mounts import mount_arguments
from playhall.engine.support.files import home

OWN_FOLDER = PurePosixPath("/bot")
"""Where a program finds its own files. It is the working folder too."""
SCRATCH = "/tmp"
OUTPUT = f"{SCRATCH}/output"
"""Where a compiler writes."""
REPEATABLE_PYTHON = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
"""For every bot, sandboxed or not, so that one which walks through a set repeats its games."""

# There is no --new-session, as the process is started in a session of its own, with no terminal.
# A second session would take the bot out of the process group that times, pauses and ends it.
_ISOLATION = (
    *("--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent"),
    *("--cap-drop", "ALL", "--uid", "1000", "--gid", "1000", "--hostname", "sandbox"),
)
_DEVICES = ("/dev/null", "/dev/full", "/dev/random", "/dev/urandom")
_LINKS = {
    "/dev/shm": SCRATCH,
    "/dev/zero": "full",  # it reads the same, and cannot be mapped as shared memory
    "/dev/fd": "/proc/self/fd",
    "/dev/stdin": "/proc/self/fd/0",
    "/dev/stdout": "/proc/self/fd/1",
    "/dev/stderr": "/proc/self/fd/2",
}
_PLAYHALL_HOME = "/playhall"
_ENVIRONMENT = REPEATABLE_PYTHON | {
    "HOME": SCRATCH,
    "TMPDIR": SCRATCH,
    "USER": "bot",
    "LANG": "C.UTF-8",
    "PLAYHALL_HOME": _PLAYHALL_HOME,
    "PYTHONDONTWRITEBYTECODE": "1",
    # Each of NumPy's threads would reserve memory, and there is one for every core.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class Launch(Struct, frozen=True):
    """How to start one program. Nothing of Playhall's own environment is in it."""

    options: list[str]
    command: list[str]
    environment: dict[str, str]


def launch_of(words: Sequence[str], folder: Path, sandbox: Sandbox, has_output: bool) -> Launch:
    """`words` name any file of `folder` as the program will see it. Raises OSError."""
    program, *rest = words
    if (OWN_FOLDER / program).is_relative_to(OWN_FOLDER) and "/" in program:
        runtime = runtimes.system()
    else:
        program = runtimes.installed_program(program)
        runtime = runtimes.runtime_of(program)
    environment = _ENVIRONMENT | runtime.environment
    environment["NODE_OPTIONS"] = f"--max-old-space-size={sandbox.memory_mb // 2}"
    java_flags = _java_flags(sandbox)
    if Path(program).name == "java":
        rest = [*java_flags, *rest]
    elif Path(program).name in ("javac", "jar"):
        rest = [*(f"-J{flag}" for flag in java_flags), *rest]
    else:  # for a script that starts Java, which then says that it has picked these up
        environment["JAVA_TOOL_OPTIONS"] = " ".join(java_flags)
    options = [*_ISOLATION, *_file_system(runtime, folder.resolve(), sandbox, has_output)]
    return Launch(options, [*_limits(sandbox), program, *rest], environment)


def _java_flags(sandbox: Sandbox) -> list[str]:
    """Java would size its heap and its threads by the whole machine."""
    heap = sandbox.memory_mb // 2
    return [f"-Xmx{heap}m", "-XX:+UseSerialGC", "-XX:ActiveProcessorCount=2", "-XX:-UsePerfData"]


def _scratch_bytes(sandbox: Sandbox) -> int:
    """A little more than the cap, so that a full folder is past it."""
    return (sandbox.scratch_mb + 1) * MB


def _file_system(runtime: runtimes.Runtime, own: Path, caps: Sandbox, output: bool) -> list[str]:
    # The scratch folder comes first, since a runtime may lie under the machine's /tmp.
    options = ["--size", str(_scratch_bytes(caps)), "--tmpfs", SCRATCH]
    if output:
        options += ["--dir", OUTPUT]
    hidden = [*map(Path, caps.hidden), home().resolve(), own]
    options += mount_arguments(runtime.paths, hidden)
    options += ["--ro-bind", str(own), str(OWN_FOLDER), "--chdir", str(OWN_FOLDER)]
    # Solved games, which a shipped bot would otherwise work out again at every start.
    options += ["--ro-bind-try", str(home().absolute() / "tables"), f"{_PLAYHALL_HOME}/tables"]
    for device in _DEVICES:
        options += ["--dev-bind", device, device]
    for link, target in _LINKS.items():
        options += ["--symlink", target, link]
    return [*options, "--proc", "/proc", "--remount-ro", "/proc", "--remount-ro", "/"]


def _limits(sandbox: Sandbox) -> list[str]:
    """The command that sets the kernel's own limits, which hold between the guard's looks."""
    limits = {
        "data": sandbox.memory_mb * MB,
        "fsize": _scratch_bytes(sandbox),
        "nofile": MAX_OPEN_FILES,
        "core": 0,
    }
    # Before Linux 5.14 this would count the user's processes outside the sandbox too.
    if [int(number) for number in re.findall(r"\d+", platform.release())[:2]] >= [5, 14]:
        limits["nproc"] = MAX_THREADS + sandbox.processes + 2
    return ["prlimit", *(f"--{name}={value}" for name, value in limits.items()), "--"]
