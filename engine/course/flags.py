"""Words what a teacher may want to look into. A flag changes no mark, and proves nothing."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path

from playhall.engine.course.assignment import Assignment
from playhall.engine.course.flags_code import Code, CodeReader
from playhall.engine.course.flags_play import Play, play_of
from playhall.engine.course.flags_shipped import STARTER, TwinFinder
from playhall.engine.course.records import Mark
from playhall.engine.support.text import clean, counted, listed

Flags = dict[str, list[str]]
"""By a submission's key."""


def flags_of(
    course_folder: Path, assignment: Assignment, marks: Sequence[Mark]
) -> dict[str, tuple[str, ...]]:
    """Each student's flags, by their submission's key. No student's code is run."""
    flags: Flags = {mark.submission.key: [] for mark in marks}
    kept = [mark for mark in marks if not mark.submission.problem]
    reader = CodeReader(course_folder, assignment)
    codes = {digest: reader.read(digest) for digest in {mark.submission.digest for mark in kept}}

    def code_of(mark: Mark) -> Code:
        return codes[mark.submission.digest]

    for group in _grouped(kept, lambda mark: code_of(mark).fingerprint):
        _flag_same_code(group, code_of(group[0]), flags)
    finder = TwinFinder(course_folder, assignment)
    plays = {mark.submission.key: play_of(course_folder, mark) for mark in kept}
    for group in _grouped(kept, lambda mark: _fingerprint(plays[mark.submission.key])):
        play = plays[group[0].submission.key]
        assert play
        twin: str | None = STARTER
        if not any(code_of(mark).is_starter for mark in group):
            twin = finder.twin_of(play)
        for mark in group:
            if not code_of(mark).is_starter:
                others = [
                    each for each in group if code_of(each).fingerprint != code_of(mark).fingerprint
                ]
                flags[mark.submission.key] += _same_play(play, twin, _names(others, but=mark))
    for mark in kept:
        if imports := code_of(mark).shipped_imports:
            flags[mark.submission.key].append(f"Imports a shipped bot: {listed(imports, 3)}.")
    return {key: tuple(map(clean, sentences)) for key, sentences in flags.items()}


def _fingerprint(play: Play | None) -> str:
    return play.fingerprint if play else ""


def _grouped(marks: Iterable[Mark], key: Callable[[Mark], Hashable]) -> list[list[Mark]]:
    """The marks that have equal keys. One whose key is empty is in no group."""
    groups = defaultdict(list)
    for mark in marks:
        if its_key := key(mark):
            groups[its_key].append(mark)
    return list(groups.values())


def _flag_same_code(group: Sequence[Mark], code: Code, flags: Flags) -> None:
    are_equal = len({mark.submission.digest for mark in group}) == 1
    for mark in group:
        sentences = flags[mark.submission.key]
        if code.is_starter:
            sentences.append("Is the starter, with none of its code changed.")
        elif names := _names(group, but=mark):
            if are_equal:
                sentences.append(f"Has the same files as {names}.")
            else:
                sentences.append(
                    f"Has the same files as {names}, "
                    "apart from names, comments, spacing or files that are not the bot's code."
                )


def _same_play(play: Play, twin: str | None, classmates: str) -> list[str]:
    """Those who play like a bot that everybody has are not said to play like one another."""
    if twin == STARTER:
        who = "the starter"
    elif twin:
        who = f"the shipped bot {twin}"
    else:
        who = classmates
    return [f"Makes the same moves as {who}, in all {counted(play.games, 'game')}."] if who else []


def _names(marks: Iterable[Mark], but: Mark) -> str:
    """The students, without `but` and those who handed in with them."""
    group = but.submission.group
    return listed(
        mark.student
        for mark in marks
        if mark is not but and not (group and mark.submission.group == group)
    )
