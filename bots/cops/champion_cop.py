"""Keeps a chance for every corner (belief.py), and hems the robber in (cordon.py)."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated

from playhall.bots.cops.belief import Belief, Sign, Story, is_first_hand, signs_in
from playhall.bots.cops.brain import Cop, Transport, honest_claims
from playhall.bots.cops.cordon import SUSPECTS, Cordon, Posts
from playhall.bots.cops.dragnet import claims_by_seat
from playhall.engine.contract.options import option
from playhall.engine.games.cops import (
    CAR,
    COPS,
    FOOT,
    ROBBER_SEAT,
    Action,
    Claim,
    CopsView,
    Order,
    Piece,
    Stride,
)
from playhall.engine.games.cops.legality import kinds_for
from playhall.engine.games.cops.views import reachable
from playhall.engine.support.text import counted


class ChampionCop(Cop):
    """Works out where the robber can be, and plans all five cops to leave it the least room."""

    called = "CordonCopX"

    def __init__(
        self,
        transport: Transport = None,
        cars: Annotated[int, option("How many cops its plans put in cars", 0, len(COPS))] = 3,
        pull: Annotated[float, option("The cost of a step between cop and robber", 0, 100)] = 0.02,
        sniff: Annotated[float, option("The worth of having the robber in smell", 0, 100)] = 3.0,
    ) -> None:
        super().__init__(transport)
        self.cars, self.pull, self.sniff = cars, pull, sniff

    def start(self) -> None:
        super().start()
        self.city, self.seat = self.briefing.city, self.briefing.seat
        self.belief = Belief(self.city, self.briefing.twist)
        self.stories = {seat: Story(self.city) for seat in COPS if seat != self.seat}
        """Of the cops who have not been caught lying."""
        self.bribed: list[int] = []
        self.senses: list[Sign] = []
        self.latest: Cordon | None = None
        self.sensed = self.heard = 0
        """The latest worlds taken in."""

    # Learning

    def see(self, view: CopsView) -> None:
        if view.world % 2 == 0 or view.phase in ("out", "over"):
            return
        if self.sensed < view.world:
            self.sensed = view.world
            self.sense(view)
        if self.heard < view.world and view.talk.informs:
            self.heard = view.world
            self.hear(view)

    def sense(self, view: CopsView) -> None:
        self.belief.advance(view)
        self.senses = list(signs_in(self.seat, honest_claims(self.briefing, view), view.world))
        if not view.pieces[ROBBER_SEAT]:  # on a bank it would be seen, and on a cop caught
            empty = frozenset([*self.city.banks, *[cop.corner for cop in view.cops.values()]])
            self.senses.append(Sign(self.seat, view.world, empty, there=False))
        for sign in self.senses:
            self.belief.learn(sign)

    def hear(self, view: CopsView) -> None:
        claims = list(claims_by_seat(self.city, view))
        for seat, story in list(self.stories.items()):
            signs = list(signs_in(seat, [claim for by, claim in claims if by == seat], view.world))
            if not story.follow(view.world, [*self.senses, *signs]):
                del self.stories[seat]
                self.belief.disbelieve(seat)
                if self.belief.turns[-1].may_bribe:  # before that, a liar is only a bad cop
                    self.bribed.append(seat)
                continue
            sound = [sign for sign in signs if is_first_hand(self.city, view, sign)]
            # Once cops can be bought, one who knows more than it can sense is not heard at all.
            if sound == signs or not self.belief.turns[-1].may_bribe:
                for sign in sound:
                    self.belief.learn(sign)

    # Planning

    def cordon(self) -> Cordon:
        odds = self.belief.odds()
        if not self.latest or self.latest.odds != odds:  # else its sums serve for another phase
            self.latest = Cordon(self.city, odds, self.pull, self.sniff)
        return self.latest

    def choices(self, view: CopsView, body: int) -> list[Piece]:
        cop = view.cops[body]
        kind = CAR if body > len(COPS) - self.cars else FOOT
        if body == self.seat and self.transport:
            kind = self.kind
        if kind not in kinds_for(self.city, cop):
            kind = cop.kind
        return [Piece(corner, kind) for corner in reachable(self.city, cop, kind)]

    def own_plan(self, view: CopsView, cordon: Cordon) -> Posts:
        """From a straight chase. The cops rethink in a random order, so five champions differ."""
        choices = {body: self.choices(view, body) for body in self.rng.sample(COPS, len(COPS))}
        chase = {body: min(choices[body], key=cordon.distance) for body in COPS}
        return cordon.tighten(chase, choices)

    def posts(self, view: CopsView, orders: Iterable[Order]) -> Posts:
        """Where a plan puts the cops. One with no legal order stays."""
        posts, due = view.cops, [order for order in orders if order.world == view.world + 1]
        for body, cop in view.cops.items():
            order = next((order for order in due if order.name == view.names[body]), None)
            legal = order and order.kind in kinds_for(self.city, cop)
            if order and legal and order.corner in reachable(self.city, cop, order.kind):
                posts[body] = Piece(order.corner, order.kind)
        return posts

    # The phases

    def claims(self, view: CopsView) -> Iterable[Claim]:
        if self.seat in view.intrigue.dirty:
            self.note("A bribed cop gains by the robber's escape, so it tells the others nothing.")
            return ()
        self.explain("tell the others what is smelt, seen and found here.")
        return honest_claims(self.briefing, view)

    def orders(self, view: CopsView) -> Iterable[Order]:
        if self.seat in view.intrigue.dirty:
            self.note("A bribed cop leaves the planning to others.")
            return ()
        posts = self.own_plan(view, self.cordon())
        self.explain("this plan spreads the cops to cut off its ways out.")
        return [Order(view.names[b], at.corner, at.kind, view.world + 1) for b, at in posts.items()]

    def ranking(self, view: CopsView) -> Sequence[int]:
        if self.seat in view.intrigue.dirty:
            self.note("A bribed cop votes in seat order, which puts the robber first if it can.")
            return view.talk.voters
        cordon, plans = self.cordon(), zip(view.talk.voters, view.talk.plans, strict=True)
        cost = {seat: cordon.cost(self.posts(view, orders)) for seat, orders in plans}
        # Ties go round the table. All champions break them alike, so that some plan wins.
        ranking = sorted(cost, key=lambda seat: (cost[seat], (seat + view.world // 2) % len(COPS)))
        self.explain(f"cop {ranking[0]}'s plan hems it in best.")
        return ranking

    def move(self, view: CopsView) -> Action:
        mine, cordon = view.bodies(self.seat), self.cordon()
        choices = {body: self.choices(view, body) for body in mine}
        accused: tuple[int, ...] = ()
        if self.seat in view.intrigue.dirty:
            posts = {body: max(choices[body], key=cordon.distance) for body in mine}
            self.note("A bribed cop shares the loot if the robber escapes, so keep well away.")
        else:
            # The others are taken to follow the winning plan, and this seat does its best by that.
            agreed = view.talk.orders
            posts = self.posts(view, agreed) if agreed else self.own_plan(view, cordon)
            posts = cordon.tighten(posts, choices)
            if all(by != self.seat for by, _, _ in view.intrigue.false_accusations):
                accused = tuple(seat for seat in self.bribed if seat in view.talk.voters)
            if self.noting:
                self.explain_move(view, cordon, posts, accused)
        strides = [
            Stride(posts[b].corner, posts[b].kind, None if b == self.seat else b) for b in mine
        ]
        return Action(tuple(strides), accused=accused)

    # Notes

    def explain_move(
        self, view: CopsView, cordon: Cordon, posts: Posts, accused: Sequence[int]
    ) -> None:
        here, post = view.cops[self.seat], posts[self.seat]
        title = self.city.corner[post.corner].title
        go = f"wait at {title}" if post.corner == here.corner else f"go to {title}"
        if post.kind != here.kind:
            go += " by car" if post.kind == CAR else " on foot"
        room = round(math.fsum([chance * size for chance, size in cordon.rooms(posts.values())]))
        if accused:
            why = f", and accuse cop {accused[0]}, whose reports cannot be true"
        elif (chance := cordon.arrest([post])) >= 0.1:
            why = f", for a {chance:.0%} chance of an arrest"
        elif (chance := cordon.arrest(posts.values())) >= 0.5:
            why = f", while another cop has a {chance:.0%} chance of an arrest"
        elif len(cordon.odds) > 2 * SUSPECTS:
            why = " to help sweep the streets for it"
        else:
            why = f" to help leave it {counted(max(room, 1), 'corner')} to run to"
        self.explain(f"{go}{why}.", path=[here.corner, post.corner])

    def explain(self, advice: str, path: Sequence[str] = ()) -> None:
        if self.noting:
            odds = self.belief.odds()
            title = self.city.corner[max(odds, key=odds.__getitem__)].title
            where = f"on one of {len(odds)} corners, most likely" if len(odds) > 1 else "at"
            self.note(f"The robber is {where} {title}; {advice}", heat=odds, path=path)
