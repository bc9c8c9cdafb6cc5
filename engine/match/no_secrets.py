"""The sampler of a game with no secrets: it finds the moves that led to each of a seat's views.

The options and the deal are read from the fields of the same names in the briefing and the first
view. An option that neither names has its default.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from random import Random
from typing import Any

import msgspec
from msgspec import Struct, structs

from playhall.engine.contract.game import AnyGame, AnyState
from playhall.engine.contract.sampler import Sampler, World
from playhall.engine.support.errors import BadInput, IllegalMove

MOST_TRIES = 20_000
"""How many steps may be tried between two of the seat's turns."""
MOST_STEPS = 200
"""How many steps may lie between two of the seat's turns."""

Steps = tuple[Mapping[int, Any], ...]


class _Found(Struct, frozen=True):
    """A position that gives the seat its latest view, and the way to it."""

    seat: int
    state: AnyState
    steps: Steps


class NoSecrets(Sampler[Any, Any]):
    def __init__(self, game: AnyGame, briefing: Any) -> None:
        super().__init__(game, briefing)
        self._found: _Found | None = None
        self._tries = 0

    def see(self, view: Any) -> None:
        self._tries = 0
        if self._found is None:
            ways = [way for start in self._openings(view) for way in self._ways(start, view)]
        else:
            ways = list(self._ways(self._found, view, must_move=True))
        if not ways:
            raise self._refusal("no moves lead to this view")
        if any(way.state.overview() != ways[0].state.overview() for way in ways[1:]):
            raise self._refusal("a seat cannot see the whole position")
        self._found = ways[0]
        super().see(view)

    def sample(self, rng: Random) -> World:
        assert self._found is not None
        seat, state, steps = structs.astuple(self._found)
        return World(seat, self._options, self._deal, steps, state.copy())

    def _openings(self, view: Any) -> list[_Found]:
        """The opening position, once for each seat that has this briefing."""
        game = self.game
        told = structs.asdict(view) | structs.asdict(self.briefing)
        try:
            self._deal = _built(game.deal_type, told)
            self._options = _built(game.options_type, told)
        except (msgspec.ValidationError, BadInput):
            raise self._refusal("a seat is not told the deal") from None
        if not game.fits(self._options, self._deal):
            raise self._refusal("a seat is not told the deal")
        state = game.start(self._options, self._deal)
        seats = range(len(game.roles(self._options)))
        openings = [_Found(n, state, ()) for n in seats if state.briefing(n) == self.briefing]
        if not openings:
            raise self._refusal("a briefing does not name the options")
        return openings

    def _ways(
        self, start: _Found, view: Any, must_move: bool = False, depth: int = 0
    ) -> Iterator[_Found]:
        """Each way from `start` to the seat's next view. With `must_move`, its move comes first."""
        seat, state, steps = structs.astuple(start)
        movers = state.movers()
        if not must_move and (seat in movers or not movers):
            if state.view(seat) == view:
                yield start
            return
        for moves in product(*[self._choices(state, mover, seat, view) for mover in movers]):
            self._tries += 1
            if self._tries > MOST_TRIES or depth > MOST_STEPS:
                raise self._refusal("too much can happen between two of a seat's turns")
            step = dict(zip(movers, moves, strict=True))
            after = state.copy()
            after.apply(step)
            news = after.view(seat).news
            if news == view.news[: len(news)]:  # news only grows, so a wrong move shows at once
                yield from self._ways(_Found(seat, after, (*steps, step)), view, depth=depth + 1)

    def _choices(self, state: AnyState, mover: int, seat: int, view: Any) -> list[Any]:
        game = self.game
        briefing, its_view = state.briefing(mover), state.view(mover)
        if mover != seat or view.last_move is None:
            return [game.parse(move) for move in game.moves(briefing, its_view)]
        with suppress(IllegalMove):
            move = game.parse(view.last_move)
            game.check(briefing, its_view, move)
            return [move]
        return []

    def _refusal(self, reason: str) -> BadInput:
        return BadInput(
            f"{self.game.title} has no sampler, and needs one, since {reason}. "
            "Its author can give one to its Roster: see docs/adding-a-game.md."
        )


def _built(kind: type[Struct], told: Mapping[str, Any]) -> Any:
    values = {name: told[name] for name in kind.__struct_fields__ if name in told}
    return msgspec.convert(values, kind)
