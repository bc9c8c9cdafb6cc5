"""What is sent to a worker, and what comes back. A job is a range of game numbers."""

from msgspec import Struct

from playhall.engine.match.records import Fault
from playhall.engine.players.entries import Entry
from playhall.engine.tournament.schedule import Schedule

JOB_SECONDS = 0.25
"""A job hands back what it has after this long, so a stopped run loses next to nothing."""


class RunSpec(Struct, frozen=True):
    """All that a worker needs, sent to it once."""

    schedule: Schedule
    entries: tuple[Entry, ...]
    keep_moves: bool = False
    strict: bool = False
    files: dict[int, dict[str, bytes]] = {}
    """By member, for a worker on another machine."""


class PlayedGame(Struct, omit_defaults=True):
    """One game's result, and a line of games.jsonl."""

    game: int
    scores: tuple[int, ...]
    work: tuple[tuple[int, int, int], ...]
    """For each row at the table: the row, its moves, and the microseconds that they took."""
    faults: tuple[Fault, ...] = ()
    moves: bytes = b""
    """Zipped JSON, in the order of play. With them, a game opens even if its bots change."""


class Batch(Struct):
    job: range
    games: list[PlayedGame]
    """The first games of the job, and at least one."""
    seconds: float
