"""A seat whose bot is in another process, and is timed."""

import contextlib
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from playhall.engine.player import Player, Question, Sitting, Trouble
from playhall.engine.remote.program import Program
from playhall.engine.remote.speaker import BotError, Speaker

if TYPE_CHECKING:
    from playhall.engine.remote.host import Host


class RemotePlayer(Player):
    """After a timeout or garbage the process is ended, so a late answer can never be taken for
    the next move. At its next turn a new one is shown the turns so far."""

    def __init__(
        self, host: "Host", program: Program, protocol: type[Speaker], sitting: Sitting
    ) -> None:
        self._host, self._program, self._protocol, self._sitting = host, program, protocol, sitting
        self._limit = host.time_limit or protocol.time_limit
        self._turns = list(sitting.missed)
        self._speaker: Speaker | None = None
        self._asked_at = 0.0
        self._dismissed = False

    def start(self) -> None:
        if self._dismissed:
            raise Trouble("crash", "It was dismissed.", fatal=True)
        process = self._host.borrow(self._program)
        speaker = self._speaker = self._protocol(process, self._sitting)
        allowance = max(self._protocol.start_limit, self._limit)
        try:
            with self._guard(speaker, f"not ready after {allowance:g} s"):
                speaker.start(time.monotonic() + allowance)
                for view in self._turns:
                    speaker.recall(view, time.monotonic() + self._limit)
        except Trouble as trouble:
            self._drop()
            trouble.fatal = True
            raise

    def ask(self, question: Question) -> None:
        try:
            if self._speaker is None:
                self.start()
        except Trouble as trouble:
            question.trouble = trouble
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
        except Trouble as trouble:
            question.trouble = trouble
        late = question.trouble and question.trouble.kind == "timeout"
        self.seconds += self._limit if late else max(0, speaker.process.heard_at - self._asked_at)

    @contextlib.contextmanager
    def _guard(self, speaker: Speaker, late: str) -> Iterator[None]:
        """Every way of failing leaves as a Trouble."""
        try:
            yield
        except BotError as error:
            raise Trouble("crash", str(error)) from None
        except TimeoutError:
            self._drop()
            where = f" ({speaker.busy_at})" if speaker.busy_at else ""
            raise Trouble("timeout", f"{late}{where}.{speaker.process.last_words}") from None
        except Trouble:
            self._drop()
            raise

    def finish(self, last_view: Callable[[], Any]) -> None:
        speaker, self._speaker = self._speaker, None
        if speaker:
            speaker.finish(last_view())
            self._host.take_back(self._program, speaker.process, speaker.reusable)

    def dismiss(self) -> None:
        self._dismissed = True
        self._drop()

    def _drop(self) -> None:
        speaker, self._speaker = self._speaker, None
        if speaker:
            self._host.end(speaker.process)
