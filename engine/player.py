"""One seat's bot for one game, as the driver sees it."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any

from msgspec import Struct

from playhall.engine.bot import AnyBot
from playhall.engine.contract import AnyGame
from playhall.engine.notes import Note
from playhall.engine.records import FaultKind

BOT_FAILURES = (Exception, SystemExit)  # Ctrl+C is the person's, not the bot's


class Sitting(Struct, frozen=True):
    """All that a bot is given before its first view."""

    game: AnyGame
    briefing: Any
    seed: int
    noting: bool
    missed: Sequence[Any]
    """The views of the seat's turns before this bot took it."""


class Trouble(Exception):
    """A bot gave no usable answer. After a `fatal` one, it cannot go on in this game."""

    def __init__(self, kind: FaultKind, message: str, fatal: bool = False) -> None:
        super().__init__(message)
        self.kind, self.fatal = kind, fatal


class Question(Struct):
    """What one bot is asked, and then what it answered."""

    seat: int
    player: "Player"
    view: Any
    move: str = ""
    note: Note | None = None
    trouble: Trouble | None = None


class Player:
    seconds = 0.0
    """Spent choosing moves, starting apart."""

    def start(self) -> None:
        """Raises Trouble. If this is not called, the first question does it."""

    def ask(self, question: Question) -> None:
        """Put the question, without waiting."""

    def answer(self, question: Question) -> None:
        """Fill in the move and the note, or the trouble."""

    def finish(self, last_view: Callable[[], Any]) -> None:
        """Its game is over. Whatever goes wrong now is no fault."""

    def dismiss(self) -> None:
        """It will be asked nothing more, and an answer on its way is not wanted."""


class LocalPlayer(Player):
    """A bot in this process, which is never timed out."""

    def __init__(self, make: Callable[[], AnyBot], sitting: Sitting) -> None:
        self._make, self._sitting = make, sitting
        self._bot: AnyBot | None = None

    def start(self) -> None:
        told = self._sitting
        try:
            bot = self._make().sit(told.game, told.briefing, told.seed, told.noting)
            for view in told.missed:
                bot.see(view)
        except BOT_FAILURES as error:
            raise Trouble("crash", describe(error), fatal=True) from None
        self._bot = bot

    def answer(self, question: Question) -> None:
        try:
            if self._bot is None:
                self.start()
            bot, started = self._bot, perf_counter()
            assert bot is not None
            bot.latest_note = None
            bot.see(question.view)
            question.move = bot.act(question.view)
            question.note = bot.latest_note
            self.seconds += perf_counter() - started
        except Trouble as trouble:
            question.trouble = trouble
        except BOT_FAILURES as error:
            if _left_debugger(error):  # the person typed q
                raise KeyboardInterrupt from None
            question.trouble = Trouble("crash", describe(error))

    def finish(self, last_view: Callable[[], Any]) -> None:
        if self._bot and type(self._bot).see is not AnyBot.see:
            with contextlib.suppress(*BOT_FAILURES):
                self._bot.see(last_view())


def _left_debugger(error: BaseException) -> bool:
    """pdb raises BdbQuit, or from Python 3.14 on, SystemExit."""
    from traceback import extract_tb

    raisers = [Path(frame.filename).name for frame in extract_tb(error.__traceback__)[-1:]]
    exited = isinstance(error, SystemExit) and raisers == ["pdb.py"]
    return exited or type(error).__name__ == "BdbQuit"


def describe(error: BaseException) -> str:
    """The error, and the line of the bot's own that raised it."""
    from traceback import extract_tb, format_exception_only

    what = format_exception_only(error)[-1].strip()[:250]
    if _left_debugger(error):
        what = "A breakpoint needs --in-process"
    lines = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append((error.filename, error.lineno))
    where = own_line(lines)
    return f"{what} ({where})" if where else what


def own_line(lines: Sequence[tuple[str, int | None]]) -> str:
    """Of a stack, outermost first, the innermost line that is not Python's or the engine's."""
    from sysconfig import get_path

    ours = (str(Path(__file__).parent), get_path("stdlib"), get_path("purelib"))
    for name, number in reversed(lines):
        if not name.startswith("<frozen") and not any(map(Path(name).is_relative_to, ours)):
            return f"{Path(name).name}, line {number}"
    return ""
