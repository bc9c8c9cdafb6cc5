"""Serving the bowls. A step is one seat's choice about one bowl."""

from collections.abc import Mapping, Sequence
from random import Random

from playhall.engine.contract.game import Game, Outcome, State, top_seats
from playhall.engine.games.fruit.deal import ROUNDS, Deal, Options, deal, fits
from playhall.engine.games.fruit.views import (
    PASS,
    TAKE,
    Briefing,
    Decision,
    FruitOverview,
    FruitView,
    Sighting,
    position_of,
    value_of,
)
from playhall.engine.support.errors import IllegalMove, UnreadableMove

_MOVES = {TAKE: TAKE, PASS: PASS, "t": TAKE, "p": PASS}


class Serving(State[Briefing, FruitView, str]):
    """Bowls are indexed through both rounds here: index = round * players + number."""

    def __init__(self, options: Options, dealt: Deal) -> None:
        n = self.players = options.players
        self.size = options.bowl
        self.deal = dealt
        self.bowls = [bowl for bowls in dealt.bowls for bowl in bowls]
        self.takers: list[int] = []
        self.hungry = list(range(n))
        """The seats without a bowl this round, in serving order."""
        self.place = 0
        """Which of them the present bowl has reached."""
        self.scores = [0] * n
        self.last_moves: list[str | None] = [None] * n
        self.last_turns = [-1] * n
        self.latest: Decision | None = None

    def movers(self) -> Sequence[int]:
        return self.hungry[self.place : self.place + 1]

    def briefing(self, seat: int) -> Briefing:
        return Briefing(self.players, seat, self.size, self.deal.preferences[seat])

    def view(self, seat: int) -> FruitView:
        n, present, last_turn = self.players, len(self.takers), self.last_turns[seat]
        on_turn = bool(self.hungry) and self.hungry[self.place] == seat
        # A bowl that reaches a hungry seat is its turn, so news only follows a take.
        seen = self._went_by(seat) if self.last_moves[seat] == TAKE else ()
        news = (
            tuple([Sighting(*divmod(index, n), self.bowls[index]) for index in seen])
            if seen
            else ()
        )
        last_move, score = self.last_moves[seat], self.scores[seat]
        if on_turn:
            bowl, passes = self.bowls[present], self._passes_left()
            value = value_of(bowl, self.deal.preferences[seat])
            round_, number = divmod(present, n)
            return FruitView(
                last_move, news, round_, number, bowl, value, True, not passes, passes, score
            )
        latest = seen[-1] if seen else last_turn
        if latest < 0:
            return FruitView(None, (), 0, None, None, 0, False, False, 0, 0)
        return FruitView(last_move, news, *divmod(latest, n), None, 0, False, False, 0, score)

    def _passes_left(self) -> int:
        """Each hungry seat further on still needs a bowl, and each of those comes by here."""
        return len(self.hungry) - self.place - 1

    def _went_by(self, seat: int) -> list[int]:
        """The bowls that have reached `seat` since it took one, in that round."""
        first = self.last_turns[seat] + 1
        round_ = self.last_turns[seat] // self.players
        reached = [*self.takers[first:], *self.movers()][: (round_ + 1) * self.players - first]
        return [
            index
            for index, stop in enumerate(reached, first)
            if (stop < seat if round_ else stop > seat)
        ]

    def overview(self) -> FruitOverview:
        index = min(len(self.takers), len(self.bowls) - 1)
        return FruitOverview(
            (self.latest,) if self.latest else (),
            self.deal,
            *divmod(index, self.players),
            self.hungry[self.place] if self.hungry else None,
            max(0, self._passes_left()),
            tuple(self.takers),
            tuple(self.scores),
        )

    def apply(self, moves: Mapping[int, str]) -> None:
        seat, index = self.hungry[self.place], len(self.takers)
        move = self.last_moves[seat] = moves[seat]
        self.last_turns[seat] = index
        self.latest = Decision(*divmod(index, self.players), seat, move)
        if move == PASS:
            self.place += 1
            return
        self.scores[seat] += value_of(self.bowls[index], self.deal.preferences[seat])
        self.takers.append(seat)
        del self.hungry[self.place]
        self.place = 0
        round_ = len(self.takers) // self.players
        if not self.hungry and round_ < ROUNDS:
            self.hungry = [position_of(p, self.players, round_) for p in range(self.players)]

    def outcome(self) -> Outcome:
        return Outcome(tuple(self.scores), top_seats(self.scores), "served")


class FruitSalad(Game[Options, Deal, Briefing, FruitView, str]):
    name = "fruit"
    title = "Fruit Salad"
    summary = "Take the bowl in front of you, or pass it on and hope for better."
    examples = (
        "--human --seat 5 --platter power2",
        "--human --bots human,g1-v0,dumb",
        "--bots g1-v0:gamma=1.2,11xdumb --seed 7 --json",
    )
    options_type = Options
    deal_type = Deal

    def deal(self, options: Options, rng: Random) -> Deal:
        return deal(options, rng)

    def fits(self, options: Options, deal: Deal) -> bool:
        return fits(options, deal)

    def start(self, options: Options, deal: Deal) -> Serving:
        return Serving(options, deal)

    def parse(self, text: str) -> str:
        move = _MOVES.get(text) or _MOVES.get(text.strip().lower())
        if move is None:
            raise UnreadableMove("The moves are take and pass.")
        return move

    def moves(self, briefing: Briefing, view: FruitView) -> Sequence[str]:
        return (TAKE,) if view.must_take else (PASS, TAKE)

    def check(self, briefing: Briefing, view: FruitView, move: str) -> None:
        if view.must_take and move == PASS:
            raise IllegalMove("No more bowls will reach you this round, so you must take this one.")
