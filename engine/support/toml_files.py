"""Reads the TOML files that people write: tournament plans, lessons and assignments."""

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
_STRING_OR_NO_BREAK_SPACE = re.compile(r"""("[^"\n]*"|'[^'\n]*')|\xa0""")
_HUGE_NUMBER = re.compile(r"\b0[xob][\dA-Fa-f_]{100}")  # Python refuses to print these


class Document(Struct, frozen=True):
    """A parsed TOML file."""

    keys: dict[str, Any]
    source: str
    """The file's name, for messages."""
    folder: Path
    """The folder that paths in the file are relative to."""


def shipped(kind: str) -> list[str]:
    """The names of the documents in one folder of assets/."""
    names = (file.name for file in (files("playhall.assets") / kind).iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def find_document(kind: str, name: str) -> Document | None:
    """Read the shipped document or the file of this name. None if the name looks like neither."""
    shipped_name = canonical(name)
    path = user_path(name)
    if shipped_name in shipped(kind):
        text = (files("playhall.assets") / kind / f"{shipped_name}.toml").read_text("utf-8")
        return _parsed(text, shipped_name, Path())
    if path.suffix or len(path.parts) > 1 or os.path.lexists(path):
        return read_document(path)
    return None


def read_document(path: Path) -> Document:
    """Read a TOML file. Raises BadInput."""
    return _parsed(read_text(path, MAX_BYTES), str(path), path.parent)


def _parsed(text: str, source: str, folder: Path) -> Document:
    text = re.sub(r"\r\n?", "\n", text.rstrip("\x1a"))  # old Windows tools end a file with Ctrl+Z
    if _HUGE_NUMBER.search(text):
        raise BadInput(f"{source}: a number is too long. Shorten it.")
    try:
        # Text copied from a web page has no-break spaces, which TOML allows only inside quotes.
        keys = tomllib.loads(_STRING_OR_NO_BREAK_SPACE.sub(lambda found: found[1] or " ", text))
    except (ValueError, RecursionError) as error:
        cure = 'Write key = value, with text in straight quotes and / in paths: bots = "a,b".'
        if "Cannot declare" in str(error):
            cure = "A heading that comes more than once takes double brackets: [[like-this]]."
        raise BadInput(f"{source} is not TOML: {error}.\n{cure}") from None
    with error_context(source):
        return Document(by_name(keys), source, folder)


def by_name(table: Mapping[str, Any]) -> dict[str, Any]:
    """The table with its keys in canonical form. Raises BadInput if two keys become the same."""
    named = {}
    for key, value in table.items():
        if canonical(key) in named:
            raise BadInput(f"the key {quoted(key)} is there twice. Keep one.")
        named[canonical(key)] = value
    return named
