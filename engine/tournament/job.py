"""The one function that plays a batch of games, in whichever process it is given to."""

import contextlib
import tempfile
import time
import zlib
from collections import Counter
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from playhall.engine.driver import Driver
from playhall.engine.entries import Entry
from playhall.engine.errors import BadInput
from playhall.engine.match import Match
from playhall.engine.records import Fault
from playhall.engine.registry import load_game
from playhall.engine.remote.host import Host
from playhall.engine.table import Table
from playhall.engine.tournament.schedule import FIELD, Schedule, Seating

JOB_SECONDS = 0.25
"""A job hands back what it has after this long, so a stopped run loses next to nothing."""


class Kit(Struct, frozen=True):
    """All that a worker needs, sent to it once."""

    schedule: Schedule
    cast: tuple[Entry, ...]
    keep_moves: bool = False
    strict: bool = False
    files: dict[int, dict[str, bytes]] = {}
    """By member, for a worker on another machine."""


class Played(Struct, omit_defaults=True):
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
    games: list[Played]
    """The first games of the job, and at least one."""
    seconds: float


class Workshop(contextlib.ExitStack):
    """What one process keeps between jobs: its bots' processes, and their files."""

    def __init__(self, kit: Kit, in_process: bool = False) -> None:
        super().__init__()
        self.kit = kit
        self._game = load_game(kit.schedule.game)
        self._options: dict[str, Any] = {}
        self._cast = list(kit.cast)
        for member, files in kit.files.items():
            folder = tempfile.TemporaryDirectory(prefix="playhall-", ignore_cleanup_errors=True)
            entry = self._cast[member]
            assert entry.program is not None
            program = entry.program.unpacked(files, Path(self.enter_context(folder)))
            self._cast[member] = entry.running(program)
        self._host = self.enter_context(Host(kit.schedule.time_limit, in_process))

    def start(self, heat: int, seating: Seating, seeds: tuple[int, int]) -> Driver:
        contents = self.kit.schedule.heats[heat].contents
        if contents not in self._options:
            self._options[contents] = msgspec.json.decode(contents, type=self._game.options_type)
        entries = tuple([self._cast[member] for member in seating.members])
        table = Table(self._game, self._options[contents], entries)
        return table.start(seeds[0], bot_seed=seeds[1], host=self._host)

    def warm_up(self) -> None:
        """Start every bot at every table. Raises BadInput, naming those that cannot start."""
        schedule, failures = self.kit.schedule, {}
        for index, heat in enumerate(schedule.heats):
            started: set[int] = set()
            for line_up in heat.line_ups:
                if not started.issuperset(line_up.members):
                    started.update(line_up.members)
                    seating = Seating(line_up.members, line_up.rows)
                    driver = self.start(index, seating, schedule.seeds(index, 0, 0))
                    try:
                        with contextlib.closing(driver):
                            driver.warm_up()
                    except BadInput as failure:
                        cause, _, cure = str(failure).partition("\n")
                        failures[cause] = cure
        if failures:
            raise BadInput("\n".join([*failures, *dict.fromkeys(failures.values())]))


def run_job(workshop: Workshop, job: range) -> Batch:
    """Play the games with these numbers, until time is up."""
    start, games = time.perf_counter(), []
    for number in job:
        games.append(played := _play(workshop, number))
        if time.perf_counter() - start > JOB_SECONDS or (played.faults and workshop.kit.strict):
            break
    return Batch(job, games, time.perf_counter() - start)


def _play(workshop: Workshop, number: int) -> Played:
    schedule = workshop.kit.schedule
    heat, deal, place = schedule.locate(number)
    seating = schedule.heats[heat].seating(place)
    driver = workshop.start(heat, seating, schedule.seeds(heat, deal, place))
    match = driver.run()
    turns = Counter(chain.from_iterable([step.moves for step in match.steps]))
    work: dict[int, list[float]] = {}
    for seat, (row, seconds) in enumerate(zip(seating.rows, driver.seconds(), strict=True)):
        if row != FIELD:
            sums = work.setdefault(row, [0, 0])
            sums[0] += turns[seat]
            sums[1] += seconds
    assert match.scores is not None
    played = Played(
        number,
        match.scores,
        tuple([(row, int(moves), round(seconds * 1e6)) for row, (moves, seconds) in work.items()]),
        match.faults,
    )
    if workshop.kit.keep_moves:
        played.moves = _packed(match)
    return played


def _packed(match: Match) -> bytes:
    text = match.game.text
    moves = [text(move) for step in match.steps for move in step.moves.values()]
    return zlib.compress(msgspec.json.encode(moves))
