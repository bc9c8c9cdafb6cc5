"""One seat's bot for one game, as the driver sees it."""

import contextlib
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any

from msgspec import Struct

from playhall.engine.contract.bot import AnyBot
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.notes import Note
from playhall.engine.match.records import FaultKind
from playhall.engine.players.tracebacks import (
    BOT_EXCEPTIONS,
    describe_error,
    left_debugger,
)


class SeatSetup(Struct, frozen=True):
    """All that a bot is given before its first view."""

    game: AnyGame
    briefing: Any
    seed: int
    noting: bool
    missed: Sequence[Any]
    """The views of the seat's turns before this bot took it."""


class BotFailure(Exception):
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
    failure: BotFailure | None = None


class Player:
    seconds = 0.0
    """Spent choosing moves, starting apart."""

    def start(self) -> None:
        """Raises BotFailure. If this is not called, the first question does it."""

    def ask(self, question: Question) -> None:
        """Put the question, without waiting."""

    def answer(self, question: Question) -> None:
        """Fill in the move and the note, or the failure."""

    def finish(self, last_view: Callable[[], Any]) -> None:
        """Its game is over. Whatever goes wrong now is no fault."""

    def dismiss(self) -> None:
        """It will be asked nothing more, and an answer on its way is not wanted."""


class LocalPlayer(Player):
    """A bot in this process, which is never timed out."""

    def __init__(self, make: Callable[[], AnyBot], setup: SeatSetup) -> None:
        self._make, self._setup = make, setup
        self._bot: AnyBot | None = None

    def start(self) -> None:
        told = self._setup
        try:
            bot = self._make().sit(told.game, told.briefing, told.seed, told.noting)
            for view in told.missed:
                bot.see(view)
        except BOT_EXCEPTIONS as error:
            raise BotFailure("crash", describe_error(error), fatal=True) from None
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
        except BotFailure as failure:
            question.failure = failure
        except BOT_EXCEPTIONS as error:
            if left_debugger(error):  # the person typed q
                raise KeyboardInterrupt from None
            question.failure = BotFailure("crash", describe_error(error))

    def finish(self, last_view: Callable[[], Any]) -> None:
        if self._bot and type(self._bot).see is not AnyBot.see:
            with contextlib.suppress(*BOT_EXCEPTIONS):
                self._bot.see(last_view())
