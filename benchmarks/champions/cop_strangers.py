"""Cops in styles that are not shipped, to try the champions on. None obeys another's plan.

The champions were tuned among Hunter, Rounds and Warden, and not among those after them.
"""

from playhall.bots.cops.brain import Cop
from playhall.bots.cops.claims import honest_claims
from playhall.bots.cops.orders import obey, orders_to_search, orders_toward
from playhall.bots.cops.sentry import Sentry
from playhall.bots.cops.tracker import Tracker
from playhall.engine.games.cops import ROBBER_SEAT
from playhall.engine.games.cops.views import scent_rings


class Hunter(Cop):
    """Keeps the champion's belief, and heads for a likely corner. Silent, it votes for itself."""

    called = "HunterX"

    def start(self):
        super().start()
        self.tracker = Tracker(self.briefing)

    def see(self, view):
        self.tracker.see(view)

    def move(self, view):
        orders = orders_to_search(self.briefing.city, view, self.tracker.odds(), {})
        return obey(self.briefing, view, orders)


class Rounds(Sentry):
    """Walks round all six banks, each time to the nearest that it has not yet visited."""

    called = "RoundsX"

    def _stops(self):
        stops, left = [self.bank], [bank for bank in self.city.banks if bank != self.bank]
        while left:
            stops.append(min(left, key=self.city.foot.steps_from(stops[-1]).__getitem__))
            left.remove(stops[-1])
        return stops


class Warden(Hunter):
    """Informs, and hovers by one of the banks nearest the robber. It goes in if it is close."""

    called = "WardenX"

    def claims(self, view):
        return honest_claims(self.briefing, view)

    def move(self, view):
        city, seat = self.briefing.city, self.briefing.seat
        odds = self.tracker.odds()
        likeliest = max(odds, key=odds.get)
        steps = city.foot.steps_from(likeliest)
        if odds[likeliest] >= 0.25 and steps[view.cops[seat].corner] <= 3:
            goal = likeliest
        else:
            bank = sorted(city.banks, key=steps.__getitem__)[seat - 1]
            goal = self.rng.choice(city.foot.next[bank])
        return obey(self.briefing, view, orders_toward(city, view, {seat: (goal, 0)}, self.rng))


class Prowler(Sentry):
    """Paces to random corners within 3 steps of its bank, so it has no beat to learn."""

    called = "ProwlerX"

    def __init__(self):
        super().__init__(pounce=3)

    def see(self, view):
        super().see(view)
        if view.phase == "move" and view.cops[self.briefing.seat].corner in self.stops:
            steps = self.city.foot.steps_from(self.bank)
            self.stops = [self.rng.choice([c for c in self.city.corner if steps[c] <= 3])]


class Picket(Sentry):
    """Steps on and off one of the five richest banks, and changes bank as the money moves."""

    called = "PicketX"

    def __init__(self):
        super().__init__("foot", pounce=2)

    def see(self, view):
        super().see(view)
        if view.phase == "move":
            seat = self.briefing.seat
            money = dict(zip(self.city.banks, view.balances, strict=True))
            poorest = min(reversed(money), key=money.get)
            self.bank = [bank for bank in money if bank != poorest][seat - 1]
            is_there = view.cops[seat].corner == self.bank
            self.stops = [
                self.rng.choice(self.city.foot.next[self.bank]) if is_there else self.bank
            ]


class Tail(Cop):
    """Runs to the last robbery, follows its nose, and else wanders. It plans only for itself."""

    called = "TailX"

    def start(self):
        super().start()
        self.city = self.briefing.city
        self.goal = self.city.start

    def after_robbery(self, bank):
        return bank

    def orders(self, view):
        me = view.cops[self.briefing.seat]
        if robber := view.pieces[ROBBER_SEAT]:
            self.goal = self.after_robbery(robber.corner)
        elif view.smell:
            self.goal = self.rng.choice(scent_rings(self.city, me)[view.smell - 1])
        elif me.corner == self.goal:
            steps = self.city.foot.steps_from(me.corner)
            self.goal = self.rng.choice([c for c in self.city.corner if 0 < steps[c] <= 3])
        self.plan = orders_toward(self.city, view, {self.briefing.seat: (self.goal, 0)}, self.rng)
        return self.plan

    def ranking(self, view):
        return view.talk.voters

    def move(self, view):
        return obey(self.briefing, view, self.plan)


class Ambusher(Tail):
    """As Tail, but after a robbery it runs to one of the two banks that are likely to be next."""

    called = "AmbusherX"

    def after_robbery(self, bank):
        nearest = sorted(self.city.banks, key=self.city.foot.steps_from(bank).__getitem__)
        return self.rng.choice(nearest[1:3])
