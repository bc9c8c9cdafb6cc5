"""What is sent to a worker, and what comes back. A job is a range of game numbers."""

from msgspec import Struct, field

from playhall.engine.match.records import Fault
from playhall.engine.players.entries import Entry
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.tournament.schedule import Schedule

JOB_SECONDS = 0.25
"""After this long a worker returns the games that it has played, so a stopped run loses few."""


class RunSpec(Struct, frozen=True):
    """All that a worker needs, sent to it once."""

    schedule: Schedule
    entries: tuple[Entry, ...]
    """The entry of each of the schedule's members."""
    keep_moves: bool = False
    """Whether results include their moves, for saving."""
    strict: bool = False
    """Whether a job stops after a game that has a fault."""
    files: dict[int, dict[str, bytes]] = {}
    """The files of users' bots, by member. Only a worker on another machine needs them."""
    sandbox: Sandbox | None = None
    whole_jobs: bool = False
    """Whether each job is played to its end, by processes that have played no other."""


class PlayedGame(Struct, omit_defaults=True):
    """One game's result, and a line of games.jsonl."""

    game: int
    """The game's number in the schedule."""
    scores: tuple[int, ...]
    timings: tuple[tuple[int, int, int], ...] = field(name="work")
    """For each row at the table: the row, its number of moves, and their microseconds."""
    faults: tuple[Fault, ...] = ()
    moves: bytes = b""
    """The moves in order, as zipped JSON, so that the game can be replayed without its bots."""
    winners: tuple[int, ...] | None = None
    """The seats that won. Games that were saved in format 1 have None."""
    ending: str = ""
    """As in the game's Outcome. It is empty in format 1."""


class Batch(Struct):
    """A worker's answer to a job."""

    job: range
    games: list[PlayedGame]
    """The games that there was time for, from the start of the job. There is at least one."""
    seconds: float
