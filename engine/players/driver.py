"""The driver asks bots for their moves, and turns their failures into recorded faults."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from playhall.engine.match.match import Match
from playhall.engine.match.records import Fault
from playhall.engine.players.entries import Entry
from playhall.engine.players.player import BotFailure, Player, Question, SeatSetup, local_player
from playhall.engine.support.errors import BadInput, IllegalMove
from playhall.engine.support.seeds import EXTRA_SEED_BITS, derive
from playhall.engine.support.text import clean, quoted

if TYPE_CHECKING:
    from playhall.engine.players.remote.host import BotHost

MAX_FAULTS = 3
"""After this many faults in a game a bot is benched: fallback moves are played for it."""
SITS_OUT = " (it sits out the rest of the game)"
"""Ends the message of the fault that benches a bot."""
MAX_MESSAGE = 700
"""The most characters in a fault's message."""


def seed_of_seat(seed: int, seat: int, first_step: int, is_program: bool) -> int:
    """The seed of the bot that takes a seat at `first_step`, in a game with this seed."""
    whole = derive(seed, f"seat {seat} from step {first_step}")
    return whole >> EXTRA_SEED_BITS if is_program else whole


class Driver:
    """Asks a match's bots for their moves. You move for `human` seats, with `match.submit`.

    `step` has three parts, so that a screen can run the slow one on another thread: `ask` reads
    the match, `think` touches only the bots, and `deliver` writes to the match.
    """

    def __init__(
        self,
        match: Match,
        entries: Sequence[Entry],
        notes: bool = False,
        host: "BotHost | None" = None,
        bot_seed: int | None = None,
        *,
        time_limit: float | None = None,
        resumed: bool = False,
    ) -> None:
        """`entries` are by seat. `notes` says whether the bots' notes are kept.

        `host` runs users' bots; without it, the driver makes and closes a host of its own. The
        bots' seeds come from `bot_seed`, or else from the match's seed.

        `resumed` says that these same bots played the match so far, and should go on as if they
        had never stopped.
        """
        self.match = match
        self.strict = False
        """Whether to stop after the first step that has a fault."""
        self.entries = entries
        self._notes = notes
        self._seed = match.seed if bot_seed is None else bot_seed
        self._host = host
        self._owns_host = host is None
        self._time_limit = time_limit  # for a host of its own
        self._has_programs = any(entry.program for entry in entries)
        self._players: dict[int, Player] = {}
        self._seat_bots(resumed)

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
        """Let each bot that is to move play once. Returns False if no bot was to move."""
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

    def unseat(self, seat: int) -> None:
        """Stop a seat's bot, so that a person can have the seat. Its answer, if due, is dropped."""
        if player := self._players.pop(seat, None):
            player.dismiss()

    def close(self) -> None:
        """End the processes of users' bots. A game that ends does this by itself."""
        players = self._players
        self._players = {}
        if self._has_programs:
            for player in players.values():
                player.dismiss()
        if self._owns_host and self._host:
            self._host.close()
            self._host = None

    def seconds(self) -> list[float]:
        """The time that each seat's bot has spent choosing moves. A person's is 0."""
        players = self._latest_players
        return [
            players[seat].seconds if seat in players else 0 for seat in range(len(self.entries))
        ]

    def lost_seats(self) -> list[int]:
        """The seats whose bots have lost a process in this game."""
        return [seat for seat, player in self._latest_players.items() if player.was_lost]

    @property
    def halted(self) -> bool:
        """Whether `strict` has stopped the game, because the last step had a fault."""
        return self.strict and bool(self.match.steps and self.match.steps[-1].faults)

    @property
    def due(self) -> bool:
        """Whether a bot is to move, so that `step` has something to do."""
        return not self.halted and any(seat in self._players for seat in self.match.waiting)

    def ask(self) -> list[Question]:
        """A question for each bot that is to move. No bot is called yet."""
        if self.strict and self.halted:  # `strict` first saves a call at every step
            return []
        players = self._players
        return [
            Question(seat, players[seat], view)
            for seat, view in self.match.waiting.items()
            if seat in players
        ]

    def think(self, questions: Sequence[Question]) -> None:
        """Have the bots answer. Each answer is stored in its question."""
        if self._benched:
            questions = [question for question in questions if question.seat not in self._benched]
        if self._has_programs:
            # Send every question before waiting for any, so that the programs think at once.
            for question in questions:
                question.player.ask(question)
        for question in questions:
            question.player.answer(question)

    def deliver(self, questions: Sequence[Question]) -> None:
        """Play the answers in the match. If the game is then over, tell the bots and close."""
        self.play_answers(questions)
        if self.match.over:
            self.finish()

    def play_answers(self, questions: Sequence[Question]) -> None:
        match = self.match
        players = self._players
        benched = self._benched
        for question in questions:
            seat = question.seat
            if players.get(seat) is not question.player or seat not in match.waiting:
                continue  # the question is out of date, as after an undo
            if question.failure or (benched and seat in benched):
                self._play_fallback(question)
                continue
            try:
                match.submit(seat, question.move, question.note)
            except IllegalMove as refusal:
                prefix = f"{quoted(question.move)}: " if isinstance(question.move, str) else ""
                question.failure = BotFailure("illegal", f"{prefix}{refusal}")
                self._play_fallback(question)

    def finish(self) -> None:
        """Show the bots the end of the game, and close. A user's bot may take a moment over it."""
        for seat, player in self._players.items():
            player.finish(partial(self.match.view, seat))
        self.close()

    def _play_fallback(self, question: Question) -> None:
        """Play the game's fallback move for a bot that has just failed, or is benched."""
        match = self.match
        seat = question.seat
        fault = self._count_fault(seat, question.failure) if question.failure else None
        move = match.game.fallback(match.briefings[seat], question.view)
        match.submit(seat, move, question.note, fault)

    def _count_fault(self, seat: int, failure: BotFailure) -> Fault:
        """Turn a failure into a fault, and bench the bot if this is one too many."""
        message = clean(str(failure), MAX_MESSAGE)
        self._fault_counts[seat] += 1
        if self._fault_counts[seat] >= MAX_FAULTS or failure.fatal:
            self._benched.add(seat)
            message += SITS_OUT
        return Fault(seat, len(self.match.steps) + 1, failure.kind, message)

    def _seat_bots(self, resumed: bool = False) -> None:
        """Make a fresh player for each bot, to play on from the match's present step."""
        match = self.match
        self._fault_counts = Counter(fault.seat for fault in match.faults)
        self._benched = {seat for seat, count in self._fault_counts.items() if count >= MAX_FAULTS}
        past_views = match.past_views() if match.steps else {}
        first_step = 0 if resumed else len(match.steps)
        for seat, entry in enumerate(self.entries):
            seed = seed_of_seat(self._seed, seat, first_step, is_program=bool(entry.program))
            missed = past_views.get(seat, ())
            setup = SeatSetup(match.game, match.briefings[seat], seed, self._notes, missed, resumed)
            if entry.program:
                self._players[seat] = self._get_host().player(entry.program, setup, match.seed)
            elif entry.make:
                self._players[seat] = local_player(entry.make, setup)
        self._latest_players = self._players  # `seconds` needs them after `close`

    def _get_host(self) -> "BotHost":
        # Imported late, as most games have no user's bot and start faster without it.
        from playhall.engine.players.remote.host import BotHost

        self._host = self._host or BotHost(self._time_limit)
        return self._host
