"""Turns SUBMISSIONS into a Submission for each student, with their files safely kept."""

import os
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from msgspec import Struct

from playhall.engine.course.downloads.arranging import arrange
from playhall.engine.course.downloads.encodings import in_utf8
from playhall.engine.course.downloads.gathering import Gatherer
from playhall.engine.course.downloads.hand_in import HandIn, Sorted
from playhall.engine.course.downloads.keeping import BUILT, KEPT, keep
from playhall.engine.course.downloads.layouts import sort_download
from playhall.engine.course.downloads.names import folded, student_name, unused
from playhall.engine.course.records import Submission
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import unwritable
from playhall.engine.support.text import clean, listed


class Download(Struct, frozen=True):
    layout: str
    is_one_bot: bool
    submissions: tuple[Submission, ...]
    """In the order of their names."""
    remarks: tuple[str, ...] = ()
    """What was assumed or passed over, for whoever gave the download."""


def read_download(path: Path, course_folder: Path, one_bot: bool = False) -> Download:
    """Keep each student's files in the course's folder. Raises BadInput.

    With `one_bot`, whatever no course system made is one student's work.
    """
    _check_apart(path, course_folder)
    try:
        course_folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            return _keep_all(sort_download(path, course_folder, stack, one_bot), course_folder)
    except OSError as error:
        raise unwritable(course_folder, error) from None


def is_one_bot(path: Path, one_bot: bool = False) -> bool:
    """What `read_download` would find, but leaving nothing behind. Raises BadInput as it does."""
    try:
        with ExitStack() as stack:
            return sort_download(path, None, stack, one_bot).is_one_bot
    except OSError as error:
        raise unwritable(Path(tempfile.gettempdir()), error) from None


def _check_apart(path: Path, course_folder: Path) -> None:
    given, course = (Path(folded(os.path.realpath(each))) for each in (path, course_folder))
    if given == course or given in (course / KEPT, course / BUILT):
        raise BadInput(f"Grading would write into {clean(str(path))}. Give --out another folder.")


def _keep_all(found: Sorted, course_folder: Path) -> Download:
    submissions = [
        _keep_one(hand_in, student, course_folder)
        for student, hand_in in _by_student(found.hand_ins).items()
    ]
    submissions.sort(key=lambda submission: folded(submission.student))
    remarks = found.remarks
    if found.strays:
        strays = listed([clean(node.name, 80) for node in found.strays], 4)
        remarks = [*remarks, f"Passed over {strays}, as no student's."]
    return Download(found.layout, found.is_one_bot, tuple(submissions), tuple(remarks))


def _by_student(hand_ins: list[HandIn]) -> dict[str, HandIn]:
    """Namesakes are told apart by their ids, or failing that by number."""
    uses = Counter(folded(student_name(hand_in.name)) for hand_in in hand_ins)
    students = {}
    taken: set[str] = set()
    for hand_in in sorted(hand_ins, key=lambda hand_in: hand_in.key):
        name = student_name(hand_in.name)
        if uses[folded(name)] > 1 and hand_in.ids:
            name = student_name(f"{name} ({next(iter(hand_in.ids.values()))})")
        name = unused(name, "", taken)
        taken.add(folded(name))
        students[name] = hand_in
    return students


def _keep_one(hand_in: HandIn, student: str, course_folder: Path) -> Submission:
    with Gatherer(course_folder) as gatherer:
        files, arranged = arrange(gatherer.gather(hand_in.nodes))
    files, converted = in_utf8(files)
    remarks = [*hand_in.remarks, *gatherer.remarks, *arranged, *converted]
    problem = ""
    if not files:
        problem = " ".join(remarks) or hand_in.if_empty or "It is empty. Hand in your bot's file."
        remarks = []
    return Submission(
        student,
        hand_in.key,
        keep(course_folder, files),
        hand_in.ids,
        hand_in.late,
        problem,
        tuple(remarks),
        hand_in.group,
    )
