"""Packs an installed package as a wheel, with no build tools and no network.

Playhall is on no registry, so Gradescope gets the teacher's own copy, and marks as that does.
"""

import base64
import csv
import hashlib
import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from importlib.metadata import Distribution
from importlib.util import find_spec
from pathlib import Path

_OWN_PACKAGES = tuple(f"playhall.{name}" for name in ("assets", "bots", "engine", "maps", "viz"))
_WHEEL = b"Wheel-Version: 1.0\nGenerator: playhall\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_FILE_TYPE = 0o100000
_UNIX = 3


def wheel_of(distribution: Distribution) -> tuple[str, bytes]:
    """The wheel's name and its contents. It is for a package that is all Python."""
    stem = f"{re.sub(r'[-_.]+', '_', distribution.name).lower()}-{distribution.version}"
    files = {name: path.read_bytes() for name, path in _files_of(distribution)}
    metadata = distribution.read_text("METADATA") or distribution.read_text("PKG-INFO") or ""
    entry_points = distribution.read_text("entry_points.txt") or ""
    files[f"{stem}.dist-info/METADATA"] = metadata.encode()
    files[f"{stem}.dist-info/entry_points.txt"] = entry_points.encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL
    record = f"{stem}.dist-info/RECORD"
    files[record] = _record(files, record)
    return f"{stem}-py3-none-any.whl", zipped(files)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip that depends only on `files`. One that starts with `#!` is executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            info = zipfile.ZipInfo(name)
            info.create_system = _UNIX  # or a zip that is made on Windows would have no modes
            info.external_attr = (_FILE_TYPE | (0o755 if data[:2] == b"#!" else 0o644)) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def _files_of(distribution: Distribution) -> Iterator[tuple[str, Path]]:
    """Its files where Python finds them, since an editable install lists none of its own."""
    for package in _packages_of(distribution):
        spec = find_spec(package)
        if spec and spec.submodule_search_locations:
            for folder in map(Path, spec.submodule_search_locations):
                for path in sorted(folder.rglob("*")):
                    parts = path.relative_to(folder).parts
                    is_stray = any(part[0] == "." or part == "__pycache__" for part in parts)
                    if not is_stray and path.is_file():
                        yield "/".join([*package.split("."), *parts]), path
        elif spec and spec.origin:
            yield Path(spec.origin).name, Path(spec.origin)


def _packages_of(distribution: Distribution) -> list[str]:
    if distribution.name == "playhall":
        return list(_OWN_PACKAGES)
    listed = (distribution.read_text("top_level.txt") or "").split()
    entered = [point.module.partition(".")[0] for point in distribution.entry_points]
    return sorted({*listed, *entered} - {"playhall"})


def _record(files: Mapping[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        writer.writerow([name, f"sha256={digest}", len(data)])
    writer.writerow([own_name, "", ""])
    return text.getvalue().encode()
