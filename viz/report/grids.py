"""Makes the cells of the tables that the text report and the web page share."""

from collections.abc import Sequence

from playhall.engine.tournament.standings import (
    Overall,
    Rank,
    Standing,
    Standings,
    TableStandings,
    ranking,
)
from playhall.viz.report.figures import NOTHING, decimals_for, figure, percent

Grid = list[list[str]]
"""A row of headings, and then the rows. Here, the first two columns are a number and a name."""
Rows = Sequence[Standing | Overall]


def ranked(standings: Standings, rows: Rows) -> list[Rows]:
    """For each role, its rows, best first. Those that cannot be compared come last."""
    return [
        sorted((rows[index] for index in indexes), key=lambda row: row.rank is None)
        for indexes in ranking(rows, standings.lower_is_better)
    ]


def _standings_grid(rows: Rows, name_heading: str) -> Grid:
    """The grid of one role's rows. A column of ranks or wins is left out if it has none."""
    decimals = decimals_for(*(row.ci95 for row in rows))
    cells = [_cells(row, decimals) for row in rows]
    headings = [
        heading
        for heading in cells[0]
        if heading not in ("wins", "by wins") or any(row[heading] != NOTHING for row in cells)
    ]
    top = [name_heading if heading == "bot" else heading for heading in headings]
    return [top, *([row[heading] for heading in headings] for row in cells)]


def standings_grids(standings: Standings, rows: Rows) -> list[Grid]:
    """A grid for each role, since different roles' scores cannot be compared."""
    by_role = ranked(standings, rows)
    return [_standings_grid(own, own[0].role if len(by_role) > 1 else "bot") for own in by_role]


def _cells(row: Standing | Overall, decimals: int) -> dict[str, str]:
    cells = {
        "rank": rank_words(row.rank),
        "bot": row.name,
        "mean": figure(row.mean, decimals),
        "95%": figure(row.ci95, decimals, "±"),
        "wins": percent(row.wins),
        "by wins": rank_words(row.win_rank),
    }
    if isinstance(row, Overall):
        return cells | {"tables": f"{row.tables:,}", "faults": f"{row.faults:,}"}
    return cells | {
        "sd": figure(row.sd, decimals),
        "games": f"{row.games:,}",
        "faults": f"{row.faults:,}",
        "ms a move": figure(row.ms_per_move, 3),
        "best": f"#{row.best_game}",
        "worst": f"#{row.worst_game}",
    }


def rank_words(rank: Rank | None) -> str:
    if rank is None:
        return NOTHING
    best, worst = rank
    return str(best) if best == worst else f"{best}-{worst}"


def _cross_grid(standings: Standings, table: TableStandings, of_wins: bool) -> Grid:
    """A round robin's shares of wins, or its mean scores. Columns are headed by rows' numbers."""
    assert table.cross_table
    values = table.cross_table.wins if of_wins else table.cross_table.mean
    assert values
    order = [index for own in ranking(table.rows, standings.lower_is_better) for index in own]
    largest = max(abs(value or 0) for line in values for value in line)
    grid = [["", "", *(str(place + 1) for place in range(len(order)))]]
    for place, one in enumerate(order, start=1):
        line = [values[one][other] for other in order]
        cells = [percent(each) if of_wins else figure(each, int(largest < 100)) for each in line]
        grid.append([str(place), table.rows[one].name, *cells])
    return grid


def cross_grids(standings: Standings, table: TableStandings) -> list[tuple[str, Grid]]:
    """A round robin's cross-tables, each with its title. The more telling one is first."""
    if table.cross_table is None or len(table.rows) < 3:  # for two, the standings say it all
        return []
    means = "Each row's mean score against each column", _cross_grid(standings, table, False)
    wins = table.cross_table.wins
    if wins is None or wins == [list(column) for column in zip(*wins, strict=True)]:
        return [means]  # wins are unknown, or each pair has as many
    return [("Each row's wins against each column", _cross_grid(standings, table, True)), means]
