"""Sorts Canvas's download, whose files are named `NAME[_LATE]_USERID_FILEID_FILENAME`."""

import re
from collections import defaultdict
from contextlib import suppress

from playhall.engine.course.downloads.by_hand import one_file
from playhall.engine.course.downloads.hand_in import HandIn, Sorted, not_a_file
from playhall.engine.course.downloads.names import as_code
from playhall.engine.course.downloads.nodes import Node, Unreadable
from playhall.engine.course.finding_sources import MOST_READ
from playhall.engine.support.text import clean, listed

_ENTRY = r"_(?:(?P<number>[0-9]{1,20})_(?P<file>.+)|(?:[0-9]+_)?(?P<kind>text|link)\.html)"
_NAMED = re.compile(rf"(?s)(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>[0-9]+){_ENTRY}")
_ANONYMOUS = re.compile(rf"(?s)(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]+)){_ENTRY}")
_RESUBMITTED = re.compile(
    r"(?s)(.+?)(-[1-9][0-9]?|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.[^.]+)?"
)
_MOST_SEARCHED = 50
_LEAST_FILE_ID = 100
"""For a file that is given alone. Smaller numbers are likelier to be a date's or a version's."""


def sort_canvas(nodes: list[Node]) -> Sorted | None:
    matches = {node: _match(node.name) for node in nodes}
    ours = {node: found for node, found in matches.items() if found}
    strays = [node for node in nodes if node not in ours]
    if not _is_canvas(ours, strays):
        return None
    hand_ins: dict[str, HandIn] = {}
    for node, found in sorted(ours.items(), key=lambda each: -int(each[1]["number"] or 0)):
        if found.re is _ANONYMOUS:
            key, ids = f"canvas-anonymous:{found['id']}", {}
        else:
            key, ids = f"canvas:{found['id']}", {"canvas": found["id"]}
        hand_in = hand_ins.setdefault(key, HandIn(found["name"] or found["id"], key, ids=ids))
        hand_in.late |= bool(found["late"])
        if found["kind"]:
            hand_in.if_empty = not_a_file("A link" if found["kind"] == "link" else "A text entry")
        else:
            hand_in.nodes.append(node.renamed(found["file"]))
    for hand_in in hand_ins.values():
        _restore_names(hand_in)
    return Sorted("Canvas", list(hand_ins.values()), strays)


def one_canvas_file(file: Node, beside: list[Node]) -> Sorted | None:
    """One bot, if the file has Canvas's name. It brings what it needs of its student's files."""
    own = _match(file.name)
    if not (own and int(own["number"] or 0) >= _LEAST_FILE_ID and (alone := sort_canvas([file]))):
        return None
    (hand_in,) = alone.hand_ins
    matches = {node: _match(node.name) for node in beside}
    others = [node for node, found in matches.items() if not found]
    theirs = sort_canvas([node for node, its in matches.items() if its and its["id"] == own["id"]])
    if theirs:
        others = list({node.name: node for node in others + theirs.hand_ins[0].nodes}.values())
    bot = one_file(hand_in.nodes[0], others)
    hand_in.nodes = bot.hand_ins[0].nodes
    bot.hand_ins = [hand_in]
    return bot


def _match(name: str) -> re.Match[str] | None:
    return None if "/" in name else _ANONYMOUS.fullmatch(name) or _NAMED.fullmatch(name)


def _is_canvas(ours: dict[Node, re.Match[str]], strays: list[Node]) -> bool:
    """Other files may have two numbers in their names too, such as a date's."""
    work = sum(node.is_code or node.is_zip or bool(found["kind"]) for node, found in ours.items())
    other_work = sum(node.is_code or node.is_zip or node.is_folder for node in strays)
    uploads = {(found["id"], found["number"]) for found in ours.values()}
    named_uploads = {(found["id"], found["number"], found["name"]) for found in ours.values()}
    return (
        bool(ours) and (work > other_work or not other_work) and len(uploads) == len(named_uploads)
    )


def _restore_names(hand_in: HandIn) -> None:
    """Take off the `-1` that Canvas adds to a name that it has seen. The newest file is first."""
    code = _code_of(hand_in.nodes)
    versions = defaultdict(list)
    for node in hand_in.nodes:
        versions[_first_name(node, code)].append(node)
    hand_in.nodes = []
    renamed = []
    for name, (newest, *older) in sorted(versions.items()):
        if older and not (newest.renamed(name).is_code or newest.is_zip):
            hand_in.nodes += [newest, *older]  # a series, such as data-1.csv and data-2.csv
            continue
        hand_in.nodes.append(newest.renamed(name))
        if name != newest.name:
            renamed.append(clean(f"{newest.name} to {name}", 160))
        if older:
            hand_in.remarks.append(f"Left out an earlier upload of {clean(name, 80)}.")
    if renamed:
        hand_in.remarks.append(f"Undid Canvas's numbering: renamed {listed(renamed, 4)}.")


def _first_name(node: Node, code: bytes) -> str:
    found = _RESUBMITTED.fullmatch(node.name)
    if not found:
        return node.name
    name = found[1] + (found[3] or "")
    numbered = re.escape((found[1] + found[2]).encode())
    is_opened_so = re.search(rb"""["'`/]%s["'`.]""" % numbered, code)
    return node.name if is_opened_so and not as_code(name).endswith((".py", ".java")) else name


def _code_of(nodes: list[Node]) -> bytes:
    texts = []
    for node in nodes[:_MOST_SEARCHED]:
        if node.is_code and node.size <= MOST_READ:
            with suppress(Unreadable):
                texts.append(node.read())
    return b"\n".join(texts)
