"""The player for a bot in another process. It sets each limit, and reports timeouts."""

import contextlib
import time
from collections.abc import Callable, Iterator
from typing import Any

from playhall.engine.players.player import BotFailure, Player, Question, SeatSetup
from playhall.engine.players.remote.process import Process
from playhall.engine.players.remote.process_pool import ProcessPool
from playhall.engine.players.remote.program import Program
from playhall.engine.players.remote.stopwatch import Late, Task
from playhall.engine.players.remote.track_record import full_limit
from playhall.engine.players.remote.wire_protocol import BotError, WireProtocol

_END_LIMIT = full_limit(2)
"""How long a bot runs on after its game, unless it says sooner that it has finished."""
_WHAT_IS_LATE = {Task.START: "not ready", Task.CATCH_UP: "not caught up", Task.MOVE: "no move"}


class TimedPlayer(Player):
    """Runs one seat's bot in another process. A move that is late is a timeout.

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
        self._start_limit = max(protocol_class.start_limit, self._time_limit)
        self._past_views = list(setup.missed)
        self._protocol: WireProtocol | None = None
        """The conversation with the bot's process. It is None while there is no process."""
        self._record = processes.track_records[program]
        self._streak = self._record.streak
        self._deadline = 0.0
        self._time_is_cut = False
        self._timed_out = False
        self._dismissed = False
        self._is_copy = False

    def __getstate__(self) -> dict[str, Any]:
        """A process cannot be copied. A copy starts one of its own at its next turn."""
        return vars(self) | {"_protocol": None, "_is_copy": True}

    def start(self) -> None:
        try:
            protocol = self._begin_game()
            if self._past_views:
                self._catch_up(protocol)
        except BotFailure as failure:
            self._end_process()
            failure.fatal = True
            raise

    def _begin_game(self) -> WireProtocol:
        if self._dismissed:
            raise BotFailure("crash", "It was dismissed.", fatal=True)
        process = self._processes.borrow(self._program, self._deal)
        is_reused = self._processes.is_reused(process)
        try:
            return self._greet(process)
        except BotFailure as failure:
            if not is_reused or not process.exited or self._dismissed:
                raise
            # The end of its last game may be to blame, which is no fault in this one.
            protocol = self._greet(self._processes.borrow_new(self._program, self._deal))
            if failure.kind == "timeout":
                self._record.hangs_between_games = True
            return protocol

    def _greet(self, process: Process) -> WireProtocol:
        protocol = self._protocol = self._protocol_class(process, self._setup)
        self._begin(protocol, Task.START, self._start_limit)
        with self._timing(protocol, Task.START):
            protocol.start(self._deadline)
        return protocol

    def _catch_up(self, protocol: WireProtocol) -> None:
        """Show a new process the seat's turns so far, on an allowance of their own."""
        if self._is_copy:  # it thinks each turn over again, to be just as the original is
            for view in self._past_views:
                self._begin(protocol, Task.CATCH_UP, self._start_limit)
                with self._timing(protocol, Task.CATCH_UP), contextlib.suppress(BotError):
                    protocol.ask(view)
                    protocol.answer(view, self._deadline)
        elif protocol.recall_waits:
            for view in self._past_views:
                self._begin(protocol, Task.CATCH_UP, self._start_limit)
                with self._timing(protocol, Task.CATCH_UP):
                    protocol.recall(view, self._deadline)
        else:
            self._begin(protocol, Task.CATCH_UP, self._time_limit * len(self._past_views))
            with self._timing(protocol, Task.CATCH_UP):
                for view in self._past_views:
                    protocol.recall(view, self._deadline)
                protocol.process.wait_until_quiet()

    def ask(self, question: Question) -> None:
        try:
            if self._protocol is None:
                self.start()
        except BotFailure as failure:
            question.failure = failure
        if protocol := self._protocol:
            self._begin(protocol, Task.MOVE, self._time_limit)
            protocol.ask(question.view)

    def answer(self, question: Question) -> None:
        self._past_views.append(question.view)
        if protocol := self._protocol:
            try:
                with self._timing(protocol, Task.MOVE):
                    question.move, question.note = protocol.answer(question.view, self._deadline)
            except BotFailure as failure:
                question.failure = failure
        if question.failure and question.failure.kind == "timeout":
            self._timed_out = True

    def _begin(self, protocol: WireProtocol, task: Task, seconds: float) -> None:
        """Start timing a task that normally gets `seconds`."""
        limit = self._record.limit(task, seconds, self._streak)
        self._time_is_cut = limit != full_limit(seconds)
        protocol.process.stopwatch.begin(task, limit)
        self._deadline = time.monotonic() + limit.seconds

    @contextlib.contextmanager
    def _timing(self, protocol: WireProtocol, task: Task) -> Iterator[None]:
        """Wait for the end of a task, and count its time.

        Each way of failing becomes a BotFailure, and a process that cannot go on is ended.
        """
        stopwatch = protocol.process.stopwatch
        seconds = None
        try:
            yield
        except BotError as error:
            failure = protocol.process.failure_for(str(error))
            if failure.fatal:
                self.was_lost = True
                self._end_process()
            raise failure from None
        except TimeoutError as error:
            seconds = self._time_limit
            self.was_lost = True
            self._end_process()
            raise BotFailure("timeout", self._timeout_message(protocol, task, error)) from None
        except BotFailure:
            self.was_lost = True
            self._end_process()
            raise
        finally:
            if seconds is None:
                wall = stopwatch.wall_seconds() if task is Task.MOVE else stopwatch.elapsed()
                self._record.add_answer(task, wall)
                seconds = stopwatch.rest()
            if task is Task.MOVE:
                self.seconds += seconds

    def _timeout_message(self, protocol: WireProtocol, task: Task, error: TimeoutError) -> str:
        when = f"after {error}" if isinstance(error, Late) else "in time"
        where = f" ({protocol.busy_at})" if protocol.busy_at else ""
        message = f"{_WHAT_IS_LATE[task]} {when}{where}."
        if self._time_is_cut:
            message += " Its time was cut, as it has timed out in game after game."
        return message + protocol.process.stderr_summary

    def finish(self, last_view: Callable[[], Any]) -> None:
        if self._past_views:
            self._record.add_game(self._streak, self._timed_out)
        protocol = self._protocol
        self._protocol = None
        if protocol:
            protocol.process.stopwatch.begin(Task.END, _END_LIMIT)
            protocol.finish(last_view())
            reusable = protocol.reusable
            if self._record.hangs_between_games:
                reusable = protocol.process.owes_receipt = False
            self._processes.take_back(self._program, protocol.process, reusable)

    def dismiss(self) -> None:
        self._dismissed = True
        self._end_process()

    def _end_process(self) -> None:
        protocol = self._protocol
        self._protocol = None
        if protocol:
            self._processes.end(protocol.process)
