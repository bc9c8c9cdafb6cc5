"""The diary's way of hunting: remember where the robber was, and gather the cops round it."""

from collections.abc import Iterator
from random import Random

from playhall.engine.games.cops import ROBBER_SEAT, Claim, CopsView, Order
from playhall.engine.games.cops.views import network, reachable
from playhall.maps.city import City

KEEP_AWAY = 2
"""How far from the quarry the other cops are kept. The diary gives no number."""


def robber_moves_between(earlier: int, later: int) -> int:
    return (later + 1) // 2 - (earlier + 1) // 2


def claims_by_seat(city: City, view: CopsView) -> Iterator[tuple[int, Claim]]:
    """This world's informs that are about the robber, real corners, and worlds that have come."""
    for seat, claims in zip(view.talk.voters, view.talk.informs, strict=False):
        for claim in claims:
            about_robber = claim.name == view.names[ROBBER_SEAT] and claim.world <= view.world
            if about_robber and claim.corner in city.corner:
                yield seat, claim


def steps_toward(
    city: City, view: CopsView, goals: dict[int, tuple[str, int]], rng: Random
) -> list[Order]:
    """A step for each cop toward its (corner, distance to keep), on different corners if free."""
    orders, taken = [], set()
    for body, (goal, keep) in goals.items():
        cop = view.cops[body]
        steps, walk = network(city, cop.kind).steps_to(goal), city.foot.steps_from(goal)
        corner = min(
            reachable(city, cop),
            key=lambda at: (walk[at] < keep, max(steps[at], keep), at in taken, rng.random()),
        )
        taken.add(corner)
        orders.append(Order(view.names[body], corner, cop.kind, view.world + 1))
    return orders


def closing_in(city: City, view: CopsView, leader: int, quarry: str, rng: Random) -> list[Order]:
    """The leader goes in for the evidence and the arrest, and the others stand off."""
    goals = {leader: (quarry, 0)} | {b: (quarry, KEEP_AWAY) for b in view.cops if b != leader}
    return steps_toward(city, view, goals, rng)
