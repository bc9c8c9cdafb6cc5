"""Finds the parts of this machine that a sandboxed program needs in order to run."""

import errno
import os
import shutil
import site
import sys
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct

from playhall.engine.players.sandbox.mounts import follow

# Not all of /usr: people keep their work in /usr/src and /usr/local.
_SYSTEM = (
    *("/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/crypto-policies"),
    *("/usr/bin", "/usr/include", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share"),
    *("/usr/local/bin", "/usr/local/lib"),
)
_PARTS_OF_A_RUNTIME = ("bin", "conf", "include", "lib", "lib64", "libexec", "pyvenv.cfg")
_PLAYHALLS_PACKAGES = ("assets", "bots", "engine", "maps", "viz")
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"


class Runtime(Struct, frozen=True):
    """The files and folders to show, and the variables that lead to them."""

    paths: tuple[Path, ...]
    environment: dict[str, str]


@cache
def system() -> Runtime:
    """The system's own programs and libraries."""
    java_settings = sorted(Path("/etc").glob("java*"))
    return Runtime((*map(Path, _SYSTEM), *java_settings), {"PATH": SYSTEM_PATH})


def installed_program(word: str) -> str:
    """The full path of the program that a command's first word means. Raises OSError."""
    found = shutil.which(word)
    if found is None:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
    # pyenv's shim is a script that reads the user's own folders.
    if Path(found).parent.name == "shims" and word.startswith("python"):
        return sys.executable
    return os.path.abspath(found)  # noqa: PTH100  (it drops `..`, and keeps a venv's link)


@cache
def runtime_of(program: str) -> Runtime:
    """What an installed program needs, such as a node in ~/.nvm or a Java in /opt."""
    real, links = follow(Path(program))
    paths = [*system().paths, Path(program)]
    for file in (*links, real):
        if file.parent.name == "bin":
            paths += _parts_of(file.parent.parent)
    environment = {"PATH": f"{Path(program).parent}:{SYSTEM_PATH}"}
    if Path(program).parent == Path(sys.executable).parent and real.name.startswith("python"):
        paths += _this_python().paths
        environment |= _this_python().environment
    return Runtime(tuple(paths), environment)


def _parts_of(prefix: Path) -> list[Path]:
    """Not the whole folder, which may be a home folder, or a course that is also a venv."""
    return [prefix / part for part in _PARTS_OF_A_RUNTIME]


@cache
def _this_python() -> Runtime:
    """Its library and packages, with Playhall's and any plugin's, but not the rest of a clone."""
    # A bot cannot save compiled modules, and would compile these again at every start.
    import_module("playhall.engine.players.remote.python_child")
    numpy = find_spec("numpy")
    if numpy and numpy.cached and not Path(numpy.cached).exists():  # uv compiles nothing
        import_module("numpy.random")
    paths = [*_parts_of(Path(sys.prefix)), *_parts_of(Path(sys.base_prefix))]
    environment = {}
    if site.ENABLE_USER_SITE:
        paths.append(Path(site.getusersitepackages()))
        environment["PYTHONUSERBASE"] = site.getuserbase()
    packages = {f"playhall.{name}" for name in _PLAYHALLS_PACKAGES}
    installed = entry_points()
    for group in installed.groups:
        if group.startswith("playhall."):
            packages |= {point.module.partition(".")[0] for point in installed.select(group=group)}
    for package in sorted(packages - {"playhall"}):
        paths += _places_of(package)
    # Of these folders it sees only the packages above, and the records of what is installed.
    entries = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    if import_path := [Path(entry).absolute() for entry in entries]:
        environment["PYTHONPATH"] = os.pathsep.join(map(str, import_path))
        paths += [record for folder in import_path for record in folder.glob("*.dist-info")]
    return Runtime(tuple(paths), environment)


def _places_of(package: str) -> list[Path]:
    spec = find_spec(package)
    if spec is None:
        return []
    places = spec.submodule_search_locations or [spec.origin or ""]
    return [path for path in map(Path, places) if path.is_absolute()]
