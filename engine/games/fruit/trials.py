"""Tables to try a user's bot at, and how a made-up turn is filled in."""

from msgspec.structs import replace

from playhall.engine.contract.trials import Trial, Trials, Values
from playhall.engine.games.fruit.platter import FRUITS, Counts
from playhall.engine.games.fruit.views import PASS, TAKE, Briefing, FruitView, value_of
from playhall.engine.support.errors import BadInput


def _complete(told: Briefing, view: FruitView, given: Values) -> tuple[Briefing, FruitView]:
    if sorted(told.preferences) != list(range(1, len(FRUITS) + 1)):
        raise BadInput(f"preferences must hold each of 1 to {len(FRUITS)} once.")
    if view.round not in (0, 1):
        raise BadInput("round must be 0 or 1.")
    bowl = given.get("bowl") or _bowl_worth(told, given.get("value", int(told.average)))
    if len(bowl) != len(FRUITS) or min(bowl) < 0 or not any(bowl):
        raise BadInput(f"bowl must be {len(FRUITS)} counts, one for each fruit, not all 0.")
    told = replace(told, bowl_size=sum(bowl))
    most = told.bowls_due(view.round) - 1
    usual = 0 if given.get("must_take") else max(0, most - given.get("number", 0))
    passes = given.get("passes_left", usual)
    if not 0 <= passes <= most:
        raise BadInput(
            f"passes_left is from 0 to {most} for seat {told.seat} in round {view.round}. "
            "Change it, or the seat."
        )
    last_move = PASS if passes < most else TAKE if view.round else None
    return told, replace(
        view,
        last_move=given.get("last_move", last_move),
        number=given.get("number", most - passes),
        bowl=bowl,
        value=value_of(bowl, told.preferences),
        may_take=True,
        must_take=not passes,
        passes_left=passes,
        score=given.get("score", int(told.average) * view.round),
    )


def _bowl_worth(told: Briefing, value: int) -> Counts:
    """Two fruits of neighbouring worth can make up any value."""
    size = told.bowl_size
    if size < 1 or not size <= value <= size * len(FRUITS):
        raise BadInput(
            f"A bowl of {size} is worth {size} to {size * len(FRUITS)}, not {value}. "
            "Change value or bowl_size."
        )
    worth, better = divmod(value, size)
    counts = {worth: size - better, worth + 1: better}
    return tuple(counts.get(preference, 0) for preference in told.preferences)


TRIALS = Trials(
    tables=(
        Trial({"players": 12}, "g1-v0,dumb"),
        Trial({"players": 2, "bowl": 1}, "dumb"),
        Trial({"players": 5, "bowl": 100, "platter": "power2"}, "g1-v1,dumb"),
        Trial({"players": 3, "platter": "uniform2"}, "dumb", everywhere=True),
        Trial({"players": 40, "bowl": 3, "platter": "random"}, "dumb"),
    ),
    rivals={"player": ("g1-v0", "11xdumb")},
    complete=_complete,
)
