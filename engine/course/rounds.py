"""Decides who is marked in a round, and on which seed."""

from random import SystemRandom

from msgspec import Struct, structs

from playhall.engine.course.aliases import with_aliases
from playhall.engine.course.assignment import Assignment
from playhall.engine.course.course_folder import CourseFolder
from playhall.engine.course.downloads.reading import Download
from playhall.engine.course.records import Mark, Round, Submission
from playhall.engine.support.errors import BadInput
from playhall.engine.support.seeds import MAX_SEED
from playhall.engine.support.text import searchable

_ALONE = "a bot checked alone"
"""The key of a bot that is no part of a class. It stays the same if its file is renamed."""


class Entrant(Struct, frozen=True):
    submission: Submission
    alias: str
    handed_in: int
    """The last round whose download had the student in it."""


class RoundPlan(Struct, frozen=True):
    number: int
    seed: int
    entrants: tuple[Entrant, ...]
    """In the order of their names."""


def plan_round(
    folder: CourseFolder, assignment: Assignment, download: Download, seed: int | None
) -> RoundPlan:
    """Settle the round, and keep any new secret seed and aliases in `folder.course`, unsaved.

    The same download as last time is the same round. A student who is not in this download keeps
    their place, with what they last handed in. `seed` is the one that the user gave, if any.
    """
    course = folder.course
    submissions = download.submissions
    if download.is_one_bot and course.seed is None:
        seed = assignment.seed if seed is None else seed
        submissions = (structs.replace(submissions[0], key=_ALONE),)
    else:
        seed = course.seed = _secret_seed(folder, seed)
    latest = folder.rounds[-1] if folder.rounds else None
    number = len(folder.rounds) + (0 if latest and _is_download_of(latest, submissions) else 1)
    keys = {_ALONE, *(each.key for each in submissions)}
    absent = [
        mark for mark in (latest.students if latest else ()) if mark.submission.key not in keys
    ]
    course.aliases = with_aliases(course.aliases, submissions, seed)
    entrants = [Entrant(each, course.aliases[each.key], number) for each in submissions]
    entrants += _carried_over(absent, {each.student.casefold() for each in submissions})
    entrants.sort(key=lambda each: (searchable(each.submission.student), each.submission.key))
    return RoundPlan(number, seed, tuple(entrants))


def _secret_seed(folder: CourseFolder, given: int | None) -> int:
    kept = folder.course.seed
    if kept is None:
        # All 64 bits, as a student who is shown a deal can try out seeds at leisure.
        return SystemRandom().randint(0, MAX_SEED) if given is None else given
    if given not in (None, kept):
        raise BadInput(
            f"The marks in {folder.path} come from another seed, which is kept there.\n"
            "Leave out --seed, or choose another folder for --out."
        )
    return kept


def _is_download_of(earlier: Round, submissions: tuple[Submission, ...]) -> bool:
    present = [mark.submission for mark in earlier.students if mark.handed_in == earlier.number]
    return {(each.key, each.digest) for each in present} == {
        (each.key, each.digest) for each in submissions
    }


def _carried_over(absent: list[Mark], names: set[str]) -> list[Entrant]:
    """The absent students. One whose name a newcomer has is told apart by their alias."""
    entrants = []
    for mark in absent:
        submission = mark.submission
        if submission.student.casefold() in names:
            submission = structs.replace(submission, student=f"{mark.student} ({mark.alias})")
        entrants.append(Entrant(submission, mark.alias, mark.handed_in))
    return entrants
