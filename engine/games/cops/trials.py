"""Tables to try a user's bot at, and how a made-up turn is filled in."""

from msgspec.structs import replace

from playhall.engine.contract.trials import Trial, Trials, Values
from playhall.engine.games.cops.chase import OPENING_BALANCE
from playhall.engine.games.cops.moves import FOOT, ROBBER
from playhall.engine.games.cops.views import (
    COPS,
    ROBBER_SEAT,
    Briefing,
    CopsView,
    Piece,
    Talk,
    scent_rings,
)
from playhall.engine.support.errors import BadInput, suggestion
from playhall.engine.support.text import quoted

_CONFERENCE = ("inform", "plan", "vote", "move")


def _complete(told: Briefing, view: CopsView, given: Values) -> tuple[Briefing, CopsView]:
    phase, robbing = given.get("phase", "move"), told.seat == ROBBER_SEAT
    if phase == "register":
        return told, view
    if phase not in _CONFERENCE or (robbing and phase != "move" and not view.talk.voters):
        raise BadInput(f"Seat {told.seat} has no turn in the phase {phase}. Change seat or phase.")
    pieces = given.get("pieces") or _pieces(told, given)
    if len(pieces) != 1 + len(COPS) or None in pieces[0 if robbing else 1 :]:
        raise BadInput("Place the robber and five cops. Only a cop's view may lack the robber.")
    for piece in filter(None, pieces):
        if piece.corner not in told.city.corner:
            near = suggestion(piece.corner, told.city.corner)
            raise BadInput(f"{told.city} has no corner {quoted(piece.corner)}.{near}")
    smell, talk, robber = view.smell, view.talk, pieces[ROBBER_SEAT]
    if not robbing:
        if robber and (own := pieces[told.seat]):
            rings = enumerate(scent_rings(told.city, own), start=1)
            smell = next((steps for steps, ring in rings if robber.corner in ring), 0)
            seen = robber.corner in told.city.banks or told.seat in view.intrigue.dirty
            pieces = pieces if seen or "pieces" in given else (None, *pieces[1:])
        stage, silence = _CONFERENCE.index(phase), ((),) * len(COPS)
        talk = given.get("talk", Talk(COPS, silence * (stage > 0), silence * (stage > 1)))
    world = given.get("world", 0 if robbing else 1)
    if world % 2 == robbing and not (told.twist and talk.voters):
        raise BadInput("The robber moves in even worlds, and cops in odd ones. Change world.")
    # Money is only ever moved, so what the banks lack has been stolen.
    opening = OPENING_BALANCE * len(told.city.banks)
    if "balances" not in given:
        share, odd = divmod(opening - view.loot, len(told.city.banks))
        view = replace(view, balances=tuple(share + (n < odd) for n in range(len(view.balances))))
    return told, replace(
        view,
        world=world,
        phase=phase,
        names=view.names or ("Robber", *(f"Cop{seat}" for seat in COPS)),
        loot=given.get("loot", opening - sum(view.balances)),
        pieces=pieces,
        smell=smell,
        talk=talk,
    )


def _pieces(told: Briefing, given: Values) -> tuple[Piece | None, ...]:
    start = told.city.start if told.seat == ROBBER_SEAT else None
    corners = [given.get("robber", start), *given.get("cops", ())]
    corners += [told.city.hq] * (1 + len(COPS) - len(corners))
    corners[told.seat] = given.get("at", corners[told.seat])
    return tuple(
        Piece(corner, FOOT if seat else ROBBER) if corner else None
        for seat, corner in enumerate(corners)
    )


TRIALS = Trials(
    tables=(
        Trial({}, "diary-robber,diary-cop,mcgruff"),
        Trial({"map": "town"}, "random-robber,random-cop"),
        Trial({"map": "town", "twist": True}, "diary-robber,diary-cop,turncoat,turncoat,mcgruff"),
        Trial({"map": "town"}, "diary-robber,mcgruff", everywhere=True),
        Trial({"twist": True}, "diary-robber,bayes-cop,mcgruff"),
    ),
    rivals={"robber": ("diary-robber", "diary-cop,4xmcgruff"), "cop": ("diary-cop", "")},
    complete=_complete,
    shorthands={"at": str, "robber": str, "cops": tuple[str, ...]},
)
