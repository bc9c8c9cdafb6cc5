"""Groups a bot's faults by the mistake behind them, and lists what the bot had been shown."""

import json
import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from playhall.engine.match.records import Fault
from playhall.engine.support.text import clean
from playhall.viz.report.source_line import SourceLine


def group_key(fault: Fault, source_line: SourceLine | None) -> object:
    """The parts of a fault that stay the same when one mistake is made in different positions."""
    if fault.kind == "timeout":
        return fault.kind  # a loop is caught on a different line each time
    if source_line:
        exception_name = re.findall(r"^[\w.]*", fault.message)[0]
        return source_line, exception_name
    # Drop what varies: the closing remarks, quoted text, numbers and names of places.
    words = re.sub(r" (\(it sits out|Its stderr ended).*", "", fault.message)
    return fault.kind, re.sub(r"'[^']*'|\d+|^[^']*(?= is not one step)", "", words)


def fields_of(struct: Struct) -> dict[str, Any]:
    """A briefing or a view, as JSON has it."""
    fields: dict[str, Any] = msgspec.to_builtins(struct)
    return fields


def field_lines(fields: Mapping[str, Any]) -> list[str]:
    return [f"{name}: {clean(json.dumps(value), 240)}" for name, value in fields.items()]
