"""A player is how the driver reaches one seat's bot, whether in this process or in another."""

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
    """Whether the bot's notes are kept."""
    missed: Sequence[Any]
    """The seat's views at the turns that it had before this bot joined, as after an undo."""


class BotFailure(Exception):
    """A bot gave no usable answer. If the failure is `fatal`, the bot is out of this game."""

    def __init__(self, kind: FaultKind, message: str, fatal: bool = False) -> None:
        super().__init__(message)
        self.kind = kind
        self.fatal = fatal


class Question(Struct):
    """A request for one bot's move. The player fills in the last three fields."""

    seat: int
    player: "Player"
    view: Any
    move: str = ""
    note: Note | None = None
    failure: BotFailure | None = None


class Player:
    """Runs one seat's bot for one game."""

    seconds = 0.0
    """The time that the bot has spent choosing moves. Starting up does not count."""

    def start(self) -> None:
        """Start the bot, or raise BotFailure. A bot not yet started starts at its first turn."""

    def ask(self, question: Question) -> None:
        """Send the question to the bot, without waiting for the answer."""

    def answer(self, question: Question) -> None:
        """Wait for the bot, and fill in the question's move and note, or its failure."""

    def finish(self, last_view: Callable[[], Any]) -> None:
        """Show the bot the end of the game. A failure now is not counted as a fault."""

    def dismiss(self) -> None:
        """Stop the bot for good, and drop any answer that is still on its way."""


class LocalPlayer(Player):
    """Runs a bot in this process, with no time limit. TimedPlayer is the one with a limit."""

    def __init__(self, make: Callable[[], AnyBot], setup: SeatSetup) -> None:
        self._make = make
        self._setup = setup
        self._bot: AnyBot | None = None

    def start(self) -> None:
        setup = self._setup
        try:
            bot = self._make().sit(setup.game, setup.briefing, setup.seed, setup.noting)
            for view in setup.missed:
                bot.see(view)
        except BOT_EXCEPTIONS as error:
            raise BotFailure("crash", describe_error(error), fatal=True) from None
        self._bot = bot

    def answer(self, question: Question) -> None:
        try:
            if self._bot is None:
                self.start()
            bot = self._bot
            assert bot is not None
            started = perf_counter()
            bot.latest_note = None
            bot.see(question.view)
            question.move = bot.act(question.view)
            question.note = bot.latest_note
            self.seconds += perf_counter() - started
        except BotFailure as failure:
            question.failure = failure
        except BOT_EXCEPTIONS as error:
            if left_debugger(error):  # the user quit pdb, and wants to stop
                raise KeyboardInterrupt from None
            question.failure = BotFailure("crash", describe_error(error))

    def finish(self, last_view: Callable[[], Any]) -> None:
        # Most bots do not override `see`, and then the view need not be made.
        if self._bot and type(self._bot).see is not AnyBot.see:
            with contextlib.suppress(*BOT_EXCEPTIONS):
                self._bot.see(last_view())
