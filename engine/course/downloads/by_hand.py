"""Sorts a folder that no course system made: one student's work, or a file or folder for each.

One student's project and a class's folder can look alike. They are told apart by how many bots lie
side by side that do not use one another, and by whether those are named like people.
"""

import re
from collections import defaultdict
from contextlib import suppress

from playhall.engine.course import finding_names as names
from playhall.engine.course.downloads.hand_in import HandIn, Sorted
from playhall.engine.course.downloads.neighbours import Neighbours, has_code
from playhall.engine.course.downloads.nodes import Node, Unreadable
from playhall.engine.support.text import clean, listed

_MOST_HELPER_BOTS = 3
"""A bot that imports more of its neighbours does not make a class into one student's work."""
_MOST_FOLDERS_OF_BOTS = 2
"""In one project, such as src/ and bots/. More are a class's, whatever their names."""
_TEACHERS_FILE = re.compile(
    r"(?i)(readme|notes?|licen[cs]e|roster|grades?|gradebook|syllabus|rubric|makefile)\b.*"
    r"|.*\.(csv|tsv|xlsx?|ods|toml|json|ya?ml|ini|cfg|lock|log|sh|bat)|.*/.*"
)
_IF_A_CLASS = "If they are several students', put each in a folder that is named after its student."
_IF_ONE_BOT = "If they are one student's, give the bot's own file instead."


def one_bot(name: str, nodes: list[Node]) -> Sorted:
    # Whatever it is called next time, it is the same person's.
    return Sorted("one bot", [HandIn(name, "one-bot", nodes)], is_one_bot=True)


def one_file(file: Node, beside: list[Node]) -> Sorted:
    """A bot's own file, with whatever beside it it imports or names."""
    others = [node for node in beside if node.name != file.name]
    needed = Neighbours([file, *others]).needed_by(file, with_data=True)
    found = one_bot(file.stem, [file, *needed])
    if needed:
        remark = f"{clean(file.name)} was taken with {_listed(needed)}, which it uses."
        found.remarks.append(f"{remark} Hand in everything that it needs.")
    return found


def sort_by_hand(name: str, nodes: list[Node]) -> Sorted | None:
    """None if there is no code at all."""
    if not any(map(has_code, nodes)):
        return None
    here = Neighbours(nodes)
    bots = [node for node in nodes if _may_be_a_students(node, here) and here.is_bot(node)]
    assignments = [node for node in bots if _is_an_assignment(node)]
    if len(assignments) == 1:  # it came from the teacher, with its starter
        bots.remove(assignments[0])
    separate = _without_helpers(bots, here)
    if _is_a_class(separate, here):
        found = Sorted("a file or folder for each student", *students_among(here))
        if len(separate) < 2 or not all(node.is_folder or node.is_zip for node in separate):
            students = listed([clean(each.name, 80) for each in found.hand_ins], 4)
            found.remarks.append(f"Took {students} for different students. {_IF_ONE_BOT}")
        return found
    found = one_bot(name, nodes)
    doubtful = bots if len(bots) > 1 else _unconnected(separate, here)
    if len(doubtful) > 1:
        found.remarks.append(f"Took {_listed(doubtful)} for one student's work. {_IF_A_CLASS}")
    return found


def _may_be_a_students(node: Node, here: Neighbours) -> bool:
    if node.is_folder or node.is_zip:
        return not names.is_part_of_a_project(node.stem)
    return not (here.is_test(node) or names.is_aside(node.stem))


def _is_an_assignment(node: Node) -> bool:
    with suppress(Unreadable):
        return any(child.name == "assignment.toml" for child in node.children())
    return False


def _without_helpers(bots: list[Node], here: Neighbours) -> list[Node]:
    """The bots that no other uses. Of those that use each other, one stays."""
    needs = {bot: set(here.needed_by(bot, with_data=True)).intersection(bots) for bot in bots}
    separate = []
    used: set[Node] = set()
    for bot in sorted(bots, key=lambda bot: (-len(needs[bot]), not names.is_usual(bot.stem))):
        if bot not in used:
            separate.append(bot)
            if len(needs[bot]) <= _MOST_HELPER_BOTS or names.is_usual(bot.stem):
                used |= needs[bot]
    return separate


def _is_a_class(bots: list[Node], here: Neighbours) -> bool:
    if len(_people(bots)) > 1:
        return True
    plain = [node for node in here.nodes if not names.is_spare(node.stem)]
    with_bots = [node for node in plain if here.is_bot(node)]
    if len(with_bots) > _MOST_FOLDERS_OF_BOTS and not any(node.is_code for node in with_bots):
        return True
    if len(bots) > 1:
        return False
    # One student may have handed in a bot, and the others something else.
    folders = [node for node in here.nodes if node.is_folder and _may_be_a_students(node, here)]
    has_other_code = any(has_code(node) for node in set(here.nodes).difference(folders))
    return len(_people(folders)) > 1 and not has_other_code


def _people(nodes: list[Node]) -> set[str]:
    """The names that could be people's. `ada.py`, `ada2.py` and `ada_old.py` count once."""
    stems = {node.stem for node in nodes}
    people = set()
    for node in nodes:
        name = node.stem[: len(names.without_version(node.stem))]
        unnumbered = name.rstrip("0123456789").rstrip("-_ ")
        if node.is_code and unnumbered in stems:
            name = unnumbered
        if not names.is_usual(name):
            people.add(name)
    return people


def _unconnected(bots: list[Node], here: Neighbours) -> list[Node]:
    """A bot that is named like a person, and the work beside it that has nothing to do with it."""
    if len(bots) != 1 or names.is_usual(bots[0].stem):
        return []
    needed = set(here.needed_by(bots[0], with_data=True))
    return [
        node
        for node in here.nodes
        if (node.is_code or _is_another_document(node, bots[0]) or here.is_bot(node))
        and not (node in needed or here.is_test(node))
        and bots[0] not in here.needed_by(node, with_data=False)
    ]


def _is_another_document(node: Node, bot: Node) -> bool:
    is_the_bots = node.stem == bot.stem or names.is_part_of_a_project(node.stem)
    return node.name.lower().endswith((".pdf", ".docx", ".ipynb")) and not is_the_bots


def students_among(here: Neighbours) -> tuple[list[HandIn], list[Node]]:
    """A hand-in for each name, and what is nobody's.

    A file may bring helper modules, but never a bot or a data file: that may be someone else's.
    """
    helpers = {
        node: [
            each
            for each in here.needed_by(node, with_data=False)
            if has_code(each) and not here.is_bot(each)
        ]
        for node in here.sources
        if here.is_bot(node)
    }
    used = {each for found in helpers.values() for each in found}
    by_name: dict[str, list[Node]] = defaultdict(list)
    strays = []
    for node in here.nodes:
        if node in used:
            continue
        if _is_the_teachers(node, here):
            strays.append(node)
        else:
            by_name[node.stem] += [node, *helpers.get(node, ())]
    hand_ins = [HandIn(name, f"name:{name}", nodes) for name, nodes in by_name.items()]
    return hand_ins, strays


def _is_the_teachers(node: Node, here: Neighbours) -> bool:
    if here.is_bot(node):
        return False
    if node.stem.lower() in ("handout", "assignment"):
        return True
    if node.is_code:
        return here.is_test(node)
    return not node.is_folder and bool(_TEACHERS_FILE.fullmatch(node.name))


def _listed(nodes: list[Node]) -> str:
    return listed([clean(node.name, 80) for node in nodes], 4)
