"""The child process that runs a user's Python file. It speaks JSON Lines like any other bot."""

import contextlib
import gc
import os
import sys
import threading
import time
import traceback
from functools import cache
from importlib import import_module
from operator import attrgetter
from typing import IO, get_args

import msgspec
from msgspec import Raw, Struct

from playhall.engine.contract.bot import AnyBot, take_note
from playhall.engine.contract.game import AnyGame
from playhall.engine.match.imagination import seat_bot, show
from playhall.engine.players.global_random import GlobalRandom
from playhall.engine.players.remote.python_file import PythonFile
from playhall.engine.players.remote.python_streams import BotStreams
from playhall.engine.players.tracebacks import BOT_EXCEPTIONS, bot_line
from playhall.engine.support.system import private_pipes
from playhall.engine.support.text import quoted

REPORT_EVERY = 0.1
"""Seconds between reports of which line a busy bot is on."""


class Request(Struct):
    """One line from Playhall. The briefing and the view are decoded once the game is known."""

    type: str
    id: int = 0
    game: str = ""
    seed: int = 0
    noting: bool = False
    briefing: Raw = Raw(b"null")
    view: Raw = Raw(b"null")
    files: dict[str, bytes] = {}
    games: dict[str, tuple[str, str]] = {}
    """The module and the name of each game's class."""


@cache
def _make_game(module: str, class_name: str) -> AnyGame:
    game: AnyGame = attrgetter(class_name)(import_module(module))()
    return game


class Child:
    """Answers Playhall's requests with the bot that `words` name, as in `Program.words`."""

    def __init__(self, words: list[str], replies: IO[bytes]) -> None:
        self._words = words
        self._replies = replies
        self._file: PythonFile
        self._streams = BotStreams(words[0])
        self._streams.install()
        self._this_game = contextlib.ExitStack()
        self._open_request: int | None = None
        """The id of the request that the bot is working on."""
        self._lock = threading.Lock()
        threading.Thread(target=self._report_progress, daemon=True).start()

    def handle(self, request: Request) -> None:
        if request.type == "files":  # always the first request: see `Program.first_input`
            self._games = request.games
            self._file = PythonFile(self._words, request.files)
            self._file.importer.install()
            return
        if request.type in ("see", "end"):
            with contextlib.suppress(*BOT_EXCEPTIONS):
                show(self._bot, self._view_decoder.decode(request.view))
            return
        if request.type == "sync":
            with self._lock:
                self._send({"id": request.id})
            return
        self._open_request = request.id
        try:
            reply = self._start(request) if request.type == "start" else self._act(request)
        except BOT_EXCEPTIONS as error:
            reply = {"error": self._file.cures.describe(error).encode(errors="replace").decode()}
        self._streams.flush()
        with self._lock:
            self._open_request = None
            self._send({"id": request.id} | reply)

    def _start(self, request: Request) -> dict[str, object]:
        game = _make_game(*self._games[request.game])
        # The game's class is declared as Game[Options, Deal, Briefing, View, Move].
        _, _, briefing_type, view_type, _ = get_args(type(game).__orig_bases__[0])  # type: ignore[attr-defined]
        self._view_decoder = msgspec.json.Decoder(view_type)
        briefing = msgspec.json.decode(request.briefing, type=briefing_type)
        self._this_game.close()
        self._this_game.enter_context(GlobalRandom(request.seed))
        self._bot: AnyBot = seat_bot(
            self._file.make_bot(), game, briefing, request.seed, request.noting
        )
        return {"moves": False, "sync": True}

    def _act(self, request: Request) -> dict[str, object]:
        bot, view = self._bot, self._view_decoder.decode(request.view)
        bot.latest_note = None
        show(bot, view)
        move: object = bot.act(view)
        # A move that is not text is sent as its repr, so that the rules' refusal shows it.
        text = move if isinstance(move, str) else f"{quoted(repr(move))[1:-1]} (not text)"
        note, flaws = take_note(bot)
        return {"move": text.encode(errors="replace").decode(), "note": note, "note_flaws": flaws}

    def _send(self, reply: dict[str, object]) -> None:
        try:
            self._replies.write(msgspec.json.encode(reply) + b"\n")
            self._replies.flush()
        except OSError:  # Playhall has hung up, and a bot that loops must not run on
            os._exit(0)

    def _report_progress(self) -> None:
        """Keep reporting which line a busy bot is on, so that a timeout can name it."""
        while True:
            time.sleep(REPORT_EVERY)
            with self._lock:
                frame = sys._current_frames().get(threading.main_thread().ident or 0)
                if self._open_request is not None and frame:
                    calls = traceback.walk_stack(frame)
                    stack = [(call.f_code.co_filename, number) for call, number in calls]
                    if line := bot_line(stack[::-1]):
                        self._send({"id": self._open_request, "at": line})


def main() -> None:
    gc.freeze()  # so that no collection, least of all the one at exit, walks Playhall's modules
    requests, replies = private_pipes()
    sys.stdout = sys.stderr
    child = Child(sys.argv[1:], replies)
    decoder = msgspec.json.Decoder(Request)
    for line in requests:
        child.handle(decoder.decode(line))


if __name__ == "__main__":
    main()
