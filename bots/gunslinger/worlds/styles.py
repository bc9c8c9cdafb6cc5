"""The ways in which a seat may play, and how likely each is before a shot has been seen."""

from typing import NamedTuple


class Style(NamedTuple):
    bots: tuple[str, ...]
    """The shipped bots that play in it. An imagined world seats any one of them."""
    leads: float
    """The chance that it is the table's usual style."""
    strays: float
    """Its share of the seats that do not follow the usual style."""


STYLES = {
    "careful": Style(("vulture", "sheriff", "avenger", "wingman", "hothead"), 0.6, 0.25),
    "patient": Style(("g5",), 0.2, 0.2),
    "eager": Style(("g5-trigger",), 0.04, 0.15),
    "stubborn": Style(("dumb2",), 0.04, 0.15),
    "wild": Style(("dumb1",), 0.04, 0.17),
    "lazy": Style(("dumb",), 0.08, 0.08),
}
STRAY_CHANCES = (0.02, 0.2, 0.6)
"""A table may be all of one style, mostly so, or mixed. These are equally likely."""
