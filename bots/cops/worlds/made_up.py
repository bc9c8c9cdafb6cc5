"""A position that fits one view, for a made-up turn that has no past."""

from random import Random

from playhall.engine.games.cops import ROBBER, ROBBER_SEAT, CopsView, Piece
from playhall.engine.games.cops.chase import Chase
from playhall.engine.games.cops.twist import TwistedChase
from playhall.engine.games.cops.views import Talk, robber_moves_between


def arrange(chase: Chase, seat: int, view: CopsView, rng: Random) -> None:
    """Change an opening position into one in which the seat has this view."""
    chase.world, chase.names = view.world, view.names
    chase.loot, chase.balances = view.loot, view.balances
    chase.controllers = view.intrigue.controllers
    chase.pieces[1:] = view.cops.values()
    if isinstance(chase, TwistedChase):
        _arrange_twist(chase, seat, view)
    robber = view.pieces[ROBBER_SEAT]
    chase.pieces[ROBBER_SEAT] = robber or Piece(rng.choice(hideouts(chase, seat, view)), ROBBER)
    chase.try_arrest()
    chase.talk = view.talk if view.talk.voters else Talk(chase.voters())
    chase.phase = view.phase
    if view.phase in ("wait", "out"):
        chase.talk = Talk(chase.voters())
        chase.phase = "inform" if chase.talk.voters else "move"
    for other in chase.seats:
        is_waiting = chase.movers() and other not in chase.movers()
        chase.update_view(other, "wait" if is_waiting else chase.phase, new_world=True)
    chase.views[seat] = view


def _arrange_twist(chase: TwistedChase, seat: int, view: CopsView) -> None:
    intrigue = view.intrigue
    chase.dirty = intrigue.dirty
    chase.false_accusations = intrigue.false_accusations
    chase.bribing = intrigue.offers is not None
    chase.on_offer = {*(intrigue.offers or ()), *[seat] * intrigue.offered} - {*intrigue.dirty}
    chase.ever_offered = chase.on_offer | {*intrigue.dirty}


def hideouts(chase: Chase, seat: int, view: CopsView) -> list[str]:
    """The corners where a cop would neither see nor smell the robber otherwise than it does."""
    city = chase.city
    taken = {*city.banks, *[cop.corner for cop in view.cops.values()]}
    hidden = [corner for corner in city.corner if corner not in taken]
    fitting = []
    for corner in hidden:
        chase.pieces[ROBBER_SEAT] = Piece(corner, ROBBER)
        if chase.smell(seat) == view.smell:
            fitting.append(corner)
    steps, moves = city.foot.steps_from(city.start), robber_moves_between(0, view.world)
    in_reach = [corner for corner in fitting if steps[corner] <= moves]
    return in_reach or fitting or hidden or [city.start]
