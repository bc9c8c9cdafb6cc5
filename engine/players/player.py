"""A player is how the driver reaches one seat's bot, whether in this process or in another."""

import contextlib
import threading
from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter
from typing import Any

from msgspec import Struct

from playhall.engine.contract.bot import AnyBot, take_note
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.notes import Note
from playhall.engine.match.imagination import seat_bot, show
from playhall.engine.match.records import FaultKind
from playhall.engine.players.global_random import GlobalRandom
from playhall.engine.players.tracebacks import (
    BOT_EXCEPTIONS,
    describe_error,
    left_debugger,
)

_GLOBAL_RANDOM_IN_USE = threading.RLock()


class SeatSetup(Struct, frozen=True):
    """All that a bot is given before its first view."""

    game: AnyGame
    briefing: Any
    seed: int
    noting: bool
    """Whether the bot's notes are kept."""
    missed: Sequence[Any]
    """The seat's views at the turns that it had before this bot joined, as after an undo."""
    repeats: bool = False
    """Whether a bot in this process thinks those turns over again, to be just as it was."""
    on_flaw: Callable[[str], None] | None = None
    """Is told of each flaw in the bot's notes. A flaw is no fault."""

    def report(self, flaws: Sequence[str]) -> None:
        if self.on_flaw and self.noting:
            for flaw in flaws:
                self.on_flaw(flaw)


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
    was_lost = False
    """Whether the bot's process has had to be ended, as after a timeout, or has died."""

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
            bot = seat_bot(self._make(), setup.game, setup.briefing, setup.seed, setup.noting)
            for view in setup.missed:
                show(bot, view)
                if setup.repeats:
                    with contextlib.suppress(*BOT_EXCEPTIONS):  # that fault is already on record
                        bot.act(view)
        except BOT_EXCEPTIONS as error:
            raise BotFailure("crash", self._describe(error), fatal=True) from None
        self._bot = bot

    def answer(self, question: Question) -> None:
        try:
            if self._bot is None:
                self.start()
            bot = self._bot
            assert bot is not None
            started = perf_counter()
            bot.latest_note = None
            show(bot, question.view)
            question.move = bot.act(question.view)
            question.note = self._note_of(bot)
            self.seconds += perf_counter() - started
        except BotFailure as failure:
            question.failure = failure
        except BOT_EXCEPTIONS as error:
            if left_debugger(error):  # the user quit pdb, and wants to stop
                raise KeyboardInterrupt from None
            question.failure = BotFailure("crash", self._describe(error))

    def _note_of(self, bot: AnyBot) -> Note | None:
        return bot.latest_note

    def _describe(self, error: BaseException) -> str:
        return describe_error(error)

    def finish(self, last_view: Callable[[], Any]) -> None:
        # Most bots do not override `see`, and then the view need not be made.
        if self._bot and type(self._bot).see is not AnyBot.see:
            self._show_the_end(self._bot, last_view)

    def _show_the_end(self, bot: AnyBot, last_view: Callable[[], Any]) -> None:
        with contextlib.suppress(*BOT_EXCEPTIONS):
            show(bot, last_view())


class SeededPlayer(LocalPlayer):
    """A LocalPlayer whose bot may draw from the global `random` and NumPy, and not only `rng`."""

    def __init__(self, make: Callable[[], AnyBot], setup: SeatSetup) -> None:
        super().__init__(make, setup)
        self._global_random = GlobalRandom(setup.seed)
        self._is_running = False

    def start(self) -> None:
        self._run(super().start)

    def answer(self, question: Question) -> None:
        self._run(partial(super().answer, question))

    def _show_the_end(self, bot: AnyBot, last_view: Callable[[], Any]) -> None:
        self._run(partial(super()._show_the_end, bot, last_view))

    def _note_of(self, bot: AnyBot) -> Note | None:
        note, flaws = take_note(bot)
        self._setup.report(flaws)
        return note

    def _run(self, call: Callable[[], None]) -> None:
        if self._is_running:  # `answer` is calling `start`
            call()
            return
        self._is_running = True
        try:
            self._run_as_bot(call)
        finally:
            self._is_running = False

    def _run_as_bot(self, call: Callable[[], None]) -> None:
        # Games on several threads share the generators. They go unseeded, sooner than take turns.
        if not _GLOBAL_RANDOM_IN_USE.acquire(blocking=False):
            call()
            return
        try:
            with self._global_random:
                call()
        finally:
            _GLOBAL_RANDOM_IN_USE.release()


def local_player(make: Callable[[], AnyBot], setup: SeatSetup) -> LocalPlayer:
    """The player for a bot in this process. Shipped bots use only `rng`, and are not slowed."""
    bot_class = make.func if isinstance(make, partial) else make
    is_shipped = getattr(bot_class, "__module__", "").startswith("playhall.")
    return LocalPlayer(make, setup) if is_shipped else SeededPlayer(make, setup)
