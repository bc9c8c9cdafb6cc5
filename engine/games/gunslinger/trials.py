"""Tables to try a user's bot at, and how a made-up turn is filled in."""

from collections import Counter

from msgspec.structs import replace

from playhall.engine.contract.trials import Trial, Trials, Values
from playhall.engine.games.gunslinger.rules import FATAL_HITS, shoot
from playhall.engine.games.gunslinger.views import Briefing, GunslingerView, Volley
from playhall.engine.support.errors import BadInput


def _complete(
    told: Briefing, view: GunslingerView, given: Values
) -> tuple[Briefing, GunslingerView]:
    seats = range(told.players)
    if len(view.alive) != told.players:
        raise BadInput(f"alive has one entry a seat, so give players={len(view.alive)} as well.")
    shots = tuple(sorted(given.get("shots", view.news[-1].shots if view.news else ())))
    sides = [*given.get("friends", ()), *given.get("enemies", ())]
    named = [*sides, *given.get("dead", ()), *(seat for shot in shots for seat in shot)]
    if not all(seat in seats for seat in named):
        raise BadInput(f"Seats run from 0 to {told.players - 1}. Change them, or players.")
    if len({told.seat, *sides}) <= len(sides):
        raise BadInput(f"Name each friend and enemy once, and not seat {told.seat} itself.")
    hits = Counter(target for _, target in shots)
    died = tuple(seat for seat in seats if hits[seat] >= FATAL_HITS)
    dead = {*died, *given.get("dead", ())}
    alive = tuple(view.alive[seat] and seat not in dead for seat in seats)
    if not alive[told.seat]:
        raise BadInput(f"Seat {told.seat} would be dead, and has no turn. Keep it alive.")
    # Any other death came a round before the last.
    earliest = 3 if alive.count(False) > len(died) else 2 if shots else 1
    round_ = given.get("round", max(earliest, view.quiet + 1))
    round_ = max(round_, 2 if shots else 1)
    news = (Volley(round_ - 1, shots, died),) if round_ > 1 else ()
    own_shot = shoot(dict(shots).get(told.seat)) if news else None
    told = replace(
        told,
        friends=given.get("friends", tuple(s for s in told.friends if s not in sides)),
        enemies=given.get("enemies", tuple(s for s in told.enemies if s not in sides)),
    )
    quiet = 0 if died else given.get("quiet", min(1, round_ - 1))
    return told, GunslingerView(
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
