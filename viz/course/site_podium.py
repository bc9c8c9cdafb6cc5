"""Says who stands on the podium, and how much of that could be luck."""

from itertools import groupby

from msgspec import Struct

from playhall.engine.course.league_choice import PODIUM
from playhall.engine.support.text import counted, listed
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
    rivals = [each.alias for each in everybody[len(winners) :] if each.rank[0] == 1]
    if len(winners) > 1:
        result = f"A dead heat: {counted(len(winners), 'bot')} share first place."
    elif rivals:
        result = f"{winners[0].alias} wins, but it was close."
    else:
        return f"{winners[0].alias} wins, by more than luck can explain."
    if not rivals:
        return result
    if len(rivals) + len(winners) == len(everybody) > PODIUM:
        return f"{result} These games cannot rule out any bot as the best."
    who = listed(rivals) if len(rivals) <= 2 else f"{len(rivals)} other bots"
    return f"{result} {who} could be just as good."
