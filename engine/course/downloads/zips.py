"""Shows a zip as a folder of nodes. Nothing is unpacked by its own name, or taken at its word."""

import re
import stat
import struct
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from playhall.engine.course.downloads.names import composed, decoded
from playhall.engine.course.downloads.nodes import A_LINK, NOT_A_FILE, Node, Unreadable

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    ValueError,
)
_DAMAGED = "it is damaged. Zip your files again"
_ENCRYPTED, _UTF8_NAME = 0x41, 0x800
_UNICODE_PATH = 0x7075
_LONGEST_NAME = 500  # no disk holds one so long

_Member = tuple[zipfile.ZipInfo, str]
"""A member, and the part of its path that is below the folder in hand."""


class _SmallReads:
    """A file that refuses a long read, since zipfile reads a list of any length at one go."""

    def __init__(self, file: IO[bytes], most: int) -> None:
        self._file = file
        self.most: int | None = most
        self.longest = 0

    def read(self, size: int = -1) -> bytes:
        if self.most is not None and size > self.most:
            raise Unreadable("it lists too many files")
        self.longest = max(self.longest, size)
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def open_zip(name: str, file: IO[bytes], most: int) -> Node:
    """A folder, whose size is that of the zip's list of files: at most `most`. Raises Unreadable.

    It can be used for as long as `file` is open.
    """
    reader = _SmallReads(file, most)
    try:
        archive = zipfile.ZipFile(reader)
    except (*_DAMAGE, OSError):
        raise Unreadable("it is damaged, or is no zip") from None
    reader.most = None
    members = [(member, _path_of(member)) for member in archive.infolist()]
    return Node(name, reader.longest, listing=partial(_list_members, archive, members))


def open_inner_zip(node: Node, scratch: Path | None, stack: ExitStack, most: int) -> Node:
    """The same for a file of a download, by way of a nameless copy that goes with `stack`."""
    copy = stack.enter_context(tempfile.TemporaryFile(dir=scratch))  # noqa: SIM115
    copy.writelines(node.chunks())
    return open_zip(node.stem, copy, most)


def _path_of(member: zipfile.ZipInfo) -> str:
    name = member.orig_filename
    if not member.flag_bits & _UTF8_NAME:
        name = decoded(_unicode_path(member.extra) or name.encode("cp437"))
    return composed(name).replace("\\", "/")


def _unicode_path(extra: bytes) -> bytes:
    """The name in UTF-8, which some programs store beside one in an old code page."""
    start = 0
    while start + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, start)
        if kind == _UNICODE_PATH:
            return extra[start + 9 : start + 4 + size]  # after a version and a checksum
        start += 4 + size
    return b""


def _list_members(archive: zipfile.ZipFile, members: list[_Member]) -> list[Node]:
    nodes = []
    folders: dict[str, list[_Member]] = {}
    for member, whole_path in members:
        path = re.sub(r"^(?:\./)+", "", whole_path)
        name, slash, rest = path.partition("/")
        if re.match(r"/.|[A-Za-z]:/|\.\.(/|$)", path):
            nodes.append(Node(path, objection="its path leads out of the zip"))
        elif len(name) > _LONGEST_NAME:
            nodes.append(Node(name[:_LONGEST_NAME], objection="its name is too long"))
        elif slash and name:
            folders.setdefault(name, []).append((member, rest.lstrip("/")))
        elif name:
            nodes.append(_file_node(archive, member, name))
    for name, inside in folders.items():
        nodes.append(Node(name, listing=partial(_list_members, archive, inside)))
    return nodes


def _file_node(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Node:
    kind = stat.S_IFMT(member.external_attr >> 16)
    if kind == stat.S_IFLNK:
        return Node(name, objection=A_LINK)
    if kind in (stat.S_IFIFO, stat.S_IFCHR, stat.S_IFBLK, stat.S_IFSOCK, stat.S_IFDIR):
        return Node(name, objection=NOT_A_FILE)
    if member.flag_bits & _ENCRYPTED:
        return Node(name, objection="it has a password. Zip your files without one")
    # zipfile unpacks the other methods with no bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Node(name, objection="it is packed by a rare method. Zip it with Deflate, the usual")
    if member.compress_size > 2 * member.file_size + 1_000:  # it would be slow to read, for nothing
        return Node(name, objection=_DAMAGED)
    return Node(name, member.file_size, open_bytes=partial(_open_member, archive, member))


@contextmanager
def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    try:
        with archive.open(member) as file:
            yield file
    except _DAMAGE:
        raise Unreadable(_DAMAGED) from None
