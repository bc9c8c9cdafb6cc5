"""Puts a bot's exception into words, with the line of its own code that raised it."""

from collections.abc import Sequence
from pathlib import Path

BOT_EXCEPTIONS = (Exception, SystemExit)
"""The exceptions that count as a bot's crash. KeyboardInterrupt does not: it is the user's."""
_MAX_SUMMARY = 250


def left_debugger(error: BaseException) -> bool:
    """Whether the error came from quitting pdb: BdbQuit, or from Python 3.14 on, SystemExit."""
    from traceback import extract_tb

    stack = extract_tb(error.__traceback__)
    if isinstance(error, SystemExit) and stack and Path(stack[-1].filename).name == "pdb.py":
        return True
    return type(error).__name__ == "BdbQuit"


def describe_error(error: BaseException) -> str:
    """The error in one line, with the file and line of the bot's code that raised it."""
    from traceback import extract_tb, format_exception_only

    what = format_exception_only(error)[-1].strip()[:_MAX_SUMMARY]
    if left_debugger(error):
        what = "A breakpoint needs --in-process"
    lines = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append((error.filename, error.lineno))
    where = bot_line(lines)
    return f"{what} ({where})" if where else what


def bot_line(lines: Sequence[tuple[str, int | None]]) -> str:
    """Name the innermost line of the bot's own code, as in `mine.py, line 7`, or return "".

    `lines` are a stack's file names and line numbers, outermost first.
    """
    from sysconfig import get_path

    engine = Path(__file__).parent.parent
    not_the_bots = (str(engine), get_path("stdlib"), get_path("purelib"))
    for name, number in reversed(lines):
        path = Path(name)
        if name.startswith("<frozen") or any(map(path.is_relative_to, not_the_bots)):
            continue
        return f"{path.name}, line {number}"
    return ""
