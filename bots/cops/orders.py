"""Giving and obeying orders, which are the lines of a plan."""

from collections.abc import Iterable
from random import Random

from playhall.engine.games.cops import Action, Briefing, CopsView, Order, Stride
from playhall.engine.games.cops.legality import kinds_for
from playhall.engine.games.cops.views import network, reachable
from playhall.maps.city import City

KEEP_AWAY = 2
"""How many steps from the target the leader keeps the other cops. The diary gives no number."""


def orders_toward(
    city: City, view: CopsView, goals: dict[int, tuple[str, int]], rng: Random
) -> list[Order]:
    """Orders that take each cop one step toward its goal.

    `goals` gives, by body, a corner and the distance to keep from it. Among equally good steps, a
    cop takes one that no other cop has been given.
    """
    orders = []
    taken = set()
    for body, (goal, distance) in goals.items():
        cop = view.cops[body]
        cop_steps = network(city, cop.kind).steps_to(goal)
        robber_steps = city.foot.steps_from(goal)
        corner = min(
            reachable(city, cop),
            key=lambda step: (
                robber_steps[step] < distance,  # too close
                max(cop_steps[step], distance),
                step in taken,
                rng.random(),
            ),
        )
        taken.add(corner)
        orders.append(Order(view.names[body], corner, cop.kind, view.world + 1))
    return orders


def orders_to_close_in(
    city: City, view: CopsView, leader: int, target: str, rng: Random
) -> list[Order]:
    """The diary's plan: the leader goes to the target corner, and the others stand off round it.

    That way the leader gets the clues and the arrest.
    """
    goals = {leader: (target, 0)}
    goals |= {body: (target, KEEP_AWAY) for body in view.cops if body != leader}
    return orders_toward(city, view, goals, rng)


def obey(briefing: Briefing, view: CopsView, orders: Iterable[Order]) -> Action:
    """The action in which each of this seat's bodies follows its first order, if that is legal."""
    orders = list(orders)
    strides = []
    for body, piece in view.bodies(briefing.seat).items():
        order = next((order for order in orders if order.name == view.names[body]), None)
        if order is None or order.kind not in kinds_for(briefing.city, piece):
            continue
        if order.corner in reachable(briefing.city, piece, order.kind):
            is_own = body == briefing.seat
            strides.append(Stride(order.corner, order.kind, None if is_own else body))
    return Action(tuple(strides))
