"""Shows how a class has come on from round to round: in the league, and up the rungs."""

import math
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from playhall.engine.course.records import Round
from playhall.viz.course.site_standings import Placing, SiteStandings, ordinal, places_in
from playhall.viz.model.theme import Tone

_LEADERS_TONES: tuple[Tone, ...] = ("orange", "blue", "green", "pink", "red")
_TICKS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500)
_CLIMBERS = 3
_MOST_SPACED_EVENLY = 10
_LEAST_TICK_GAP = 8  # percent of the chart's height


class RungCount(Struct, frozen=True):
    title: str
    idea: str
    reached: int
    before: int | None
    """In the round before, if it had this rung."""


class Trail(Struct, frozen=True):
    """One bot's places. Points are in percent of the chart."""

    alias: str
    points: list[tuple[float, float]]
    places: str
    tone: Tone | None
    """Only the leaders have one."""


class Climber(Struct, frozen=True):
    placing: Placing
    was: str
    is_clear: bool
    """Whether its two rank ranges have no place in common."""


class Progress(Struct, frozen=True):
    trails: list[Trail]
    """In the order of the standings."""
    rounds: dict[int, float]
    """By its number, how far across the chart each round is."""
    ticks: dict[str, float]
    """By its label, how far down the chart a place is."""
    climbers: list[Climber]


def rung_counts(rounds: Sequence[Round]) -> list[RungCount]:
    """For the last of the rounds."""
    now = _reached(rounds[-1])
    before = _reached(rounds[-2]) if len(rounds) > 1 else {}
    ideas = {rung.title: rung.idea for mark in rounds[-1].students for rung in mark.rungs}
    return [RungCount(title, ideas[title], now[title], before.get(title)) for title in now]


def _reached(of: Round) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for mark in of.students:
        for rung in mark.rungs:
            counts[rung.title] += rung.verdict in ("reached", "too close")
    return dict(counts)


def progress_of(rounds: Sequence[Round], standings: SiteStandings) -> Progress | None:
    """Up to the last of the rounds, whose standings are given. None before a second league."""
    leagues = {each.number: each.league for each in rounds if each.league}
    if len(leagues) < 2:
        return None
    places = {number: places_in(league) for number, league in leagues.items()}
    across = {number: 100 * index / (len(leagues) - 1) for index, number in enumerate(leagues)}
    last = max(len(league.rows) for league in leagues.values())

    def down(place: int) -> float:
        if last <= _MOST_SPACED_EVENLY:
            return round(100 * (place - 1) / (last - 1), 1)
        # The top places get the most room, or a large class's leaders would be one line.
        return round(100 * math.log(place) / math.log(last), 1)

    trails = []
    for index, alias in enumerate(standings.aliases):
        own = {number: each[alias] for number, each in places.items() if alias in each}
        points = [(round(across[number], 1), down(place)) for number, place in own.items()]
        tone = _LEADERS_TONES[index] if index < len(_LEADERS_TONES) else None
        trails.append(Trail(alias, points, " → ".join(map(ordinal, own.values())), tone))
    ticks = [place for place in _TICKS if down(place) < 100 - _LEAST_TICK_GAP] + [last]

    best_before = {row.alias: row.rank[0] for row in list(leagues.values())[-2].rows}
    changed = _with_new_files(*[each for each in rounds if each.league][-2:])
    risen = [each for each in standings.placings if each.climb > 0 and each.alias in changed]
    climbers = [
        Climber(each, ordinal(each.place + each.climb), each.rank[1] < best_before[each.alias])
        for each in sorted(risen, key=lambda each: -each.climb)[:_CLIMBERS]
    ]
    return Progress(trails, across, {ordinal(place): down(place) for place in ticks}, climbers)


def _with_new_files(before: Round, now: Round) -> set[str]:
    """Their aliases. Any other bot that climbs does so by luck, or because others fell."""
    digests = {mark.alias: mark.submission.digest for mark in before.students}
    return {
        mark.alias for mark in now.students if mark.submission.digest != digests.get(mark.alias)
    }
