"""What the champion cop learns of the other cops: who obeys, and what the rest do.

Each cop's next step is guessed in several *ways*, and the way with the best record is believed.
"""

from collections.abc import Iterable
from typing import Literal

from playhall.bots.cops.cordon import Posts
from playhall.engine.games.cops import Briefing, CopsView, Order, Piece
from playhall.engine.games.cops.legality import kinds_for
from playhall.engine.games.cops.views import network, reachable
from playhall.maps.city import City

Way = Literal["obeys", "own plan", "stays", "beat", "chases"]

FIRST_RECORD: dict[Way, float] = {
    "obeys": 1.0,
    "own plan": 0.8,
    "stays": 0.6,
    "beat": 0.5,
    "chases": 0.55,
}
"""How often each way is expected to be right, of a cop who has not yet moved."""
MEMORY = 0.75
"""What a record still counts for, with each new move."""
TRUST_KEPT = 0.7
"""A cop is counted on while it obeys this often. One lapse is forgiven, and two are not."""
TRUST_REGAINED = 0.95
"""To be counted on again, it must obey this often."""
BETTER_THAN_CHANCE = 0.5
"""With no record this good, a cop is taken to stay where it is."""
UNLED_TURNS = 2
"""After this many turns in a row in which nobody follows a plan, a cop is on its own."""


class Teammate:
    """One other cop's record."""

    def __init__(self, city: City, cop: Piece) -> None:
        self.city = city
        self.record = dict(FIRST_RECORD)
        self.last_step = (cop, cop)
        """The post that it came from, and the one that it is on."""
        self.went_on: dict[tuple[Piece, Piece], Piece] = {}
        """For each step that it has taken, where it went next the last time."""
        self.guesses: dict[Way, list[Piece]] = {}
        """The posts that would bear out each way. A way with nothing to say is left out."""
        self.follows = True
        """Whether it is counted on to obey the winning plan."""

    def guess(self, quarry: str, ordered: Piece | None, planned: Piece | None) -> None:
        """Guess its next step, from the winning plan's post for it and its own plan's."""
        _, cop = self.last_step
        steps = network(self.city, cop.kind).steps_to(quarry)
        nearer = [
            corner for corner in reachable(self.city, cop) if steps[corner] < steps[cop.corner]
        ]
        habit = self.went_on.get(self.last_step)
        guesses: dict[Way, list[Piece]] = {
            "obeys": [ordered] if ordered else [],
            "own plan": [planned] if planned else [],
            "stays": [cop],
            "beat": [habit] if habit else [],
            "chases": [Piece(corner, cop.kind) for corner in nearer],
        }
        self.guesses = {way: posts for way, posts in guesses.items() if posts}

    def watch(self, post: Piece, forgiving: bool) -> None:
        """Mark the guesses against the step that it took. If `forgiving`, it may lapse once."""
        right = {way for way, posts in self.guesses.items() if post in posts}
        marked = list(self.guesses)
        if "obeys" in right:
            if self.follows:  # an ordered step says nothing of what it does when left to itself
                marked = ["obeys"]
            if "chases" in right:  # any cop might have taken this step
                marked.remove("obeys")
        for way in marked:
            self.record[way] += (1 - MEMORY) * ((way in right) - self.record[way])
        needed = TRUST_KEPT if self.follows and forgiving else TRUST_REGAINED
        self.follows = self.record["obeys"] >= needed
        self.guesses = {}
        self.went_on[self.last_step] = post
        self.last_step = (self.last_step[1], post)

    def unbidden(self) -> Piece:
        """Its likeliest next post, if it follows no order."""
        ways = [way for way in self.guesses if way != "obeys"]
        best = max(ways, key=self.record.__getitem__)
        return self.guesses[best if self.record[best] >= BETTER_THAN_CHANCE else "stays"][0]


class Teammates:
    """Show it each of one cop's views of the cops' worlds, with the robber's likeliest corner."""

    def __init__(self, briefing: Briefing) -> None:
        self.city = briefing.city
        self.seat = briefing.seat
        self.cops: dict[int, Teammate] = {}
        """By body, the cops that this seat does not move."""
        self.world = 0
        self.unled_turns = 0
        """For how many turns in a row no other cop has had an order that it is likely to obey."""
        self.are_silent = False
        """Whether no other cop has informed in this world."""

    @property
    def is_alone(self) -> bool:
        return bool(self.cops) and self.unled_turns >= UNLED_TURNS

    def see(self, view: CopsView, quarry: str) -> None:
        if view.world > self.world:
            self.world = view.world
            self._watch(view)
        talk = view.talk
        plans = dict(zip(talk.voters, talk.plans, strict=False))
        ordered = ordered_posts(self.city, view, talk.orders)
        for body, cop in self.cops.items():
            own_plan = plans.get(view.intrigue.controllers[body], ())
            planned = ordered_posts(self.city, view, own_plan).get(body)
            cop.guess(quarry, ordered.get(body), planned)
        informs = zip(talk.voters, talk.informs, strict=False)
        self.are_silent = not any(claims for seat, claims in informs if seat != self.seat)
        if view.phase == "move":
            is_led = any(cop.follows and body in ordered for body, cop in self.cops.items())
            self.unled_turns = 0 if is_led else self.unled_turns + 1

    def _watch(self, view: CopsView) -> None:
        for body, cop in view.cops.items():
            if view.intrigue.controllers[body] == self.seat:
                self.cops.pop(body, None)
            elif body in self.cops:
                self.cops[body].watch(cop, forgiving=not self.are_silent)
            else:
                self.cops[body] = Teammate(self.city, cop)

    def strays(self) -> Posts:
        """Where the cops who do not follow the winning plan are likely to go."""
        return {body: cop.unbidden() for body, cop in self.cops.items() if not cop.follows}

    def unbidden(self) -> Posts:
        """Where the other cops are likely to go if they get no orders."""
        return {body: cop.unbidden() for body, cop in self.cops.items()}


def ordered_posts(city: City, view: CopsView, orders: Iterable[Order]) -> Posts:
    """Where a plan puts each cop to whom it gives a legal order."""
    current = [order for order in orders if order.world == view.world + 1]
    posts = {}
    for body, cop in view.cops.items():
        order = next((order for order in current if order.name == view.names[body]), None)
        if order is None or order.kind not in kinds_for(city, cop):
            continue
        if order.corner in reachable(city, cop, order.kind):
            posts[body] = Piece(order.corner, order.kind)
    return posts
