"""A match hands out views, checks each move against the rules, and applies the moves."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, Self

from playhall.engine.contract.game import AnyGame, AnyState, Outcome
from playhall.engine.contract.notes import Note
from playhall.engine.contract.options import all_as_typed
from playhall.engine.contract.registry import load
from playhall.engine.match.records import (
    PERSON,
    Fault,
    Maker,
    Parent,
    PngBytes,
    Result,
    SeriesPlace,
    Step,
    aid_words,
)
from playhall.engine.support.errors import BadInput, IllegalMove, UnreadableMove
from playhall.engine.support.plain_values import plain
from playhall.engine.support.snapshots import Snapshots
from playhall.engine.support.text import quoted


class Match:
    """A game in play, or one that has been played. Step 0 is the start.

    A match never calls a bot or a screen. Every move, whoever makes it, arrives through `submit`.
    """

    def __init__(
        self,
        game: AnyGame,
        options: Any,
        deal: Any,
        seats: Sequence[str],
        seed: int,
        names: Sequence[str] | None = None,
    ) -> None:
        self.game = game
        self.options = options
        self.deal = deal
        self.seats = tuple(seats)
        """The entry in each seat, as the user wrote it but without its role or name."""
        self.names = tuple(names or seats)
        """The name that each seat's player is shown by."""
        self.focus: int | None = None
        """The seat that the game is about, if any. A review starts from it."""
        self.seed = seed
        self.daily: date | None = None
        """The day whose deal this is, if it is a daily one."""
        self.series: SeriesPlace | None = None
        self.steps: list[Step] = []
        self.waiting: dict[int, Any] = {}
        """The view of each seat that has yet to move in this step. Empty when the game is over."""
        self.over = False
        self.hints = 0
        self.undos = 0
        self.parent: Parent | None = None
        self._state = self._first_state()
        self.briefings = [self._state.briefing(seat) for seat in range(len(seats))]
        self._snapshots: Snapshots[AnyState] | None = None
        self._begin_step()

    def _first_state(self) -> AnyState:
        return self.opening()

    def __repr__(self) -> str:
        return f"<{self.game.title}, seed {self.seed}, step {len(self.steps)}: {self.headline}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_snapshots": None}  # a copy makes its own

    def copy(self) -> Self:
        """A match that stands where this one does, and goes on apart from it."""
        twin = object.__new__(type(self))
        vars(twin).update(self.__getstate__())
        twin.steps = self.steps.copy()
        twin.waiting = self.waiting.copy()
        twin._state = self._state.copy()
        twin._pending_step = self._pending_step.copy()
        return twin

    def submit(
        self,
        seat: int,
        move: str,
        note: Note | None = None,
        fault: Fault | None = None,
        made_by: Maker | None = None,
    ) -> None:
        """Check and accept one seat's move. When every mover has moved, the step is taken.

        Raises IllegalMove if the rules refuse the move, and then nothing has changed.
        """
        view = self.waiting.get(seat)
        if view is None:
            raise IllegalMove("The game is over." if self.over else f"It is not {seat}'s turn.")
        if not isinstance(move, str):
            example = self.game.fallback(self.briefings[seat], view)
            raise UnreadableMove(f"A move is text, such as '{example}', not {quoted(repr(move))}.")
        parsed = self.game.parse(move)
        self.game.check(self.briefings[seat], view, parsed)
        step = self._pending_step
        step.moves[seat] = parsed
        if note is not None:
            step.notes[plain(seat)] = note
        if fault is not None:
            step.faults += (fault,)
        if made_by is not None:
            step.made_by[seat] = made_by
        del self.waiting[seat]
        if not self.waiting:
            self._state.apply(step.moves)
            self.steps.append(step)
            self._begin_step()

    def seat_person(self, seat: int, name: str) -> None:
        """From now on a person of this name has `seat`. A bot that had it keeps its moves."""
        if self.seats[seat] != PERSON:
            for step in self._steps_moved_in(seat):
                step.made_by[seat] = "bot"
        self.seats = (*self.seats[:seat], PERSON, *self.seats[seat + 1 :])
        self.names = (*self.names[:seat], name, *self.names[seat + 1 :])
        self._pending_step.seated[seat] = name

    def makers(self, seat: int) -> Counter[Maker | None]:
        """How many of the seat's moves each maker has made. None is the seat's own player."""
        return Counter(self.made_by(seat))

    def made_by(self, seat: int) -> list[Maker | None]:
        """Who made each of the seat's moves, in order."""
        return [step.made_by.get(seat) for step in self._steps_moved_in(seat)]

    def _steps_moved_in(self, seat: int) -> list[Step]:
        steps = self.steps if seat in self.waiting else [*self.steps, self._pending_step]
        return [step for step in steps if seat in step.moves]

    def _begin_step(self) -> None:
        """Find out who is to move in the new position, and what each of them knows."""
        state = self._state
        waiting = {}
        moves: dict[int, Any] = {}
        for seat in state.movers():
            waiting[seat] = state.view(seat)
            moves[seat] = None  # in seat order, so that nothing depends on who answers first
        self.waiting = waiting
        self.over = not waiting
        self._pending_step = Step(moves)

    def rewind(self, step: int) -> None:
        """Forget everything after `step`."""
        step = self.check_step(step)
        self._state = self._state_at(step).copy()
        self._snapshots = None
        del self.steps[step:]
        self._begin_step()

    def descend_from(self, parent: Parent) -> None:
        """Record that this match takes over from another, whose hints and undos still count."""
        self.parent = parent
        self.hints = parent.hints
        self.undos = parent.undos

    def opening(self) -> AnyState:
        """A new State at step 0."""
        return self.game.start(self.options, self.deal)

    def view(self, seat: int, step: int | None = None) -> Any:
        """What `seat` knows now, or knew at `step`."""
        return self._state_at(step).view(self.check_seat(seat))

    def past_views(self) -> dict[int, list[Any]]:
        """By seat, the view that it had at each of its turns in the steps so far."""
        return views_on_the_way(self.opening(), self.steps)

    def views_before_opening(self, seat: int) -> Sequence[Any]:
        """The views of a seat's earlier turns, if step 0 is part of the way through a game."""
        return ()

    def answered_view(self, seat: int) -> list[Any]:
        """The seat's view, in a list, if it has moved in this step and others have yet to."""
        has_moved = seat in self._pending_step.moves and seat not in self.waiting
        return [self._state.view(seat)] if has_moved else []

    def position(self) -> AnyState:
        """The present state, secrets included. The caller must not change it."""
        return self._state

    def overview(self, step: int | None = None) -> Any:
        """The whole position now, or at `step`."""
        return self._state_at(step).overview()

    def moves(self, seat: int) -> Sequence[str]:
        """The legal moves of `seat`. There are none unless it is to move."""
        if seat not in self.waiting:
            return ()
        return self.game.moves(self.briefings[seat], self.waiting[seat])

    def played(self, step: int) -> dict[int, str]:
        """The moves, by seat, that led to `step`."""
        step = self.check_step(step)
        if step == 0:
            return {}
        moves = self.steps[step - 1].moves
        return {seat: self.game.text(move) for seat, move in moves.items()}

    def _state_at(self, step: int | None) -> AnyState:
        """The position at `step`, or now. The caller must not change it."""
        step = len(self.steps) if step is None else self.check_step(step)
        if step == len(self.steps):
            return self._state
        if self._snapshots is None:
            steps = self.steps
            self._snapshots = Snapshots(
                self.opening(), lambda state, n: state.apply(steps[n].moves)
            )
        return self._snapshots.at(step)

    def check_step(self, step: int) -> int:
        """Return `step`, or raise BadInput if the game has no such step."""
        step = plain(step)
        if not isinstance(step, int) or not 0 <= step <= len(self.steps):
            raise BadInput(f"This game has no step {step!r}. Choose from 0 to {len(self.steps)}.")
        return step

    def check_seat(self, seat: int) -> int:
        """Return `seat`, or raise BadInput if the game has no such seat."""
        seat = plain(seat)
        if not isinstance(seat, int) or not 0 <= seat < len(self.seats):
            raise BadInput(
                f"This game has no seat {seat!r}. Choose from 0 to {len(self.seats) - 1}."
            )
        return seat

    @property
    def outcome(self) -> Outcome | None:
        return self._state.outcome() if self.over else None

    @property
    def scores(self) -> tuple[int, ...] | None:
        return self._state.outcome().scores if self.over else None

    @property
    def headline(self) -> str:
        return self.game.headline(self._state.outcome(), self.names) if self.over else "unfinished"

    @property
    def aid(self) -> str:
        """The help that people had in this game, in words. It is empty if they had none."""
        return aid_words(self.hints, self.undos, self.parent)

    @property
    def faults(self) -> tuple[Fault, ...]:
        return tuple(fault for step in self.steps for fault in step.faults)

    def result(self, replay: object = None) -> Result:
        """The summary that `--json` prints. `replay` is where the game was saved."""
        outcome = self.outcome
        return Result(
            game=self.game.name,
            seed=self.seed,
            options=all_as_typed(self.options),
            seats=self.seats,
            scores=self.scores,
            steps=len(self.steps),
            outcome=self.headline,
            replay=None if replay is None else str(replay),
            faults=self.faults,
            hints=self.hints,
            undos=self.undos,
            parent=self.parent,
            names=self.names,
            ending=outcome.ending if outcome else None,
            daily=self.daily,
        )

    def picture(self, step: int | None = None, seat: int | None = None, **looks: Any) -> PngBytes:
        """A PNG of the window at a step. `looks` may be `thoughts`, `size` and `theme`."""
        return PngBytes(load("painters", "png")(self, step, seat, **looks))

    def _repr_png_(self) -> bytes:
        return bytes(self.picture())


def views_on_the_way(state: AnyState, steps: Iterable[Step]) -> dict[int, list[Any]]:
    """Apply the steps to `state`. Returns, by seat, the view that it had at each of its turns."""
    views: dict[int, list[Any]] = {}
    for step in steps:
        for seat in step.moves:
            views.setdefault(seat, []).append(state.view(seat))
        state.apply(step.moves)
    return views
