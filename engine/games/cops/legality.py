"""Which moves a seat may make, judged from its own view."""

from collections.abc import Iterator

from playhall.engine.games.cops.moves import (
    CAR,
    FOOT,
    ROBBER,
    Action,
    Ballot,
    Bribe,
    Claim,
    Inform,
    Kind,
    Move,
    Order,
    Plan,
    Push,
    Register,
    Stride,
)
from playhall.engine.games.cops.views import (
    BRIBE,
    COPS,
    ROBBER_SEAT,
    Briefing,
    CopsView,
    Piece,
    reachable,
)
from playhall.engine.support.errors import IllegalMove, suggestion
from playhall.engine.support.text import listed, quoted
from playhall.maps.city import City

_PHASES = {Register: "register", Inform: "inform", Plan: "plan", Ballot: "vote"}


def kinds_for(city: City, piece: Piece) -> tuple[Kind, ...]:
    """The transports that a piece may name in its next move, its own first."""
    if piece.kind == ROBBER or piece.corner != city.hq:
        return (piece.kind,)
    return piece.kind, FOOT if piece.kind == CAR else CAR


def may_bribe(told: Briefing, view: CopsView) -> bool:
    fresh = view.phase == "move" and view.intrigue.offers is None
    return told.twist and told.seat == ROBBER_SEAT and fresh and view.loot >= BRIBE


def may_scheme(told: Briefing, view: CopsView) -> bool:
    """Whether it may offer itself, and accuse."""
    return told.twist and told.seat != ROBBER_SEAT and told.seat not in view.intrigue.dirty


def pushes(city: City, view: CopsView) -> list[Push]:
    cops = view.cops.items() if view.intrigue.must_push else ()
    return [Push(body, corner) for body, piece in cops for corner in reachable(city, piece)[1:]]


def check(told: Briefing, view: CopsView, move: Move) -> None:
    if _PHASES.get(type(move), "move") != view.phase:
        raise IllegalMove(f"It is time to {view.phase}.")
    match move:
        case Register(_, kind) if (kind == ROBBER) != (told.seat == ROBBER_SEAT):
            raise IllegalMove("Seat 0 registers as robber, and the others as cop-foot or cop-car.")
        case Inform(lines) | Plan(lines) if told.twist:
            for line in lines:
                if line.name not in view.names:
                    raise IllegalMove(f"Nobody is named {quoted(line.name)}. Use a player's name.")
        case Ballot(seats) if sorted(seats) != list(view.talk.voters):
            raise IllegalMove(f"A ballot names each of {listed(view.talk.voters)} once.")
        case Bribe() if not may_bribe(told, view):
            raise IllegalMove(f"Only the twist's robber bribes: once a turn, with {BRIBE} in loot.")
        case Action():
            _check_strides(told, view, move)
            _check_intrigue(told, view, move)


def _check_strides(told: Briefing, view: CopsView, action: Action) -> None:
    city, unmoved = told.city, view.bodies(told.seat)
    for stride in action.strides:
        piece = unmoved.pop(told.seat if stride.body is None else stride.body, None)
        if piece is None:
            raise IllegalMove(
                f"Move only your own pieces, once each: {listed(view.bodies(told.seat))}."
            )
        if stride.kind and stride.kind not in kinds_for(city, piece):
            raise IllegalMove("Only a cop changes transport, and only at the headquarters.")
        if stride.corner not in city.corner:
            near = suggestion(stride.corner, reachable(city, piece))
            raise IllegalMove(f"There is no corner {quoted(stride.corner)}.{near}")
        if stride.corner not in reachable(city, piece, stride.kind):
            way = "by car" if (stride.kind or piece.kind) == CAR else "on foot"
            raise IllegalMove(f"{city.corner[stride.corner].title} is not one step away {way}.")


def _check_intrigue(told: Briefing, view: CopsView, action: Action) -> None:
    if (action.offer or action.accused) and not may_scheme(told, view):
        raise IllegalMove("Only a clean cop offers or accuses, and only in the twist.")
    if ROBBER_SEAT in action.accused:
        raise IllegalMove("Accuse a cop, from 1 to 5.")
    offers = view.intrigue.offers or ()
    if len({*action.picked} & {*offers}) < len(action.picked):
        raise IllegalMove(f"After a bribe, pick from those on offer: {listed(offers) or 'nobody'}.")
    if view.intrigue.must_push and action.push not in pushes(told.city, view):
        raise IllegalMove("No cop has offered, so you must push one to a corner next to it.")
    if action.push and not view.intrigue.must_push:
        raise IllegalMove("You push only after a bribe, when no cop has ever offered itself.")


def sample_moves(told: Briefing, view: CopsView) -> Iterator[Move]:
    """The move that does least comes first. Talk, and a second body's moves, are only sampled."""
    city, seat, voters = told.city, told.seat, view.talk.voters
    match view.phase:
        case "register" if seat == ROBBER_SEAT:
            yield Register("Robber", ROBBER)
        case "register":
            yield from (Register("CopX", kind) for kind in (FOOT, CAR))
        case "inform":
            yield Inform(())
            yield Inform((Claim(view.names[ROBBER_SEAT], city.start, ROBBER, 0, 100),))
        case "plan":
            yield Plan(())
            yield Plan((Order(view.names[COPS[0]], city.hq, FOOT, view.world + 1),))
        case "vote":
            yield from (Ballot(voters[at:] + voters[:at]) for at in range(len(voters)))
        case "move":
            yield from _sample_actions(told, view)


def _sample_actions(told: Briefing, view: CopsView) -> Iterator[Move]:
    city, possible = told.city, pushes(told.city, view)
    yield from [Action(push=push) for push in possible] or [Action()]
    for body, piece in view.bodies(told.seat).items():
        for kind in kinds_for(city, piece):
            for corner in reachable(city, piece, kind)[kind == piece.kind :]:
                stride = Stride(corner, kind, body) if body != told.seat else Stride(corner, kind)
                stride = Stride(corner) if (kind, body) == (piece.kind, told.seat) else stride
                yield Action((stride,), push=next(iter(possible), None))
    if may_bribe(told, view):
        yield Bribe()
    yield from (Action(picked=(seat,)) for seat in view.intrigue.offers or ())
    if may_scheme(told, view):
        yield Action(offer=True)
        yield from (Action(accused=(body,)) for body in COPS if body not in view.bodies(told.seat))
