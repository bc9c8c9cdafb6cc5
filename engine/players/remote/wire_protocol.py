"""A protocol: one game's conversation with a bot's process."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from playhall.engine.contract.notes import Note
from playhall.engine.players.player import SeatSetup
from playhall.engine.players.remote.process import Process


class WireProtocol(ABC):
    """A game may register one in the entry-point group `playhall.speakers`, under its prefix.

    Its methods raise TimeoutError or BotFailure. Deadlines are on `time.monotonic`.
    """

    game: ClassVar[str | None] = None
    """The only game that it can speak of, if there is one."""
    time_limit: ClassVar[float] = 1
    start_limit: ClassVar[float] = 10
    reusable: ClassVar[bool] = False
    """Whether the process can go on to another game."""

    def __init__(self, process: Process, setup: SeatSetup) -> None:
        self.process = process
        self.setup = setup
        self.busy_at = ""
        """Where the bot last said that it was, for the message if it runs out of time."""

    @abstractmethod
    def start(self, deadline: float) -> None: ...

    @abstractmethod
    def recall(self, view: Any, deadline: float) -> None:
        """Tell it of a turn that was played without it."""

    @abstractmethod
    def ask(self, view: Any) -> None: ...

    @abstractmethod
    def answer(self, view: Any, deadline: float) -> tuple[str, Note | None]: ...

    @abstractmethod
    def finish(self, view: Any) -> None: ...


class BotError(Exception):
    """The bot says that it failed this turn. The conversation itself is still in step."""
