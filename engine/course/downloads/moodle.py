"""Sorts Moodle's download, whose names start `Full Name_PARTICIPANTID_assignsubmission_file`."""

import re

from playhall.engine.course.downloads.hand_in import HandIn, Sorted, not_a_file
from playhall.engine.course.downloads.nodes import Node

_NAME = re.compile(
    r"(?P<name>[^/]*?)_(?P<id>[0-9]+)_assignsubmission_(?P<kind>[a-z]+)(?:_(?P<file>[^/]*))?"
)


def sort_moodle(nodes: list[Node]) -> Sorted | None:
    hand_ins: dict[str, HandIn] = {}
    strays = []
    for node in nodes:
        found = _NAME.fullmatch(node.name)
        if not found:
            strays.append(node)
            continue
        key, name = f"moodle:{found['id']}", found["name"] or found["id"]
        hand_in = hand_ins.setdefault(key, HandIn(name, key, ids={"moodle": found["id"]}))
        if found["kind"] == "file":
            hand_in.nodes.append(node.renamed(found["file"] or name))
        else:
            hand_in.if_empty = not_a_file("Online text")
    return Sorted("Moodle", list(hand_ins.values()), strays) if hand_ins else None
