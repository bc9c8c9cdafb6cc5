"""The process in which a Python file plays. It speaks JSON Lines like any other bot."""

import contextlib
import random
import sys
import threading
import time
import traceback
from typing import IO, get_args

import msgspec
from msgspec import Raw, Struct

from playhall.engine.contract.bot import AnyBot
from playhall.engine.contract.registry import load_game
from playhall.engine.players.remote.python_file import make_bot
from playhall.engine.players.tracebacks import BOT_EXCEPTIONS, bot_line, describe_error
from playhall.engine.support.errors import BadInput
from playhall.engine.support.system import private_pipes
from playhall.engine.support.text import quoted

REPORT_EVERY = 0.1


class Request(Struct):
    type: str
    id: int = 0
    game: str = ""
    seed: int = 0
    noting: bool = False
    briefing: Raw = Raw(b"null")
    view: Raw = Raw(b"null")


class Child:
    def __init__(self, words: list[str], replies: IO[bytes]) -> None:
        self._words, self._replies = words, replies
        self._working_on: int | None = None
        self._lock = threading.Lock()
        threading.Thread(target=self._report_slowness, daemon=True).start()

    def handle(self, request: Request) -> None:
        if request.type in ("see", "end"):
            with contextlib.suppress(*BOT_EXCEPTIONS):
                self._bot.see(self._views.decode(request.view))
            return
        self._working_on = request.id
        try:
            reply = self._start(request) if request.type == "start" else self._act(request)
        except BOT_EXCEPTIONS as error:
            reply = {
                "error": describe_error(error).replace(f"{BadInput.__module__}.BadInput: ", "")
            }
        sys.stdout.flush()
        with self._lock:
            self._working_on = None
            self._send({"id": request.id} | reply)

    def _start(self, request: Request) -> dict[str, object]:
        game = load_game(request.game)
        _, _, briefing_type, view_type, _ = get_args(type(game).__orig_bases__[0])  # type: ignore[attr-defined]
        self._views = msgspec.json.Decoder(view_type)
        briefing = msgspec.json.decode(request.briefing, type=briefing_type)
        random.seed(request.seed)  # for a bot that uses `random` itself, and not `self.rng`
        self._bot: AnyBot = make_bot(self._words).sit(game, briefing, request.seed, request.noting)
        return {"moves": False}

    def _act(self, request: Request) -> dict[str, object]:
        bot, view = self._bot, self._views.decode(request.view)
        bot.latest_note = None
        bot.see(view)
        move: object = bot.act(view)
        # The rules refuse this as they would any other wrong move, and show what it was.
        text = move if isinstance(move, str) else f"{quoted(repr(move))[1:-1]} (not text)"
        return {"move": text.encode(errors="replace").decode(), "note": bot.latest_note}

    def _send(self, reply: dict[str, object]) -> None:
        self._replies.write(msgspec.json.encode(reply) + b"\n")
        self._replies.flush()

    def _report_slowness(self) -> None:
        """Say where a slow bot is, so that a timeout can name the line."""
        while True:
            time.sleep(REPORT_EVERY)
            with self._lock:
                frame = sys._current_frames().get(threading.main_thread().ident or 0)
                if self._working_on is not None and frame:
                    stack = [
                        (f.f_code.co_filename, line) for f, line in traceback.walk_stack(frame)
                    ]
                    self._send({"id": self._working_on, "at": bot_line(stack[::-1])})


def main() -> None:
    requests, replies = private_pipes()
    sys.stdout = sys.stderr
    child, decoder = Child(sys.argv[1:], replies), msgspec.json.Decoder(Request)
    for line in requests:
        child.handle(decoder.decode(line))


if __name__ == "__main__":
    main()
