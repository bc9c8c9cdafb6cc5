"""Works out which of the things in one folder are bots, and which of the others each needs."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from playhall.engine.course.downloads.names import as_code
from playhall.engine.course.downloads.nodes import Node, Unreadable
from playhall.engine.course.finding import read_source
from playhall.engine.course.finding_names import is_test
from playhall.engine.course.finding_sources import MOST_READ, Likeness, Needs, Source

_MOST_LOOKED_AT = 200
"""Of the things in a folder, in search of a bot."""


class Neighbours:
    def __init__(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        self.sources = {node: source for node in nodes if (source := _source_of(node))}
        self._node_of = {source: node for node, source in self.sources.items()}
        self._needs = Needs(self.sources.values())
        self._named = {node.name: node for node in nodes}
        self._holds_a_bot: dict[Node, bool] = {}

    def is_bot(self, node: Node) -> bool:
        """Whether it is a bot, or a folder that holds one. A zip is taken to hold one."""
        if node in self.sources:
            source = self.sources[node]
            return source.likeness == Likeness.CLEAR or (source.is_broken and node.size < MOST_READ)
        if node not in self._holds_a_bot:
            self._holds_a_bot[node] = any(map(_may_be_a_bot, _files_in(node)))
        return self._holds_a_bot[node]

    def is_test(self, node: Node) -> bool:
        return node in self.sources and is_test(self.sources[node].path)

    def needed_by(self, start: Node, with_data: bool) -> list[Node]:
        """The files and folders that a source file imports, and perhaps those that it names."""
        sources = [self.sources[start]] if start in self.sources else []
        found = {start: None}
        for source in sources:  # the list grows as modules are found
            modules = [self._node_of[each] for each in self._needs.of(source)[1:]]
            named = [self._named[name] for name in sorted(source.imports) if name in self._named]
            for node in [*modules, *named]:
                if node not in found and (node.is_code or node.is_folder):
                    found[node] = None
                    sources += self._sources_in(node)
        if with_data:
            names = sorted({name for source in sources for name in source.quoted_names})
            named = [self._named[name] for name in names if name in self._named]
            found |= {node: None for node in named if not node.is_code}
        return list(found)[1:]

    def _sources_in(self, node: Node) -> list[Source]:
        if node in self.sources:
            return [self.sources[node]]
        return [source for file in _files_in(node) if (source := _source_of(file))]


def has_code(node: Node) -> bool:
    return any(file.is_code or file.is_zip for file in _files_in(node))


def _may_be_a_bot(file: Node) -> bool:
    source = _source_of(file)
    return file.is_zip or (source is not None and source.likeness == Likeness.CLEAR)


def _source_of(node: Node) -> Source | None:
    if not node.is_code:
        return None
    data = b""
    with suppress(Unreadable):
        data = next(node.chunks(), b"")
    return read_source(PurePosixPath(as_code(node.name)), data)


def _files_in(start: Node) -> Iterator[Node]:
    """The first files in a folder, the shallowest and the code first, or else the file itself."""
    waiting = deque([start])
    for _ in range(_MOST_LOOKED_AT):
        if not waiting:
            return
        node = waiting.popleft()
        if not node.is_folder:
            yield node
        with suppress(Unreadable):
            waiting += [
                each for each in node.children() if each.is_code or each.is_zip or each.is_folder
            ]
