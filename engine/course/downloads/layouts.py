"""Tells which layout a download has, and sorts it by student."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path

from playhall.engine.course.downloads import by_hand
from playhall.engine.course.downloads.canvas import one_canvas_file, sort_canvas
from playhall.engine.course.downloads.gathering import MAX_DEPTH
from playhall.engine.course.downloads.gradescope import sort_gradescope
from playhall.engine.course.downloads.hand_in import Sorted
from playhall.engine.course.downloads.moodle import sort_moodle
from playhall.engine.course.downloads.neighbours import Neighbours, has_code
from playhall.engine.course.downloads.nodes import Node, Unreadable, node_at
from playhall.engine.course.downloads.zips import open_inner_zip, open_zip
from playhall.engine.course.finding_names import is_part_of_a_project
from playhall.engine.support.errors import BadInput, error_context
from playhall.engine.support.files import unreadable
from playhall.engine.support.text import clean, listed

MAX_STUDENTS = 2_000
MAX_INDEX = 30_000_000
"""The most bytes in a download's list of its files. In memory it is many times larger."""
_MAX_WRAPPING_ZIP = 2_000_000_000
_EXPECTED = """Expected a folder or a zip with one of these:
  Canvas       files named NAME_USERID_FILEID_FILENAME
  Moodle       folders or files named NAME_ID_assignsubmission_file
  Gradescope   submission_ID folders, and submission_metadata.yml
  by hand      a folder, a zip or a file for each student
Or one bot: a .py, .js, .java or .c file, or its folder."""


def sort_download(
    path: Path, course_folder: Path | None, stack: ExitStack, one_bot: bool
) -> Sorted:
    """Its nodes can be read until `stack` is closed. Raises BadInput."""
    try:
        real_path = Path(os.path.realpath(path))
        skipped = course_folder.stat() if course_folder else None
        top = node_at(real_path, real_path.stat(), skipped)
    except OSError as error:
        raise unreadable(path, error) from None
    if top.is_code:
        beside = []
        with suppress(Unreadable):
            beside = node_at(real_path.parent, real_path.parent.stat(), skipped).children()
        return one_canvas_file(top, beside) or by_hand.one_file(top, beside)
    with error_context(clean(str(path))):
        found = _sort(_as_folder(top, stack), course_folder, stack, one_bot)
        if len(found.hand_ins) > MAX_STUDENTS:
            raise BadInput(
                f"it holds {len(found.hand_ins):,} students, and the limit is {MAX_STUDENTS:,}. "
                "Grade them a section at a time."
            )
    return found


def _as_folder(top: Node, stack: ExitStack) -> Node:
    if top.is_folder:
        return top
    if not (top.open_bytes and top.is_zip):
        raise BadInput(f"this is no folder, zip or bot.\n{_EXPECTED}")
    try:
        return open_zip(top.stem, stack.enter_context(top.open_bytes()), MAX_INDEX)
    except OSError as error:
        raise BadInput(f"it cannot be read: {error.strerror}. Check its permissions.") from None
    except Unreadable as error:
        raise BadInput(f"{error}. Download it again, or unpack it and give its folder.") from None


def _sort(top: Node, scratch: Path | None, stack: ExitStack, one_bot: bool) -> Sorted:
    """Go in through any wrapping folders, until a layout fits."""
    try:
        nodes = outermost = top.children()
    except Unreadable as error:
        raise BadInput(f"{error}. Is it the right folder?") from None
    name = top.name
    for _ in range(MAX_DEPTH):
        if found := _sort_by_system(nodes):
            return _with_strays_added(found)
        if not (inner := _only_work(nodes)):
            break
        try:
            nodes = (
                open_inner_zip(inner, scratch, stack, MAX_INDEX) if inner.is_zip else inner
            ).children()
        except Unreadable:
            break
        one_bot = one_bot or inner.name == "src"
        name = name if is_part_of_a_project(inner.stem) else inner.stem
    found = by_hand.one_bot(name, nodes) if one_bot else by_hand.sort_by_hand(name, nodes)
    if found is None:
        holds = listed([clean(node.name, 60) for node in nodes], 4) or "nothing"
        unread = [f" {clean(each.name, 60)}: {each.objection}." for each in nodes if each.objection]
        raise BadInput(f"no bot is here. It holds {holds}.{''.join(unread[:1])}\n{_EXPECTED}")
    if found.is_one_bot:
        found.hand_ins[0].nodes = outermost  # data may lie beside the folder of code
    return found


def _sort_by_system(nodes: list[Node]) -> Sorted | None:
    return sort_gradescope(nodes) or sort_moodle(nodes) or sort_canvas(nodes)


def _only_work(nodes: list[Node]) -> Node | None:
    """The one folder or zip, if beside it there are only such things as a gradebook."""
    work = [node for node in nodes if node.is_folder or node.is_zip or node.is_code]
    if len(work) == 1 and not work[0].is_code and work[0].size <= _MAX_WRAPPING_ZIP:
        return work[0]
    return None


def _with_strays_added(found: Sorted) -> Sorted:
    """A bot that the teacher has put among a system's files is one more student's."""
    here = Neighbours([node for node in found.strays if has_code(node)])
    added, _ = by_hand.students_among(Neighbours(list(filter(here.is_bot, here.nodes))))
    if added:
        taken = {node for hand_in in added for node in hand_in.nodes}
        found.hand_ins += added
        found.strays = [node for node in found.strays if node not in taken]
        names = listed([clean(hand_in.name, 80) for hand_in in added], 4)
        found.remarks.append(f"Also graded {names}, though not named as {found.layout} would.")
    return found
