"""The coach: the `hard` level's bot, shown one seat's views and nothing else."""

from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec import Struct

from playhall.engine.contract.bot import Appraisal
from playhall.engine.contract.game import AnyState
from playhall.engine.contract.notes import Note
from playhall.engine.contract.registry import load_roster
from playhall.engine.match.match import Match
from playhall.engine.players.entries import read_entries

SEED = 0
"""A constant, since the match's seed would tell the coach the deal."""


class Advice(Struct, frozen=True):
    seat: int
    step: int
    move: str
    note: Note


class Coach:
    """Follows one seat forward through a match. It can do so on another thread."""

    def __init__(self, match: Match, seat: int) -> None:
        game, roster = match.game, load_roster(match.game.name)
        entry = read_entries(roster.levels["hard"](game.roles(match.options)[seat], 1), roster)[0]
        assert entry.make is not None
        self._game, self._seat, self._briefing = game, seat, match.briefings[seat]
        self._bot = entry.make().sit(game, self._briefing, SEED, noting=True)
        self._turns = _turns(match, seat)

    def advise(self, step: int) -> Advice:
        """For a step at which the seat is to move, later than the last one asked about."""
        bot, reached = self._bot, -1
        while reached < step:
            reached, self.position, self._view = next(self._turns)
            bot.see(self._view)
        bot.rng, bot.latest_note = Random(SEED), None  # so that a review agrees with a hint
        move = self._game.parse(bot.act(self._view))
        self._game.check(self._briefing, self._view, move)
        return Advice(self._seat, step, self._game.text(move), bot.latest_note or Note())

    def appraise(self, *moves: str) -> Appraisal | None:
        """At the step that it last advised on."""
        return self._bot.appraise(self._view, moves)


def _turns(match: Match, seat: int) -> Iterator[tuple[int, AnyState, Any]]:
    state, steps = match.opening(), list(match.steps)
    for number, step in enumerate([*steps, None]):
        if seat in state.movers():
            yield number, state, state.view(seat)
        if step:
            state.apply(step.moves)
