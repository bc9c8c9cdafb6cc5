"""The ways in which input can be wrong. Every message names the cause and the cure."""

import contextlib
from collections.abc import Iterable, Iterator

from playhall.engine.support.text import quoted


class BadInput(ValueError):
    """A name, option or file cannot be used. The command line prints it and exits with 2."""


class IllegalMove(ValueError):
    """The rules refuse a move. Nothing has changed."""


class UnreadableMove(IllegalMove):
    """The text is no move of this game in any position."""


def suggestion(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """` Did you mean ...?` for a near miss, or nothing."""
    from difflib import get_close_matches

    spelt = {each.lower(): each for each in known}
    known, typed = list(spelt), name.lower()
    near = get_close_matches(typed, known, 1, cutoff) or [k for k in known if typed and typed in k]
    return f" Did you mean {spelt[near[0]]}?" if near else ""


def unknown(what: str, name: str, known: Iterable[str]) -> BadInput:
    """The error for a name that is not among `known`."""
    known = list(known)
    choices = f"Choose from: {', '.join(known)}." if known else "There are none."
    return BadInput(f"Unknown {what} {quoted(name)}.{suggestion(name, known)}\n{choices}")


@contextlib.contextmanager
def error_context(where: str) -> Iterator[None]:
    """Says where in a document any bad input was."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{where}: {error}" if where else str(error)) from None
