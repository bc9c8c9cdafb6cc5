"""Makes .venv for ./play and ./check. It has to start on a Python older than Playhall needs."""

import contextlib
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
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

    def is_done() -> bool:
        return PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted

    if is_done():
        return
    print("Setting up Playhall in .venv. This happens once, and takes a minute.", file=sys.stderr)
    try:
        with one_at_a_time():
            if not is_done():
                install(f".[{extra}]" if extra else ".")
                compile_for_bots()
                for each_stamp in (stamp, VENV / "installed-base"):
                    each_stamp.write_text(wanted)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Set-up failed: {error}. It needs a folder that you can write in.")


@contextlib.contextmanager
def one_at_a_time() -> "Iterator[None]":
    """Wait for any other set-up of this clone. The system frees the lock however that one ends."""
    with (ROOT / ".venv.lock").open("a") as file:
        if sys.platform == "win32":
            import msvcrt

            while True:
                with contextlib.suppress(PermissionError):
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                    break
                time.sleep(0.2)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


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


def compile_for_bots() -> None:
    """A bot in the sandbox cannot save compiled modules, and would compile them at every start."""
    command = [str(PYTHON), "-m", "compileall", "-qq", "engine", "bots"]
    subprocess.call(command, cwd=str(ROOT), stdin=subprocess.DEVNULL, stdout=sys.stderr)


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


def take_settings(arguments: "list[str]") -> "list[str]":
    """Move leading PLAYHALL_NAME=VALUE words to the environment. Each shell has its own way."""
    while arguments and arguments[0].startswith("PLAYHALL_") and "=" in arguments[0]:
        name, value = arguments[0].split("=", 1)
        os.environ[name] = value
        arguments = arguments[1:]
    return arguments


def command_for(arguments: "list[str]") -> "list[str]":
    """What ./play runs: Playhall, or else the Python or the pip of its .venv."""
    if arguments[:1] == ["python"]:
        return [str(PYTHON), *arguments[1:]]
    if arguments[:1] == ["pip"]:
        uv = shutil.which("uv")
        if uv and not shutil.which("pip", path=str(PROGRAMS)):  # uv leaves pip out
            os.environ.update(VIRTUAL_ENV=str(VENV), UV_PYTHON=str(PYTHON))
            return [uv, *arguments]
        return [str(PYTHON), "-P", "-m", *arguments]
    # -P keeps files in the caller's folder from shadowing modules.
    return [str(PYTHON), "-P", "-m", "playhall.viz.cli", *arguments]


def hand_over(command: "list[str]") -> None:
    """Become this command, as far as the system allows."""
    if os.name != "nt":
        os.execv(command[0], command)
    # Ctrl+C reaches the command too. Left to itself, subprocess would kill it as it tidied up.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
