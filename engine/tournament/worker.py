"""Plays a batch of games, in whichever process it is given to."""

import contextlib
import tempfile
import time
import zlib
from collections import Counter
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from playhall.engine.contract.registry import load_game
from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.players.remote.host import BotHost
from playhall.engine.support.errors import BadInput
from playhall.engine.table.seating import Table
from playhall.engine.tournament.job import JOB_SECONDS, Batch, PlayedGame, RunSpec
from playhall.engine.tournament.schedule import FIELD, Seating


class Worker(contextlib.ExitStack):
    """What one process keeps between jobs: its bots' processes, and their files."""

    def __init__(self, spec: RunSpec, in_process: bool = False) -> None:
        super().__init__()
        self.spec = spec
        self._game = load_game(spec.schedule.game)
        self._options: dict[str, Any] = {}
        self._entries = list(spec.entries)
        for member, files in spec.files.items():
            folder = tempfile.TemporaryDirectory(prefix="playhall-", ignore_cleanup_errors=True)
            entry = self._entries[member]
            assert entry.program is not None
            program = entry.program.unpacked(files, Path(self.enter_context(folder)))
            self._entries[member] = entry.with_program(program)
        self._host = self.enter_context(BotHost(spec.schedule.time_limit, in_process))

    def start(self, heat: int, seating: Seating, seeds: tuple[int, int]) -> Driver:
        contents = self.spec.schedule.tables[heat].contents
        if contents not in self._options:
            self._options[contents] = msgspec.json.decode(contents, type=self._game.options_type)
        entries = tuple([self._entries[member] for member in seating.members])
        table = Table(self._game, self._options[contents], entries)
        return table.start(seeds[0], bot_seed=seeds[1], host=self._host)

    def warm_up(self) -> None:
        """Start every bot at every table. Raises BadInput, naming those that cannot start."""
        schedule, failures = self.spec.schedule, {}
        for index, heat in enumerate(schedule.tables):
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


def run_job(worker: Worker, job: range) -> Batch:
    """Play the games with these numbers, until time is up."""
    start, games = time.perf_counter(), []
    for number in job:
        games.append(played := _play(worker, number))
        if time.perf_counter() - start > JOB_SECONDS or (played.faults and worker.spec.strict):
            break
    return Batch(job, games, time.perf_counter() - start)


def _play(worker: Worker, number: int) -> PlayedGame:
    schedule = worker.spec.schedule
    heat, deal, place = schedule.locate(number)
    seating = schedule.tables[heat].seating(place)
    driver = worker.start(heat, seating, schedule.seeds(heat, deal, place))
    match = driver.run()
    turns = Counter(chain.from_iterable([step.moves for step in match.steps]))
    work: dict[int, list[float]] = {}
    for seat, (row, seconds) in enumerate(zip(seating.rows, driver.seconds(), strict=True)):
        if row != FIELD:
            sums = work.setdefault(row, [0, 0])
            sums[0] += turns[seat]
            sums[1] += seconds
    assert match.scores is not None
    played = PlayedGame(
        number,
        match.scores,
        tuple([(row, int(moves), round(seconds * 1e6)) for row, (moves, seconds) in work.items()]),
        match.faults,
    )
    if worker.spec.keep_moves:
        played.moves = _packed(match)
    return played


def _packed(match: Match) -> bytes:
    text = match.game.text
    moves = [text(move) for step in match.steps for move in step.moves.values()]
    return zlib.compress(msgspec.json.encode(moves))
