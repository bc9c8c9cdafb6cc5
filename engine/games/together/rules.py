"""The rules of Let's Get Together. A step is one round, and a move is an index into MOVES."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from random import Random
from typing import Annotated, Any

from msgspec import Struct

from playhall.engine.contract.game import Game, Outcome, State, Verdict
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

BOARD_FOR_PEOPLE = Board(12, 9)
"""The default board when a person plays. It is small, so that the game is short."""
_LONG_NAMES = "north northeast east southeast south southwest west northwest wait"
_ARROW_NAMES = {"up": "n", "right": "e", "down": "s", "left": "w"}
_MOVE_INDEXES = {move: index for index, move in enumerate(MOVES)}
_MOVE_INDEXES |= {name: index for index, name in enumerate(_LONG_NAMES.split())}
_MOVE_INDEXES |= {name: MOVES.index(move) for name, move in _ARROW_NAMES.items()}


class Options(Struct, frozen=True):
    players: Annotated[int, option("Friends on the board", 2, 200)] = 5
    board: Annotated[
        Board,
        option(
            f"Width and height, 1 to {LONGEST_SIDE} each; {BOARD_FOR_PEOPLE} if a person plays",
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


class TogetherState(State[Briefing, TogetherView, int]):
    """A game in progress. A square is a number here: y * width + x."""

    def __init__(self, options: Options, deal: Deal) -> None:
        board = options.board
        self.options = options
        self.neighbours = surroundings(board)
        self.round = 1
        self.squares = [y * board.width + x for x, y in deal.starts]
        """The square that each seat stands on."""
        self.held: list[Pieces] = [(seat,) for seat in range(options.players)]
        self.last_moves: list[str | None] = [None] * options.players
        self.occupants: list[tuple[int, ...]] = [()] * board.area
        """The seats that stand on each square."""
        self.trails: list[Pieces] = [()] * board.area
        self.meetings: dict[int, Meeting] = {}
        """The meetings of the latest round, by square."""
        self.all_pooled = False
        for seat, square in enumerate(self.squares):
            self.occupants[square] = self.trails[square] = (seat,)

    def movers(self) -> Sequence[int]:
        over = self.all_pooled or self.round > self.options.max_rounds
        return () if over else range(len(self.squares))

    def briefing(self, seat: int) -> Briefing:
        return Briefing(self.options.players, seat, self.options.board, self.options.max_rounds)

    def view(self, seat: int) -> TogetherView:
        square = self.squares[seat]
        nine_squares = itemgetter(*self.neighbours[square])
        news = (self.meetings[square],) if square in self.meetings else ()
        return TogetherView(
            self.last_moves[seat],
            news,
            self.round,
            self.held[seat],
            nine_squares(self.occupants),
            nine_squares(self.trails),
        )

    def overview(self) -> TogetherOverview:
        width = self.options.board.width
        return TogetherOverview(
            tuple(self.meetings.values()),
            self.round,
            tuple([(square % width, square // width) for square in self.squares]),
            tuple(self.held),
            tuple(self.last_moves),
            tuple(self.trails),
        )

    def apply(self, moves: Mapping[int, int]) -> None:
        squares = self.squares
        occupants = self.occupants
        held = self.held
        trails = self.trails
        for square in squares:
            occupants[square] = ()
        for seat, move in moves.items():
            square = self.neighbours[squares[seat]][move]
            squares[seat] = square
            occupants[square] += (seat,)
            self.last_moves[seat] = MOVES[move]
        self.meetings = {}
        for seat, square in enumerate(squares):
            if len(occupants[square]) > 1 and square not in self.meetings:
                self.meetings[square] = self._meet(occupants[square])
            trails[square] = _pooled(trails[square], held[seat])
        self.round += 1

    def _meet(self, seats: tuple[int, ...]) -> Meeting:
        pool: Pieces = ()
        for seat in seats:
            pool = _pooled(pool, self.held[seat])
        for seat in seats:
            self.held[seat] = pool
        if len(pool) == len(self.held):
            self.all_pooled = True
        return Meeting(self.round, seats, pool)

    def outcome(self) -> Outcome:
        players = len(self.squares)
        scores = (self.round - 1,) * players
        if self.all_pooled:
            return Outcome(scores, tuple(range(players)), "met")
        return Outcome(scores, (), "cap")


class LetsGetTogether(Game[Options, Deal, Briefing, TogetherView, int]):
    name = "together"
    title = "Let's Get Together"
    summary = "Find your friends on a wrapping board, seeing one square around."
    examples = ("--bots beacon --thoughts", "--bots hv --board 76x50 --players 9 --speed 4")
    lower_is_better = True
    shares_score = True
    options_type = Options
    deal_type = Deal

    def defaults(self, given: Mapping[str, Any], people: bool) -> Mapping[str, Any]:
        has_room = given.get("players", 0) <= BOARD_FOR_PEOPLE.area
        return {"board": BOARD_FOR_PEOPLE} if people and has_room else {}

    def roles(self, options: Options) -> Sequence[str]:
        return ("friend",) * options.players

    def deal(self, options: Options, rng: Random) -> Deal:
        width = options.board.width
        squares = rng.sample(range(options.board.area), options.players)
        return Deal(tuple((square % width, square // width) for square in squares))

    def fits(self, options: Options, deal: Deal) -> bool:
        board = options.board
        on_board = {
            (x, y) for x, y in deal.starts if 0 <= x < board.width and 0 <= y < board.height
        }
        return len(deal.starts) == len(on_board) == options.players

    def start(self, options: Options, deal: Deal) -> TogetherState:
        return TogetherState(options, deal)

    def parse(self, text: str) -> int:
        move = _MOVE_INDEXES.get(text)
        if move is None:
            move = _MOVE_INDEXES.get(text.strip().lower().replace("-", ""))
        if move is None:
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

    def verdict(self, outcome: Outcome, seat: int) -> Verdict:
        """The friends are one team, so a finish is a win for each of them and not a draw."""
        return "won" if outcome.winners else "lost"

    def headline(self, outcome: Outcome, names: Sequence[str]) -> str:
        rounds = counted(outcome.scores[0], "round")
        if outcome.winners:
            return f"All {len(names)} pieces came together in {rounds}"
        return f"Nobody held every piece after {rounds}"
