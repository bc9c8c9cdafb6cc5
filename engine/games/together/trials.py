"""The tables at which `check-bot` tries a bot, and how `situation` fills in a made-up turn."""

from msgspec.structs import replace

from playhall.engine.contract.trials import Trial, Trials, Values
from playhall.engine.games.together.torus import HERE, MOVES, STAY
from playhall.engine.games.together.views import Briefing, TogetherView
from playhall.engine.support.errors import BadInput, unknown


def _complete(
    briefing: Briefing, view: TogetherView, given: Values
) -> tuple[Briefing, TogetherView]:
    """Check the values that were given, and work out the rest of the view to go with them."""
    beside = given.get("beside", {})
    traces = given.get("traces", {})
    for direction in (*beside, *traces):
        if direction not in MOVES:
            raise unknown("direction", direction, MOVES)
    if any(len(given.get(name, MOVES)) != len(MOVES) for name in ("players", "trails")):
        raise BadInput(f"players and trails are nine lists each, in the order {' '.join(MOVES)}.")
    nobody = [()] * len(MOVES)
    players = []
    trails = []
    for move, standing, trail in zip(
        MOVES, given.get("players", nobody), given.get("trails", nobody), strict=True
    ):
        friends = {*standing, *beside.get(move, ())}
        pieces = {*trail, *traces.get(move, ())}
        if move == STAY:
            friends.add(briefing.seat)
            pieces.update(view.held)
        players.append(tuple(sorted(friends)))
        # Whoever stands on a square has left at least their own piece in its trail.
        trails.append(tuple(sorted(pieces | friends)))
    if not all(0 <= piece < briefing.players for trail in trails for piece in trail):
        raise BadInput(f"Friends and pieces run from 0 to {briefing.players - 1}. Raise players.")
    held = tuple(sorted({*view.held, *players[HERE]}))
    has_moved = view.last_move or traces or len(held) > 1
    round_ = given.get("round", 2 if has_moved else 1)
    return briefing, replace(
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
    rivals={"friend": ("herd", "4xherd")},
    complete=_complete,
    shorthands={"beside": dict[str, tuple[int, ...]], "traces": dict[str, tuple[int, ...]]},
)
