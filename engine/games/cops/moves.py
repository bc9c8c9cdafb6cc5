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
"""The limit on a move's clauses, which are the parts between its semicolons."""
CERTAIN = 100
"""The certainty of a claim that the player is there. Its negative says that the player is not."""

_LAST_SEAT = 5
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
    """One line of an inform: a player is, or is not, on a corner in some world. It may be a lie."""

    name: str
    corner: str
    kind: Kind
    world: int
    certainty: int
    """From -100, surely not there, to 100, surely there."""


class Order(Struct, frozen=True):
    """One line of a plan: where a player should go. By custom, `world` is the next world."""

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
    """A vote: every voter's seat, with the best plan's first."""

    seats: tuple[int, ...]

    def __str__(self) -> str:
        return ballot(self.seats)


class Bribe(Struct, frozen=True):
    """The robber asks which cops are on offer. It then has another turn."""

    def __str__(self) -> str:
        return "bribe"


class Stride(Struct, frozen=True):
    """One piece's move to a corner: the next one along a street, or the one that it is on."""

    corner: str
    kind: Kind | None = None
    """The transport to use. None keeps the present one."""
    body: int | None = None
    """The piece to move. None means the seat's own."""

    def __str__(self) -> str:
        parts = ("move", self.corner, self.kind, self.body)
        return " ".join([str(part) for part in parts if part is not None])


class Push(Struct, frozen=True):
    """The robber moves a cop one step."""

    body: int
    corner: str


class Action(Struct, frozen=True):
    """A move of the `move` phase. A body with no stride stays put.

    Every field but `strides` belongs to the twist.
    """

    strides: tuple[Stride, ...] = ()
    offer: bool = False
    accused: tuple[int, ...] = ()
    picked: tuple[int, ...] = ()
    push: Push | None = None

    def __str__(self) -> str:
        clauses = [*map(str, self.strides)] or ["stay"]
        if self.offer:
            clauses.append("offer")
        if self.accused:
            clauses.append(" ".join(["accuse", *map(str, self.accused)]))
        if self.picked:
            clauses.append(" ".join(["pick", *map(str, self.picked)]))
        if self.push:
            clauses.append(f"push {self.push.body} {self.push.corner}")
        return "; ".join(clauses)


Move = Register | Inform | Plan | Ballot | Bribe | Action


# Writing a move as text


def register(name: str, kind: Kind) -> str:
    return f"register {name} {kind}"


def inform(claims: Iterable[Claim]) -> str:
    said = [f"{c.name} {c.corner} {c.kind} {c.world} {c.certainty}" for c in claims]
    return f"inform {'; '.join(said)}".rstrip()


def plan(orders: Iterable[Order]) -> str:
    said = [f"{o.name} {o.corner} {o.kind} {o.world}" for o in orders]
    return f"plan {'; '.join(said)}".rstrip()


def ballot(seats: Iterable[int]) -> str:
    return " ".join(["vote", *map(str, seats)])


# Reading a move from text


@lru_cache(maxsize=256)
def read_move(text: str) -> Move:
    """The move that this text spells, legal or not. Raises UnreadableMove."""
    verb, _, rest = " ".join(text.split()).partition(" ")
    verb = verb.lower()
    clauses = [clause.split() for clause in rest.split(";") if clause.strip()]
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
        raise _usage_error(verb) from None
    # Anything else is an action, in which each clause has a verb of its own.
    clauses = [clause.split() for clause in text.split(";") if clause.strip()]
    if not clauses:
        raise _usage_error("")
    return _action(clauses)


def _action(clauses: list[list[str]]) -> Action:
    strides: list[Stride] = []
    accused: tuple[int, ...] = ()
    picked: tuple[int, ...] = ()
    offer = False
    push = None
    for verb, *words in clauses:
        try:
            match verb.lower(), words:
                case "move", [corner]:
                    strides.append(Stride(_token(corner)))
                case "move", [corner, kind]:
                    strides.append(Stride(_token(corner), _KINDS[kind]))
                case "move", [corner, kind, body]:
                    strides.append(Stride(_token(corner), _KINDS[kind], _seat(body)))
                case "stay", []:
                    pass
                case "offer", []:
                    offer = True
                case "accuse", seats:
                    accused += tuple(map(_seat, seats))
                case "pick", seats:
                    picked += tuple(map(_seat, seats))
                case "push", [body, corner] if push is None:
                    push = Push(_seat(body), _token(corner))
                case _:
                    raise ValueError(verb)
        except (KeyError, ValueError):
            raise _usage_error(verb.lower()) from None
    return Action(tuple(strides), offer, accused, picked, push)


def _usage_error(verb: str) -> UnreadableMove:
    if verb not in _FORMS:
        return UnreadableMove(f"{quoted(verb)} is no move. Try: move CORNER, or stay.")
    ranges = " A world is 0 to 200, a certainty -100 to 100." if verb in ("inform", "plan") else ""
    return UnreadableMove(f"That is written: {_FORMS[verb]}.{ranges}")


def _claim(name: str, corner: str, kind: str, world: str, certainty: str) -> Claim:
    when = _number(world, 0, LAST_WORLD)
    how_sure = _number(certainty, -CERTAIN, CERTAIN)
    return Claim(_token(name), _token(corner), _KINDS[kind], when, how_sure)


def _order(name: str, corner: str, kind: str, world: str) -> Order:
    return Order(_token(name), _token(corner), _KINDS[kind], _number(world, 0, LAST_WORLD))


@lru_cache(maxsize=8192)
def _token(word: str) -> str:
    if not TOKEN.fullmatch(word):
        raise ValueError(word)
    return word


def _seat(word: str) -> int:
    return _number(word, 0, _LAST_SEAT)


def _number(word: str, least: int, most: int) -> int:
    number = int(word)
    if not least <= number <= most:
        raise ValueError(word)
    return number
