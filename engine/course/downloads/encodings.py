"""Saves a student's source files as UTF-8, which is what the four languages expect."""

import re
from collections.abc import Mapping

from playhall.engine.course.finding_sources import language_of
from playhall.engine.support.files import as_text
from playhall.engine.support.text import listed

_OTHER_ENCODING = re.compile(
    rb"(?i)(?:[ \t\f]*+(?:#.*+)?\r?\n)??[ \t\f]*+#.*?coding[:=][ \t]*+(?!utf[-_]?8)[-\w.]"
)
"""Python's declaration. One of UTF-8 does not count, as some editors put it in every file."""


def in_utf8(files: Mapping[str, bytes]) -> tuple[dict[str, bytes], list[str]]:
    """The files by path, and a remark if any was changed. Data files stay as they are."""
    changed = {
        path: text.encode(errors="replace")
        for path, data in files.items()
        if _needs_change(path, data) and (text := as_text(data))
    }
    names = listed(sorted(changed), 4) if changed else ""
    remark = f"Converted {names} to UTF-8. Set your editor to save as UTF-8."
    return {**files, **changed}, [remark] if changed else []


def _needs_change(path: str, data: bytes) -> bool:
    language = language_of(path)
    if language is None or (language == "Python" and _OTHER_ENCODING.match(data)):
        return False
    try:
        return "\0" in data.decode()  # UTF-16 with no BOM may pass for UTF-8
    except UnicodeDecodeError:
        return True
