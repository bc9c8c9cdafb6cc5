"""Where a seat last knew the robber to be. A person's screen and a learner both use this."""

from playhall.bots.cops.claims import claims_by_seat
from playhall.engine.games.cops import ROBBER_SEAT, CopsView
from playhall.engine.games.cops.moves import CERTAIN
from playhall.engine.games.cops.views import Evidence
from playhall.engine.support.snapshots import Copyable
from playhall.maps.city import City


class LastKnownCorner(Copyable):
    """Keeps the latest sighting and the latest report. The `label` of each is its world."""

    def __init__(self, city: City) -> None:
        self._city = city
        self.seen: Evidence | None = None
        """Where this seat itself last saw the robber."""
        self.reported: Evidence | None = None
        """The latest claim that any cop has made with full certainty."""
        self.reporter = 0
        """The seat that made that claim."""

    def see(self, view: CopsView) -> None:
        robber = view.pieces[ROBBER_SEAT] if view.pieces else None
        if robber:
            self.seen = Evidence(robber.corner, view.world)
        for seat, claim in claims_by_seat(self._city, view):
            is_newest = not self.reported or claim.world >= self.reported.label
            if claim.certainty == CERTAIN and is_newest:
                self.reported = Evidence(claim.corner, claim.world)
                self.reporter = seat

    @property
    def latest(self) -> Evidence:
        """The later of the two, with the sighting winning a tie, or else the robber's start."""
        known = [each for each in (self.seen, self.reported) if each]
        return max(known, key=lambda each: each.label, default=Evidence(self._city.start, 0))
