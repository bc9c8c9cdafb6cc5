"""Cuts a cross-table into bands of neighbours, so that a page grows only as fast as the class."""

import math
from itertools import pairwise

from msgspec import Struct

from playhall.engine.course.records import League
from playhall.engine.support.sheets import as_sheet
from playhall.viz.course.site_standings import Placing, SiteStandings

MOST_IN_A_BAND = 32
_SHADES = 4
_DEEPEST_AT = 0.3
"""A share this far from a half gets the deepest shade."""


class Cell(Struct, frozen=True):
    percent: int
    shade: str
    """A class in site_charts.css."""


class Band(Struct, frozen=True):
    first: int
    last: int
    """The lines of the standings that it runs between, from 1."""
    placings: list[Placing]
    cells: list[list[Cell | None]]


def bands_of(league: League, standings: SiteStandings) -> list[Band]:
    shares, bots = league.cross_table.wins, len(league.rows)
    if shares is None:
        return []
    count = math.ceil(bots / MOST_IN_A_BAND)
    return [
        Band(
            start + 1,
            end,
            standings.placings[start:end],
            [[_cell(share) for share in line[start:end]] for line in shares[start:end]],
        )
        for start, end in pairwise(bots * index // count for index in range(count + 1))
    ]


def cross_table_sheet(league: League) -> bytes:
    """The whole table, in percent."""
    aliases = [row.alias for row in league.rows]
    lines = [
        [alias, *(None if share is None else round(100 * share) for share in line)]
        for alias, line in zip(aliases, league.cross_table.wins or (), strict=False)
    ]
    return as_sheet([["Did better than (%)", *aliases], *lines])


def _cell(share: float | None) -> Cell | None:
    if share is None:
        return None
    depth = min(_SHADES, round(abs(share - 0.5) / _DEEPEST_AT * _SHADES))
    side = "ahead" if share > 0.5 else "behind"
    return Cell(round(100 * share), f"{side}{depth}" if depth else "level")
