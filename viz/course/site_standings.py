"""Words a league's standings for its site."""

from collections.abc import Sequence

from msgspec import Struct

from playhall.engine.course.records import League, LeagueRow, Round
from playhall.viz.report.figures import decimals_for, figure, percent
from playhall.viz.session.result.places import place_words


class Placing(Struct, frozen=True):
    """One bot's line of the standings."""

    alias: str
    place: int
    """By its mean, from 1. Equal means share a place."""
    is_joint: bool
    rank: tuple[int, int]
    mean: str
    margin: str
    wins: str
    before: int | None
    """Its place in the league before this one, if it had one."""

    @property
    def climb(self) -> int:
        return self.before - self.place if self.before else 0

    @property
    def place_words(self) -> str:
        return "joint " * self.is_joint + ordinal(self.place)

    @property
    def rank_words(self) -> str:
        return " to ".join(map(ordinal, dict.fromkeys(self.rank)))


class SiteStandings(Struct, frozen=True):
    placings: list[Placing]
    """Best first."""
    by_wins: bool
    fewer_is_better: bool
    apart: bool
    heats: int
    games: int
    """Of each bot."""
    left_out: int
    has_earlier: bool

    @property
    def aliases(self) -> list[str]:
        return [each.alias for each in self.placings]

    @property
    def parts_nobody(self) -> bool:
        return all(each.rank == (1, len(self.placings)) for each in self.placings)


def ordinal(place: int) -> str:
    return place_words(place, ())


def places_in(league: League) -> dict[str, int]:
    """By alias."""
    first_with: dict[float, int] = {}
    return {
        row.alias: first_with.setdefault(row.mean, place)
        for place, row in enumerate(league.rows, start=1)
    }


def standings_of(rounds: Sequence[Round], lower_is_better: bool) -> SiteStandings:
    """Those of the last of these rounds, which must have a league."""
    *earlier, league = [each.league for each in rounds if each.league]
    places = places_in(league)
    before = places_in(earlier[-1]) if earlier else {}
    all_places = list(places.values())
    by_wins = league.measure == "wins"
    scale, unit = (100, "%") if by_wins else (1, "")
    decimals = 1 if by_wins else min(2, decimals_for(*(row.ci95 for row in league.rows)))

    def placing(row: LeagueRow) -> Placing:
        return Placing(
            alias=row.alias,
            place=places[row.alias],
            is_joint=all_places.count(places[row.alias]) > 1,
            rank=row.rank,
            mean=figure(row.mean * scale, decimals) + unit,
            margin=figure(row.ci95 * scale, decimals, "±") if row.ci95 else "",
            wins=percent(row.wins),
            before=before.get(row.alias),
        )

    return SiteStandings(
        placings=[placing(row) for row in league.rows],
        by_wins=by_wins,
        fewer_is_better=lower_is_better and not by_wins,
        apart=league.apart,
        heats=league.heats,
        games=league.rows[0].games,
        left_out=len(league.left_out),
        has_earlier=bool(earlier),
    )
