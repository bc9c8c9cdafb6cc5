"""The one driver. It asks bots for moves, and turns their failures into recorded faults."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from playhall.engine.match.match import Match
from playhall.engine.match.records import Fault
from playhall.engine.players.entries import Entry
from playhall.engine.players.player import BotFailure, LocalPlayer, Player, Question, SeatSetup
from playhall.engine.support.errors import BadInput, IllegalMove
from playhall.engine.support.seeds import derive
from playhall.engine.support.text import clean, quoted

if TYPE_CHECKING:
    from playhall.engine.players.remote.host import BotHost

MAX_FAULTS = 3
MAX_MESSAGE = 700


class Driver:
    """Feeds a match from its bots. Seats marked `human` are left for you to `match.submit`.

    A step has three parts, so that a screen can do the slow one on another thread: `ask` reads
    the match, `think` touches only the bots, and `deliver` writes to the match.
    """

    def __init__(
        self,
        match: Match,
        entries: Sequence[Entry],
        notes: bool = False,
        host: "BotHost | None" = None,
        bot_seed: int | None = None,
    ) -> None:
        self.match = match
        self.strict = False
        """Whether to stop after the first step that has a fault."""
        self.entries = entries
        self._notes = notes
        self._seed = match.seed if bot_seed is None else bot_seed
        self._host, self._owns_host = host, host is None
        self._remote = any(entry.program for entry in entries)
        self._players: dict[int, Player] = {}
        self._seat_bots()

    def warm_up(self) -> None:
        """Start the bots now, not at their first turns. Raises BadInput if one cannot start."""
        for seat, player in self._players.items():
            try:
                player.start()
            except BotFailure as failure:
                self.close()
                raise BadInput(
                    f"{self.entries[seat].name} cannot start: {clean(str(failure), MAX_MESSAGE)}\n"
                    "Mend that, or take it off the list."
                ) from None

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
        self.match.undos += 1
        self.close()
        self._seat_bots()

    def close(self) -> None:
        """End the processes of users' bots. A game that ends does this by itself."""
        players, self._players = self._players, {}
        for player in players.values() if self._remote else ():
            player.dismiss()
        if self._owns_host and self._host:
            self._host.close()
            self._host = None

    def seconds(self) -> list[float]:
        """By seat, the time spent choosing moves."""
        return [
            self._seated[s].seconds if s in self._seated else 0 for s in range(len(self.entries))
        ]

    @property
    def halted(self) -> bool:
        return self.strict and bool(self.match.steps and self.match.steps[-1].faults)

    @property
    def due(self) -> bool:
        """Whether a bot is awaited."""
        return not self.halted and any(seat in self._players for seat in self.match.waiting)

    def ask(self) -> list[Question]:
        players = {} if self.strict and self.halted else self._players
        return [
            Question(seat, players[seat], view)
            for seat, view in self.match.waiting.items()
            if seat in players
        ]

    def think(self, questions: Sequence[Question]) -> None:
        if self._benched:
            questions = [question for question in questions if question.seat not in self._benched]
        for question in questions if self._remote else ():  # so that they all think at once
            question.player.ask(question)
        for question in questions:
            question.player.answer(question)

    def deliver(self, questions: Sequence[Question]) -> None:
        match, players, benched = self.match, self._players, self._benched
        for question in questions:
            seat = question.seat
            if players.get(seat) is not question.player or seat not in match.waiting:
                return  # withdrawn
            if question.failure or (benched and seat in benched):
                self._stand_in(question)
                continue
            try:
                match.submit(seat, question.move, question.note)
            except IllegalMove as refusal:
                said = f"{quoted(question.move)}: " if isinstance(question.move, str) else ""
                question.failure = BotFailure("illegal", f"{said}{refusal}")
                self._stand_in(question)
        if match.over:
            for seat, player in players.items():
                player.finish(partial(match.view, seat))
            self.close()

    def _stand_in(self, question: Question) -> None:
        match, seat, fault = self.match, question.seat, None
        if failure := question.failure:
            message = clean(str(failure), MAX_MESSAGE)
            self._faults[seat] += 1
            if self._faults[seat] >= MAX_FAULTS or failure.fatal:
                self._benched.add(seat)
                message += " (it sits out the rest of the game)"
            fault = Fault(seat, len(match.steps) + 1, failure.kind, message)
        move = match.game.fallback(match.briefings[seat], question.view)
        match.submit(seat, move, question.note, fault)

    def _seat_bots(self) -> None:
        match = self.match
        self._faults = Counter(fault.seat for fault in match.faults)
        self._benched = {seat for seat, count in self._faults.items() if count >= MAX_FAULTS}
        turns = _turns_so_far(match)
        for seat, entry in enumerate(self.entries):
            seed = derive(self._seed, f"seat {seat} from step {len(match.steps)}")
            seed >>= 11 if entry.program else 0  # 53 bits are exact in any language's JSON
            setup = SeatSetup(
                match.game, match.briefings[seat], seed, self._notes, turns.get(seat, ())
            )
            if entry.program:
                self._players[seat] = self._hosting().player(entry.program, setup)
            elif entry.make:
                self._players[seat] = LocalPlayer(entry.make, setup)
        self._seated = self._players

    def _hosting(self) -> "BotHost":
        from playhall.engine.players.remote.host import BotHost

        self._host = self._host or BotHost()
        return self._host


def _turns_so_far(match: Match) -> dict[int, list[Any]]:
    """The view that each seat had at each of its past turns."""
    turns: dict[int, list[Any]] = {}
    for number, step in enumerate(match.steps):
        for seat in step.moves:
            turns.setdefault(seat, []).append(match.view(seat, number))
    return turns
