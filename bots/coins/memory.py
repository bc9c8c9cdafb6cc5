"""What the learner remembers of each switching point N, and the file that it is kept in."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import read_text, replace_file, unwritable, user_path

SWITCHES = (0, 10, 11, 12, 13, 14, 15, 36)
TRIALS = 2
FORGOTTEN = 0.001
"""A record with less weight than this is tried afresh."""
FORMAT = "playhall-learner"
VERSION = 1
MAX_BYTES = 100_000

Count = Annotated[int, Meta(ge=0)]
Amount = Annotated[float, Meta(ge=0, le=1e15)]


class Record(Struct):
    n: int
    games: Count = 0
    points: Amount = 0.0
    opponent_points: Amount = 0.0
    """Both are means, over games that count for `weight` in all."""
    weight: Amount = 0.0
    trials_due: Count = TRIALS


class _Stamp(Struct):
    format: str
    version: int


class Memory(_Stamp):
    table: list[Record]

    def best(self) -> Record:
        """An N on trial counts last: its mean is stale, or is of one seat's game alone."""
        return max(self.table, key=lambda record: (not record.trials_due, record.points))

    def choose(self) -> Record:
        """The N that is on trial, or else the best."""
        return next((record for record in self.table if record.trials_due), self.best())

    def learn(self, played: Record, points: int, opponent_points: int, forget: float) -> None:
        for record in self.table:
            record.weight *= 1 - forget
            if record.weight < FORGOTTEN and not record.trials_due:
                record.trials_due = TRIALS
        played.games += 1
        played.weight += 1
        played.trials_due = max(0, played.trials_due - 1)
        played.points += (points - played.points) / played.weight
        played.opponent_points += (opponent_points - played.opponent_points) / played.weight

    def save(self, path: Path) -> None:
        try:
            replace_file(path.resolve(), msgspec.json.format(msgspec.json.encode(self)) + b"\n")
        except OSError as error:
            raise unwritable(path, error) from None


def blank_memory() -> Memory:
    return Memory(FORMAT, VERSION, [Record(n) for n in SWITCHES])


def read_memory(name: str) -> Memory:
    path = user_path(name)
    text = read_text(path, MAX_BYTES)
    try:
        stamp = msgspec.json.decode(text, type=_Stamp)
        if stamp.format == FORMAT and stamp.version > VERSION:
            raise BadInput(
                f"{path} is in memory format {stamp.version}. Upgrade Playhall to use it."
            )
        memory = msgspec.json.decode(text, type=Memory)
        if memory.format != FORMAT or tuple(record.n for record in memory.table) != SWITCHES:
            raise msgspec.DecodeError("it does not hold the learner's table")
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(
            f"{path} is damaged, or is no learner's memory: {error}.\n"
            "It is untouched. Name a file that `play train coins --memory` wrote."
        ) from None
    return memory
