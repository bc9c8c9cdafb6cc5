"""Writes standings as plain text, for the terminal."""

import textwrap
from collections.abc import Iterable, Iterator

from playhall.engine.tournament.standings import Standings, TableStandings
from playhall.viz.report import verdicts, words
from playhall.viz.report.columns import aligned, text_width
from playhall.viz.report.grids import Grid, cross_grids, standings_grids

_COLUMNS = 80
_ONLY_ON_THE_PAGE = ("best", "worst")
_FIRST_TO_GO = ("sd", "games", "ms a move")
"""The columns that make room for long names."""
_FEWEST_OPPONENTS = 3
_LEGEND = (
    "A rank such as 2-5 is the range that a bot's true place lies in. Ranks and leads allow for "
    "all of the run's comparisons, and a mean's 95% does not. Wins are the share of a bot's seats "
    "that were among a game's winners."
)


def as_text(standings: Standings) -> str:
    return "\n".join(_lines(standings))


def _lines(standings: Standings) -> Iterator[str]:
    yield from wrapped([f"{standings.title}: {words.summary(standings)}"], "")
    for number, table in enumerate(standings.tables, start=1):
        if table.deals:
            size = words.table_size(standings, table)
            yield f"\n{words.table_title(standings, table, number)} ({size})"
            for grid in standings_grids(standings, table.rows):
                yield from _fitted(grid)
            yield from wrapped(verdicts.of_table(standings, table))
            yield from _cross_table(standings, table)
    if standings.overall:
        yield "\nOver all tables"
        for grid in standings_grids(standings, standings.overall):
            yield from _fitted(grid)
        yield from wrapped([*verdicts.of_overall(standings), words.overall_note(standings)])
    if any(table.differences for table in standings.tables):
        yield ""
        yield from wrapped([_LEGEND], "")
    if outlook := verdicts.outlook(standings):
        yield ""
        yield from wrapped([outlook], "")
    if standings.faults:
        yield "\nFaults"
        yield from (f"  {words.fault_sentence(faults)}" for faults in standings.faults)
    if not standings.complete:
        yield ""
        yield from wrapped([words.partial_warning(standings)], "")


def wrapped(sentences: Iterable[str], indent: str = "  ") -> Iterator[str]:
    wrapper = textwrap.TextWrapper(
        _COLUMNS,
        initial_indent=indent,
        subsequent_indent=indent * 2,
        break_long_words=False,
        break_on_hyphens=False,
    )
    for sentence in sentences:
        yield from wrapper.wrap(sentence)


def _fitted(grid: Grid) -> list[str]:
    """A grid of standings, without the columns that do not fit. Names are never cut."""
    for dropped in range(len(_FIRST_TO_GO) + 1):
        gone = {*_ONLY_ON_THE_PAGE, *_FIRST_TO_GO[:dropped]}
        kept = [index for index, heading in enumerate(grid[0]) if index < 2 or heading not in gone]
        lines = list(aligned([[row[index] for index in kept] for row in grid], names_at=1))
        if text_width(lines[0]) <= _COLUMNS:
            break
    return lines


def _cross_table(standings: Standings, table: TableStandings) -> Iterator[str]:
    """Every bot against as many of the leaders as fit."""
    if not (grids := cross_grids(standings, table)):
        return
    title, grid = grids[0]
    width = 1
    fitting = 0
    for column in zip(*grid, strict=True):
        width += 1 + max(map(text_width, column))
        fitting += width <= _COLUMNS
    shown = max(_FEWEST_OPPONENTS, fitting - 2)
    yield f"\n  {title}"
    yield from aligned([row[: 2 + shown] for row in grid], names_at=1, between=" ")
    if shown < len(table.rows):
        yield f"  Only the first {shown} columns fit. The report of --out has them all."
