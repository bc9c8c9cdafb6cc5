"""The tables at which `check-bot` tries a bot, and how `situation` fills in a made-up turn."""

from random import Random

from msgspec.structs import astuple, replace

from playhall.engine.contract.sampler import Sampler, World
from playhall.engine.contract.trials import Trial, Trials, Values
from playhall.engine.games.coins.rules import CoinsState, Deal, Options
from playhall.engine.games.coins.triangle import coin_count
from playhall.engine.games.coins.views import Briefing, CoinsView, Taking
from playhall.engine.support.errors import BadInput


def _complete(briefing: Briefing, view: CoinsView, given: Values) -> tuple[Briefing, CoinsView]:
    """Check the coins that were given, and work out a turn and counts that go with them."""
    count = coin_count(briefing.rows)
    left = set(view.coins)
    if not left or len(left) < len(view.coins) or not left <= set(range(1, count + 1)):
        raise BadInput(f"coins must be different numbers from 1 to {count}. Change them, or rows.")
    gone = count - len(left)
    taken = view.taken if sum(view.taken) == gone else (gone - gone // 2, gone // 2)
    turn = given.get("turn", _plausible_turn(gone, briefing.seat))
    if (turn - 1) % 2 != briefing.seat:
        raise BadInput(f"Turn {turn} is not seat {briefing.seat}'s. Seat 0 has the odd ones.")
    return briefing, replace(view, turn=turn, taken=taken)


def _plausible_turn(gone: int, seat: int) -> int:
    """A turn of this seat by which `gone` coins could have been taken."""
    if gone % 2 == seat:
        return gone + 1  # every move took one coin
    if gone == 0:
        return 2  # seat 1 has no earlier turn
    return gone  # one move took two coins


class _MadeUpState(CoinsState):
    """The position of a made-up turn. Nothing says what its earlier moves took."""

    def __init__(self, options: Options, view: CoinsView) -> None:
        super().__init__(options)
        self.coins = view.coins
        self.taken = view.taken
        self.takings = tuple(Taking(turn, (turn - 1) % 2, ()) for turn in range(1, view.turn))
        self._made_up = view

    def view(self, seat: int) -> CoinsView:
        is_that_turn = self.coins == self._made_up.coins and seat in self.movers()
        return self._made_up if is_that_turn else super().view(seat)


class _MadeUpTurn(Sampler[Briefing, CoinsView]):
    def sample(self, rng: Random) -> World:
        seat, *settings = astuple(self.briefing)
        options = Options(*settings)
        return World(seat, options, Deal(), position=_MadeUpState(options, self.views[-1]))


TRIALS = Trials(
    tables=(
        Trial({}, "random"),
        Trial({"rows": 4, "last": "wins"}, "memo"),
        Trial({"rows": 10, "coin-points": 0}, "greedy"),
        Trial({"rows": 2}, "random", everywhere=True),
        Trial({"rows": 1, "last": "wins", "win-points": 0}, "random"),
    ),
    rivals={"player": ("greedy", "random")},
    complete=_complete,
    sampler=_MadeUpTurn,
)
