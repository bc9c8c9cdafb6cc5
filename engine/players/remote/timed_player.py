"""The player for a bot in another process. It sets each deadline, and reports timeouts."""

import contextlib
import time
from collections.abc import Callable, Iterator
from typing import Any

from playhall.engine.players.player import BotFailure, Player, Question, SeatSetup
from playhall.engine.players.remote.process_pool import ProcessPool
from playhall.engine.players.remote.program import Program
from playhall.engine.players.remote.wire_protocol import BotError, WireProtocol


class TimedPlayer(Player):
    """Runs one seat's bot in another process. A move that misses its deadline is a timeout.

    After a timeout or an unreadable reply the process is ended, so that a late answer is never
    taken for the next move. At the seat's next turn a new process is shown the turns so far.
    """

    def __init__(
        self,
        processes: ProcessPool,
        program: Program,
        protocol_class: type[WireProtocol],
        setup: SeatSetup,
        time_limit: float | None,
        deal: int,
    ) -> None:
        self._processes = processes
        self._program = program
        self._protocol_class = protocol_class
        self._setup = setup
        self._deal = deal
        self._time_limit = time_limit or protocol_class.time_limit
        self._past_views = list(setup.missed)
        self._protocol: WireProtocol | None = None
        """The conversation with the bot's process. It is None while there is no process."""
        self._asked_at = 0.0
        self._dismissed = False

    def start(self) -> None:
        if self._dismissed:
            raise BotFailure("crash", "It was dismissed.", fatal=True)
        process = self._processes.borrow(self._program, self._deal)
        protocol = self._protocol = self._protocol_class(process, self._setup)
        start_limit = max(self._protocol_class.start_limit, self._time_limit)
        try:
            with self._as_bot_failures(protocol, f"not ready after {start_limit:g} s"):
                protocol.start(time.monotonic() + start_limit)
                for view in self._past_views:
                    protocol.recall(view, time.monotonic() + self._time_limit)
        except BotFailure as failure:
            self._end_process()
            failure.fatal = True
            raise

    def ask(self, question: Question) -> None:
        try:
            if self._protocol is None:
                self.start()
        except BotFailure as failure:
            question.failure = failure
        if protocol := self._protocol:
            self._asked_at = time.monotonic()
            protocol.ask(question.view)

    def answer(self, question: Question) -> None:
        self._past_views.append(question.view)
        protocol = self._protocol
        if protocol is None:
            return
        deadline = self._asked_at + self._time_limit
        try:
            with self._as_bot_failures(protocol, f"no move after {float(self._time_limit)} s"):
                question.move, question.note = protocol.answer(question.view, deadline)
        except BotFailure as failure:
            question.failure = failure
        if question.failure and question.failure.kind == "timeout":
            self.seconds += self._time_limit
        else:
            self.seconds += max(0, protocol.process.received_at - self._asked_at)

    @contextlib.contextmanager
    def _as_bot_failures(self, protocol: WireProtocol, timeout_message: str) -> Iterator[None]:
        """Turn each way of failing into a BotFailure, and end a process that cannot go on."""
        try:
            yield
        except BotError as error:
            raise BotFailure("crash", str(error)) from None
        except TimeoutError:
            self._end_process()
            where = f" ({protocol.busy_at})" if protocol.busy_at else ""
            message = f"{timeout_message}{where}.{protocol.process.stderr_summary}"
            raise BotFailure("timeout", message) from None
        except BotFailure:
            self._end_process()
            raise

    def finish(self, last_view: Callable[[], Any]) -> None:
        protocol = self._protocol
        self._protocol = None
        if protocol:
            protocol.finish(last_view())
            self._processes.take_back(self._program, protocol.process, protocol.reusable)

    def dismiss(self) -> None:
        self._dismissed = True
        self._end_process()

    def _end_process(self) -> None:
        protocol = self._protocol
        self._protocol = None
        if protocol:
            self._processes.end(protocol.process)
