"""Tables to try a user's bot at, and how a made-up turn is filled in."""

from msgspec.structs import replace

from playhall.engine.contract.trials import Trial, Trials, Values
from playhall.engine.games.coins.triangle import coin_count
from playhall.engine.games.coins.views import Briefing, CoinsView
from playhall.engine.support.errors import BadInput


def _complete(told: Briefing, view: CoinsView, given: Values) -> tuple[Briefing, CoinsView]:
    count, left = coin_count(told.rows), set(view.coins)
    if not left or len(left) < len(view.coins) or not left <= set(range(1, count + 1)):
        raise BadInput(f"coins must be different numbers from 1 to {count}. Change them, or rows.")
    gone = count - len(left)
    taken = view.taken if sum(view.taken) == gone else (gone - gone // 2, gone // 2)
    # As if the coins went one at a time, but for a pair where the seat's turn needs it.
    turn = given.get("turn", gone + 1 if gone % 2 == told.seat else gone or 2)
    if (turn - 1) % 2 != told.seat:
        raise BadInput(f"Turn {turn} is not seat {told.seat}'s. Seat 0 has the odd ones.")
    return told, replace(view, turn=turn, taken=taken)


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
)
