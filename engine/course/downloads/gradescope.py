"""Sorts Gradescope's download: `submission_ID` folders, and a file that says whose each is."""

import re
from typing import Any

from playhall.engine.course.downloads.gradescope_metadata import METADATA, read_metadata
from playhall.engine.course.downloads.hand_in import HandIn, Sorted
from playhall.engine.course.downloads.names import composed
from playhall.engine.course.downloads.nodes import Node
from playhall.engine.support.text import clean, listed

_FOLDER = re.compile(r"submission_[0-9]+")
_NO_FOLDER = "Gradescope's download has no files for this submission. Upload them again."


def sort_gradescope(nodes: list[Node]) -> Sorted | None:
    by_name = {node.name: node for node in nodes}
    folders = [name for name in by_name if _FOLDER.fullmatch(name)]
    if METADATA not in by_name or (not folders and any(node.is_code for node in nodes)):
        return None
    metadata = read_metadata(by_name.pop(METADATA))
    hand_ins: dict[str, HandIn] = {}
    nameless = []
    remarks = []
    # In order of number, so that a student's later submission replaces an earlier one.
    for folder in sorted({*metadata, *folders}, key=lambda name: (len(name), name)):
        entry = metadata.get(folder, {})
        files = [by_name.pop(folder)] if folder in by_name else []
        people = _submitters(entry)
        if not people:
            nameless.append(clean(folder, 80))
            people = [HandIn(folder, f"gradescope:{folder}")]
        for person in people:
            person.nodes, person.late, person.if_empty = files, _is_late(entry), _NO_FOLDER
            person.group = folder if len(people) > 1 else ""
            if person.key in hand_ins and person.ids:
                remarks.append(clean(f"{person.name} has several submissions. Took {folder}."))
            elif person.key in hand_ins:
                person.key += f":{folder}"  # a namesake, for all that anyone can tell
            hand_ins[person.key] = person
    if nameless:
        remarks.append(f"{METADATA} names nobody for {listed(nameless, 4)}.")
    return Sorted("Gradescope", list(hand_ins.values()), list(by_name.values()), remarks)


def _submitters(entry: dict[str, Any]) -> list[HandIn]:
    submitters = entry.get("submitters")
    people = []
    for fields in submitters if isinstance(submitters, list) else ():
        ids = {key: text for key in ("sid", "email") if (text := _text(fields, key))}
        name = _text(fields, "name") or ids.get("sid") or ids.get("email")
        if name:
            # A submission's own number changes each time that the student uploads.
            who = ids.get("email", "").lower() or ids.get("sid") or name
            people.append(HandIn(name, f"gradescope:{who}", ids=ids))
    return people


def _text(fields: object, key: str) -> str:
    value = fields.get(key) if isinstance(fields, dict) else None
    return composed(clean(value, 200)).strip() if isinstance(value, str) else ""


def _is_late(entry: dict[str, Any]) -> bool:
    """It may be given as a yes or no, or as a time such as 00:00:00."""
    given = f"{_text(entry, 'late')} {_text(entry, 'lateness')}".lower()
    return bool(re.search(r"true|yes|[1-9]", given))
