"""Makes .venv for ./play and ./check. It has to start on a Python older than Playhall needs."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
OLDEST = (3, 11)


def set_up(extra: str = "") -> None:
    """Install the project and one extra, unless that was done for this pyproject.toml."""
    # The folder is hashed too, since the .venv of a moved checkout still points at the old one.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'base'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up Playhall in .venv. This happens once, and takes a minute.", file=sys.stderr)
    try:
        install(f".[{extra}]" if extra else ".")
    except KeyboardInterrupt:
        sys.exit(130)
    for each_stamp in (stamp, VENV / "installed-base"):
        each_stamp.write_text(wanted)


def install(target: str) -> None:
    """Make .venv if need be, and install into it with uv, or else with pip."""
    uv = shutil.which("uv")
    if uv:
        if not PYTHON.exists():
            run(uv, "venv", "--quiet", "--allow-existing", "--python", ">=3.11", str(VENV))
        run(uv, "pip", "install", "--quiet", "--python", str(PYTHON), "--editable", target)
        return
    if not PYTHON.exists() or not shutil.which("pip", path=str(PROGRAMS)):
        cure = "On Debian and Ubuntu, install the package python3-venv."
        run(recent_python(), "-m", "venv", "--clear", str(VENV), cure=cure)
    run(str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target)


def recent_python() -> str:
    """The path of a Python that is new enough for Playhall."""
    if sys.version_info >= OLDEST:
        return sys.executable
    for minor in range(OLDEST[1], 20):
        found = shutil.which(f"python3.{minor}")
        if found:
            return found
    sys.exit("Playhall needs Python 3.11 or later. Install it, or install uv, and try again.")


def run(*command: str, cure: str = "Check the network and the message above.") -> None:
    # Standard input and output belong to the game, which may be in a pipe.
    if subprocess.call(command, cwd=str(ROOT), stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(f"Set-up failed. {cure} Then run the command again.")


def run_in_venv(*arguments: str) -> None:
    """Hand this process over to the Python in .venv."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)
