"""Where a seat last knew the robber to be, for a person's screen and for a learner alike."""

from playhall.bots.cops.dragnet import claims_by_seat
from playhall.engine.games.cops import ROBBER_SEAT, CopsView
from playhall.engine.games.cops.views import Evidence
from playhall.engine.support.snapshots import Copyable
from playhall.maps.city import City


class Signs(Copyable):
    def __init__(self, city: City) -> None:
        self._city = city
        self.seen: Evidence | None = None
        self.reported: Evidence | None = None
        """The latest place that any cop has said it is sure of."""
        self.reporter = 0

    def see(self, view: CopsView) -> None:
        if view.pieces and (robber := view.pieces[ROBBER_SEAT]):
            self.seen = Evidence(robber.corner, view.world)
        for seat, claim in claims_by_seat(self._city, view):
            if claim.certainty == 100 and (not self.reported or claim.world >= self.reported.label):
                self.reported, self.reporter = Evidence(claim.corner, claim.world), seat

    @property
    def latest(self) -> Evidence:
        """Its own eyes come before a report of the same world. With neither, the start."""
        signs = [sign for sign in (self.seen, self.reported) if sign]
        return max(signs, key=lambda sign: sign.label, default=Evidence(self._city.start, 0))
