"""Writes each student's feedback: a folder that stands alone, and names classmates only by alias.

index.html is the latest round, and round-N.html stays as that round left it.
"""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from playhall.engine.contract.registry import load_game
from playhall.engine.course.blocks import Venue
from playhall.engine.course.graded import Graded
from playhall.engine.course.records import League, LeagueRow, Mark, Round, RungResult
from playhall.engine.course.start_check import YOUR_BOT
from playhall.engine.support.errors import BadInput
from playhall.engine.support.launcher import public_command
from playhall.engine.support.text import clean, listed
from playhall.engine.support.worker_map import map_in_workers
from playhall.engine.tournament.local_pool import cores
from playhall.viz.course.feedback_findings import Findings, Inquiry, Subject
from playhall.viz.course.feedback_games import MarkedTable
from playhall.viz.course.feedback_ladder import ladder_of
from playhall.viz.course.feedback_paths import PathHider
from playhall.viz.course.handout import home_of
from playhall.viz.course.page import render_page, write_page
from playhall.viz.report.figures import decimals_for

FOLDER = "feedback"
LEADERS, NEIGHBOURS = 3, 2
"""Of the league, a student is shown so many rows at the top, and on each side of their own."""


class PastRound(Struct, frozen=True):
    round: Round
    mark: Mark
    row: LeagueRow | None


def write_feedback(graded: Graded, venue: Venue) -> Path:
    """Returns the folder that holds each student's own. Raises BadInput if it cannot be written."""
    pages = _Pages(graded)
    marks_by_subject: dict[Subject | None, list[Mark]] = defaultdict(list)
    for mark in graded.latest.students:
        marks_by_subject[_subject(graded, mark)].append(mark)
    total, done = len(graded.latest.students), 0
    for marks, findings in _with_findings(graded, marks_by_subject, venue.jobs or cores()):
        for mark in marks:
            pages.write(mark, findings)
            if findings and findings.failures:
                lacks = listed(findings.failures)
                venue.tell(f"The feedback for {clean(mark.student)} lacks {lacks}.")
        done += len(marks)
        venue.progress("Writing feedback", done, total)
    return graded.folder / FOLDER


def _focus_of(mark: Mark) -> RungResult | None:
    """The rung to learn from: the first that was missed for want of skill, or else the last."""
    played = [rung for rung in mark.rungs if rung.folder and rung.games]
    missed = [rung for rung in played if rung.verdict == "missed" and rung.target is not None]
    return next(iter(missed or reversed(played)), None)


def _subject(graded: Graded, mark: Mark) -> Subject | None:
    """None if the student has no games to look into."""
    focus = _focus_of(mark)
    if focus is None or mark.submission.digest not in graded.entries:
        return None
    games: dict[str, int] = {}
    for rung in mark.rungs:
        if rung.folder and rung.games:
            games[rung.folder] = max(rung.games, games.get(rung.folder, 0))
    return Subject(
        digest=mark.submission.digest,
        tables=tuple(MarkedTable(folder, count) for folder, count in games.items()),
        focus=MarkedTable(focus.folder, games[focus.folder]),
        rival=MarkedTable(focus.rival_folder, focus.games) if focus.rival_folder else None,
        measure=focus.measure,
    )


def _with_findings(
    graded: Graded, marks_by_subject: dict[Subject | None, list[Mark]], jobs: int
) -> Iterator[tuple[list[Mark], Findings | None]]:
    waiting = []
    for subject, marks in marks_by_subject.items():
        if subject is None:
            yield marks, None
            continue
        inquiry = Inquiry(
            subject=subject,
            entry=graded.entries[subject.digest],
            sandbox=graded.sandbox,
            course_folder=graded.folder,
            assignment_folder=graded.assignment.path.parent,
            replay_folders=tuple(_folder_of(graded, mark) / "replays" for mark in marks),
        )
        if stored := inquiry.stored():
            yield marks, stored
        else:
            waiting.append(inquiry)
    for inquiry, findings in zip(waiting, _find_all(waiting, jobs), strict=True):
        yield marks_by_subject[inquiry.subject], findings


def _find_all(inquiries: Sequence[Inquiry], jobs: int) -> Iterator[Findings]:
    """In order. If a worker dies, that costs one submission its findings, and the rest go on."""
    done = 0
    while rest := inquiries[done:]:
        try:
            with contextlib.closing(
                map_in_workers(Inquiry.find, rest, min(jobs, len(rest)))
            ) as each:
                for findings in each:
                    done += 1
                    yield findings
        except BadInput as error:
            done += 1
            yield Findings(failures=[f"its faults, habits and replays ({error})"])


def _folder_of(graded: Graded, mark: Mark) -> Path:
    return graded.folder / FOLDER / mark.student


class _Pages:
    def __init__(self, graded: Graded) -> None:
        self._graded = graded
        self._game = load_game(graded.assignment.game)
        self._hide_paths = PathHider([], [graded.folder, graded.assignment.path.parent])
        self._history: dict[str, list[PastRound]] = defaultdict(list)
        for each in graded.rounds:
            rows = {row.alias: row for row in each.league.rows} if each.league else {}
            for mark in each.students:
                self._history[mark.alias].append(PastRound(each, mark, rows.get(mark.alias)))

    def write(self, mark: Mark, findings: Findings | None) -> None:
        latest, folder = self._graded.latest, _folder_of(self._graded, mark)
        history = self._history[mark.alias]
        row = history[-1].row
        league_rows = _rows_around(latest.league, row) if latest.league and row else []
        html = render_page(
            "feedback",
            styles=["feedback.css"],
            assignment=self._graded.assignment,
            game=self._game,
            round=latest,
            mark=mark,
            hide_paths=self._hide_paths,
            ladder=ladder_of(mark.rungs, self._game.lower_is_better),
            focus=_focus_of(mark),
            findings=findings,
            row=row,
            league_rows=league_rows,
            decimals=decimals_for(*(each.ci95 for each in league_rows if each)),
            history=history,
            kept={
                past.round.number
                for past in history[:-1]
                if (folder / f"round-{past.round.number}.html").is_file()
            },
            review=self._review_command(mark),
            check=self._check_command(mark),
        )
        write_page(folder / f"round-{latest.number}.html", html)
        write_page(folder / "index.html", html)

    def _check_command(self, mark: Mark) -> str:
        folder = home_of(self._graded.assignment).name
        return public_command("grade", f"./{folder}", f"./{mark.main_file or 'mine.py'}")

    def _review_command(self, mark: Mark) -> str:
        """Only a student who checks their own bot has the folder of its games."""
        latest, focus = self._graded.latest, _focus_of(mark)
        if not (focus and latest.practice and len(latest.students) == 1):
            return ""
        folder, here = self._graded.folder.resolve(), Path.cwd().resolve()
        shown = folder.relative_to(here if folder.is_relative_to(here) else folder.parent)
        games = (shown / focus.folder).as_posix()
        return public_command("review", games, "--bot", YOUR_BOT)


def _rows_around(league: League, own: LeagueRow) -> list[LeagueRow | None]:
    """The leaders, and those near `own`. None stands for the rows between."""
    place = league.rows.index(own)
    first, end = max(0, place - NEIGHBOURS), place + NEIGHBOURS + 1
    if first <= LEADERS + 1:
        return [*league.rows[:end]]
    return [*league.rows[:LEADERS], None, *league.rows[first:end]]
