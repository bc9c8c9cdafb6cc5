"""What the 2005 referee says, a line at a time."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from playhall.engine.games.cops.views import ROBBER_SEAT, Briefing, CopsView
from playhall.maps.wsk import on_the_wire


def _block(tag: str, rows: Iterable[Iterable[object]]) -> Iterator[str]:
    yield f"{tag}\\"
    for row in rows:
        yield " ".join([f"{tag}:", *map(str, row)])
    yield f"{tag}/"


def skeleton(told: Briefing, names: Sequence[str]) -> Iterator[str]:
    city = on_the_wire(told.city)
    yield from ["wsk\\", f"name: {names[told.seat]}", f"robber: {names[ROBBER_SEAT]}"]
    yield from (f"cop: {name}" for name in names[1:])
    yield from _block("nod", ((c.name, c.tag, int(c.x), int(c.y)) for c in city.corners))
    yield from _block("edg", ((s.source, s.target, s.kind) for s in city.streets))
    yield "wsk/"


def world(told: Briefing, view: CopsView) -> Iterator[str]:
    names, intrigue = view.names, view.intrigue
    yield from ["wor\\", f"wor: {view.world}", f"rbd: {view.loot}"]
    if told.twist:
        taken = [(brain, body) for body, brain in enumerate(intrigue.controllers) if brain != body]
        yield from _block("dc", ([names[seat]] for seat in intrigue.dirty))
        yield from _block("sc", ([names[brain], names[body]] for brain, body in taken))
        yield from _block(
            "fac", ([names[a], names[b], at] for a, b, at in intrigue.false_accusations)
        )
    yield from _block("bv", zip(told.city.banks, view.balances, strict=True))
    yield from _block("ev", map(structs.astuple, view.evidence))
    yield f"smell: {view.smell}"
    seen = [(name, p.corner, p.kind) for name, p in zip(names, view.pieces, strict=True) if p]
    yield from _block("pl", sorted(seen))
    yield "wor/"


def relay(view: CopsView) -> Iterator[str]:
    """Everybody's informs before the plans are due, and everybody's plans before the vote."""
    tag, talk = ("inf", view.talk.informs) if view.phase == "plan" else ("plan", view.talk.plans)
    yield "from\\"
    for seat, said in zip(view.talk.voters, talk, strict=True):
        yield f"from: {view.names[seat]}"
        yield from _block(tag, map(structs.astuple, said))
    yield "from/"


def result(names: Sequence[str], winner: int | None) -> str:
    return "nowinner:" if winner is None else f"winner: {names[winner]}"
