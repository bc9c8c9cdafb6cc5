"""Knows a student again who comes back under another key.

That happens with a late bot in a file of its own, and with Moodle's new ids for each assignment.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import structs

from playhall.engine.course.records import Submission
from playhall.engine.course.spellings import spellings_of


def with_earlier_keys(
    submissions: Sequence[Submission], earlier: Sequence[Submission], keep_names: bool
) -> tuple[Submission, ...]:
    """Give a newcomer the key of an absent student, if each fits the other and nobody else."""
    present = {each.key for each in submissions}
    known = {each.key for each in earlier}
    absent_by_clue: defaultdict[str, list[Submission]] = defaultdict(list)
    for old in earlier:
        if old.key not in present:
            for clue in _clues(old):
                absent_by_clue[clue].append(old)
    # If no key is known, then the ids that go with one assignment have all been drawn anew.
    lasting_ids = ("canvas", "sid", "email", *(["moodle"] if present & known else []))
    fits = {
        new.key: {
            old.key: old
            for clue in _clues(new)
            for old in absent_by_clue[clue]
            if not _have_other_ids(new, old, lasting_ids)
        }
        for new in submissions
        if new.key not in known
    }
    claims = Counter(key for found in fits.values() for key in found)

    def known_again(new: Submission) -> Submission:
        found = list(fits.get(new.key, {}).values())
        if len(found) != 1 or claims[found[0].key] != 1:
            return new
        (old,) = found
        student = old.student if keep_names else new.student
        return structs.replace(new, student=student, key=old.key, ids=old.ids | new.ids)

    return tuple(map(known_again, submissions))


def _clues(submission: Submission) -> set[str]:
    ids = {f"{kind}:{text.casefold()}" for kind, text in submission.ids.items() if kind != "moodle"}
    return ids | spellings_of(submission.student)


def _have_other_ids(new: Submission, old: Submission, kinds: Sequence[str]) -> bool:
    shared = [kind for kind in kinds if kind in new.ids and kind in old.ids]
    return any(new.ids[kind].casefold() != old.ids[kind].casefold() for kind in shared)
