"""The one match. It hands out views, accepts moves, and calls nobody."""

from collections.abc import Sequence
from typing import Any

from playhall.engine.contract.game import AnyGame, AnyState, Outcome
from playhall.engine.contract.notes import Note
from playhall.engine.contract.options import all_as_typed
from playhall.engine.contract.registry import load
from playhall.engine.match.records import Fault, Parent, PngBytes, Result, Step, aid_words
from playhall.engine.support.errors import BadInput, IllegalMove, UnreadableMove
from playhall.engine.support.snapshots import Snapshots
from playhall.engine.support.text import quoted


class Match:
    """A game in play, or one that has been played. Step 0 is the start."""

    def __init__(
        self, game: AnyGame, options: Any, deal: Any, seats: Sequence[str], seed: int
    ) -> None:
        self.game = game
        self.options = options
        self.deal = deal
        self.seats = tuple(seats)
        self.seed = seed
        self.steps: list[Step] = []
        self.waiting: dict[int, Any] = {}
        """The view of each seat that has yet to move in this step. Empty when the game is over."""
        self.over = False
        self.hints = self.undos = 0
        self.parent: Parent | None = None
        self._state = self.opening()
        self.briefings = [self._state.briefing(seat) for seat in range(len(seats))]
        self._past: Snapshots[AnyState] | None = None
        self._ask()

    def __repr__(self) -> str:
        return f"<{self.game.title}, seed {self.seed}, step {len(self.steps)}: {self.headline}>"

    def submit(
        self, seat: int, move: str, note: Note | None = None, fault: Fault | None = None
    ) -> None:
        """Accept one seat's move, and take the step if it was the last one awaited.

        Raises IllegalMove, and then nothing has changed.
        """
        view = self.waiting.get(seat)
        if view is None:
            raise IllegalMove("The game is over." if self.over else f"It is not {seat}'s turn.")
        if not isinstance(move, str):
            example = self.game.fallback(self.briefings[seat], view)
            raise UnreadableMove(f"A move is text, such as '{example}', not {quoted(repr(move))}.")
        parsed = self.game.parse(move)
        self.game.check(self.briefings[seat], view, parsed)
        step = self._next
        step.moves[seat] = parsed
        if note is not None:
            step.notes[seat] = note
        if fault is not None:
            step.faults += (fault,)
        del self.waiting[seat]
        if not self.waiting:
            self._state.apply(step.moves)
            self.steps.append(step)
            self._ask()

    def _ask(self) -> None:
        state, waiting = self._state, {}
        moves: dict[int, Any] = {}
        for seat in state.movers():
            waiting[seat] = state.view(seat)
            moves[seat] = None  # in seat order, so that nothing depends on who answers first
        self.waiting, self.over, self._next = waiting, not waiting, Step(moves)

    def rewind(self, step: int) -> None:
        """Forget everything after `step`."""
        self._state = self._at(step).copy()
        self._past = None
        del self.steps[step:]
        self._ask()

    def descend_from(self, parent: Parent) -> None:
        self.parent, self.hints, self.undos = parent, parent.hints, parent.undos

    def opening(self) -> AnyState:
        """A new State at step 0."""
        return self.game.start(self.options, self.deal)

    def view(self, seat: int, step: int | None = None) -> Any:
        """What `seat` knows now, or knew at `step`."""
        return self._at(step).view(self.check_seat(seat))

    def overview(self, step: int | None = None) -> Any:
        """The whole position now, or at `step`."""
        return self._at(step).overview()

    def moves(self, seat: int) -> Sequence[str]:
        """The legal moves of `seat`: none unless it is awaited."""
        if seat not in self.waiting:
            return ()
        return self.game.moves(self.briefings[seat], self.waiting[seat])

    def played(self, step: int) -> dict[int, str]:
        """The moves, by seat, that led to `step`."""
        moves = self.steps[step - 1].moves if self.check_step(step) else {}
        return {seat: self.game.text(move) for seat, move in moves.items()}

    def _at(self, step: int | None) -> AnyState:
        if step is None or self.check_step(step) == len(self.steps):
            return self._state
        if self._past is None:
            steps = self.steps
            self._past = Snapshots(self.opening(), lambda state, n: state.apply(steps[n].moves))
        return self._past.at(step)

    def check_step(self, step: int) -> int:
        if not 0 <= step <= len(self.steps):
            raise BadInput(f"This game has no step {step}. Choose from 0 to {len(self.steps)}.")
        return step

    def check_seat(self, seat: int) -> int:
        if not 0 <= seat < len(self.seats):
            raise BadInput(f"This game has no seat {seat}. Choose from 0 to {len(self.seats) - 1}.")
        return seat

    @property
    def outcome(self) -> Outcome | None:
        return self._state.outcome() if self.over else None

    @property
    def scores(self) -> tuple[int, ...] | None:
        return self._state.outcome().scores if self.over else None

    @property
    def headline(self) -> str:
        return self.game.headline(self._state.outcome(), self.seats) if self.over else "unfinished"

    @property
    def aid(self) -> str:
        return aid_words(self.hints, self.undos, self.parent)

    @property
    def faults(self) -> tuple[Fault, ...]:
        return tuple(fault for step in self.steps for fault in step.faults)

    def result(self, replay: object = None) -> Result:
        """The summary that `--json` prints. `replay` is where the game was saved."""
        return Result(
            self.game.name,
            self.seed,
            all_as_typed(self.options),
            self.seats,
            self.scores,
            len(self.steps),
            self.headline,
            None if replay is None else str(replay),
            self.faults,
            self.hints,
            self.undos,
            self.parent,
        )

    def picture(self, step: int | None = None, seat: int | None = None, **looks: Any) -> PngBytes:
        """The position as the window draws it. `looks` are `thoughts`, `size` and `theme`."""
        return PngBytes(load("painters", "png")(self, step, seat, **looks))

    def _repr_png_(self) -> bytes:
        return bytes(self.picture())
