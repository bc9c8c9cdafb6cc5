"""What a layout says of each student, before any of their files is read."""

from msgspec import Struct

from playhall.engine.course.downloads.nodes import Node


class HandIn(Struct):
    name: str
    key: str
    """As in a Submission."""
    nodes: list[Node] = []
    ids: dict[str, str] = {}
    late: bool = False
    group: str = ""
    remarks: list[str] = []
    if_empty: str = ""
    """What to tell the student if there are no files, where the layout knows why."""


class Sorted(Struct):
    """A download, sorted by student."""

    layout: str
    hand_ins: list[HandIn]
    strays: list[Node] = []
    """What the layout gives to nobody."""
    remarks: list[str] = []
    is_one_bot: bool = False


def not_a_file(what: str) -> str:
    return f"{what} was handed in, and only files are graded. Upload your bot's file."
