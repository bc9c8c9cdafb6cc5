"""The classes that a game implements, so that the engine, bots and screens can play it.

The options, the deal and the moves fix a whole game. The deal holds all of the game's chance, and
is drawn before the first move. A seat gets one briefing and then views, and learns nothing else.
Outside the rules a move is always text, such as `shoot 3`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar, cast

from msgspec import Struct

from playhall.engine.support.errors import IllegalMove
from playhall.engine.support.snapshots import Copyable
from playhall.engine.support.text import listed, quoted

T = TypeVar("T")
BY_SEAT = "by seat"
BySeat = Annotated[tuple[T, ...], BY_SEAT]
"""The type of a field with one value for each seat. A generic board shows it as a column."""


class Event(Struct, frozen=True, tag=str.lower):
    """Something that happened. In JSON, `type` holds its class name in lower case."""


class View(Struct, frozen=True):
    """What one seat knows of the position.

    A view tells the time by the game's own clock, such as a round. It never holds a step number,
    since the count of steps can reveal what other seats did in secret.
    """

    last_move: str | None
    """What the seat really played at its previous turn, which may have been a fallback."""
    news: tuple[Any, ...]
    """The Events that the seat has learnt of since that turn. They only grow until it moves."""


class Overview(Struct, frozen=True):
    """The whole position, secrets included, for a spectator's screen only."""

    news: tuple[Any, ...]
    """The Events of the last step."""


DEFAULT_ROLE = "player"
"""The role of every seat, in a game that has no sides."""


