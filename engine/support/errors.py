"""The errors for wrong input. Every message names the cause and the cure."""

import contextlib
from collections.abc import Iterable, Iterator

from playhall.engine.support.text import quoted


class BadInput(ValueError):
    """A name, option or file cannot be used. The command line prints it and exits with 2."""


class IllegalMove(ValueError):
    """The rules refuse a move. The game is left as it was."""


class UnreadableMove(IllegalMove):
    """The text cannot be read as a move of this game, whatever the position."""


def suggestion(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """The sentence ` Did you mean ...?` if a known name is close to `name`, or else ""."""
    from difflib import get_close_matches

    spellings = {each.lower(): each for each in known}
    typed = name.lower()
    close = get_close_matches(typed, list(spellings), 1, cutoff)
    if typed and not close:
        close = [each for each in spellings if typed in each]
    return f" Did you mean {spellings[close[0]]}?" if close else ""


def unknown(what: str, name: str, known: Iterable[str]) -> BadInput:
    """The error for a name that is not among `known`."""
    known = list(known)
    choices = f"Choose from: {', '.join(known)}." if known else "There are none."
    return BadInput(f"Unknown {what} {quoted(name)}.{suggestion(name, known)}\n{choices}")


@contextlib.contextmanager
def error_context(where: str) -> Iterator[None]:
    """Put `where`, such as a file's name, before the message of any BadInput raised inside."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{where}: {error}" if where else str(error)) from None
