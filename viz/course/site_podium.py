"""Says who stands on the podium, and how much of that could be luck."""

from itertools import groupby

from msgspec import Struct

from playhall.engine.course.league_choice import PODIUM
from playhall.engine.support.text import listed
from playhall.viz.course.site_standings import Placing, SiteStandings, ordinal

MOST_ON_A_STEP = 4


class PodiumStep(Struct, frozen=True):
    """The bots that share one place."""

    placings: list[Placing]
    """As many as there is room for."""
    more: int
    doubt: str
    """Their rank range, in words."""


class Podium(Struct, frozen=True):
    steps: list[PodiumStep]
    """In the order that they are revealed. A tie takes up the places after it."""
    verdict: str
    aliases: list[str]


def podium_of(standings: SiteStandings) -> Podium:
    placed = [each for each in standings.placings if each.place <= PODIUM]
    groups = [list(group) for _, group in groupby(placed, key=lambda each: each.place)]
    steps = [
        PodiumStep(group[:MOST_ON_A_STEP], len(group[MOST_ON_A_STEP:]), _doubt(group))
        for group in reversed(groups)
    ]
    aliases = [each.alias for step in steps for each in step.placings]
    return Podium(steps, _verdict(groups[0], standings.placings), aliases)


def _doubt(group: list[Placing]) -> str:
    best = min(each.rank[0] for each in group)
    worst = max(each.rank[1] for each in group)
    if best == worst:
        return f"Clearly {ordinal(best)}"
    return f"Could be {ordinal(best)} to {ordinal(worst)}"


def _verdict(winners: list[Placing], everybody: list[Placing]) -> str:
    first = winners[0]
    if first.rank == (1, 1):
        return f"{first.alias} wins, by more than luck can explain."
    result = f"{first.alias} wins this round."
    if first.is_joint:
        result = f"A tie: {len(winners)} bots share first place."
    rivals = [each.alias for each in everybody[len(winners) :] if each.rank[0] == 1]
    if not rivals:
        return result
    who = listed(rivals) if len(rivals) <= 2 else f"{len(rivals)} other bots"
    return f"{result} Luck had a say: {who} could be just as good."
