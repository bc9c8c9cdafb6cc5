"""The class that every bot extends, and the roster that lists a game's shipped bots."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from random import Random
from typing import Any, ClassVar, Generic, Literal, Self

from msgspec import Struct, structs

from playhall.engine.contract.game import AnyGame, BriefingT, ViewT
from playhall.engine.contract.notes import Note, make_note
from playhall.engine.support.errors import BadInput


class Appraisal(Struct, frozen=True):
    """What some moves are worth to a seat, by what it knows. More is better."""

    worth: Mapping[str, float]
    unit: str
    """What the numbers count, in the plural: `points`."""
    kind: Literal["exact", "expected", "estimated"]
    besides: float | None = None
    """What more it has, or can expect, whichever it plays. With this, a review can tell luck."""


class Bot(Generic[BriefingT, ViewT]):
    """A strategy. Constructor arguments are its parameters; its docstring's first line lists it.

    A bot trusts its views, not its memory of what it chose: after an undo, a fresh one is shown
    the seat's turns so far through `see`, and plays on.
    """

    role: ClassVar[str | None] = None
    """The role whose seats it can fill, where a game has several."""

    briefing: BriefingT
    """The fixed facts that this seat knows. Set before `start`."""
    noting: bool = False
    """Whether notes are kept. Use it to save work, never to change a move or a random draw."""
    latest_note: Note | None = None

    def start(self) -> None:
        """Called once, before the first view."""

    def see(self, view: ViewT) -> None:
        """Learn from a view. Called before each `act`, and once when the game ends."""

    def act(self, view: ViewT) -> str:
        """Choose a move, as text."""
        raise NotImplementedError(f"{type(self).__name__} needs a method act(self, view)")

    def appraise(self, view: ViewT, moves: Sequence[str]) -> Appraisal | None:
        """For a coach: price these legal moves, if it can. Called after `see` and `act`."""
        return None

    @cached_property
    def rng(self) -> Random:
        """This bot's own generator. Draw only from it, and a seed always gives the same game."""
        return Random(self._seed)

    def moves(self, view: ViewT) -> Sequence[str]:
        """The legal moves."""
        return self._game.moves(self.briefing, view)

    def note(
        self,
        text: str = "",
        *,
        gauges: Mapping[str, float] | None = None,
        heat: Mapping[Any, float] | None = None,
        reasons: Mapping[Any, str] | None = None,
        path: Iterable[Any] = (),
    ) -> None:
        """Say what you are thinking this turn. A later call replaces an earlier one."""
        if self.noting:
            self.latest_note = make_note(text, gauges or {}, heat or {}, reasons or {}, path)

    def sit(self, game: AnyGame, briefing: BriefingT, seed: int, noting: bool) -> Self:
        """Take a seat. The driver calls this."""
        self._game = game
        self._seed = seed
        self.briefing = briefing
        self.noting = noting
        self.start()
        return self


AnyBot = Bot[Any, Any]


class Roster(Struct, frozen=True):
    """A game's shipped bots, as registered in the entry-point group `playhall.bots`."""

    bots: Mapping[str, type[AnyBot]]
    levels: Mapping[str, Callable[[str, int], Sequence[str]]] = {}
    """Given a role and its number of empty seats, the bots for them. The last one repeats.

    If they are left out, list `bots` from weak to strong: the levels are a role's first, middle
    and last.
    """

    def __post_init__(self) -> None:
        if not self.levels:
            shares = {"easy": 0.0, "medium": 0.5, "hard": 1.0}
            levels = {level: partial(self._ranked, share) for level, share in shares.items()}
            structs.force_setattr(self, "levels", levels)

    def _ranked(self, share: float, role: str, seats: int) -> list[str]:
        able = [name for name, bot in self.bots.items() if bot.role in (None, role)]
        if not able:
            raise BadInput(f"No bot of this game plays {role}. Fill its seats with --bots.")
        return [able[int(share * (len(able) - 1) + 0.5)]]
