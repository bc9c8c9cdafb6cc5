"""The champion cop.

tracker.py keeps its chance for every corner, and cordon.py finds its plans. teammates.py learns who
follows them, and lone_hunt.py chooses its steps when nobody does.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated

from playhall.bots.cops.brain import Cop, Transport
from playhall.bots.cops.claims import honest_claims
from playhall.bots.cops.clues import Clues, is_last_chance
from playhall.bots.cops.cordon import SAMPLE_SIZE, Cordon, Posts
from playhall.bots.cops.lone_hunt import LoneHunt
from playhall.bots.cops.prices.cop import CopPrices
from playhall.bots.cops.teammates import Teammates, ordered_posts
from playhall.bots.cops.tracker import Tracker
from playhall.engine.contract.bot import Appraisal
from playhall.engine.contract.options import option
from playhall.engine.games.cops import (
    CAR,
    COPS,
    FOOT,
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

# A note mentions a chance of arrest from these sizes up: this cop's own, and all the cops'.
_NOTABLE_OWN_CHANCE = 0.1
_NOTABLE_TEAM_CHANCE = 0.5


class ChampionCop(Tracker, Cop):
    """Works out where the robber can be, and plans all the cops to leave it the least room."""

    called = "CordonCopX"

    def __init__(
        self,
        transport: Transport = None,
        cars: Annotated[
            int, option("How many cops in five its plans put in cars", 0, len(COPS))
        ] = 3,
        pull: Annotated[float, option("The cost of a step between cop and robber", 0, 100)] = 0.02,
        sniff: Annotated[float, option("The worth of having the robber in smell", 0, 100)] = 3.0,
        adapt: Annotated[bool, option("Learns who obeys, and hunts alone if nobody does")] = True,
    ) -> None:
        Cop.__init__(self, transport)
        self.cars = cars
        self.pull = pull
        self.sniff = sniff
        self.adapt = adapt

    def start(self) -> None:
        super().start()
        Tracker.__init__(self, self.briefing)
        self.cop_seats = self.briefing.cop_seats
        self.walkers = len(self.cop_seats) - round(self.cars * len(self.cop_seats) / len(COPS))
        """How many cops its plans leave on foot."""
        self.last_cordon: Cordon | None = None
        self.team = Teammates(self.briefing)
        self.clues = Clues()

    def see(self, view: CopsView) -> None:
        super().see(view)
        if self.adapt and view.world % 2 and view.phase in ("plan", "vote", "move"):
            odds = self.odds()
            self.team.see(view, max(odds, key=odds.__getitem__))
            if view.phase == "move" and self.team.is_alone and is_last_chance(view.world):
                self.clues.update(self.belief)

    # Planning

    def cordon(self) -> Cordon:
        """The planner for the present belief. It is reused until the belief changes."""
        odds = self.belief.odds()
        if not self.last_cordon or self.last_cordon.odds != odds:
            self.last_cordon = Cordon(self.city, odds, self.pull, self.sniff)
        return self.last_cordon

    def choices(self, view: CopsView, body: int) -> list[Piece]:
        """The posts that a body can take next. The last bodies drive, once they can."""
        cop = view.cops[body]
        kind = CAR if body > self.walkers else FOOT
        if body == self.seat and self.transport:
            kind = self.kind
        if kind not in kinds_for(self.city, cop):
            kind = cop.kind
        return [Piece(corner, kind) for corner in reachable(self.city, cop, kind)]

    def own_plan(self, view: CopsView, cordon: Cordon) -> Posts:
        """Start with every cop heading straight for the robber, and improve on that.

        The cops are reconsidered in a random order, so that champions propose different plans.
        """
        shuffled = self.rng.sample(self.cop_seats, len(self.cop_seats))
        choices = {body: self.choices(view, body) for body in shuffled}
        chase = {body: min(choices[body], key=cordon.distance) for body in self.cop_seats}
        strays = self.team.strays()
        followers = {body: posts for body, posts in choices.items() if body not in strays}
        posts = cordon.tighten(chase | strays, followers)
        # The plan does not count on the strays, but tells them what would help.
        return cordon.tighten(posts, {body: choices[body] for body in strays})

    def posts(self, view: CopsView, orders: Iterable[Order]) -> Posts:
        """Where the cops are likely to go if a plan wins."""
        ordered = ordered_posts(self.city, view, orders)
        return view.cops | self.team.unbidden() | ordered | self.team.strays()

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
        return [
            Order(view.names[body], post.corner, post.kind, view.world + 1)
            for body, post in posts.items()
        ]

    def ranking(self, view: CopsView) -> Sequence[int]:
        if self.seat in view.intrigue.dirty:
            self.note("A bribed cop votes in seat order, which puts the robber first if it can.")
            return view.talk.voters
        if self.team.is_alone:
            self.explain("the others go their own ways, so vote only for the bonus.")
            return super().ranking(view)
        cordon = self.cordon()
        plans = zip(view.talk.voters, view.talk.plans, strict=True)
        cost = {seat: cordon.cost(self.posts(view, orders)) for seat, orders in plans}
        # Ties favour each seat in turn. All champions break them alike, so that some plan wins.
        count = len(self.cop_seats)
        ranking = sorted(cost, key=lambda seat: (cost[seat], (seat + view.world // 2) % count))
        self.explain(f"cop {ranking[0]}'s plan hems it in best.")
        return ranking

    def move(self, view: CopsView) -> Action:
        mine = view.bodies(self.seat)
        cordon = self.cordon()
        choices = {body: self.choices(view, body) for body in mine}
        accused: tuple[int, ...] = ()
        if self.seat in view.intrigue.dirty:
            posts = {body: max(choices[body], key=cordon.distance) for body in mine}
            self.note("A bribed cop shares the loot if the robber escapes, so keep well away.")
        else:
            posts = self.best_posts(view, cordon, choices)
            if all(accuser != self.seat for accuser, _, _ in view.intrigue.false_accusations):
                accused = tuple(seat for seat in self.bribed if seat in view.talk.voters)
            if self.noting:
                self.explain_move(view, cordon, posts, accused)
        strides = [
            Stride(posts[body].corner, posts[body].kind, None if body == self.seat else body)
            for body in mine
        ]
        return Action(tuple(strides), accused=accused)

    def best_posts(self, view: CopsView, cordon: Cordon, choices: dict[int, list[Piece]]) -> Posts:
        """Where the other cops are likely to go, and the best of this seat's choices given that."""
        agreed = view.talk.orders
        if not self.team.is_alone:
            posts = self.posts(view, agreed) if agreed else self.own_plan(view, cordon)
            return cordon.tighten(posts, choices)
        self.clues.update(self.belief)
        posts = self.posts(view, agreed)
        for body, options in choices.items():
            posts[body] = LoneHunt(cordon, self.clues, posts, body).best_post(options)
        return posts

    def appraise(self, view: CopsView, moves: Sequence[str]) -> Appraisal:
        return CopPrices(self.briefing, view, self.odds(), self.bribed).appraise(moves)

    # Notes

    def explain_move(
        self, view: CopsView, cordon: Cordon, posts: Posts, accused: Sequence[int]
    ) -> None:
        here = view.cops[self.seat]
        post = posts[self.seat]
        title = self.city.corner[post.corner].title
        go = f"wait at {title}" if post.corner == here.corner else f"go to {title}"
        if post.kind != here.kind:
            go += " by car" if post.kind == CAR else " on foot"
        room = round(math.fsum([chance * size for chance, size in cordon.rooms(posts.values())]))
        own_chance = cordon.arrest([post])
        team_chance = cordon.arrest(posts.values())
        clue_chance = min(1, self.clues.lying.get(post.corner, 0))
        if self.team.is_alone:
            fault = "neither inform nor obey" if self.team.are_silent else "follow no plan"
            go = f"the others {fault}, so hunt alone: {go}"
        if accused:
            why = f", and accuse cop {accused[0]}, whose reports cannot be true"
        elif own_chance >= _NOTABLE_OWN_CHANCE:
            why = f", for a {own_chance:.0%} chance of an arrest"
        elif self.team.is_alone and clue_chance >= _NOTABLE_OWN_CHANCE:
            why = f", for a {clue_chance:.0%} chance of a clue"
        elif self.team.is_alone:
            why = ", to close in on it and its clues"
        elif team_chance >= _NOTABLE_TEAM_CHANCE:
            why = f", while another cop has a {team_chance:.0%} chance of an arrest"
        elif len(cordon.odds) > 2 * SAMPLE_SIZE:
            why = " to help sweep the streets for it"
        else:
            why = f" to help leave it {counted(max(room, 1), 'corner')} to run to"
        self.explain(f"{go}{why}.", path=[here.corner, post.corner])

    def explain(self, advice: str, path: Sequence[str] = ()) -> None:
        """Write a note that says where the robber is, and ends with this advice."""
        if self.noting:
            odds = self.belief.odds()
            title = self.city.corner[max(odds, key=odds.__getitem__)].title
            where = f"on one of {len(odds)} corners, most likely" if len(odds) > 1 else "at"
            self.note(
                f"The robber is {where} {title}; {advice}", heat=odds, path=path, heat_scale=1
            )
