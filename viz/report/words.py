"""Makes the sentences and table cells that the text report and the web page share."""

import math
from collections.abc import Iterator

from playhall.engine.support.text import counted, listed
from playhall.engine.tournament.intervals import MIN_DEALS
from playhall.engine.tournament.standings import (
    BotFaults,
    Difference,
    Overall,
    Standing,
    Standings,
    TableStandings,
    ranking,
)

NOTHING = "-"
Grid = list[list[str]]
"""A row of headings, and then the rows."""


def summary(standings: Standings) -> str:
    better = "Lower" if standings.lower_is_better else "Higher"
    return f"{counted(standings.played, 'game')}, seed {standings.seed}. {better} is better."


def partial_warning(standings: Standings) -> str:
    return (
        f"These standings are partial: {standings.played:,} of {counted(standings.planned, 'game')}"
        ". Stopping at a lucky moment misleads, so finish the run before you trust them."
    )


def table_title(standings: Standings, table: TableStandings, number: int) -> str:
    if len(standings.tables) == 1:
        return table.label[:1].upper() + table.label[1:] or "Standings"
    parts = [table.label] if table.label else []
    if sum(other.label == table.label for other in standings.tables) > 1:
        parts.append(listed((row.bot for row in table.rows), 3))
    return f"Table {number}: {'; '.join(parts)}" if parts else f"Table {number}"


def table_size(table: TableStandings) -> str:
    if table.deals < table.planned_deals:
        return f"{table.deals:,} of {counted(table.planned_deals, 'deal')}"
    return counted(table.deals, "deal")


def decimals_for(*widths: float | None) -> int:
    """Enough decimals to show two significant figures of the narrowest interval."""
    narrowest = min(filter(None, widths), default=1.0)
    return min(6, max(1, 1 - math.floor(math.log10(narrowest))))


def figure(value: float | None, decimals: int, before: str = "") -> str:
    return NOTHING if value is None else f"{before}{value:,.{decimals}f}"


def ranked_rows(standings: Standings, table: TableStandings) -> list[Standing]:
    """A table's rows, role by role, with the best of each role first."""
    by_role = ranking(table.rows, standings.lower_is_better)
    return [table.rows[index] for indexes in by_role for index in indexes]


def ranked_overall(standings: Standings) -> list[Overall]:
    """The overall rows, role by role, with the best of each role first.

    Bots that sat at the most tables come before the rest, since only they can be compared.
    """
    ranked = []
    for indexes in ranking(standings.overall, standings.lower_is_better):
        rows = [standings.overall[index] for index in indexes]
        ranked += sorted(rows, key=lambda row: -row.tables)
    return ranked


def table_grid(rows: list[Standing]) -> Grid:
    decimals = decimals_for(*(row.ci95 for row in rows))
    headings = ["bot", "role", "mean", "95%", "sd", "games", "faults", "ms a move", "best", "worst"]
    cells = [
        [
            row.bot,
            row.role,
            figure(row.mean, decimals),
            figure(row.ci95, decimals, "±"),
            figure(row.sd, decimals),
            f"{row.games:,}",
            f"{row.faults:,}",
            figure(row.ms_per_move, 3),
            f"#{row.best_game}",
            f"#{row.worst_game}",
        ]
        for row in rows
    ]
    return _without_a_lone_role([headings, *cells])


def overall_grid(rows: list[Overall]) -> Grid:
    decimals = decimals_for(*(row.ci95 for row in rows))
    cells = [
        [
            row.bot,
            row.role,
            figure(row.mean, decimals),
            figure(row.ci95, decimals, "±"),
            f"{row.tables:,}",
            f"{row.faults:,}",
        ]
        for row in rows
    ]
    return _without_a_lone_role([["bot", "role", "mean", "95%", "tables", "faults"], *cells])


def _without_a_lone_role(grid: Grid) -> Grid:
    """Drop the column of roles if every row has the same role."""
    if len({row[1] for row in grid[1:]}) > 1:
        return grid
    return [[row[0], *row[2:]] for row in grid]


def overall_note(standings: Standings) -> str:
    note = "Each figure is the mean of a bot's means, so tables with larger scores weigh more."
    if any(row.tables < len(standings.tables) for row in standings.overall):
        note += " Compare only bots that sat at the same tables."
    return note


def verdict(difference: Difference) -> str:
    """A sentence that says whether one bot is shown to be better than another."""
    bot = difference.bot
    other = difference.other
    decimals = decimals_for(difference.ci95)
    gap = figure(difference.mean, decimals if difference.ci95 else 2)
    if difference.verdict == "too few deals":
        return f"{bot} against {other}: {gap} apart, but not established with so few deals."
    if difference.verdict == "constant":
        if not difference.mean:
            return f"{bot} and {other} tied, however the deals fell. No difference is established."
        return f"{bot} beat {other} by exactly {gap}, however the deals fell."
    gap += figure(difference.ci95, decimals, " ± ")
    if difference.verdict == "established":
        return f"{bot} is better than {other}, by {gap}."
    return f"{bot} against {other}: {gap} apart. The difference is not established."


def remarks(table: TableStandings) -> Iterator[str]:
    """Sentences that explain any missing intervals."""
    if table.deals < MIN_DEALS:
        yield f"An interval needs {MIN_DEALS} whole deals or more. Raise --games."
    elif alike := [row.bot for row in table.rows if row.ci95 is None]:
        yield (
            f"No interval for {listed(alike)}: every deal gave the same result, "
            "which may be one game repeated."
        )


def fault_sentence(faults: BotFaults) -> str:
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in faults.kinds.items())
    return (
        f"{faults.bot}: {counted(sum(faults.kinds.values()), 'fault')} ({kinds}). The first was in "
        f"game {faults.first_game}, step {faults.first_step}: {faults.first_message}"
    )
