"""Takes the teacher's folders out of what a bot wrote, such as a stack trace."""

import os
import re
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

_PLAYHALL = Path(__file__).parents[2]
_SLASH = r"[/\\]+"  # a quoted path on Windows has its slashes doubled


class PathHider:
    """A path in one of the `own` folders is left relative to it. Others come to start with `…`."""

    def __init__(self, own: Iterable[Path], others: Iterable[Path]) -> None:
        usual = [sys.prefix, tempfile.gettempdir(), os.path.expanduser("~")]  # noqa: PTH111
        self._own = _pattern(own)
        self._others = _pattern([*others, _PLAYHALL, *map(Path, usual)])

    def __call__(self, text: str) -> str:
        text = self._own.sub(lambda found: "" if found["slash"] else ".", text)
        return self._others.sub(lambda found: f"…{found['slash'] or ''}", text)


def _pattern(folders: Iterable[Path]) -> re.Pattern[str]:
    """Matches the longest of the folders that begins a path, and any slash after it."""
    spellings = {path for folder in folders for path in (folder.absolute(), folder.resolve())}
    names = sorted((str(path) for path in spellings if path.name), key=len, reverse=True)
    choices = [_SLASH.join(map(re.escape, re.split(_SLASH, name))) for name in names]
    any_folder = "|".join(choices) or "(?!)"
    return re.compile(rf"(?:file:/*?)?(?<![\w.])(?:{any_folder})(?:(?P<slash>[/\\]+)|(?![\w-]))")
