"""The moves of each phase, and their text. docs/games/cops.md gives the grammar."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from playhall.engine.support.errors import UnreadableMove
from playhall.engine.support.text import quoted
from playhall.maps.city import TOKEN

Kind = Literal["robber", "cop-foot", "cop-car"]
ROBBER: Kind = "robber"
FOOT: Kind = "cop-foot"
CAR: Kind = "cop-car"
LAST_WORLD = 200
MOST_CLAUSES = 1_000

_KINDS: dict[str, Kind] = {ROBBER: ROBBER, FOOT: FOOT, CAR: CAR, "foot": FOOT, "car": CAR}
_FORMS = {
    "register": "register NAME robber|cop-foot|cop-car",
    "inform": "inform NAME CORNER KIND WORLD CERTAINTY; ...",
    "plan": "plan NAME CORNER KIND WORLD; ...",
    "vote": "vote SEAT SEAT ...",
    "move": "move CORNER [foot|car [SEAT]]",
    "stay": "stay",
    "bribe": "bribe",
    "offer": "offer",
    "accuse": "accuse SEAT ...",
    "pick": "pick SEAT ...",
    "push": "push SEAT CORNER",
}


class Claim(Struct, frozen=True):
    """That a player is, or is not, on a corner in some world. It may be a lie."""

    name: str
    corner: str
    kind: Kind
    world: int
    certainty: int


class Order(Struct, frozen=True):
    """One line of a plan. By custom its world is the next one."""

    name: str
    corner: str
    kind: Kind
    world: int


class Register(Struct, frozen=True):
    name: str
    kind: Kind

    def __str__(self) -> str:
        return register(self.name, self.kind)


class Inform(Struct, frozen=True):
    claims: tuple[Claim, ...]

    def __str__(self) -> str:
        return inform(self.claims)


class Plan(Struct, frozen=True):
    orders: tuple[Order, ...]

    def __str__(self) -> str:
        return plan(self.orders)


class Ballot(Struct, frozen=True):
    seats: tuple[int, ...]

    def __str__(self) -> str:
        return ballot(self.seats)


class Bribe(Struct, frozen=True):
    def __str__(self) -> str:
        return "bribe"


class Stride(Struct, frozen=True):
    corner: str
    kind: Kind | None = None
    """None keeps the transport."""
    body: int | None = None
    """None is the seat's own piece."""

    def __str__(self) -> str:
        parts = ("move", self.corner, self.kind, self.body)
        return " ".join([str(part) for part in parts if part is not None])


class Push(Struct, frozen=True):
    body: int
    corner: str


class Action(Struct, frozen=True):
    """A turn on the map. A body with no stride stays put. All but strides belongs to the twist."""

    strides: tuple[Stride, ...] = ()
    offer: bool = False
    accused: tuple[int, ...] = ()
    picked: tuple[int, ...] = ()
    push: Push | None = None

    def __str__(self) -> str:
        clauses = [*map(str, self.strides)] or ["stay"]
        clauses += ["offer"] * self.offer
        for verb, seats in (("accuse", self.accused), ("pick", self.picked)):
            clauses += [" ".join([verb, *map(str, seats)])] * bool(seats)
        clauses += [f"push {self.push.body} {self.push.corner}"] if self.push else []
        return "; ".join(clauses)


Move = Register | Inform | Plan | Ballot | Bribe | Action


def register(name: str, kind: Kind) -> str:
    return f"register {name} {kind}"


def inform(claims: Iterable[Claim]) -> str:
    said = [f"{c.name} {c.corner} {c.kind} {c.world} {c.certainty}" for c in claims]
    return f"inform {'; '.join(said)}".rstrip()


def plan(orders: Iterable[Order]) -> str:
    return f"plan {'; '.join([f'{o.name} {o.corner} {o.kind} {o.world}' for o in orders])}".rstrip()


def ballot(seats: Iterable[int]) -> str:
    return " ".join(["vote", *map(str, seats)])


@lru_cache(maxsize=256)
def read_move(text: str) -> Move:
    verb, _, rest = " ".join(text.split()).partition(" ")
    verb, clauses = verb.lower(), [clause.split() for clause in rest.split(";") if clause.strip()]
    if text.count(";") > MOST_CLAUSES or len(clauses) > MOST_CLAUSES:
        raise UnreadableMove(f"A move may have up to {MOST_CLAUSES:,} parts.")
    try:
        match verb, clauses:
            case "inform", _:
                return Inform(tuple([_claim(*clause) for clause in clauses]))
            case "plan", _:
                return Plan(tuple([_order(*clause) for clause in clauses]))
            case "register", [[name, kind]]:
                return Register(_token(name), _KINDS[kind])
            case "vote", [seats]:
                return Ballot(tuple(map(_seat, seats)))
            case "bribe", []:
                return Bribe()
    except (KeyError, TypeError, ValueError):
        raise _misworded(verb) from None
    return _action([clause.split() for clause in text.split(";") if clause.strip()] or [[""]])


def _action(clauses: list[list[str]]) -> Action:
    strides: list[Stride] = []
    seats: dict[str, tuple[int, ...]] = {"accuse": (), "pick": ()}
    offer, push = False, None
    for verb, *words in clauses:
        try:
            match verb.lower(), words:
                case "move", [corner, *more] if len(more) <= 2:
                    kind = _KINDS[more[0]] if more else None
                    strides.append(
                        Stride(_token(corner), kind, _seat(more[1]) if more[1:] else None)
                    )
                case "stay", []:
                    pass
                case "offer", []:
                    offer = True
                case (("accuse" | "pick") as which, _):
                    seats[which] += tuple(map(_seat, words))
                case "push", [body, corner] if push is None:
                    push = Push(_seat(body), _token(corner))
                case _:
                    raise ValueError(verb)
        except (KeyError, ValueError):
            raise _misworded(verb.lower()) from None
    return Action(tuple(strides), offer, seats["accuse"], seats["pick"], push)


def _misworded(verb: str) -> UnreadableMove:
    if verb not in _FORMS:
        return UnreadableMove(f"{quoted(verb)} is no move. Try: move CORNER, or stay.")
    ranges = " A world is 0 to 200, a certainty -100 to 100." if verb in ("inform", "plan") else ""
    return UnreadableMove(f"That is written: {_FORMS[verb]}.{ranges}")


def _claim(name: str, corner: str, kind: str, world: str, certainty: str) -> Claim:
    when, sure = _number(world, 0, LAST_WORLD), _number(certainty, -100, 100)
    return Claim(_token(name), _token(corner), _KINDS[kind], when, sure)


def _order(name: str, corner: str, kind: str, world: str) -> Order:
    return Order(_token(name), _token(corner), _KINDS[kind], _number(world, 0, LAST_WORLD))


@lru_cache(maxsize=8192)
def _token(word: str) -> str:
    if not TOKEN.fullmatch(word):
        raise ValueError(word)
    return word


def _seat(word: str) -> int:
    return _number(word, 0, 5)


def _number(word: str, least: int, most: int) -> int:
    if not least <= (number := int(word)) <= most:
        raise ValueError(word)
    return number
