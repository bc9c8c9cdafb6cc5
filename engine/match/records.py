"""The small records of a match: its steps, faults, parent, result and picture."""

from datetime import date
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from playhall.engine.contract.notes import Note
from playhall.engine.support.text import clean, counted, listed

FaultKind = Literal["crash", "timeout", "illegal"]
Maker = Literal["stand-in", "routine", "bot"]
"""Who made a move in a person's seat, if they did not: a stand-in when their time ran out, their
screen or stand-in when there was nothing to decide, or the bot that had the seat before them."""
PERSON = "human"
"""The entry of a seat that a person plays."""
Count = Annotated[int, Meta(ge=0, le=2**53)]
"""A whole number from 0 up, which any JSON reader keeps exact."""


class Fault(Struct, frozen=True):
    """A recorded failure of a bot. The game's fallback move was played for it."""

    seat: int
    step: int
    """The step in which the bot failed, counted from 1."""
    kind: FaultKind
    message: str


class Step(Struct):
    """The moves that were applied together, with the movers' notes and faults."""

    moves: dict[int, Any]
    """Each mover's move, by seat, as `Game.parse` returned it."""
    notes: dict[int, Note] = {}
    faults: tuple[Fault, ...] = ()
    made_by: dict[int, Maker] = {}
    """By seat, for the moves that the seat's own player did not make."""
    seated: dict[int, str] = {}
    """By seat, the names of people who sat down or were renamed during this step."""

    def copy(self) -> "Step":
        return Step(
            dict(self.moves), dict(self.notes), self.faults, dict(self.made_by), dict(self.seated)
        )


class Parent(Struct, frozen=True):
    """The saved game that a match took over from, and the step at which it did."""

    file: str
    step: Count
    seats: tuple[str, ...]
    hints: Count = 0
    undos: Count = 0


class SeriesPlace(Struct, frozen=True):
    """Which deal of which series a match is."""

    seed: int
    """That of the series' first deal."""
    deal: Count
    """Counted from 0."""
    deals: Count


def aid_words(hints: int, undos: int, parent: Parent | None) -> str:
    """Sentences on the help that people had: hints, undos and taking over. Empty if none."""
    aids = []
    if hints:
        aids.append(counted(hints, "hint"))
    if undos:
        aids.append(counted(undos, "undo"))
    sentences = []
    if aids:
        sentences.append(f"Played with {listed(aids)}.")
    if parent:
        sentences.append(f"Goes on from step {parent.step} of {clean(parent.file, 80)}.")
    return " ".join(sentences)


class Result(Struct, frozen=True):
    """The summary of a match that `--json` prints. An unfinished game has no scores or ending."""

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
    names: tuple[str, ...] = ()
    ending: str | None = None
    daily: date | None = None


class PngBytes(bytes):
    """A PNG file's contents, which a notebook shows."""

    def _repr_png_(self) -> bytes:
        return bytes(self)

    def __repr__(self) -> str:
        return f"<a PNG of {len(self):,} bytes>"
