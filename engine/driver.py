"""The one driver. It asks bots for moves, and turns their failures into recorded faults."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from msgspec import Struct

from playhall.engine.bot import AnyBot
from playhall.engine.entries import Entry
from playhall.engine.errors import IllegalMove
from playhall.engine.match import Fault, FaultKind, Match
from playhall.engine.notes import Note
from playhall.engine.seeds import derive
from playhall.engine.text import clean, quoted

MAX_FAULTS = 3
MAX_MESSAGE = 400
_BOT_FAILURES = (Exception, SystemExit)  # Ctrl+C is the person's, not the bot's


class Player:
    """One seat's bot for one game. It is made at its first turn, on the thread that thinks."""

    def __init__(self, entry: Entry, sitting: tuple[Any, ...], missed: Sequence[Any]) -> None:
        self.bot: AnyBot | None = None
        self._entry = entry
        self._sitting = sitting
        self._missed = missed

    def start(self) -> AnyBot:
        assert self._entry.make is not None
        bot = self._entry.make().sit(*self._sitting)
        for view in self._missed:
            bot.see(view)
        self.bot = bot
        return bot


class Question(Struct):
    """What one bot is asked, and then what it answered."""

    seat: int
    player: Player
    view: Any
    move: str = ""
    note: Note | None = None
    crash: str | None = None


class Driver:
    """Feeds a match from its bots. Seats marked `human` are left for you to `match.submit`.

    A step has three parts, so that a screen can do the slow one on another thread: `ask` reads
    the match, `think` touches only the bots, and `deliver` writes to the match.
    """

    def __init__(self, match: Match, entries: Sequence[Entry], notes: bool = False) -> None:
        self.match = match
        self._entries = entries
        self._notes = notes
        self._players: dict[int, Player] = {}
        self._seat_bots()

    def warm_up(self) -> None:
        """Start the bots now, not at their first turns: one may have a table to build."""
        for player in self._players.values():
            with contextlib.suppress(*_BOT_FAILURES):  # it will fail again at its turn, on record
                player.start()

    def step(self) -> bool:
        """Let every awaited bot move once. False if there was none."""
        questions = self.ask()
        self.think(questions)
        self.deliver(questions)
        return bool(questions)

    def run(self) -> Match:
        """Play until the game ends or a person is to move."""
        while self.step():
            pass
        return self.match

    def undo(self, step: int) -> None:
        """Return to `step` with fresh bots. Answers that are still on their way are dropped."""
        self.match.rewind(step)
        self._seat_bots()

    @property
    def due(self) -> bool:
        """Whether a bot is awaited."""
        return any(seat in self._players for seat in self.match.waiting)

    def ask(self) -> list[Question]:
        players = self._players
        return [
            Question(seat, players[seat], view)
            for seat, view in self.match.waiting.items()
            if seat in players
        ]

    def think(self, questions: Sequence[Question]) -> None:
        benched = self._benched
        for question in questions:
            if benched and question.seat in benched:
                continue
            try:
                bot = question.player.bot or question.player.start()
                bot.latest_note = None
                bot.see(question.view)
                question.move = bot.act(question.view)
                question.note = bot.latest_note
            except _BOT_FAILURES as error:
                question.crash = _describe(error)

    def deliver(self, questions: Sequence[Question]) -> None:
        match, players, benched = self.match, self._players, self._benched
        for question in questions:
            seat = question.seat
            if players.get(seat) is not question.player or seat not in match.waiting:
                return  # withdrawn
            if benched and seat in benched:
                self._stand_in(question, None)
            elif question.crash is not None:
                self._stand_in(question, self._fault(question, "crash", question.crash))
            else:
                try:
                    match.submit(seat, question.move, question.note)
                except IllegalMove as refusal:
                    said = f"{quoted(question.move)}: " if isinstance(question.move, str) else ""
                    self._stand_in(question, self._fault(question, "illegal", f"{said}{refusal}"))
        if match.over:
            self._show_the_end()

    def _stand_in(self, question: Question, fault: Fault | None) -> None:
        move = self.match.game.fallback(self.match.briefings[question.seat], question.view)
        self.match.submit(question.seat, move, question.note, fault)

    def _fault(self, question: Question, kind: FaultKind, message: str) -> Fault:
        seat = question.seat
        message = clean(message, MAX_MESSAGE)
        self._faults[seat] += 1
        if self._faults[seat] >= MAX_FAULTS or question.player.bot is None:
            self._benched.add(seat)
            message += " (it sits out the rest of the game)"
        return Fault(seat, len(self.match.steps) + 1, kind, message)

    def _show_the_end(self) -> None:
        players, self._players = self._players, {}
        for seat, player in players.items():
            bot = player.bot
            if bot and seat not in self._benched and type(bot).see is not AnyBot.see:
                with contextlib.suppress(*_BOT_FAILURES):  # too late to be a fault
                    bot.see(self.match.view(seat))

    def _seat_bots(self) -> None:
        match = self.match
        self._faults = Counter(fault.seat for fault in match.faults)
        self._benched = {seat for seat, count in self._faults.items() if count >= MAX_FAULTS}
        turns = _turns_so_far(match)
        self._players = {}
        for seat, entry in enumerate(self._entries):
            if entry.make is not None:
                seed = derive(match.seed, f"seat {seat} from step {len(match.steps)}")
                sitting = (match.game, match.briefings[seat], seed, self._notes)
                self._players[seat] = Player(entry, sitting, turns.get(seat, ()))


def _turns_so_far(match: Match) -> dict[int, list[Any]]:
    """The view that each seat had at each of its past turns."""
    turns: dict[int, list[Any]] = {}
    for number, step in enumerate(match.steps):
        for seat in step.moves:
            turns.setdefault(seat, []).append(match.view(seat, number))
    return turns


def _describe(error: BaseException) -> str:
    """The error, and the line that raised it."""
    from traceback import extract_tb, format_exception_only

    frame = extract_tb(error.__traceback__)[-1]
    what = format_exception_only(error)[-1].strip()
    return f"{what} ({PurePath(frame.filename).name}, line {frame.lineno})"
