"""Decides who is marked in a round, and on which seed."""

from collections.abc import Iterable
from random import SystemRandom

from msgspec import Struct, structs

from playhall.engine.course.aliases import with_aliases
from playhall.engine.course.assignment import Assignment
from playhall.engine.course.course_folder import Course, CourseFolder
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
    if download.is_one_bot and course.seed is None:
        seed = assignment.seed if seed is None else seed
        submissions = tuple(structs.replace(each, key=_ALONE) for each in download.submissions)
    else:
        seed = course.seed = _secret_seed(folder, seed)
        known = {mark.submission.key: mark.submission for mark in _class_marks(folder.rounds)}
        submissions = with_earlier_keys(
            download.submissions, [*known.values()], download.is_one_bot
        )
    course.aliases = with_aliases(course.aliases, submissions, seed)
    rounds = [each for each in folder.rounds if each.assignment == assignment.name]
    alike = [each for each in rounds if _handed_in(each) == _versions(submissions)]
    remarks = []
    number = len(folder.rounds) + 1
    if folder.rounds and (last := folder.rounds[-1].assignment) != assignment.name:
        remarks.append(
            f"The last round was of {last}, from which no work is carried over. This one's pages "
            "and sheets take its place. To keep both in view, give each assignment its own --out."
        )
    elif alike:
        since = [each for each in rounds if each.number > alike[-1].number]
        if not since:
            number -= 1
        elif len(submissions) > 1 and all(len(_handed_in(each)) == 1 for each in since):
            number -= 1
            submissions = ()  # so that the late bots which came after it stand
        elif course.seed is not None:
            remarks.append(
                f"This is the download of round {alike[-1].number}, so it takes the place of newer "
                "work. To undo that, grade the newest download again."
            )
    keys = {each.key for each in submissions}
    absent = [mark for mark in _class_marks(rounds[-1:]) if mark.submission.key not in keys]
    if absent and len(submissions) > 1:
        names = listed(mark.student for mark in absent)
        remarks.append(f"Not in this download, and marked on their earlier work: {names}.")
    entrants = [Entrant(each, course.aliases[each.key], number) for each in submissions]
    entrants += _carried_over(absent, {each.student.casefold() for each in submissions})
    entrants.sort(key=lambda each: (searchable(each.submission.student), each.submission.key))
    return RoundPlan(number, seed, tuple(entrants), tuple(remarks))


def unranked_in(plan: RoundPlan, course: Course, names: Iterable[str] | None) -> set[str]:
    """The aliases of those who stay out of the league. Raises BadInput.

    `names` are those of students, or aliases. They replace the ones that `course` remembers.
    """
    if names is not None:
        by_name = {each.alias: each.submission for each in plan.entrants}
        by_name |= {each.submission.student: each.submission for each in plan.entrants}
        folded = {name.casefold(): submission for name, submission in by_name.items()}
        course.unranked = {}
        for name in filter(None, names):
            if not (submission := folded.get(name.casefold())):
                raise BadInput(
                    f"No student is called {quoted(name)}.{suggestion(name, by_name)} "
                    "Give a name or an alias from grades.csv."
                )
            course.unranked[submission.key] = submission.digest
    return {
        each.alias
        for each in plan.entrants
        if course.unranked.get(each.submission.key) == each.submission.digest
    }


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


def _class_marks(rounds: Iterable[Round]) -> list[Mark]:
    return [mark for each in rounds for mark in each.students if mark.submission.key != _ALONE]


def _handed_in(graded: Round) -> set[tuple[str, str]]:
    """What that round's download held."""
    return _versions(mark.submission for mark in graded.students if mark.handed_in == graded.number)


def _versions(submissions: Iterable[Submission]) -> set[tuple[str, str]]:
    return {(each.key, each.digest) for each in submissions}


def _carried_over(absent: list[Mark], names: set[str]) -> list[Entrant]:
    """The absent students. One whose name a newcomer has is told apart by their alias."""
    entrants = []
    for mark in absent:
        submission = mark.submission
        if submission.student.casefold() in names:
            submission = structs.replace(submission, student=f"{mark.student} ({mark.alias})")
        entrants.append(Entrant(submission, mark.alias, mark.handed_in))
    return entrants
