"""Puts a bot's exception into words, with the line of its own code that raised it."""

from collections.abc import Sequence
from pathlib import Path

BOT_EXCEPTIONS = (Exception, SystemExit)  # Ctrl+C is the person's, not the bot's


def left_debugger(error: BaseException) -> bool:
    """pdb raises BdbQuit, or from Python 3.14 on, SystemExit."""
    from traceback import extract_tb

    raisers = [Path(frame.filename).name for frame in extract_tb(error.__traceback__)[-1:]]
    exited = isinstance(error, SystemExit) and raisers == ["pdb.py"]
    return exited or type(error).__name__ == "BdbQuit"


def describe_error(error: BaseException) -> str:
    """The error, and the line of the bot's own that raised it."""
    from traceback import extract_tb, format_exception_only

    what = format_exception_only(error)[-1].strip()[:250]
    if left_debugger(error):
        what = "A breakpoint needs --in-process"
    lines = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append((error.filename, error.lineno))
    where = bot_line(lines)
    return f"{what} ({where})" if where else what


def bot_line(lines: Sequence[tuple[str, int | None]]) -> str:
    """Of a stack, outermost first, the innermost line that is not Python's or the engine's."""
    from sysconfig import get_path

    engine = Path(__file__).parent.parent
    ours = (str(engine), get_path("stdlib"), get_path("purelib"))
    for name, number in reversed(lines):
        if not name.startswith("<frozen") and not any(map(Path(name).is_relative_to, ours)):
            return f"{Path(name).name}, line {number}"
    return ""
