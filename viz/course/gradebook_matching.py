"""Pairs students with a gradebook's rows, by ids and then by names. It never picks one of two."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from playhall.engine.course.records import Submission
from playhall.engine.course.spellings import spellings_of, words_of
from playhall.engine.support.text import clean, listed
from playhall.viz.course.gradebook_layout import Layout, Person

_MAX_NAME = 200

Clue = tuple[Callable[[Submission], Iterable[str]], Callable[[Person], Iterable[str]]]
"""One way to compare: a student's keys, and a row's. They fit if they have a key in common."""


class Matching(Struct, frozen=True):
    people: dict[str, Person]
    """By their submission's key, each student who has a row."""
    doubts: dict[str, str]
    """By their submission's key, why a student who nearly had a row has none."""


def match_students(submissions: Sequence[Submission], layout: Layout) -> Matching:
    matching = Matching({}, {})
    system = layout.system
    clues: list[Clue] = [
        (lambda each: _ids([each.ids.get(system, "")]), lambda row: _ids([row.number])),
        (_personal_ids, lambda row: _ids(row.other_ids)),
        (lambda each: words_of(each.student), lambda row: words_of(row.name)),
        (lambda each: spellings_of(each.student), lambda row: spellings_of(row.name)),
        (lambda each: _ids([each.student]), _account_names),
    ]
    for clue in clues:
        _match_by(clue, submissions, layout, matching)
    return matching


def _match_by(
    clue: Clue, submissions: Sequence[Submission], layout: Layout, matching: Matching
) -> None:
    """Among those who are left, pair each student and row that fit one another and no other."""
    student_keys, row_keys = clue
    taken = set(matching.people.values())
    rows_by_key: defaultdict[str, set[Person]] = defaultdict(set)
    for person in layout.people:
        if person not in taken:
            for key in row_keys(person):
                rows_by_key[key].add(person)
    left = [each for each in submissions if each.key not in matching.people]
    fits = {
        each.key: {person for key in student_keys(each) for person in rows_by_key[key]}
        for each in left
    }
    claims = Counter(person for people in fits.values() for person in people)
    for submission in left:
        people = sorted(fits[submission.key], key=lambda person: person.row)
        if not people or submission.key in matching.doubts:
            continue
        if doubt := _doubt(submission, people, claims, layout.system):
            matching.doubts[submission.key] = doubt
        else:
            matching.people[submission.key] = people[0]


def _doubt(
    submission: Submission, people: Sequence[Person], claims: Counter[Person], system: str
) -> str:
    student, person = clean(submission.student), people[0]
    if len(people) > 1:
        return f"{student} fits the rows {listed(map(row_label, people))}."
    if claims[person] > 1:
        return f"{student} fits the row {row_label(person)}, and so does a classmate."
    number = submission.ids.get(system, "")
    if number and person.number and _ids([number]) != _ids([person.number]):
        return f"{student} has the id {clean(number)}, unlike the row {row_label(person)}."
    return ""


def row_label(person: Person) -> str:
    """A row's name and id, as the teacher is shown them."""
    if person.name and person.number:
        return clean(f"{person.name} ({person.number})", _MAX_NAME)
    return clean(person.name or person.number or " ".join(person.other_ids).strip(), _MAX_NAME)


def _ids(texts: Iterable[str]) -> set[str]:
    """Ids without what a spreadsheet may add to a number or take from it, as 007 or 7.0."""
    bare = (re.sub(r"\A'?0*(\d+)([.,]0+)?\Z", r"\1", text.strip()[:_MAX_NAME]) for text in texts)
    return {text.casefold() for text in bare if text}


def _personal_ids(submission: Submission) -> set[str]:
    return _ids(submission.ids.get(kind, "") for kind in ("sid", "email"))


def _account_names(person: Person) -> set[str]:
    """What a folder or a repository may be named after."""
    logins = [each.partition("@")[0] for each in person.other_ids]
    return _ids([person.number, *person.other_ids, *logins])
