"""Reading the TOML files that people write: plans and lessons."""

import os
import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from msgspec import Struct

from playhall.engine.support.errors import BadInput, error_context
from playhall.engine.support.files import read_text, user_path
from playhall.engine.support.text import canonical, quoted

MAX_BYTES = 1_000_000
_SPACES = re.compile(r"""("[^"\n]*"|'[^'\n]*')|\xa0""")
_ENDLESS_NUMBER = re.compile(r"\b0[xob][\dA-Fa-f_]{100}")  # Python refuses to print these


class Document(Struct, frozen=True):
    keys: dict[str, Any]
    source: str
    """Its name, for messages."""
    folder: Path
    """Where the files that it names are."""


def shipped(kind: str) -> list[str]:
    """The names of the documents in one folder of assets/."""
    names = (file.name for file in (files("playhall.assets") / kind).iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def find_document(kind: str, name: str) -> Document | None:
    """A shipped one or a file. None if the name looks like neither."""
    short, path = canonical(name), user_path(name)
    if short in shipped(kind):
        text = (files("playhall.assets") / kind / f"{short}.toml").read_text("utf-8")
        return _parsed(text, short, Path())
    if path.suffix or len(path.parts) > 1 or os.path.lexists(path):
        return _parsed(read_text(path, MAX_BYTES), str(path), path.parent)
    return None


def _parsed(text: str, source: str, folder: Path) -> Document:
    text = re.sub(r"\r\n?", "\n", text.rstrip("\x1a"))
    if _ENDLESS_NUMBER.search(text):
        raise BadInput(f"{source}: a number is too long. Shorten it.")
    try:
        # Text copied from a web page has no-break spaces, which TOML allows only inside quotes.
        keys = tomllib.loads(_SPACES.sub(lambda found: found[1] or " ", text))
    except (ValueError, RecursionError) as error:
        cure = 'Write key = value, with text in straight quotes and / in paths: bots = "a,b".'
        if "Cannot declare" in str(error):
            cure = "A heading that comes more than once takes double brackets: [[like-this]]."
        raise BadInput(f"{source} is not TOML: {error}.\n{cure}") from None
    with error_context(source):
        return Document(by_name(keys), source, folder)


def by_name(table: Mapping[str, Any]) -> dict[str, Any]:
    """Keys match in any letter case, and with `_` for `-`."""
    named = {}
    for key, value in table.items():
        if canonical(key) in named:
            raise BadInput(f"the key {quoted(key)} is there twice. Keep one.")
        named[canonical(key)] = value
    return named
