"""The tables at which `check-bot` tries a bot, and how `situation` fills in a made-up turn."""

from msgspec.structs import replace

from playhall.engine.contract.trials import Trial, Trials, Values
from playhall.engine.games.fruit.platter import FRUITS, Counts
from playhall.engine.games.fruit.views import PASS, TAKE, Briefing, FruitView, value_of
from playhall.engine.support.errors import BadInput


def _complete(briefing: Briefing, view: FruitView, given: Values) -> tuple[Briefing, FruitView]:
    """Check the values that were given, and work out the rest of the view to go with them."""
    if sorted(briefing.preferences) != list(range(1, len(FRUITS) + 1)):
        raise BadInput(f"preferences must hold each of 1 to {len(FRUITS)} once.")
    if view.round not in (0, 1):
        raise BadInput("round must be 0 or 1.")
    bowl = given.get("bowl") or bowl_worth(briefing, given.get("value", int(briefing.average)))
    if len(bowl) != len(FRUITS) or min(bowl) < 0 or not any(bowl):
        raise BadInput(f"bowl must be {len(FRUITS)} counts, one for each fruit, not all 0.")
    briefing = replace(briefing, bowl_size=sum(bowl))
    max_passes = briefing.bowls_due(view.round) - 1
    default_passes = 0 if given.get("must_take") else max(0, max_passes - given.get("number", 0))
    passes = given.get("passes_left", default_passes)
    if not 0 <= passes <= max_passes:
        raise BadInput(
            f"passes_left is from 0 to {max_passes} for seat {briefing.seat} "
            f"in round {view.round}. Change it, or the seat."
        )
    last_move = None
    if passes < max_passes:
        last_move = PASS
    elif view.round == 1:
        last_move = TAKE
    return briefing, replace(
        view,
        last_move=given.get("last_move", last_move),
        number=given.get("number", max_passes - passes),
        bowl=bowl,
        value=value_of(bowl, briefing.preferences),
        may_take=True,
        must_take=not passes,
        passes_left=passes,
        score=given.get("score", int(briefing.average) * view.round),
    )


def bowl_worth(briefing: Briefing, value: int) -> Counts:
    """A bowl with this value. Two fruits whose worths differ by 1 can make up any value."""
    size = briefing.bowl_size
    if size < 1 or not size <= value <= size * len(FRUITS):
        raise BadInput(
            f"A bowl of {size} is worth {size} to {size * len(FRUITS)}, not {value}. "
            "Change value or bowl_size."
        )
    worth, better = divmod(value, size)
    counts = {worth: size - better, worth + 1: better}
    return tuple(counts.get(preference, 0) for preference in briefing.preferences)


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
