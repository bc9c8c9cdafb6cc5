"""Tables to try a user's bot at, and how a made-up turn is filled in."""

from msgspec.structs import replace

from playhall.engine.contract.trials import Trial, Trials, Values
from playhall.engine.games.together.torus import MOVES, STAY
from playhall.engine.games.together.views import Briefing, TogetherView
from playhall.engine.support.errors import BadInput, unknown


def _complete(told: Briefing, view: TogetherView, given: Values) -> tuple[Briefing, TogetherView]:
    beside, traces = given.get("beside", {}), given.get("traces", {})
    for direction in (*beside, *traces):
        if direction not in MOVES:
            raise unknown("direction", direction, MOVES)
    if any(len(given.get(name, MOVES)) != len(MOVES) for name in ("players", "trails")):
        raise BadInput(f"players and trails are nine lists each, in the order {' '.join(MOVES)}.")
    nobody = [()] * len(MOVES)
    players, trails = [], []
    for move, standing, trail in zip(
        MOVES, given.get("players", nobody), given.get("trails", nobody), strict=True
    ):
        here = move == STAY
        friends = {*standing, *beside.get(move, ()), *[told.seat] * here}
        players.append(tuple(sorted(friends)))
        # Whoever stands on a square has left at least their own piece in its trail.
        trails.append(tuple(sorted({*trail, *traces.get(move, ()), *friends, *view.held * here})))
    if not all(0 <= piece < told.players for trail in trails for piece in trail):
        raise BadInput(f"Friends and pieces run from 0 to {told.players - 1}. Raise players.")
    held = tuple(sorted({*view.held, *players[-1]}))
    round_ = given.get("round", 2 if view.last_move or traces or len(held) > 1 else 1)
    return told, replace(
        view,
        last_move=view.last_move or (STAY if round_ > 1 else None),
        round=round_,
        held=given["held"] if set(given.get("held", ())) == set(held) else held,
        players=tuple(players),
        trails=given.get("trails", tuple(trails)),
    )


# The rounds are capped, since a bot that never meets anybody is slow but not at fault.
TRIALS = Trials(
    tables=(
        Trial({"players": 5, "max-rounds": 300}, "herd"),
        Trial({"players": 2, "board": "1x7", "max-rounds": 50}, "random"),
        Trial({"players": 3, "board": "12x9", "max-rounds": 200}, "random", everywhere=True),
        Trial({"players": 9, "board": "3x3", "max-rounds": 50}, "random"),
        Trial({"players": 20, "board": "30x8", "max-rounds": 100}, "hv,random,herd"),
    ),
    rivals={"friend": ("herd", "")},
    complete=_complete,
    shorthands={"beside": dict[str, tuple[int, ...]], "traces": dict[str, tuple[int, ...]]},
)
