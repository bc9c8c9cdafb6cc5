"""A stand-in is a shipped bot that makes a move for a person, from that seat's own views."""

from collections.abc import Callable
from random import Random
from typing import Any

from playhall.engine.contract.bot import AnyBot
from playhall.engine.contract.game import AnyState
from playhall.engine.match.imagination import seat_bot, show
from playhall.engine.match.match import Match
from playhall.engine.players.entries import Entry
from playhall.engine.players.tracebacks import BOT_EXCEPTIONS
from playhall.engine.support.seeds import derive

RoutineTurns = Callable[[Match, int], Callable[[int], bool]]
"""Given a match and a seat, tells by step whether a person there would have nothing to decide."""


def no_routine_turns(match: Match, seat: int) -> Callable[[int], bool]:
    return lambda step: False


class StandIn:
    """Follows one seat forward, so each call costs only the steps since the last.

    It reads no more of the match than its finished steps, and so can run on another thread.
    """

    def __init__(self, match: Match, seat: int, entry: Entry) -> None:
        self._match = match
        self._seat = seat
        self._entry = entry
        self._bot: AnyBot | None = None
        self._state: AnyState = match.opening()
        self._step = 0
        self._turns_seen = 0
        self._answer: tuple[int, str] | None = None

    def move_at(self, step: int) -> str:
        """A legal move for the seat's turn after `step` steps. Steps must not go backwards."""
        if self._answer is None or self._answer[0] != step:
            self._answer = step, self._think(self._views_up_to(step))
        return self._answer[1]

    def _views_up_to(self, step: int) -> list[Any]:
        """The seat's views at the turns that the bot has yet to see. The last is the open one."""
        state, seat, views = self._state, self._seat, []
        seen = self._answer[0] if self._answer else -1
        while self._step < step:
            moves = self._match.steps[self._step].moves
            if seat in moves and self._step > seen:
                views.append(state.view(seat))
            state.apply(moves)
            self._step += 1
        return [*views, state.view(seat)]

    def _think(self, views: list[Any]) -> str:
        game, briefing, view = self._match.game, self._match.briefings[self._seat], views[-1]
        seed = derive(self._match.seed, f"stand-in {self._seat}")
        self._turns_seen += len(views)
        assert self._entry.make is not None
        try:
            bot = self._bot = self._bot or seat_bot(self._entry.make(), game, briefing, seed, False)
            for missed in views:
                show(bot, missed)
            bot.rng = Random(derive(seed, f"turn {self._turns_seen}"))  # the same after a restart
            move = bot.act(view)
            game.check(briefing, view, game.parse(move))
        except BOT_EXCEPTIONS:
            return game.fallback(briefing, view)
        return move
