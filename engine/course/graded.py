"""All that a finished grading hands to the code that writes its sheets and pages."""

from pathlib import Path

from msgspec import Struct

from playhall.engine.course.assignment import Assignment
from playhall.engine.course.records import Round
from playhall.engine.players.entries import Entry
from playhall.engine.players.sandbox.caps import Sandbox


class Graded(Struct, frozen=True):
    assignment: Assignment
    folder: Path
    """The course's folder, which `--out` names."""
    rounds: tuple[Round, ...]
    """Oldest first."""
    entries: dict[str, Entry]
    """By its submission's digest, each bot of the latest round that starts."""
    sandbox: Sandbox | None
    """Whatever runs one of the `entries` again must do so in this."""

    @property
    def latest(self) -> Round:
        return self.rounds[-1]
