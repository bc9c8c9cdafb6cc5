"""A match that starts from a world which a seat has imagined."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from playhall.engine.contract.game import AnyGame, AnyState
from playhall.engine.contract.sampler import World
from playhall.engine.match.match import Match, views_on_the_way
from playhall.engine.match.records import Step

UNKNOWN = "unknown"
"""The entry of a seat, where the sampler cannot tell who plays it."""


class _Past:
    """How an imagined world came about. All of its copies share one."""

    def __init__(self, game: AnyGame, world: World, own_views: Sequence[Any]) -> None:
        self._game = game
        self._world = world
        self._own_views = own_views
        self.steps = [Step(dict(moves)) for moves in world.steps]
        self.position = self._reach() if world.position is None else world.position

    def opening(self) -> AnyState:
        world = self._world
        if world.position is not None and not world.steps:
            return world.position.copy()
        return self._game.start(world.options, world.deal)

    def _reach(self) -> AnyState:
        state = self.opening()
        for moves in self._world.steps:
            state.apply(moves)
        return state

    @cached_property
    def views(self) -> Mapping[int, Sequence[Any]]:
        """By seat, the views of its turns before the position."""
        world = self._world
        if world.steps or world.position is None:
            return views_on_the_way(self.opening(), self.steps)
        return {**world.earlier_views, world.seat: self._own_views[:-1]}


class ImaginedMatch(Match):
    """Its `focus` is the seat that imagined it. If the sampler gave no steps, it is at step 0."""

    def __init__(self, game: AnyGame, world: World, own_views: Sequence[Any]) -> None:
        self._past = _Past(game, world, own_views)
        seats = world.bots or (UNKNOWN,) * len(game.roles(world.options))
        super().__init__(game, world.options, world.deal, seats, seed=0)
        self.focus = world.seat
        self.steps = list(self._past.steps)

    def _first_state(self) -> AnyState:
        return self._past.position.copy()

    def opening(self) -> AnyState:
        return self._past.opening()

    def views_before_opening(self, seat: int) -> Sequence[Any]:
        return () if self._past.steps else self._past.views.get(seat, ())

    def past_views(self) -> dict[int, list[Any]]:
        past = self._past
        known = len(past.steps)
        if known and (len(self.steps) < known or self.steps[known - 1] is not past.steps[-1]):
            return super().past_views()  # it has been rewound
        views = {seat: list(earlier) for seat, earlier in past.views.items()}
        for seat, later in views_on_the_way(past.position.copy(), self.steps[known:]).items():
            views.setdefault(seat, []).extend(later)
        return views
