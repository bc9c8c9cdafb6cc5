"""The files and folders of a download, which look alike on disk and in a zip."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from msgspec import Struct, structs

from playhall.engine.course.downloads.names import as_code, composed, decoded
from playhall.engine.course.finding_sources import language_of

MAX_LISTED = 50_000
"""The most files and folders that are looked at in one folder, or in one submission."""
A_LINK = "it is a link. Hand in the file itself"
NOT_A_FILE = "it is no ordinary file"
_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
_MARKS_OF_A_TOOL = {"pyvenv.cfg", "conda-meta", "course.json"}
_JUNCTION = 0xA0000003  # the tag of Windows' other kind of link to a folder


class Unreadable(Exception):
    """A file or a folder cannot be used. The message can follow `NAME was left out: `."""


class Node(Struct, frozen=True, eq=False):
    """A file, which can be opened, a folder, which can be listed, or else what has an objection."""

    name: str
    size: int = 0
    open_bytes: Callable[[], AbstractContextManager[IO[bytes]]] | None = None
    listing: Callable[[], list["Node"]] | None = None
    objection: str = ""

    @property
    def is_folder(self) -> bool:
        return self.listing is not None

    @property
    def is_zip(self) -> bool:
        return self.open_bytes is not None and self.name.lower().endswith(".zip")

    @property
    def is_code(self) -> bool:
        return self.open_bytes is not None and language_of(as_code(self.name)) is not None

    @property
    def stem(self) -> str:
        if self.is_folder:
            return self.name
        return PurePosixPath(as_code(self.name)).stem.removesuffix(".tar")

    def renamed(self, name: str) -> "Node":
        return structs.replace(self, name=name)

    def children(self) -> list["Node"]:
        """What a folder holds, in order, without what tools leave there. Raises Unreadable."""
        nodes = self.listing() if self.listing else []
        return sorted((node for node in nodes if not _is_clutter(node)), key=lambda node: node.name)

    def chunks(self) -> Iterator[bytes]:
        """A file's bytes, and never more than its stated size. Raises Unreadable."""
        if self.open_bytes is None:
            raise Unreadable(self.objection or NOT_A_FILE)
        left = self.size
        try:
            with self.open_bytes() as file:
                while chunk := file.read(min(left + 1, 1 << 20)):
                    left -= len(chunk)
                    if left < 0:
                        raise Unreadable("it grew while it was being read")
                    yield chunk
        except OSError as error:
            raise Unreadable(_why(error)) from None

    def read(self) -> bytes:
        return b"".join(self.chunks())


def _is_clutter(node: Node) -> bool:
    name = node.name.lower()
    is_hidden = bool(re.match(r"\.[^\s.]", name))
    return is_hidden or name in _CLUTTER or name.endswith(".pyc") or _is_a_tools_folder(node)


def _is_a_tools_folder(node: Node) -> bool:
    """Whether it is a Python environment under any name, or an earlier grading's folder."""
    try:
        inside = node.listing() if node.listing else []
    except Unreadable:
        return False
    is_marked = any(each.name in _MARKS_OF_A_TOOL for each in inside)
    return is_marked and not any(each.is_code for each in inside)


def _why(error: OSError) -> str:
    return f"it cannot be read ({error.strerror or 'it is damaged'})"


def node_at(path: Path, status: os.stat_result, skipped: os.stat_result | None) -> Node:
    """What is on disk. No link is followed, and the folder `skipped` is in no listing."""
    name = composed(decoded(os.fsencode(path.name)))
    if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION:
        return Node(name, objection=A_LINK)
    if stat.S_ISDIR(status.st_mode):
        return Node(name, listing=partial(_list_folder, path, skipped))
    if stat.S_ISREG(status.st_mode):
        return Node(name, status.st_size, open_bytes=lambda: path.open("rb"))
    return Node(name, objection=NOT_A_FILE)


def _list_folder(folder: Path, skipped: os.stat_result | None) -> list[Node]:
    try:
        with os.scandir(folder) as entries:
            paths = [Path(entry) for entry in islice(entries, MAX_LISTED + 1)]
        if len(paths) > MAX_LISTED:
            raise Unreadable(f"it holds over {MAX_LISTED:,} files")
        statuses = {path: path.lstat() for path in paths}
    except OSError as error:
        raise Unreadable(_why(error)) from None
    return [
        node_at(path, status, skipped)
        for path, status in statuses.items()
        # Some network drives number every file 0.
        if not (skipped and status.st_ino and os.path.samestat(status, skipped))
    ]
