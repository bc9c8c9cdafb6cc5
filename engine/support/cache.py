"""Caches slow-to-build lookup tables under PLAYHALL_HOME. A lost file is simply built again."""

import contextlib
import zlib
from collections.abc import Callable

from playhall.engine.support.files import home, replace_file


def cached_table(name: str, size: int, build: Callable[[], bytes]) -> bytes:
    """The `size` bytes that `build` returns, read from the cache if its copy is intact."""
    path = home() / "tables" / f"{name}.zlib"
    label = f"{name}\n".encode()
    with contextlib.suppress(OSError, zlib.error):
        unzipper = zlib.decompressobj()
        stored = unzipper.decompress(path.read_bytes(), len(label) + size + 1)
        # `eof` means that the checksum was reached, and was right.
        if unzipper.eof and stored.startswith(label) and len(stored) == len(label) + size:
            return stored[len(label) :]
    table = build()
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, zlib.compress(label + table, 1))
    return table
