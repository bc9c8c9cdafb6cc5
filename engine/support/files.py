"""Where Playhall keeps things, and how it reads a text file that somebody names."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import encoding_of, quoted

_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_FENCE = re.compile(r"\A(\s*)```\w*(?=[\r\n])(.*[\r\n])```\s*\Z", re.DOTALL)


def home() -> Path:
    """The folder for saved games and settings. It may not exist yet."""
    if chosen := os.environ.get("PLAYHALL_HOME"):
        return user_path(chosen)
    from platformdirs import user_data_path

    return user_data_path("playhall", appauthor=False)


def user_path(path: str | os.PathLike[str]) -> Path:
    """A typed path. Shells leave the `~` in `--record=~/game.jsonl` to us."""
    with contextlib.suppress(UnicodeEncodeError):
        if b"\0" not in os.fsencode(path):
            # pathlib's own raises on an unknown user.
            return Path(os.path.expanduser(path))  # noqa: PTH111
    raise BadInput(f"{quoted(os.fspath(path))} can be no file's name. Type it again.")


def unreadable(path: Path, error: OSError) -> BadInput:
    if isinstance(error, FileNotFoundError):
        return BadInput(f"{path}: there is no such file. Check the name and the folder.")
    if os.path.isdir(path):  # noqa: PTH112  (Windows gives only PermissionError for a folder)
        return BadInput(f"{path} is a folder. Name a file inside it.")
    return BadInput(f"{path} cannot be read: {error.strerror}. Check its name and permissions.")


def unwritable(path: Path, error: OSError) -> BadInput:
    return BadInput(
        f"{path} cannot be written: {error.strerror}. "
        "Choose a folder that exists, has room, and that you may write to."
    )


def read_text(path: Path, limit: int) -> str:
    """A text file of at most `limit` bytes, however an editor or a spreadsheet encoded it."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise BadInput(f"{path} is over the limit of {limit:,} bytes. Is it the right file?")
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if _BINARY.search(text):
        raise BadInput(f"{path} is not a text file. Save it as plain text or CSV.")
    fenced = _FENCE.match(text)  # as copied from a README or a chat
    return fenced[1] + fenced[2] if fenced else text


@contextlib.contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """A new, empty file to write, which replaces `path` only if all goes well. Raises OSError."""
    draft = path.with_name(f".{path.name[-100:]}.{os.urandom(6).hex()}.part")
    try:
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def replace_file(path: Path, data: bytes) -> None:
    """Write all of it or none, even if another process is doing the same. Raises OSError."""
    with atomic_write(path) as draft:
        draft.write_bytes(data)
