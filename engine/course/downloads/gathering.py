"""Reads one student's files into memory, within limits, and notes what had to be left out."""

from collections import defaultdict, deque
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from playhall.engine.course.downloads.neighbours import has_code
from playhall.engine.course.downloads.nodes import MAX_LISTED, Node, Unreadable
from playhall.engine.course.downloads.zips import open_inner_zip
from playhall.engine.course.finding_names import is_aside
from playhall.engine.support.text import clean, listed

MAX_BYTES = 20_000_000
MAX_FILES = 1_000
MAX_DEPTH = 20
"""Of folders within folders."""
MAX_ZIPS = 20
MAX_ZIP_BYTES = 500_000_000
"""Of all the zips in a submission, while still packed. They may hold a whole .venv."""
MAX_ZIP_INDEXES = 10_000_000

Parts = tuple[str, ...]


class File(NamedTuple):
    parts: Parts
    data: bytes


class Gatherer(ExitStack):
    """Gathers one submission. Closing it deletes its copies of zips, which go in `scratch`."""

    def __init__(self, scratch: Path) -> None:
        super().__init__()
        self._scratch = scratch
        self._left_out: dict[str, list[str]] = defaultdict(list)
        self._zips = self._zip_bytes = self._index_bytes = self._listed = 0

    @property
    def remarks(self) -> list[str]:
        return [
            f"Left out {listed(sorted(names), 4)}: {why}."
            for why, names in sorted(self._left_out.items())
        ]

    def gather(self, nodes: list[Node]) -> list[File]:
        """If not all the files fit, code comes first, then the shallow and the small."""
        found = self._walk(nodes)
        found.sort(key=lambda each: (not each[1].is_code, len(each[0]), each[1].size, each[0]))
        files = []
        count = size = 0
        for parts, node in found:
            try:
                if count >= MAX_FILES:
                    raise Unreadable(f"a submission may have {MAX_FILES:,} files")
                if size + node.size > MAX_BYTES:
                    raise Unreadable(f"a submission may have {MAX_BYTES:,} bytes")
                count += 1
                size += node.size
                files.append(File(parts, node.read()))
            except Unreadable as error:
                self._leave_out(parts, str(error))
        return files

    def _walk(self, nodes: list[Node]) -> list[tuple[Parts, Node]]:
        found = []
        levels: deque[tuple[Parts, list[Node]]] = deque([((), nodes)])
        while levels:
            above, level = levels.popleft()
            for node in self._with_zips_opened(above, level):
                parts = (*above, node.name)
                if node.is_folder:
                    levels.append((parts, self._children(parts, node)))
                elif node.objection:
                    self._leave_out(parts, node.objection)
                else:
                    found.append((parts, node))
        return found

    def _children(self, parts: Parts, folder: Node) -> list[Node]:
        try:
            if len(parts) > MAX_DEPTH:
                raise Unreadable(f"folders may lie {MAX_DEPTH} deep")
            if self._listed > MAX_LISTED:
                raise Unreadable(f"a submission may have {MAX_FILES:,} files")
            children = folder.children()
        except Unreadable as error:
            self._leave_out(parts, str(error))
            return []
        self._listed += len(children)
        return children

    def _with_zips_opened(self, above: Parts, level: list[Node]) -> list[Node]:
        """A zip that is all the work gives way to its files. Any other becomes a folder."""
        zips = [node for node in level if node.is_zip]
        nodes = [node for node in level if not node.is_zip]
        is_all_the_work = len(zips) == 1 and not any(map(has_code, nodes))
        for node in zips:
            try:
                folder = self._open(node)
                if not _is_work(folder):
                    nodes.append(node)  # it is data, which the bot may open itself
                elif is_all_the_work:
                    nodes += self._with_zips_opened(above, _unwrapped(folder).children())
                else:
                    nodes.append(folder if is_aside(node.stem) else _unwrapped(folder))
            except Unreadable as error:
                self._leave_out((*above, node.name), str(error))
        return nodes

    def _open(self, node: Node) -> Node:
        if self._zips >= MAX_ZIPS:
            raise Unreadable(f"a submission may have {MAX_ZIPS} zips")
        if self._zip_bytes + node.size > MAX_ZIP_BYTES:
            raise Unreadable(f"a submission's zips may have {MAX_ZIP_BYTES:,} bytes")
        self._zips += 1
        self._zip_bytes += node.size
        folder = open_inner_zip(node, self._scratch, self, MAX_ZIP_INDEXES - self._index_bytes)
        self._index_bytes += folder.size
        return folder

    def _leave_out(self, parts: Parts, why: str) -> None:
        self._left_out[why].append(clean("/".join(parts), 80))


def _unwrapped(folder: Node) -> Node:
    for _ in range(MAX_DEPTH):
        children = folder.children()
        if len(children) != 1 or not children[0].is_folder:
            break
        folder = children[0]
    return folder


def _is_work(folder: Node, depth: int = MAX_DEPTH) -> bool:
    """Whether a zip holds code, or something that its student must be told of."""
    return any(
        _is_work(node, depth - 1)
        if node.is_folder and depth
        else node.is_code or node.is_zip or bool(node.objection)
        for node in folder.children()
    )
