"""Decides who is marked in a round, and on which seed."""

from collections.abc import Iterable
from random import SystemRandom

from msgspec import Struct, structs

from playhall.engine.course.aliases import with_aliases
from playhall.engine.course.assignment import Assignment
from playhall.engine.course.course_folder import CourseFolder
from playhall.engine.course.downloads.reading import Download
from playhall.engine.course.records import Mark, Round, Submission
from playhall.engine.course.returning import with_earlier_keys
from playhall.engine.support.errors import BadInput, suggestion
from playhall.engine.support.seeds import MAX_SEED
from playhall.engine.support.text import listed, quoted, searchable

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
    remarks: tuple[str, ...]
    """What the teacher may not expect."""


def plan_round(
    folder: CourseFolder, assignment: Assignment, download: Download, seed: int | None
) -> RoundPlan:
    """Settle the round, and keep any new secret seed and aliases in `folder.course`, unsaved.

    The same download as last time is the same round. A student who is not in this download keeps
    their place, with what they last handed in. `seed` is the one that the user gave, if any.
    """
    course = folder.course
    marks = folder.rounds[-1].students if folder.rounds else ()
    earlier = [mark for mark in marks if mark.submission.key != _ALONE]
    if download.is_one_bot and course.seed is None:
        seed = assignment.seed if seed is None else seed
        submissions: tuple[Submission, ...] = (
            structs.replace(download.submissions[0], key=_ALONE),
        )
    else:
        seed = course.seed = _secret_seed(folder, seed)
        before = [mark.submission for mark in earlier]
        submissions = with_earlier_keys(download.submissions, before, download.is_one_bot)
    course.aliases = with_aliases(course.aliases, submissions, seed)
    keys = {each.key for each in submissions}
    absent = [mark for mark in earlier if mark.submission.key not in keys]
    alike = [each.number for each in folder.rounds if _is_round_of(each, assignment, submissions)]
    number = len(folder.rounds) + (len(folder.rounds) not in alike)

    remarks = []
    if alike and earlier and alike[-1] != number:
        remarks.append(
            f"This is the download of round {alike[-1]}, so it takes the place of newer work. "
            "To undo that, grade the newest download again."
        )
    if absent and (last := folder.rounds[-1].assignment) != assignment.name:
        remarks.append(f"The last round was of {last}. Nobody's work is carried over from it.")
        absent = []
    elif absent and not download.is_one_bot:
        names = listed(mark.student for mark in absent)
        remarks.append(f"Not in this download, and marked on their earlier work: {names}.")
    entrants = [Entrant(each, course.aliases[each.key], number) for each in submissions]
    entrants += _carried_over(absent, {each.student.casefold() for each in submissions})
    entrants.sort(key=lambda each: (searchable(each.submission.student), each.submission.key))
    return RoundPlan(number, seed, tuple(entrants), tuple(remarks))


def aliases_of(plan: RoundPlan, names: Iterable[str]) -> set[str]:
    """The alias of each student who is named, as in the download or by alias. Raises BadInput."""
    alias_of = {each.alias: each.alias for each in plan.entrants}
    alias_of |= {each.submission.student: each.alias for each in plan.entrants}
    folded = {name.casefold(): alias for name, alias in alias_of.items()}
    aliases = set()
    for name in names:
        if name.casefold() not in folded:
            raise BadInput(
                f"No student is called {quoted(name)}.{suggestion(name, alias_of)} "
                "Give a name or an alias from grades.csv."
            )
        aliases.add(folded[name.casefold()])
    return aliases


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


def _is_round_of(earlier: Round, assignment: Assignment, download: Iterable[Submission]) -> bool:
    present = [mark.submission for mark in earlier.students if mark.handed_in == earlier.number]
    then, now = ({(each.key, each.digest) for each in group} for group in (present, download))
    return then == now and earlier.assignment == assignment.name


def _carried_over(absent: list[Mark], names: set[str]) -> list[Entrant]:
    """The absent students. One whose name a newcomer has is told apart by their alias."""
    entrants = []
    for mark in absent:
        submission = mark.submission
        if submission.student.casefold() in names:
            submission = structs.replace(submission, student=f"{mark.student} ({mark.alias})")
        entrants.append(Entrant(submission, mark.alias, mark.handed_in))
    return entrants