class Outcome(Struct, frozen=True, omit_defaults=True):
    """How a game ended: each seat's score, and the seats that won."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    ending: str
    """Why the game ended, as a fixed word for programs."""
    winning_side: tuple[int, ...] | None = None
    """For `Game.verdict`, if a seat has changed sides: the seats that ended on the winning one."""


Verdict = Literal["won", "drew", "lost"]


def top_seats(scores: Sequence[int]) -> tuple[int, ...]:
    """The seats that have the highest score."""
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


OptionsT = TypeVar("OptionsT", bound=Struct)
DealT = TypeVar("DealT", bound=Struct)
BriefingT = TypeVar("BriefingT", bound=Struct)
ViewT = TypeVar("ViewT", bound=View)
MoveT = TypeVar("MoveT")


class State(Copyable, ABC, Generic[BriefingT, ViewT, MoveT]):
    """A position. Only `apply` changes it, and the same moves always change it the same way."""

    @abstractmethod
    def movers(self) -> Sequence[int]:
        """The seats to move, in ascending order. There are none when the game is over."""

    @abstractmethod
    def briefing(self, seat: int) -> BriefingT:
        """The fixed facts that `seat` may know."""

    @abstractmethod
    def view(self, seat: int) -> ViewT:
        """What `seat` knows now. Between turns, it changes only if the seat learns something."""

    @abstractmethod
    def overview(self) -> Overview:
        """The whole position, secrets included."""

    @abstractmethod
    def apply(self, moves: Mapping[int, MoveT]) -> None:
        """Take one step, given a checked move from every mover."""

    @abstractmethod
    def outcome(self) -> Outcome:
        """How the game ended. This is called only when there are no movers."""


class Game(ABC, Generic[OptionsT, DealT, BriefingT, ViewT, MoveT]):
    """A game's rules. One instance serves every match, so it must hold no state.

    If a game registers no presenter, its class's docstring is shown as its rules page.
    """

    name: ClassVar[str]
    """The game's name on the command line, and in each entry-point group."""
    title: ClassVar[str]
    summary: ClassVar[str]
    examples: ClassVar[Sequence[str]] = ()
    """Flags worth trying, for the game's help."""
    lower_is_better: ClassVar[bool] = False
    best_score_wins: ClassVar[bool] = True
    """False if a seat can win though it was outscored. Tournaments then rank wins too."""
    shares_score: ClassVar[bool] = False
    """True if all seats get one score. In a league, each bot then plays beside its own copies."""
    room_options: ClassVar[Mapping[str, str | int | bool]] = {}
    """Options, as typed, that a room uses unless its host gives others. A class has minutes."""
    reader_version: ClassVar[int] = 1
    """Raise it when a file comes to give other options, so that saved tournaments keep theirs."""

    options_type: type[OptionsT]
    """Its fields are declared with `option`. A list of bots can set a field named `players`."""
    deal_type: type[DealT]

    def defaults(self, given: Mapping[str, Any], people: bool) -> Mapping[str, Any]:
        """Defaults that depend on the options given, or on whether a person is playing."""
        return {}

    def warnings(self, given: Mapping[str, Any]) -> Sequence[str]:
        """What to tell someone who chose these options, before play. Each may have many lines."""
        return ()

    def daily_options(self, rng: Random) -> Mapping[str, Any]:
        """The options of a day's deal, where they are not the defaults. `rng` is that day's."""
        return {}

    def roles(self, options: OptionsT) -> Sequence[str]:
        """Each seat's role. By default there are `options.players` seats alike, or else two."""
        return (DEFAULT_ROLE,) * getattr(options, "players", 2)

    @abstractmethod
    def deal(self, options: OptionsT, rng: Random) -> DealT:
        """Draw everything that is random in one game. No chance is drawn after this."""

    @abstractmethod
    def fits(self, options: OptionsT, deal: DealT) -> bool:
        """Whether a deal that was read from a file can be played with these options."""

    @abstractmethod
    def start(self, options: OptionsT, deal: DealT) -> State[BriefingT, ViewT, MoveT]:
        """A new State for the opening position."""

    def parse(self, text: str) -> MoveT:
        """Turn text into a move, or raise UnreadableMove with what is allowed.

        By default a move is the text itself, in lower case.
        """
        return cast(MoveT, " ".join(text.lower().split()))

    def text(self, move: MoveT) -> str:
        """The standard text of a move, which `parse` reads back."""
        return str(move)

    # `moves`, `check` and `fallback` get only what the seat knows, so they cannot leak a secret.

    @abstractmethod
    def moves(self, briefing: BriefingT, view: ViewT) -> Sequence[str]:
        """A mover's legal moves, in a fixed order. If they are too many to list, give a sample."""

    def check(self, briefing: BriefingT, view: ViewT, move: MoveT) -> None:
        """Raise IllegalMove, with the reason, if the move is not allowed.

        By default, only the moves that `moves` lists are allowed.
        """
        text = self.text(move)
        legal = self.moves(briefing, view)
        if text not in legal:
            raise IllegalMove(f"You cannot play {quoted(text)}. Choose from {listed(legal, 5)}.")

    def fallback(self, briefing: BriefingT, view: ViewT) -> str:
        """The move that is played for a bot that has failed to give a legal one."""
        return self.moves(briefing, view)[0]

    def public_move(self, briefing: BriefingT, view: ViewT, move: MoveT) -> str | None:
        """The move with none of its player's own words in it, for a replay that names nobody.

        None keeps the game from being published. By default only a move that `moves` lists is safe.
        """
        text = self.text(move)
        return text if text in self.moves(briefing, view) else None

    def is_out(self, briefing: BriefingT, view: ViewT) -> bool:
        """Whether every seat knows that this one has dropped out. No latecomer is given it."""
        return False

    def verdict(self, outcome: Outcome, seat: int) -> Verdict:
        """What a person in `seat` is told. By default, a win that every seat shares is a draw."""
        if seat not in outcome.winners:
            return "lost"
        return "drew" if len(outcome.winners) == len(outcome.scores) > 1 else "won"

    def headline(self, outcome: Outcome, names: Sequence[str]) -> str:
        """The result in one sentence. `names` are the players' names, by seat."""
        winners = outcome.winners
        score = outcome.scores[winners[0]]
        if len(winners) == 1:
            return f"{names[winners[0]]} (seat {winners[0]}) wins with {score}"
        if len(winners) == len(names):
            return f"All {len(names)} seats tie with {score}"
        return f"Seats {listed(winners)} share the win with {score}"


AnyGame = Game[Any, Any, Any, Any, Any]
AnyState = State[Any, Any, Any]
