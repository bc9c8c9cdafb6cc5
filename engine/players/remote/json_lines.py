"""Playhall's side of the JSON Lines protocol, which docs/protocol.md describes."""

from codecs import BOM_UTF8
from typing import Any

import msgspec
from msgspec import Struct

from playhall.engine.contract.notes import Note, make_note
from playhall.engine.players.player import BotFailure
from playhall.engine.players.remote.wire_protocol import BotError, WireProtocol
from playhall.engine.support.text import quoted

PROTOCOL = 1
"""The protocol's version."""


class _WireNote(Struct):
    """A note as a bot may send it: a place may be a number, and NaN may arrive as null."""

    text: str = ""
    gauges: dict[str, float | None] = {}
    heat: dict[str, float | None] = {}
    reasons: dict[str, str] = {}
    path: list[str | int] = []

    def to_note(self) -> Note:
        gauges = _without_nulls(self.gauges)
        heat = _without_nulls(self.heat)
        return make_note(self.text, gauges, heat, self.reasons, self.path)


def _without_nulls(numbers: dict[str, float | None]) -> dict[str, float]:
    return {name: number for name, number in numbers.items() if number is not None}


class Reply(Struct):
    """One line from the bot. `id` is that of the request that it answers."""

    id: int
    move: str | None = None
    note: _WireNote | None = None
    error: str | None = None
    at: str | None = None
    """Where in its code the bot is. A reply with this and no move means it is still thinking."""
    moves: bool = True
    """In the reply to `start`: whether the bot wants the legal moves with each view."""


_REPLY_DECODER = msgspec.json.Decoder(Reply)


class JsonLines(WireProtocol):
    """The protocol of Python files and `cmd:` bots, in any game."""

    reusable = True

    def start(self, deadline: float) -> None:
        setup = self.setup
        self._id = 1
        self._send(
            type="start",
            id=self._id,
            protocol=PROTOCOL,
            game=setup.game.name,
            seed=setup.seed,
            noting=setup.noting,
            briefing=setup.briefing,
        )
        self._wants_moves = self._read_reply(deadline).moves

    def recall(self, view: Any, deadline: float) -> None:
        self._send(type="see", view=view)

    def ask(self, view: Any) -> None:
        setup = self.setup
        self._id += 1
        moves = {"moves": setup.game.moves(setup.briefing, view)} if self._wants_moves else {}
        self._send(type="act", id=self._id, view=view, **moves)

    def answer(self, view: Any, deadline: float) -> tuple[str, Note | None]:
        reply = self._read_reply(deadline)
        if reply.move is None:
            raise BotFailure("illegal", 'Its answer has no move. Write {"id": ..., "move": "..."}.')
        if reply.note and self.setup.noting:
            return reply.move, reply.note.to_note()
        return reply.move, None

    def finish(self, view: Any) -> None:
        self._send(type="end", view=view)

    def _send(self, **message: object) -> None:
        self.process.send(msgspec.json.encode(message) + b"\n")

    def _read_reply(self, deadline: float) -> Reply:
        """Wait for the answer to the latest request, past blank lines and progress reports."""
        self.busy_at = ""
        while True:
            line = self.process.line(deadline).removeprefix(BOM_UTF8)
            if not line.strip():
                continue
            try:
                reply = _REPLY_DECODER.decode(line)
            except (ValueError, msgspec.DecodeError, RecursionError) as error:
                excerpt = quoted(line[:200].decode(errors="replace"))
                cure = "Print anything else to stderr."
                raise BotFailure(
                    "illegal", f"It wrote {excerpt}, which is no answer: {error}. {cure}"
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
