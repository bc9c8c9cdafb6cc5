"""Makes the names in a download readable, and fit to name files on any system."""

import os
import re
import unicodedata
from collections.abc import Container
from itertools import count
from pathlib import PurePosixPath

from pathvalidate import sanitize_filename
from pathvalidate.handler import ReservedNameHandler

from playhall.engine.support.system import IS_WINDOWS
from playhall.engine.support.text import UNPRINTABLE
from playhall.engine.support.transliteration import transliterated

MAX_NAME = 100
"""The most bytes in the name of a student, a file or a folder."""
_SAVED_AS_TEXT = re.compile(r"(?i)(.+?)(\.(?:py|js|java|c|h))(?:\2|\.txt)?")


def decoded(name: bytes) -> str:
    """A name that does not say its encoding: UTF-8, or the code page of western Windows' zips."""
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode("cp850")


def composed(name: str) -> str:
    """With each accent joined to its letter, as it is typed. macOS stores them apart."""
    return unicodedata.normalize("NFC", name)


def folded(name: str) -> str:
    """The form in which two names are equal if some system would take them for one."""
    return composed(name.upper().casefold())


def as_code(name: str) -> str:
    """`mine.py` for `mine.py.txt`, `mine.py.py` or `mine.PY`. Any other name stays."""
    found = _SAVED_AS_TEXT.fullmatch(name)
    return found[1] + found[2].lower() if found else name


def student_name(name: str) -> str:
    return _safe(name, keep_devices=False) or "student"


def file_name(name: str) -> str:
    # Only Windows has to rename aux.py, which breaks `import aux`.
    return _safe(name, keep_devices=not IS_WINDOWS) or "_"


def _safe(name: str, keep_devices: bool) -> str:
    """Never a hidden name, and perhaps an empty one."""
    name = "".join(map(_storable, UNPRINTABLE.sub("_", name))).lstrip(". ")
    if len(name.encode()) > MAX_NAME:
        suffix = PurePosixPath(name).suffix[:10]
        name = name.encode()[: MAX_NAME - len(suffix.encode())].decode(errors="ignore") + suffix
    handler = ReservedNameHandler.as_is if keep_devices else None
    safe = sanitize_filename(name, "_", platform="universal", reserved_name_handler=handler)
    return str(safe).strip(". ")


def _storable(character: str) -> str:
    """macOS refuses what Unicode has not yet defined, and an old locale what it cannot spell."""
    try:
        os.fsencode(character)
    except UnicodeEncodeError:
        return transliterated(character)
    return "_" if unicodedata.category(character) == "Cn" else character


def unused(stem: str, suffix: str, taken: Container[str]) -> str:
    """The name, or else the first such as `mine (2).py`, whose folded form is not `taken`."""
    names = (f"{stem} ({number}){suffix}" if number > 1 else stem + suffix for number in count(1))
    return next(name for name in names if folded(name) not in taken)
