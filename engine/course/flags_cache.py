"""Keeps what flags find out, in cache/flags/ of the course. A lost file is simply made again."""

import contextlib
from collections.abc import Callable
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import msgspec

from playhall.engine.support.files import atomic_write

T = TypeVar("T")
_VERSION = version("playhall")


def remembered(course_folder: Path, causes: object, kind: type[T], find: Callable[[], T]) -> T:
    """What `find` returns. `causes` must hold all that could change that."""
    name = blake2b(msgspec.json.encode([causes, kind.__name__, _VERSION]), digest_size=10)
    path = course_folder / "cache" / "flags" / f"{name.hexdigest()}.json"
    with contextlib.suppress(OSError, msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(path.read_bytes(), type=kind)
    found = find()
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path, durable=False) as temporary:
            temporary.write_bytes(msgspec.json.encode(found))
    return found
