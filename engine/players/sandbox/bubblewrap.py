"""Tries the sandbox on this machine, and says why there is none and how to get one."""

import contextlib
import platform
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.players.sandbox.system_calls import MACHINES
from playhall.engine.players.sandbox.tools import run_tool
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import clean

_TRIAL_SECONDS = 10
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_MARKS_OF_A_CONTAINER = (Path("/.dockerenv"), Path("/run/.containerenv"))
_INSTALL = "sudo apt install bubblewrap"


def require_sandbox() -> None:
    """Raise BadInput if this machine cannot give one."""
    if why := why_no_sandbox():
        raise BadInput(f"There is no sandbox here. {why}")


@cache
def why_no_sandbox() -> str | None:
    """The cause and the cure, in sentences. None if the sandbox works, which is tried once."""
    system = platform.system()
    if system == "Windows":
        return "The sandbox needs Linux. Run Playhall in WSL 2, which `wsl --install` sets up."
    if system != "Linux":
        return "The sandbox needs Linux. Run Playhall in a Linux virtual machine or container."
    if platform.machine() not in MACHINES or sys.maxsize < 2**32:
        return "The sandbox needs 64-bit Linux, on an x86 or ARM processor. Use such a machine."
    if not shutil.which("bwrap"):
        return f"The sandbox needs bubblewrap, which is not installed. Install it: {_INSTALL}"
    with tempfile.TemporaryDirectory(prefix="playhall-") as name:
        folder = Path(name)
        trial = [sys.executable, "-I", "-S", "-c", ""]
        status, said = run_tool(trial, folder, folder, Sandbox(), _TRIAL_SECONDS)
    if status == 0:
        return None
    return f"bubblewrap failed: {clean(said.strip(), 200).rstrip('.')}. {_cure_for(said)}"


def _cure_for(said: str) -> str:
    if "Unknown option" in said:
        return "Install bubblewrap 0.8 or later, as in Debian 12, Ubuntu 24.04 and conda-forge."
    if "prlimit" in said:
        return "Install prlimit: sudo apt install util-linux"
    if any(mark.exists() for mark in _MARKS_OF_A_CONTAINER):
        return (
            "This container may not make user namespaces. Start it with --security-opt "
            "seccomp=unconfined --security-opt apparmor=unconfined --security-opt "
            "systempaths=unconfined, or run Playhall outside it."
        )
    with contextlib.suppress(OSError):
        if _APPARMOR_SWITCH.read_text("ascii").strip() == "1":
            return (
                "AppArmor blocks it, as on Ubuntu 24.04. Until the next restart, this lifts the "
                f"block: sudo sysctl kernel.{_APPARMOR_SWITCH.name}=0"
            )
    return (
        "It needs user namespaces. Allow them: "
        "sudo sysctl user.max_user_namespaces=15000 kernel.unprivileged_userns_clone=1"
    )
