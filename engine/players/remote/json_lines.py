"""The JSON Lines protocol, which docs/protocol.md describes."""

from typing import Any

import msgspec
from msgspec import Struct, structs

from playhall.engine.contract.notes import Note, make_note
from playhall.engine.players.player import BotFailure
from playhall.engine.players.remote.wire_protocol import BotError, WireProtocol
from playhall.engine.support.text import quoted

PROTOCOL = 1


class _LooseNote(Struct):
    """A language without NaN in its JSON writes null, and a place may be a number."""

    text: str = ""
    gauges: dict[str, float | None] = {}
    heat: dict[str, float | None] = {}
    reasons: dict[str, str] = {}
    path: list[str | int] = []

    def tidied(self) -> Note:
        text, gauges, heat, reasons, path = structs.astuple(self)
        numbers = ({k: v for k, v in named.items() if v is not None} for named in (gauges, heat))
        return make_note(text, next(numbers), next(numbers), reasons, path)


class Reply(Struct):
    id: int
    move: str | None = None
    note: _LooseNote | None = None
    error: str | None = None
    at: str | None = None
    moves: bool = True


_REPLIES = msgspec.json.Decoder(Reply)


class JsonLines(WireProtocol):
    reusable = True

    def start(self, deadline: float) -> None:
        told = self.setup
        self._id = 1
        self._send(
            type="start",
            id=self._id,
            protocol=PROTOCOL,
            game=told.game.name,
            seed=told.seed,
            noting=told.noting,
            briefing=told.briefing,
        )
        self._wants_moves = self._reply(deadline).moves

    def recall(self, view: Any, deadline: float) -> None:
        self._send(type="see", view=view)

    def ask(self, view: Any) -> None:
        told = self.setup
        self._id += 1
        moves = {"moves": told.game.moves(told.briefing, view)} if self._wants_moves else {}
        self._send(type="act", id=self._id, view=view, **moves)

    def answer(self, view: Any, deadline: float) -> tuple[str, Note | None]:
        reply = self._reply(deadline)
        if reply.move is None:
            raise BotFailure("illegal", 'Its answer has no move. Write {"id": ..., "move": "..."}.')
        return reply.move, reply.note.tidied() if reply.note and self.setup.noting else None

    def finish(self, view: Any) -> None:
        self._send(type="end", view=view)

    def _send(self, **message: object) -> None:
        self.process.send(msgspec.json.encode(message) + b"\n")

    def _reply(self, deadline: float) -> Reply:
        self.busy_at = ""
        while True:
            line = self.process.line(deadline).removeprefix(b"\xef\xbb\xbf")
            if not line.strip():
                continue
            try:
                reply = _REPLIES.decode(line)
            except (ValueError, msgspec.DecodeError, RecursionError) as error:
                said = quoted(line[:200].decode(errors="replace"))
                cure = "Print anything else to stderr."
                raise BotFailure(
                    "illegal", f"It wrote {said}, which is no answer: {error}. {cure}"
                ) from None
            if reply.id != self._id:
                raise BotFailure(
                    "illegal", f"It answered id {reply.id}, and was asked id {self._id}."
                )
            if reply.error is not None:
                raise BotError(reply.error)
            if reply.at is None or reply.move is not None:
                return reply
            self.busy_at = reply.at
