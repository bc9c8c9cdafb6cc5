"""Prices a cop's moves, in points: its side's chance of winning, times what that would pay it.

Each move is turned into the posts that it leads to. A step is taken while the others follow the
elected plan. A plan counts as if it were elected, and a ballot as if its first choice were.
"""

import math
from collections.abc import Collection, Iterable, Sequence

from msgspec import structs

from playhall.bots.cops.belief import Odds
from playhall.bots.cops.claims import honest_claims
from playhall.bots.cops.followers import MCGRUFF
from playhall.bots.cops.orders import bribed_cops, obey
from playhall.bots.cops.prices.outlook import Outlook
from playhall.bots.cops.prices.worth import Worth, appraisal
from playhall.bots.cops.witnesses import signs_in
from playhall.bots.cops.worlds.plot import BOUGHT_CHANCE, LIAR_BOUGHT_CHANCE, OFFER_CHANCE
from playhall.engine.contract.bot import Appraisal
from playhall.engine.games.cops import FOOT, Action, Briefing, Claim, CopsView, Order, Piece
from playhall.engine.games.cops.moves import Ballot, Inform, Plan, read_move
from playhall.engine.games.cops.referee import BONUS
from playhall.engine.games.cops.twist import DIRTY_SHARE
from playhall.engine.games.cops.views import BRIBE, reachable, robber_moves_between

Posts = dict[int, Piece]


