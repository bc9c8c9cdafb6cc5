"""Writes teacher.html: everything about a round, with real names, lateness and flags."""

from pathlib import Path
from statistics import fmean, median
from urllib.parse import quote

from playhall.engine.contract.registry import load_game
from playhall.engine.course.graded import Graded
from playhall.engine.course.records import Mark
from playhall.engine.support.text import searchable
from playhall.viz.course.feedback import FOLDER
from playhall.viz.course.feedback_ladder import TONES
from playhall.viz.course.gradebook import Filled
from playhall.viz.course.page import render_page, write_page
from playhall.viz.course.teacher_figures import ladder_remarks, lines_of, rung_counts, spread_of

FILE = "teacher.html"
_BESIDE_IT = {"site/index.html": "Site", "grades.csv": "grades.csv"}


def write_teacher_page(graded: Graded, filled: Filled | None) -> Path:
    """Write it after the site and the sheets, which it links to. Raises BadInput."""
    marks = graded.latest.students
    given = [mark.points for mark in marks] or [0]
    links = {path: name for path, name in _BESIDE_IT.items() if (graded.folder / path).is_file()}
    html = render_page(
        "teacher",
        styles=["teacher.css"],
        script="teacher.js",
        assignment=graded.assignment,
        game=load_game(graded.assignment.game),
        round=graded.latest,
        rounds=graded.rounds,
        lines=lines_of(graded.rounds),
        mean=fmean(given),
        median=median(given),
        spread=spread_of(marks, graded.assignment.out_of),
        rungs=rung_counts(marks),
        remarks=ladder_remarks(marks),
        filled=filled,
        links=links,
        tones=TONES,
        link_to=_link_to,
        search_words=_search_words,
    )
    write_page(graded.folder / FILE, html)
    return graded.folder / FILE


def _link_to(mark: Mark) -> str:
    return f"{FOLDER}/{quote(mark.student, safe='', errors='replace')}/index.html"


def _search_words(mark: Mark) -> str:
    return searchable(" ".join([mark.student, mark.alias, *mark.submission.ids.values()]))
