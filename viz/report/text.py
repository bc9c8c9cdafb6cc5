"""Writes standings as plain text, for the terminal."""

from collections.abc import Iterator

from playhall.engine.tournament.standings import Standings
from playhall.viz.report import words
from playhall.viz.report.columns import aligned


def as_text(standings: Standings) -> str:
    return "\n".join(_lines(standings))


def _lines(standings: Standings) -> Iterator[str]:
    yield f"{standings.title}: {words.summary(standings)}"
    for number, table in enumerate(standings.tables, start=1):
        if table.deals:
            yield f"\n{words.table_title(standings, table, number)} ({words.table_size(table)})"
            grid = words.table_grid(words.ranked_rows(standings, table))
            # Only the web page has room for the last two columns, the best and worst games.
            yield from aligned([row[:-2] for row in grid])
            sentences = [*map(words.verdict, table.differences), *words.remarks(table)]
            yield from (f"  {sentence}" for sentence in sentences)
    if standings.overall:
        yield "\nOver all tables"
        yield from aligned(words.overall_grid(words.ranked_overall(standings)))
        yield from (f"  {words.verdict(gap)}" for gap in standings.overall_differences)
        yield f"  {words.overall_note(standings)}"
    if standings.faults:
        yield "\nFaults"
        yield from (f"  {words.fault_sentence(faults)}" for faults in standings.faults)
    if not standings.complete:
        yield f"\n{words.partial_warning(standings)}"
