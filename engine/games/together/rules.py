"""Wandering and pooling. A step is one round, and a move is an index into MOVES."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from random import Random
from typing import Annotated, Any

from msgspec import Struct

from playhall.engine.contract.game import Game, Outcome, State
from playhall.engine.contract.options import option
from playhall.engine.games.together.torus import (
    LONGEST_SIDE,
    MOVES,
    STAY,
    Board,
    Square,
    read_board,
    surroundings,
)
from playhall.engine.games.together.views import (
    Briefing,
    Meeting,
    Pieces,
    TogetherOverview,
    TogetherView,
)
from playhall.engine.support.errors import BadInput, UnreadableMove
from playhall.engine.support.text import counted

PEOPLES_BOARD = Board(12, 9)
_NAMES = "north northeast east southeast south southwest west northwest wait"
_INDEXES = {word: at for words in (MOVES, _NAMES.split()) for at, word in enumerate(words)}
_INDEXES |= {word: 2 * at for at, word in enumerate(["up", "right", "down", "left"])}


class Options(Struct, frozen=True):
    players: Annotated[int, option("Friends on the board", 2, 200)] = 5
    board: Annotated[
        Board,
        option(
            f"Width and height, 1 to {LONGEST_SIDE} each; {PEOPLES_BOARD} if a person plays",
            read=read_board,
            form="WxH",
            suggest=("9x9", "15x15", "15x22", "35x35", "76x50"),
        ),
    ] = Board(35, 35)
    max_rounds: Annotated[int, option("Rounds before giving up", 1, 1_000_000)] = 10_000

    def __post_init__(self) -> None:
        if self.players > self.board.area:
            raise BadInput(
                f"{self.players} players do not fit a {self.board} board: the limit is one a "
                f"square, {self.board.area} in all. Lower --players, or enlarge --board."
            )


class Deal(Struct, frozen=True):
    starts: tuple[Square, ...]


@lru_cache(maxsize=4096)
def _pooled(some: Pieces, others: Pieces) -> Pieces:
    return tuple(sorted({*some, *others}))


class Wandering(State[Briefing, TogetherView, int]):
    """Squares are numbered row by row here."""

    def __init__(self, options: Options, deal: Deal) -> None:
        board = options.board
        self.options = options
        self.around = surroundings(board)
        self.round = 1
        self.places = [y * board.width + x for x, y in deal.starts]
        self.held: list[Pieces] = [(seat,) for seat in range(options.players)]
        self.last_moves: list[str | None] = [None] * options.players
        self.standing: list[tuple[int, ...]] = [()] * board.area
        self.trails: list[Pieces] = [()] * board.area
        self.meetings: dict[int, Meeting] = {}
        self.together = False
        for seat, place in enumerate(self.places):
            self.standing[place] = self.trails[place] = (seat,)

    def movers(self) -> Sequence[int]:
        over = self.together or self.round > self.options.max_rounds
        return () if over else range(len(self.places))

    def briefing(self, seat: int) -> Briefing:
        return Briefing(self.options.players, seat, self.options.board, self.options.max_rounds)

    def view(self, seat: int) -> TogetherView:
        place = self.places[seat]
        nine = itemgetter(*self.around[place])
        news = (self.meetings[place],) if place in self.meetings else ()
        return TogetherView(
            self.last_moves[seat],
            news,
            self.round,
            self.held[seat],
            nine(self.standing),
            nine(self.trails),
        )

    def overview(self) -> TogetherOverview:
        width = self.options.board.width
        return TogetherOverview(
            tuple(self.meetings.values()),
            self.round,
            tuple([(place % width, place // width) for place in self.places]),
            tuple(self.held),
            tuple(self.last_moves),
            tuple(self.trails),
        )

    def apply(self, moves: Mapping[int, int]) -> None:
        places, standing, held, trails = self.places, self.standing, self.held, self.trails
        for place in places:
            standing[place] = ()
        for seat, move in moves.items():
            place = places[seat] = self.around[places[seat]][move]
            standing[place] += (seat,)
            self.last_moves[seat] = MOVES[move]
        self.meetings = {}
        for seat, place in enumerate(places):
            if len(standing[place]) > 1 and place not in self.meetings:
                self.meetings[place] = self._meet(standing[place])
            trails[place] = _pooled(trails[place], held[seat])
        self.round += 1

    def _meet(self, seats: tuple[int, ...]) -> Meeting:
        pool: Pieces = ()
        for seat in seats:
            pool = _pooled(pool, self.held[seat])
        for seat in seats:
            self.held[seat] = pool
        self.together |= len(pool) == len(self.held)
        return Meeting(self.round, seats, pool)

    def outcome(self) -> Outcome:
        n = len(self.places)
        scores = (self.round - 1,) * n
        return (
            Outcome(scores, tuple(range(n)), "met") if self.together else Outcome(scores, (), "cap")
        )


class LetsGetTogether(Game[Options, Deal, Briefing, TogetherView, int]):
    name = "together"
    title = "Let's Get Together"
    summary = "Find your friends on a wrapping board, seeing one square around."
    examples = ("--bots beacon --thoughts", "--bots hv --board 76x50 --players 9 --speed 4")
    lower_is_better = True
    options_type = Options
    deal_type = Deal

    def defaults(self, given: Mapping[str, Any], people: bool) -> Mapping[str, Any]:
        roomy = given.get("players", 0) <= PEOPLES_BOARD.area
        return {"board": PEOPLES_BOARD} if people and roomy else {}

    def roles(self, options: Options) -> Sequence[str]:
        return ("friend",) * options.players

    def deal(self, options: Options, rng: Random) -> Deal:
        width = options.board.width
        places = rng.sample(range(options.board.area), options.players)
        return Deal(tuple((place % width, place // width) for place in places))

    def fits(self, options: Options, deal: Deal) -> bool:
        on_board = {options.board.moved(start, (0, 0)) for start in deal.starts}
        return len(deal.starts) == options.players == len(on_board & set(deal.starts))

    def start(self, options: Options, deal: Deal) -> Wandering:
        return Wandering(options, deal)

    def parse(self, text: str) -> int:
        move = _INDEXES.get(text)
        if move is None and (move := _INDEXES.get(text.strip().lower().replace("-", ""))) is None:
            raise UnreadableMove(f"The moves are {', '.join(MOVES)}.")
        return move

    def text(self, move: int) -> str:
        return MOVES[move]

    def moves(self, briefing: Briefing, view: TogetherView) -> Sequence[str]:
        return MOVES

    def check(self, briefing: Briefing, view: TogetherView, move: int) -> None:
        """All nine moves are always legal."""

    def fallback(self, briefing: Briefing, view: TogetherView) -> str:
        return STAY

    def headline(self, outcome: Outcome, names: Sequence[str]) -> str:
        rounds = counted(outcome.scores[0], "round")
        if outcome.winners:
            return f"All {len(names)} pieces came together in {rounds}"
        return f"Nobody held every piece after {rounds}"
