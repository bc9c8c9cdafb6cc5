"""What a game has to say for the engine, the bots and the screens to play it.

A game is its options, its deal and its moves. A seat learns of it only through one briefing and
then views. Outside the rules a move is always text, such as `shoot 3`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated, Any, ClassVar, Generic, TypeVar, cast

from msgspec import Struct

from playhall.engine.support.errors import IllegalMove
from playhall.engine.support.snapshots import Copyable
from playhall.engine.support.text import listed, quoted

T = TypeVar("T")
BY_SEAT = "by seat"
BySeat = Annotated[tuple[T, ...], BY_SEAT]
"""A field with one entry for each seat, which a generic board shows as a column."""


class Event(Struct, frozen=True, tag=str.lower):
    """Something that happened. In JSON, `type` holds its class name in lower case."""


class View(Struct, frozen=True):
    """What one seat knows of the position. It gives the game's own clock, never a step number."""

    last_move: str | None
    """What the seat really played at its previous turn, which may have been a fallback."""
    news: tuple[Any, ...]
    """The Events that it learnt of since that turn. Until it moves again, these only grow."""


class Overview(Struct, frozen=True):
    """The whole position, secrets included, for a spectator's screen only."""

    news: tuple[Any, ...]
    """The Events of the last step."""


class Outcome(Struct, frozen=True):
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    ending: str
    """Why the game ended, as a fixed word for programs."""


def top_seats(scores: Sequence[int]) -> tuple[int, ...]:
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


OptionsT = TypeVar("OptionsT", bound=Struct)
DealT = TypeVar("DealT", bound=Struct)
BriefingT = TypeVar("BriefingT", bound=Struct)
ViewT = TypeVar("ViewT", bound=View)
MoveT = TypeVar("MoveT")


class State(Copyable, ABC, Generic[BriefingT, ViewT, MoveT]):
    """A position. Only `apply` changes it, and no chance is left in it."""

    @abstractmethod
    def movers(self) -> Sequence[int]:
        """The seats to move, ascending: several when they move at once, none when it is over."""

    @abstractmethod
    def briefing(self, seat: int) -> BriefingT:
        """The fixed facts that `seat` may know."""

    @abstractmethod
    def view(self, seat: int) -> ViewT:
        """What `seat` knows now. Off turn, it changes only when the seat learns something."""

    @abstractmethod
    def overview(self) -> Overview: ...

    @abstractmethod
    def apply(self, moves: Mapping[int, MoveT]) -> None:
        """Take one step, given a checked move from every mover."""

    @abstractmethod
    def outcome(self) -> Outcome:
        """Only asked when there are no movers."""


class Game(ABC, Generic[OptionsT, DealT, BriefingT, ViewT, MoveT]):
    """The rules. One instance serves every match, so it holds no state.

    If a game registers no presenter, its own docstring is its rules page.
    """

    name: ClassVar[str]
    """As on the command line, and in each entry-point group."""
    title: ClassVar[str]
    summary: ClassVar[str]
    examples: ClassVar[Sequence[str]] = ()
    """Flags worth trying, for the game's help."""
    lower_is_better: ClassVar[bool] = False

    options_type: type[OptionsT]
    """Fields are declared with `option`. One named `players` can be set by a list of bots."""
    deal_type: type[DealT]

    def defaults(self, given: Mapping[str, Any], people: bool) -> Mapping[str, Any]:
        """Defaults that depend on the options given, or on whether a person is playing."""
        return {}

    def roles(self, options: OptionsT) -> Sequence[str]:
        """Each seat's role, which also says how many seats there are: `players`, or else two."""
        return ("player",) * getattr(options, "players", 2)

    @abstractmethod
    def deal(self, options: OptionsT, rng: Random) -> DealT:
        """All of the game's chance."""

    @abstractmethod
    def fits(self, options: OptionsT, deal: DealT) -> bool:
        """Whether a deal that was read from a file can be played with these options."""

    @abstractmethod
    def start(self, options: OptionsT, deal: DealT) -> State[BriefingT, ViewT, MoveT]: ...

    def parse(self, text: str) -> MoveT:
        """Raises UnreadableMove, saying what is allowed. By default a move is lower-case text."""
        return cast(MoveT, " ".join(text.lower().split()))

    def text(self, move: MoveT) -> str:
        """The standard text of a move, which `parse` reads back."""
        return str(move)

    # The next three read only what the seat knows, so a refusal cannot leak a secret.

    @abstractmethod
    def moves(self, briefing: BriefingT, view: ViewT) -> Sequence[str]:
        """A mover's legal moves, in a fixed order. For free-form talk, a sample."""

    def check(self, briefing: BriefingT, view: ViewT, move: MoveT) -> None:
        """Raises IllegalMove, saying why. By default, for any move that `moves` does not list."""
        text, legal = self.text(move), self.moves(briefing, view)
        if text not in legal:
            raise IllegalMove(f"You cannot play {quoted(text)}. Choose from {listed(legal, 5)}.")

    def fallback(self, briefing: BriefingT, view: ViewT) -> str:
        """The move that stands in for a bot that faulted."""
        return self.moves(briefing, view)[0]

    def headline(self, outcome: Outcome, names: Sequence[str]) -> str:
        """The result in a sentence."""
        winners = outcome.winners
        score = outcome.scores[winners[0]]
        if len(winners) == 1:
            return f"{names[winners[0]]} (seat {winners[0]}) wins with {score}"
        if len(winners) == len(names):
            return f"All {len(names)} seats tie with {score}"
        return f"Seats {listed(winners)} share the win with {score}"


AnyGame = Game[Any, Any, Any, Any, Any]
AnyState = State[Any, Any, Any]
