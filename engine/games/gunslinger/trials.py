"""The tables at which `check-bot` tries a bot, and how `situation` fills in a made-up turn."""

from collections import Counter

from msgspec.structs import replace

from playhall.engine.contract.trials import Trial, Trials, Values
from playhall.engine.games.gunslinger.rules import FATAL_HITS, shoot
from playhall.engine.games.gunslinger.views import Briefing, GunslingerView, Volley
from playhall.engine.support.errors import BadInput


def _complete(
    briefing: Briefing, view: GunslingerView, given: Values
) -> tuple[Briefing, GunslingerView]:
    """Check the values that were given, and work out the rest of the view to go with them."""
    seats = range(briefing.players)
    if len(view.alive) != briefing.players:
        raise BadInput(f"alive has one entry a seat, so give players={len(view.alive)} as well.")
    last_shots = view.news[-1].shots if view.news else ()
    shots = tuple(sorted(given.get("shots", last_shots)))
    relations = [*given.get("friends", ()), *given.get("enemies", ())]
    named = [*relations, *given.get("dead", ()), *(seat for shot in shots for seat in shot)]
    if not all(seat in seats for seat in named):
        raise BadInput(f"Seats run from 0 to {briefing.players - 1}. Change them, or players.")
    if len({briefing.seat, *relations}) <= len(relations):
        raise BadInput(f"Name each friend and enemy once, and not seat {briefing.seat} itself.")
    hits = Counter(target for _, target in shots)
    died = tuple(seat for seat in seats if hits[seat] >= FATAL_HITS)
    dead = {*died, *given.get("dead", ())}
    alive = tuple(view.alive[seat] and seat not in dead for seat in seats)
    if not alive[briefing.seat]:
        raise BadInput(f"Seat {briefing.seat} would be dead, and has no turn. Keep it alive.")
    earliest = 2 if shots else 1
    # A death that the last round's shots do not explain needs an earlier round.
    default_round = 3 if alive.count(False) > len(died) else earliest
    round_ = max(earliest, given.get("round", max(default_round, view.quiet + 1)))
    news = (Volley(round_ - 1, shots, died),) if round_ > 1 else ()
    own_shot = shoot(dict(shots).get(briefing.seat)) if news else None
    briefing = replace(
        briefing,
        friends=given.get("friends", tuple(s for s in briefing.friends if s not in relations)),
        enemies=given.get("enemies", tuple(s for s in briefing.enemies if s not in relations)),
    )
    quiet = 0 if died else given.get("quiet", min(1, round_ - 1))
    return briefing, GunslingerView(
        given.get("last_move", own_shot), given.get("news", news), round_, alive, quiet
    )


TRIALS = Trials(
    tables=(
        Trial({"players": 10}, "dumb1,g5-trigger,g5"),
        Trial({"players": 2, "friends": 0, "enemies": 1}, "dumb"),
        Trial({"players": 6, "friends": 5, "enemies": 0}, "dumb2,dumb"),
        Trial({"players": 4, "friends": 1, "enemies": 2}, "dumb", everywhere=True),
        Trial({"players": 30, "friends": 4, "enemies": 20}, "10xdumb,10xdumb1,dumb2"),
    ),
    rivals={"player": ("g5", "7xg5,dumb1,g5-trigger")},
    complete=_complete,
    shorthands={"shots": tuple[tuple[int, int], ...], "dead": tuple[int, ...]},
)
