"""Registers, informs, plans and votes for a person or a learner, who only chooses where to move.

A cop who has not asked to plan is a follower, as a McGruff is. It proposes a plan only at a table
where nobody else would.
"""

from playhall.bots.cops.belief import Odds
from playhall.bots.cops.brain import usual_transport
from playhall.bots.cops.claims import honest_claims
from playhall.bots.cops.followers import PERSON, followers_ranking, is_follower, seats_with_plans
from playhall.bots.cops.orders import (
    bribed_cops,
    obey,
    orders_to_keep_away,
    orders_to_search,
    orders_to_surround,
)
from playhall.bots.cops.tracker import Tracker
from playhall.engine.games.cops import (
    CAR,
    FOOT,
    ROBBER,
    ROBBER_SEAT,
    Action,
    Briefing,
    CopsView,
    Order,
    Stride,
    ballot,
    inform,
    plan,
    register,
)


class AutoTalk:
    """Talks for one seat in one view. `robber` is the seat's tracker, or one corner to go by."""

    def __init__(self, briefing: Briefing, view: CopsView, robber: Tracker | str) -> None:
        self.briefing = briefing
        self.view = view
        self.robber = robber
        self.is_clean = briefing.seat != ROBBER_SEAT and briefing.seat not in view.intrigue.dirty

    def odds(self) -> Odds:
        return {self.robber: 1.0} if isinstance(self.robber, str) else self.robber.odds()

    def routine(self, own_say: bool) -> str | None:
        """The move to make for the seat, or None if it must choose for itself.

        With `own_say` the seat plans and votes for itself, unless it is the only voter.
        """
        view = self.view
        seat = self.briefing.seat
        automatic = not own_say or len(view.talk.voters) == 1
        match view.phase:
            case "register" if seat == ROBBER_SEAT:
                return register(PERSON, ROBBER)
            case "register":
                return register(f"{PERSON}{seat}", FOOT)
            case "inform":
                return inform(honest_claims(self.briefing, view) if self.is_clean else ())
            case "plan" if automatic:
                return plan(self.suggested() if self.must_plan() else ())
            case "vote" if automatic:
                return ballot(self.ranking())
        return None

    def as_usual(self, badge: int) -> str | None:
        """For a cop, a registration with its seat's usual transport, which leaders count on.

        The routine one is always on foot, as scripts and learners expect. The badge goes into the
        name, and so makes each table's hunt different: see orders.py.
        """
        seat = self.briefing.seat
        if seat == ROBBER_SEAT:
            return None
        return register(f"{PERSON}{seat}-{badge}", usual_transport(seat))

    def must_plan(self) -> bool:
        """The robber plans for the scoundrels, and a clean cop for cops who only follow."""
        view = self.view
        if self.briefing.seat == ROBBER_SEAT:
            return True
        # The seat's own name does not count: it may be that of a bot which was taken over.
        others = [seat for seat in view.talk.voters if seat != self.briefing.seat]
        return self.is_clean and all(is_follower(view.names[seat]) for seat in others)

    def ranking(self) -> list[int]:
        planners = seats_with_plans(self.view)
        ranking = followers_ranking(self.view, self.briefing.seat)
        return sorted(ranking, key=lambda seat: seat not in planners)

    def suggested(self) -> list[Order]:
        """A plan. A clean cop's hunts the robber, and a scoundrel's sends the bribed cops away."""
        city, view = self.briefing.city, self.view
        if not self.is_clean:
            return orders_to_keep_away(city, view)
        people = sum(view.names[body].startswith(PERSON) for body in view.cops)
        if people > 1:  # nobody is in charge of cutting the robber off, so the plan must do it
            return orders_to_surround(city, view, self.odds())
        return orders_to_search(city, view, self.odds(), {})

    def planned_move(self) -> Action:
        """What it means for a cop to follow the plan.

        That is the winning plan, if it gives a clean cop a legal step, and otherwise `suggested`.
        """
        view = self.view
        orders = [order for order in view.talk.orders if order.world == view.world + 1]
        action = obey(self.briefing, view, orders)
        if not (self.is_clean and action.strides):
            return obey(self.briefing, view, self.suggested())
        seat = self.briefing.seat
        lacks_car = usual_transport(seat) == CAR and view.cops[seat].kind == FOOT
        if view.world == 1 and lacks_car and view.talk.winner != seat:
            # The squad counts on a car in this seat.
            here, corner = view.cops[seat].corner, action.strides[0].corner
            can_drive = corner in self.briefing.city.car.next[here]
            return Action((Stride(corner if can_drive else here, CAR),))
        return action

    def commanded(self) -> list[int]:
        """The bodies that a plan is for: all, or in the scoundrels' talk the bribed ones."""
        view = self.view
        return list(view.cops if view.world % 2 else bribed_cops(view))

    def ballot_for(self, first: int) -> str:
        """A vote that puts one seat's plan first."""
        return ballot(sorted(self.ranking(), key=lambda seat: seat != first))
