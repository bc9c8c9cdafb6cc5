"""A seat whose bot is in another process, and is timed."""

import contextlib
import time
from collections.abc import Callable, Iterator
from typing import Any

from playhall.engine.players.player import BotFailure, Player, Question, SeatSetup
from playhall.engine.players.remote.process_pool import ProcessPool
from playhall.engine.players.remote.program import Program
from playhall.engine.players.remote.wire_protocol import BotError, WireProtocol


class TimedPlayer(Player):
    """After a timeout or garbage the process is ended, so a late answer can never be taken for
    the next move. At its next turn a new one is shown the turns so far."""

    def __init__(
        self,
        processes: ProcessPool,
        program: Program,
        protocol: type[WireProtocol],
        setup: SeatSetup,
        time_limit: float | None,
    ) -> None:
        self._processes = processes
        self._program = program
        self._protocol = protocol
        self._setup = setup
        self._limit = time_limit or protocol.time_limit
        self._turns = list(setup.missed)
        self._speaker: WireProtocol | None = None
        self._asked_at = 0.0
        self._dismissed = False

    def start(self) -> None:
        if self._dismissed:
            raise BotFailure("crash", "It was dismissed.", fatal=True)
        process = self._processes.borrow(self._program)
        speaker = self._speaker = self._protocol(process, self._setup)
        allowance = max(self._protocol.start_limit, self._limit)
        try:
            with self._guard(speaker, f"not ready after {allowance:g} s"):
                speaker.start(time.monotonic() + allowance)
                for view in self._turns:
                    speaker.recall(view, time.monotonic() + self._limit)
        except BotFailure as failure:
            self._drop()
            failure.fatal = True
            raise

    def ask(self, question: Question) -> None:
        try:
            if self._speaker is None:
                self.start()
        except BotFailure as failure:
            question.failure = failure
        if speaker := self._speaker:
            self._asked_at = time.monotonic()
            speaker.ask(question.view)

    def answer(self, question: Question) -> None:
        self._turns.append(question.view)
        if (speaker := self._speaker) is None:
            return
        try:
            with self._guard(speaker, f"no move after {float(self._limit)} s"):
                deadline = self._asked_at + self._limit
                question.move, question.note = speaker.answer(question.view, deadline)
        except BotFailure as failure:
            question.failure = failure
        late = question.failure and question.failure.kind == "timeout"
        self.seconds += self._limit if late else max(0, speaker.process.heard_at - self._asked_at)

    @contextlib.contextmanager
    def _guard(self, speaker: WireProtocol, late: str) -> Iterator[None]:
        """Every way of failing leaves as a BotFailure."""
        try:
            yield
        except BotError as error:
            raise BotFailure("crash", str(error)) from None
        except TimeoutError:
            self._drop()
            where = f" ({speaker.busy_at})" if speaker.busy_at else ""
            raise BotFailure("timeout", f"{late}{where}.{speaker.process.last_words}") from None
        except BotFailure:
            self._drop()
            raise

    def finish(self, last_view: Callable[[], Any]) -> None:
        speaker, self._speaker = self._speaker, None
        if speaker:
            speaker.finish(last_view())
            self._processes.take_back(self._program, speaker.process, speaker.reusable)

    def dismiss(self) -> None:
        self._dismissed = True
        self._drop()

    def _drop(self) -> None:
        speaker, self._speaker = self._speaker, None
        if speaker:
            self._processes.end(speaker.process)