class CopPrices:
    """The prices of one turn, for a cop with these odds who has caught these `liars`."""

    def __init__(
        self, briefing: Briefing, view: CopsView, odds: Odds, liars: Collection[int]
    ) -> None:
        self.briefing = briefing
        self.view = view
        self.odds = odds
        self.liars = liars
        self.outlook = outlook = Outlook(briefing.city, briefing.cop_count, briefing.max_moves)
        self.move = robber_moves_between(0, view.world)
        self.cops = view.cops or dict.fromkeys(briefing.cop_seats, Piece(briefing.city.hq, FOOT))
        self.is_dirty = briefing.seat in view.intrigue.dirty
        self.bodies = view.intrigue.controllers.count(briefing.seat)
        money = sum(view.balances)
        if self.is_dirty:
            self.pay = 1 + (view.loot + outlook.share_to_come(self.move) * money) / DIRTY_SHARE
        else:
            self.pay = self.bodies * (money + BONUS) / briefing.cop_count
        self._worths: dict[tuple[Piece, ...], Worth] = {}

    def appraise(self, moves: Sequence[str]) -> Appraisal:
        """The first of the `moves` is the coach's own."""
        worths = {move: self._worth(move) for move in moves}
        for move in moves:
            if read_move(move) == Plan(()):  # another cop may plan, and as well as the coach
                worths[move] = self._at(self.cops) if self._must_lead() else worths[moves[0]]
        stake = self.pay * self.outlook.lasting(self.move)
        return appraisal(worths, stake, "points", [move for move in moves if self._obeys(move)])

    def _must_lead(self) -> bool:
        """Whether every other voter is a McGruff, who stands still without orders."""
        others = [seat for seat in self.view.talk.voters if seat != self.briefing.seat]
        return bool(others) and all(self.view.names[seat].startswith(MCGRUFF) for seat in others)

    def _worth(self, text: str) -> Worth:
        view = self.view
        if view.world % 2 == 0:  # the transport can still be changed, and the robber is not bound
            return self._at(self.cops)
        match read_move(text):
            case Action() as action:
                others = self._under(view.talk.orders) | view.bodies(self.briefing.seat)
                worth = self._at(self._moved(others, self.briefing.seat, action))
                return self._accusing(worth, action.accused)
            case Plan(orders) if orders:
                return self._at(self._under(orders))
            case Ballot(seats):
                return self._at(self._under(view.talk.plans[view.talk.voters.index(seats[0])]))
            case Inform(claims) if not self.is_dirty and self._misleads(claims):
                return self._at(self.cops)  # the squad has nothing to go on
        return self._best_posts()  # it leaves the squad to do its best

    def _at(self, posts: Posts) -> Worth:
        """What it is worth to have the cops at these posts, with the robber to move."""
        key = tuple(posts.values())
        if key not in self._worths:
            outlook, taken = self.outlook, {post.corner for post in key}
            bribed = bribed_cops(self.view)
            clear = outlook.clear([post for body, post in posts.items() if body not in bribed])
            missed = {corner: p for corner, p in self.odds.items() if corner not in taken}
            rooms = [outlook.best_room(outlook.streets.number[corner], clear) for corner in missed]
            risks = [outlook.risk(room, self.move + 1) for room in rooms]
            free = math.fsum([p * (1 - r) for p, r in zip(missed.values(), risks, strict=True)])
            lasting = outlook.lasting(self.move)
            chance, firm = min(1, free * lasting), math.fsum(missed.values()) * lasting
            if not self.is_dirty:
                chance, firm = 1 - chance, 1 - firm
            self._worths[key] = Worth(self.pay * chance, self.pay * firm, chance)
        return self._worths[key]

    def _best_posts(self) -> Worth:
        """Each cop in turn takes its best step. A bribed cop cannot count on the others for it."""
        posts = self.cops
        for body, cop in (self.view.bodies(self.briefing.seat) if self.is_dirty else posts).items():
            steps = [Piece(corner, cop.kind) for corner in reachable(self.briefing.city, cop)]
            choices = [posts | {body: step} for step in steps]
            posts = max(choices, key=lambda choice: self._at(choice).points)
        return self._at(posts)

    def _under(self, orders: Iterable[Order]) -> Posts:
        """Where the cops stand once they have followed a plan."""
        posts, current = self.cops, self._current(orders)
        for brain in self.view.talk.voters:
            action = obey(structs.replace(self.briefing, seat=brain), self.view, current)
            posts = self._moved(posts, brain, action)
        return posts

    def _current(self, orders: Iterable[Order]) -> list[Order]:
        return [order for order in orders if order.world == self.view.world + 1]

    def _moved(self, posts: Posts, brain: int, action: Action) -> Posts:
        posts = dict(posts)
        for stride in action.strides:
            body = brain if stride.body is None else stride.body
            posts[body] = Piece(stride.corner, stride.kind or posts[body].kind)
        return posts

    def _obeys(self, text: str) -> bool:
        """Whether this is the very step that the elected plan gives the cop."""
        action, seat = read_move(text), self.briefing.seat
        if self.is_dirty or not isinstance(action, Action) or action.accused:
            return False
        planned = obey(self.briefing, self.view, self._current(self.view.talk.orders))
        is_same = self._moved(self.cops, seat, action) == self._moved(self.cops, seat, planned)
        return is_same and bool(planned.strides)

    def _misleads(self, claims: Sequence[Claim]) -> bool:
        """Whether a report hides a smell or a clue, or rules out every corner that is possible."""
        view, seat = self.view, self.briefing.seat
        about_robber = [claim for claim in claims if claim.name == view.names[0]]
        possible = set(self.odds)
        for sign in signs_in(seat, about_robber, view.world):
            if sign.world == view.world:
                possible = possible & sign.corners if sign.there else possible - sign.corners
        told = {claim.corner for claim in about_robber if claim.certainty > 0}
        honest = honest_claims(self.briefing, view)
        sensed = {claim.corner for claim in honest if claim.certainty > 0}
        return not possible or (bool(sensed) and not view.pieces[0] and told.isdisjoint(sensed))

    def _accusing(self, worth: Worth, accused: Sequence[int]) -> Worth:
        """A right accusation wins the accused's bodies, and a false one halves the score."""
        intrigue = self.view.intrigue
        if any(accuser == self.briefing.seat for accuser, _, _ in intrigue.false_accusations):
            return worth
        ended, going, bodies = 0.0, 1.0, self.bodies
        for brain in dict.fromkeys(intrigue.controllers[body] for body in accused):
            right = self._chance_bribed(brain)
            ended += going * (1 - right) * bodies / 2
            going *= right
            bodies += intrigue.controllers.count(brain)
        points = worth.points * (ended + going * bodies) / self.bodies
        return structs.replace(worth, points=points)

    def _chance_bribed(self, brain: int) -> float:
        if brain == self.briefing.seat or self.view.loot < BRIBE:
            return 0
        return LIAR_BOUGHT_CHANCE if brain in self.liars else OFFER_CHANCE * BOUGHT_CHANCE
