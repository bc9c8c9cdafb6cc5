"""The class that a game extends so that bots can look ahead, and the worlds that it draws."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Generic

from msgspec import Struct

from playhall.engine.contract.game import AnyGame, AnyState, BriefingT, ViewT


class World(Struct, frozen=True):
    """One way that a game could stand, for all that a seat knows.

    Give the `steps` if you can, since bots that play on are then shown their pasts. Give the
    `position` as well if it is quicker to make than to reach, or alone if the steps are too hard.
    """

    seat: int
    """The seat that imagines it."""
    options: Any
    deal: Any
    steps: Sequence[Mapping[int, Any]] = ()
    """The moves of each step from the opening, by seat in order, as `Game.parse` gives them."""
    position: AnyState | None = None
    """The state that the steps lead to. It must be a new one, as play will change it."""
    bots: Sequence[str] = ()
    """By seat, the shipped bot that plays most like it in this world, if the sampler can tell."""
    earlier_views: Mapping[int, Sequence[Any]] = {}
    """With a position alone: by seat, the views that another seat had at its past turns."""


class Sampler(ABC, Generic[BriefingT, ViewT]):
    """Draws worlds that fit one seat's briefing and views. It is given nothing else.

    A draw must depend only on those and on `rng`, and not on earlier draws.
    """

    def __init__(self, game: AnyGame, briefing: BriefingT) -> None:
        self.game = game
        self.briefing = briefing
        self.views: list[ViewT] = []
        """The seat's view at each of its turns, oldest first. The last is the present."""

    def see(self, view: ViewT) -> None:
        """Take in the next view. Extend this to do once what every draw would need."""
        self.views.append(view)

    @abstractmethod
    def sample(self, rng: Random) -> World:
        """A world in which the seat has this briefing and has had these views."""


AnySampler = Sampler[Any, Any]
