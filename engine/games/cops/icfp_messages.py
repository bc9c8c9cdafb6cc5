"""The messages that the 2005 contest's referee sends to a program, each as lines of text."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from playhall.engine.games.cops.views import ROBBER_SEAT, Briefing, CopsView
from playhall.maps.wsk import for_protocol


def _block(tag: str, rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """A list in the protocol's form: an opening line, a line for each row, and a closing line."""
    yield f"{tag}\\"
    for row in rows:
        yield " ".join([f"{tag}:", *map(str, row)])
    yield f"{tag}/"


def skeleton_lines(briefing: Briefing, names: Sequence[str]) -> Iterator[str]:
    """The world skeleton, which is sent once: the players' names and the city."""
    city = for_protocol(briefing.city)
    yield from ["wsk\\", f"name: {names[briefing.seat]}", f"robber: {names[ROBBER_SEAT]}"]
    yield from (f"cop: {name}" for name in names[1:])
    yield from _block("nod", ((c.name, c.tag, int(c.x), int(c.y)) for c in city.corners))
    yield from _block("edg", ((s.source, s.target, s.kind) for s in city.streets))
    yield "wsk/"


def world_lines(briefing: Briefing, view: CopsView) -> Iterator[str]:
    """All that a seat senses in one world."""
    names = view.names
    intrigue = view.intrigue
    yield from ["wor\\", f"wor: {view.world}", f"rbd: {view.loot}"]
    if briefing.twist:
        taken = [(brain, body) for body, brain in enumerate(intrigue.controllers) if brain != body]
        yield from _block("dc", ([names[seat]] for seat in intrigue.dirty))
        yield from _block("sc", ([names[brain], names[body]] for brain, body in taken))
        false_accusations = [
            (names[accuser], names[accused], world)
            for accuser, accused, world in intrigue.false_accusations
        ]
        yield from _block("fac", false_accusations)
    yield from _block("bv", zip(briefing.city.banks, view.balances, strict=True))
    yield from _block("ev", map(structs.astuple, view.evidence))
    yield f"smell: {view.smell}"
    seen = [(name, p.corner, p.kind) for name, p in zip(names, view.pieces, strict=True) if p]
    yield from _block("pl", sorted(seen))
    yield "wor/"


def talk_lines(view: CopsView) -> Iterator[str]:
    """What everybody said in the last phase: their informs, or before a vote their plans."""
    after_informs = view.phase == "plan"
    tag = "inf" if after_informs else "plan"
    talk = view.talk.informs if after_informs else view.talk.plans
    yield "from\\"
    for seat, said in zip(view.talk.voters, talk, strict=True):
        yield f"from: {view.names[seat]}"
        yield from _block(tag, map(structs.astuple, said))
    yield "from/"


def election_line(names: Sequence[str], winner: int | None) -> str:
    return "nowinner:" if winner is None else f"winner: {names[winner]}"
