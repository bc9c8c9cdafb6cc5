"""Reads Gradescope's submission_metadata.yml, a piece at a time.

Most of it is every upload's test results, which would take gigabytes to load for a large class.
"""

import base64
from collections.abc import Iterator
from typing import Any

import yaml

from playhall.engine.course.downloads.nodes import Node, Unreadable
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import as_text

METADATA = "submission_metadata.yml"
MAX_BYTES = 100_000_000
_MAX_NESTING = 100
_UNWANTED = {"history", "results"}
_CURE = "Export the submissions from Gradescope again."


def read_metadata(node: Node) -> dict[str, dict[str, Any]]:
    """Each submission's fields by its folder's name, with no colon before a key. Raises BadInput.

    Every value stays text, so that an id keeps its leading zeros.
    """
    if node.size > MAX_BYTES:
        raise BadInput(
            f"{METADATA} is over the limit of {MAX_BYTES:,} bytes. Is it the right file?"
        )
    try:
        events = yaml.parse(as_text(node.read()) or "", yaml.CBaseLoader)
        values = [
            _Reader(events).value(next(events), 0)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except Unreadable as error:
        raise BadInput(f"{METADATA}: {error}. {_CURE}") from None
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f", line {mark.line + 1}," if mark else ""
        raise BadInput(f"{METADATA}{where} cannot be read as YAML. {_CURE}") from None
    entries = {
        folder: fields
        for value in values
        if isinstance(value, dict)
        for folder, fields in value.items()
        if isinstance(fields, dict)
    }
    if not any("submitters" in fields for fields in entries.values()):
        raise BadInput(f"{METADATA} lists no :submitters. {_CURE}")
    return entries


class _Reader:
    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self._events = events
        self._anchored: dict[str | None, object] = {}

    def value(self, start: yaml.Event, depth: int) -> object:
        """The value that begins with `start`."""
        if depth > _MAX_NESTING:
            raise ValueError("too deep")
        assert isinstance(start, yaml.NodeEvent)
        if isinstance(start, yaml.AliasEvent):
            return self._anchored.get(start.anchor)
        value: object
        if isinstance(start, yaml.ScalarEvent):
            value = _text_of(start)
        elif isinstance(start, yaml.SequenceStartEvent):
            value = [self.value(event, depth + 1) for event in self._until_end()]
        else:
            value = self._mapping(depth + 1)
        self._anchored[start.anchor] = value
        return value

    def _mapping(self, depth: int) -> dict[str, object]:
        fields = {}
        for event in self._until_end():
            key = self.value(event, depth)
            value = self.value(next(self._events), depth)
            if isinstance(key, str) and (key := key.removeprefix(":")) not in _UNWANTED:
                fields[key] = value
        return fields

    def _until_end(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event


def _text_of(scalar: yaml.ScalarEvent) -> str:
    if (scalar.tag or "").endswith("binary"):  # as Ruby may write a name with an accent
        return base64.b64decode(scalar.value).decode(errors="replace")
    is_null = not scalar.style and scalar.value in ("~", "null")
    return "" if is_null else str(scalar.value)
