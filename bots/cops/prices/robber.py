"""Prices the robber's moves, in dollars: its chance of escape, times what it would leave with."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import structs

from playhall.bots.cops.prices.outlook import Outlook
from playhall.bots.cops.prices.pursuit import Pursuit
from playhall.bots.cops.prices.worth import Worth, appraisal
from playhall.engine.contract.bot import Appraisal
from playhall.engine.games.cops import FOOT, ROBBER_SEAT, Action, Briefing, CopsView, Piece
from playhall.engine.games.cops.moves import Bribe, read_move
from playhall.engine.games.cops.twist import DIRTY_SHARE
from playhall.engine.games.cops.views import BRIBE, reachable

PURSUED = 0.5
"""How much of a price rests on the cops knowing where the robber is, and hunting it well."""


class RobberPrices:
    """The prices of one turn. A *deal* is a push or some picks, as an Action with no stride."""

    def __init__(self, briefing: Briefing, view: CopsView) -> None:
        self.city = city = briefing.city
        self.view = view
        self.outlook = Outlook(city, briefing.cop_count, briefing.max_moves)
        self.move = view.world // 2 + 1
        self.cops = view.cops or dict.fromkeys(briefing.cop_seats, Piece(city.hq, FOOT))
        self.here = view.bodies(ROBBER_SEAT).get(ROBBER_SEAT, Piece(city.start, FOOT))
        corner = self.outlook.streets.number[self.here.corner]
        haul = view.loot + self.outlook.takings(corner, view.balances, self.move)
        self.stake = 1 + self.outlook.lasting(self.move) * haul

    def appraise(self, moves: Sequence[str], hopes: Sequence[Action]) -> Appraisal:
        """`hopes` are the deals that a bribe may allow."""
        return appraisal({move: self._worth(move, hopes) for move in moves}, self.stake, "dollars")

    def _worth(self, text: str, hopes: Sequence[Action]) -> Worth:
        match read_move(text):
            case Action(strides=strides) as action:
                return self._step(strides[0].corner if strides else self.here.corner, action)
            case Bribe():
                return self._bribe(hopes)
        return self._best([Action()])  # the robber moves after its talk, which binds nobody

    def _bribe(self, hopes: Sequence[Action]) -> Worth:
        """Until it asks, the robber may not know whether it will get to pick or have to push."""
        pushes = [deal for deal in hopes if deal.push]
        picks = [deal for deal in hopes if not deal.push]
        worths = [self._best(deals) for deals in (pushes, picks) if deals]
        return Worth(*map(fmean, zip(*map(structs.astuple, worths), strict=True)))

    def _best(self, deals: Sequence[Action]) -> Worth:
        corners = reachable(self.city, self.here)
        worths = [self._step(corner, deal) for deal in deals for corner in corners]
        return max(worths, key=lambda worth: worth.points)

    def _step(self, corner: str, deal: Action) -> Worth:
        view, outlook = self.view, self.outlook
        cops, loot = dict(self.cops), view.loot
        if deal.push:
            cops[deal.push.body] = Piece(deal.push.corner, cops[deal.push.body].kind)
            loot -= BRIBE
        if any(cop.corner == corner for cop in cops.values()):
            return Worth(0, 0, 0)
        balances = dict(zip(self.city.banks, view.balances, strict=True))
        if corner in balances:
            loot += balances[corner]
            balances[corner] = 0
        number = outlook.streets.number[corner]
        haul = loot + outlook.takings(number, list(balances.values()), self.move)
        friends = (*view.intrigue.dirty, *deal.picked)
        haul *= 1 - len(friends) / DIRTY_SHARE
        hunters = [cop for b, cop in cops.items() if view.intrigue.controllers[b] not in friends]
        room = outlook.room(number, outlook.clear(hunters))
        lasting, by_room = outlook.lasting(self.move), 1 - outlook.risk(room, self.move)
        posts = tuple(map(outlook.streets.post, hunters))
        pursued = Pursuit(outlook).chance(number, posts, self.move)
        escape = lasting * (by_room + PURSUED * (pursued - by_room))
        firm = (1 - outlook.pounce(room)) * self.stake
        nearby = [balances.get(step, 0) for step in reachable(self.city, Piece(corner, FOOT))]
        put_off = escape * max(nearby) * outlook.shortfall(self.move)
        return Worth(escape * (1 + haul), firm, lasting * by_room, put_off)
