"""Making and reading claims, which are what cops tell one another in the `inform` phase."""

from collections.abc import Iterator

from playhall.engine.games.cops import ROBBER, ROBBER_SEAT, Briefing, Claim, CopsView
from playhall.engine.games.cops.moves import CERTAIN, MOST_CLAUSES
from playhall.engine.games.cops.views import scent_rings
from playhall.maps.city import City


def honest_claims(briefing: Briefing, view: CopsView) -> list[Claim]:
    """All that a cop smells, sees and has just found.

    A smell shares its certainty among the corners at that distance. With no smell, every corner
    within range is ruled out.
    """
    name = view.names[ROBBER_SEAT]
    world = view.world
    scents = [scent_rings(briefing.city, piece) for piece in view.bodies(briefing.seat).values()]
    if view.smell:
        rings = [scent[view.smell - 1] for scent in scents if view.smell <= len(scent)]
    else:
        rings = [ring for scent in scents for ring in scent]
    corners = sorted({corner for ring in rings for corner in ring})
    certainty = CERTAIN // len(corners) if view.smell else -CERTAIN
    claims = [Claim(name, corner, ROBBER, world, certainty) for corner in corners]
    if robber := view.pieces[ROBBER_SEAT]:
        claims.append(Claim(name, robber.corner, ROBBER, world, CERTAIN))
    claims += [Claim(name, clue.corner, ROBBER, clue.label, CERTAIN) for clue in view.evidence]
    return claims[-MOST_CLAUSES:]


def claims_by_seat(city: City, view: CopsView) -> Iterator[tuple[int, Claim]]:
    """This world's claims about the robber, each with the seat that made it.

    A claim may say anything, so those about unknown corners or future worlds are left out.
    """
    for seat, claims in zip(view.talk.voters, view.talk.informs, strict=False):
        for claim in claims:
            about_robber = claim.name == view.names[ROBBER_SEAT]
            if about_robber and claim.world <= view.world and claim.corner in city.corner:
                yield seat, claim
