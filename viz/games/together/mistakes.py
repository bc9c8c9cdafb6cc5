"""Names the kinds of mistake in Let's Get Together."""

from playhall.engine.games.together import STAY
from playhall.viz.games.together.compass import OPPOSITE
from playhall.viz.games.together.seat_presenter import SeatPresenter


def mistake_kind(presenter: SeatPresenter, played: str, better: str) -> str:
    memory = presenter.memory
    company = memory.company()
    if any(seat not in company for seat in memory.in_view):
        if played == STAY:
            return "stood still with a friend in sight"
        if better == STAY:
            return "moved instead of waiting for a friend in sight"
        return "stepped the wrong way with a friend in sight"
    if company:
        return "stood still in company" if played == STAY else "went the wrong way in company"
    if played == STAY:
        return "stood still with nobody in sight"
    if better == STAY:
        return "walked on instead of waiting"
    if memory.missing_on(memory.beside(better)) and not memory.missing_on(memory.beside(played)):
        return "left the trail of a missing piece"
    if played == OPPOSITE[better]:
        return "searched in the opposite direction"
    if memory.beside(played) in memory.visited:
        return "went back over old steps"
    return "searched in a poor direction"
