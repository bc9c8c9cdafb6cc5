"""Names the kinds of mistake in Gunslinger."""

from playhall.engine.games.gunslinger import Gunslinger
from playhall.viz.games.gunslinger.seat_presenter import SeatPresenter


def mistake_kind(presenter: SeatPresenter, played: str, better: str) -> str:
    target, best = Gunslinger().parse(played), Gunslinger().parse(better)
    me, briefing, volley = presenter.briefing.seat, presenter.briefing, presenter.volley
    shots = [(by, at) for by, at in (volley.shots if volley else ()) if by != me]
    under_fire = {at for by, at in shots if presenter.view.alive[by]}
    if target in briefing.friends:
        return "shot at a friend"
    if target is not None and best is None and not shots:
        return "opened fire in a silent ring"
    if target is not None and best is None:
        whom = "an enemy" if target in briefing.enemies else "a neutral"
        how = "joined the fire on" if target in under_fire else "opened fire on"
        return f"{how} {whom}, when holding was better"
    did = "held fire" if target is None else "shot elsewhere"
    if (best, me) in shots:
        return f"{did} instead of firing back"
    if any(by == best and at in briefing.friends for by, at in shots):
        return f"{did} instead of defending a friend"
    whom = "an enemy" if best in briefing.enemies else "a neutral"
    if best in under_fire:
        return f"{did} instead of joining the fire on {whom}"
    return f"{did} instead of opening fire on {whom}"
