"""The coach is the `hard` level's bot. It is shown one seat's views and nothing else."""

from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec import Struct

from playhall.engine.contract.bot import Appraisal
from playhall.engine.contract.game import AnyState
from playhall.engine.contract.notes import Note
from playhall.engine.contract.registry import load_roster
from playhall.engine.match.imagination import Imagination, show
from playhall.engine.match.match import Match
from playhall.engine.players.shipped import champion_entry

SEED = 0
"""A constant, since the match's seed would tell the coach the deal."""


class Advice(Struct, frozen=True):
    """The move that the coach would make for a seat at a step, and its reasons."""

    seat: int
    step: int
    move: str
    note: Note


class Coach:
    """Follows one seat forward through a match. It only reads, so it can run on another thread."""

    position: AnyState
    view: Any
    """The seat's, at the turn that the coach has reached."""

    def __init__(self, match: Match, seat: int) -> None:
        self.game, self.options, self.seat = match.game, match.options, seat
        self.role = self.game.roles(self.options)[seat]
        self.briefing = match.briefings[seat]
        self.imagination = Imagination(self.game, self.briefing)
        self.blunders: dict[str, float] = {}
        """By unit, the size of a blunder at this table, once a review has worked it out."""
        entry = champion_entry(load_roster(self.game.name), self.role)
        assert entry.make is not None
        self._bot = entry.make().sit(self.game, self.briefing, SEED, noting=True)
        self._bot._imagination = self.imagination  # so that its `appraise` may imagine too
        self._turns = _turns(match, seat)
        self._reached = -1
        self.turn = -1
        """Which of the seat's turns has been reached, from 0."""

    def reach(self, step: int) -> None:
        """The seat must be to move at `step`, which must not be earlier than in the last call."""
        while self._reached < step:
            self._reached, self.position, self.view = next(self._turns)
            self.turn += 1
            show(self._bot, self.view)

    def advise(self, step: int) -> Advice:
        """Reach `step`, and choose a move there."""
        self.reach(step)
        bot = self._bot
        bot.rng = Random(SEED)  # the same draws each time, so that a review agrees with a hint
        bot.latest_note = None
        move = self.game.parse(bot.act(self.view))
        self.game.check(self.briefing, self.view, move)
        return Advice(self.seat, step, self.game.text(move), bot.latest_note or Note())

    def appraise(self, *moves: str) -> Appraisal | None:
        """What these moves are worth at the step last advised on, if the coach can say."""
        self._bot.rng = Random(SEED)
        return self._bot.appraise(self.view, moves)


def _turns(match: Match, seat: int) -> Iterator[tuple[int, AnyState, Any]]:
    """Each step at which the seat is to move, with the position and the seat's view of it."""
    state, steps = match.opening(), list(match.steps)
    for number, step in enumerate([*steps, None]):
        if seat in state.movers():
            yield number, state, state.view(seat)
        if step:
            state.apply(step.moves)
