"""Grades one round: starts the bots, plays the rungs and the league, and saves the marks."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from msgspec import structs

from playhall.engine.contract.registry import load_game
from playhall.engine.course.assignment import Assignment
from playhall.engine.course.blocks import Venue
from playhall.engine.course.course_folder import CourseFolder
from playhall.engine.course.flags import flags_of
from playhall.engine.course.graded import Graded
from playhall.engine.course.league import play_league
from playhall.engine.course.records import League, Mark, Round
from playhall.engine.course.rounds import Entrant, RoundPlan
from playhall.engine.course.rung_verdicts import not_played
from playhall.engine.course.rungs import Climb, climb
from playhall.engine.course.start_check import Started, check_own_bots, start_all
from playhall.engine.players.entries import Entry

_LEFT_OUT = {"no-bot": "No bot was found.", "cannot-start": "It could not start."}
_GAVE_UP = "It timed out or died in too many games."


def grade(
    folder: CourseFolder,
    assignment: Assignment,
    plan: RoundPlan,
    venue: Venue,
    unranked: Collection[str] = (),
) -> Graded:
    """Grade the round, and save it. If this is stopped, the next call plays only what is left.

    `unranked` are the aliases of those who stay out of the league.
    """
    check_own_bots(venue, assignment)
    folder.save_course()
    kept = [each.submission for each in plan.entrants if not each.submission.problem]
    started = start_all(venue, assignment, list(dict.fromkeys(each.digest for each in kept)))
    entries = {digest: each.entry for digest, each in started.items() if each.entry}
    climbs = climb(venue, assignment, entries)
    marks = [_mark(assignment, entrant, started, climbs) for entrant in plan.entrants]
    flags = flags_of(folder.path, assignment, marks)
    marks = [structs.replace(mark, flags=flags.get(mark.submission.key, ())) for mark in marks]
    is_new = plan.number > len(folder.rounds)
    folder.save_round(
        Round(
            plan.number,
            f"{datetime.now().astimezone():%Y-%m-%d}" if is_new else folder.rounds[-1].date,
            sandbox="bubblewrap" if venue.sandbox else None,
            practice=plan.seed == assignment.seed,
            students=tuple(marks),
            league=_league(venue, assignment, marks, entries, unranked),
            assignment=assignment.name,
        )
    )
    return Graded(assignment, folder.path, tuple(folder.rounds), entries, venue.sandbox)


def _mark(
    assignment: Assignment,
    entrant: Entrant,
    started: Mapping[str, Started],
    climbs: Mapping[str, Climb],
) -> Mark:
    submission = entrant.submission
    bot = (
        Started("no-bot", submission.problem) if submission.problem else started[submission.digest]
    )
    if bot.entry:
        climbed = climbs[submission.digest]
    else:
        game = load_game(assignment.game)
        climbed = Climb(dict(enumerate(not_played(rung, game) for rung in assignment.rungs)))
    remarks = dict.fromkeys([*submission.remarks, *bot.remarks])  # one carried over has both
    points = round(sum(rung.points for rung in climbed.rungs), 6)
    return Mark(
        student=submission.student,
        alias=entrant.alias,
        points=points,
        out_of=assignment.out_of,
        status=bot.status,
        reason=bot.reason or ("" if points else _why_no_points(climbed)),
        faults=climbed.faults,
        submission=structs.replace(submission, remarks=tuple(remarks)),
        handed_in=entrant.handed_in,
        rungs=climbed.rungs,
        language=bot.language,
        main_file=bot.main_file,
        gave_up=climbed.gave_up,
    )


def _why_no_points(climbed: Climb) -> str:
    if climbed.gave_up:
        return f"{_GAVE_UP} The feedback says where."
    if climbed.faults:
        return "It had faults, and reached no rung. The feedback explains each fault."
    return "It reached no rung. The feedback says what to try first."


def _league(
    venue: Venue,
    assignment: Assignment,
    marks: Sequence[Mark],
    entries: Mapping[str, Entry],
    unranked: Collection[str],
) -> League | None:
    if assignment.league is None:
        return None
    entrants = {}
    left_out = {}
    for mark in sorted(marks, key=lambda mark: mark.alias):  # their order must not tell their names
        if mark.status != "ok":
            left_out[mark.alias] = _LEFT_OUT[mark.status]
        elif mark.gave_up:
            left_out[mark.alias] = _GAVE_UP
        elif mark.alias in unranked:
            left_out[mark.alias] = "The teacher left it out."
        else:
            entrants[mark.alias] = entries[mark.submission.digest]
    return play_league(venue, assignment, entrants, left_out)
