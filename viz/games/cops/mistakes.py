"""Names the kinds of mistake in Cops & Robbers."""

import math

from playhall.bots.cops.orders import obey
from playhall.engine.games.cops import Action, CopsAndRobbers, Stride
from playhall.engine.games.cops.moves import Ballot, Bribe, Plan
from playhall.viz.games.cops.routes import steps_for, within_reach
from playhall.viz.games.cops.seat_presenter import SeatPresenter
from playhall.viz.games.cops.situation import GOOD_CHANCE, Situation
from playhall.viz.model.mistake_kind import kind_by_moves

NEAR = 2
"""A cop this few moves away is close."""


def mistake_kind(presenter: SeatPresenter, played: str, better: str) -> str:
    now = presenter.situation()
    move, best = CopsAndRobbers().parse(played), CopsAndRobbers().parse(better)
    match move, best:
        case Action(), Action():
            return _robbers(now, move, best) if now.is_robber else _cops(now, move, best)
        case Plan(), _:
            return "proposed a poor plan"
        case Ballot(), _:
            return "voted for a poor plan"
        case Bribe(), _:
            return "tried to bribe at a bad time"
        case _, Bribe():
            return "missed the time to bribe"
    return kind_by_moves(presenter, played, better)


def _stride(now: Situation, action: Action, body: int) -> Stride:
    """Where a body ends up, and on what."""
    piece = now.bodies[body]
    stride = now.strides_of(action).get(body, Stride(piece.corner))
    return Stride(stride.corner, stride.kind or piece.kind)


def _robbers(now: Situation, move: Action, best: Action) -> str:
    went, should = (_stride(now, action, now.seat).corner for action in (move, best))
    if went == should:
        return "pushed or bribed the wrong cop"
    stayed = went == now.piece.corner
    if went in within_reach(now.city, now.view.cops.values()):
        return f"{'stayed' if stayed else 'stepped'} within a cop's reach"
    if went in now.city.banks:
        return "lingered in a bank, in plain sight" if stayed else "entered a bank at a bad time"
    if should in now.rich_banks:
        return "passed up a bank that was there to rob"
    if now.nearest_cop(now.piece.corner)[0] > NEAR + 1:
        return "waited with no cop near" if stayed else "went the wrong way with no cop near"
    if stayed:
        return "waited while the cops closed in"
    if now.nearest_cop(went)[0] < now.nearest_cop(should)[0]:
        return "ran towards the cops"
    return "fled to where there was less room"


def _cops(now: Situation, move: Action, best: Action) -> str:
    if move.accused != best.accused:
        return "accused a cop on poor evidence" if move.accused else "let a bribed cop go unaccused"
    differing = (b for b in now.bodies if _stride(now, move, b) != _stride(now, best, b))
    if (body := next(differing, None)) is None:
        return "offered to work for the robber" if move.offer else "passed up the robber's money"
    piece = now.bodies[body]
    went, should = _stride(now, move, body), _stride(now, best, body)
    chance, best_chance = (now.odds.get(stride.corner, 0) for stride in (went, should))
    if now.is_bribed:
        return "got in the way of the robber who paid the bribe"
    if best_chance >= GOOD_CHANCE and best_chance > chance:
        return f"missed {'a sure' if math.isclose(best_chance, 1) else 'a likely'} arrest"
    if went.corner == piece.corner != should.corner:
        return "stood still during the hunt"
    orders = obey(now.briefing, now.view, now.view.talk.orders)
    if body in now.strides_of(orders):
        if should == _stride(now, orders, body):
            return "left the elected plan"
        if went == _stride(now, orders, body):
            return "followed a poor plan"
    if went.kind != should.kind:
        return "left the headquarters with the wrong transport"
    if not now.odds:
        return "went the wrong way"
    if steps_for(now.city, piece, now.likeliest) <= NEAR + 1:
        return "left a gap in the net"
    return "searched in the wrong direction"
