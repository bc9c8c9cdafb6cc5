"""Writes site/, which a teacher can publish as it is. See docs/league.md.

Templates are given only what is worked out here from a League and from counts of rungs. They never
see a Mark, which has real names.
"""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from playhall.engine.contract.registry import load_game
from playhall.engine.course.graded import Graded
from playhall.viz.course.page import render_page, with_way_back, write_page
from playhall.viz.course.site_cross_table import bands_of, cross_table_sheet
from playhall.viz.course.site_games import shown_games
from playhall.viz.course.site_podium import podium_of
from playhall.viz.course.site_progress import progress_of, rung_counts
from playhall.viz.course.site_standings import standings_of

_OUR_FILES = ("podium.html", "round-*.html", "round-*.csv", "games/round-*.html")
"""Any other file in the folder is the teacher's, such as a CNAME."""


def write_site(graded: Graded) -> Path:
    """Write every round's pages, and return the path of the first page. Raises BadInput."""
    site = graded.folder / "site"
    stale = {path for pattern in _OUR_FILES for path in site.glob(pattern)}
    for index in range(len(graded.rounds)):
        for name, content in _files_of_round(graded, index):
            write_page(site / name, content)
            stale.discard(site / name)
    for path in stale:
        with contextlib.suppress(OSError):
            path.unlink()
    return site / "index.html"


def _files_of_round(graded: Graded, index: int) -> Iterator[tuple[str, str | bytes]]:
    """Each file's name and content. A page comes after the files that it links to."""
    game = load_game(graded.assignment.game)
    so_far = graded.rounds[: index + 1]
    this = so_far[-1]
    pages = {each.number: f"round-{each.number}.html" for each in graded.rounds}
    pages[graded.latest.number] = "index.html"
    values: dict[str, object] = {
        "title": graded.assignment.title,
        "game": game.title,
        "number": this.number,
        "date": this.date,
        "pages": pages,
        "is_latest": this is graded.latest,
        "students": len(this.students),
        "rungs": rung_counts(so_far),
        "wants_league": graded.assignment.league is not None,
        "standings": None,
    }
    if league := this.league:
        standings = standings_of(so_far, game.lower_is_better)
        games = shown_games(graded.folder, this.number, league, standings)
        back = f"../{pages[this.number]}", f"Round {this.number}"
        yield from ((each.file, with_way_back(each.html, *back)) for each in games)
        sheet = f"round-{this.number}.csv"
        yield sheet, cross_table_sheet(league)
        values |= {
            "standings": standings,
            "bands": bands_of(league, standings),
            "sheet": sheet,
            "progress": progress_of(so_far, standings),
            "games": games,
        }
        if this is graded.latest:
            yield (
                "podium.html",
                render_page(
                    "site_podium",
                    styles=["site_podium.css"],
                    script="site_podium.js",
                    podium=podium_of(standings),
                    **values,
                ),
            )
    styles = ["site.css", "site_standings.css", "site_charts.css"]
    yield pages[this.number], render_page("site_round", styles=styles, script="site.js", **values)
