"""The small records of a match: its steps, faults, parent, result and picture."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from playhall.engine.contract.notes import Note
from playhall.engine.support.text import clean, counted, listed

FaultKind = Literal["crash", "timeout", "illegal"]
Count = Annotated[int, Meta(ge=0, le=2**53)]


class Fault(Struct, frozen=True):
    seat: int
    step: int
    """The step in which the fallback stood in, counted from 1."""
    kind: FaultKind
    message: str


class Step(Struct):
    moves: dict[int, Any]
    """By seat, in the rules' own form."""
    notes: dict[int, Note] = {}
    faults: tuple[Fault, ...] = ()


class Parent(Struct, frozen=True):
    """The game that another took over from."""

    file: str
    step: Count
    seats: tuple[str, ...]
    hints: Count = 0
    undos: Count = 0


def aid_words(hints: int, undos: int, parent: Parent | None) -> str:
    """What a result should own up to, or nothing."""
    aids = [counted(count, aid) for count, aid in ((hints, "hint"), (undos, "undo")) if count]
    words = [f"Played with {listed(aids)}."] if aids else []
    words += [f"Goes on from step {parent.step} of {clean(parent.file, 80)}."] if parent else []
    return " ".join(words)


class Result(Struct, frozen=True):
    """What `--json` prints. An unfinished game has no scores."""

    game: str
    seed: int
    options: dict[str, object]
    seats: tuple[str, ...]
    scores: tuple[int, ...] | None
    steps: int
    outcome: str
    replay: str | None
    faults: tuple[Fault, ...]
    hints: int
    undos: int
    parent: Parent | None


class PngBytes(bytes):
    """A PNG file's contents, which a notebook shows."""

    def _repr_png_(self) -> bytes:
        return bytes(self)

    def __repr__(self) -> str:
        return f"<a PNG of {len(self):,} bytes>"
