"""Plays the games of a job. Every kind of runner uses this, in whichever process does the work."""

import contextlib
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from types import MappingProxyType
from typing import Any

import msgspec

from playhall.engine.contract.registry import load_game
from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import Entry
from playhall.engine.players.remote.host import BotHost
from playhall.engine.support.errors import BadInput
from playhall.engine.table.seating import Table
from playhall.engine.tournament.giving_up import LostGames
from playhall.engine.tournament.job import JOB_SECONDS, Batch, PlayedGame, RunSpec
from playhall.engine.tournament.schedule import FIELD, ScheduledGame, Seating

_NOBODY: Mapping[int, Entry] = MappingProxyType({})


class Worker(contextlib.ExitStack):
    """Starts a schedule's games. It keeps users' bots' processes and files from job to job."""

    def __init__(self, spec: RunSpec, in_process: bool = False) -> None:
        super().__init__()
        self.spec = spec
        self._game = load_game(spec.schedule.game)
        self._decoded_options: dict[str, Any] = {}
        self._entries = list(spec.entries)
        for member, files in spec.files.items():
            folder = tempfile.TemporaryDirectory(prefix="playhall-", ignore_cleanup_errors=True)
            entry = self._entries[member]
            assert entry.program is not None
            program = entry.program.unpacked(files, Path(self.enter_context(folder)))
            self._entries[member] = entry.with_program(program)
        self._in_process = in_process
        self._host = self._new_host()
        self.callback(lambda: self._host.close())

    def _new_host(self) -> BotHost:
        return BotHost(self.spec.schedule.time_limit, self._in_process, sandbox=self.spec.sandbox)

    def end_processes(self) -> None:
        """End the bots' processes, and forget how they have kept time."""
        self._host.close()
        self._host = self._new_host()

    def start(self, game: ScheduledGame, stand_ins: Mapping[int, Entry] = _NOBODY) -> Driver:
        """Deal one game, and seat its bots. `stand_ins` take the seats of those members."""
        options_json = self.spec.schedule.tables[game.table_index].options_json
        if options_json not in self._decoded_options:
            options = msgspec.json.decode(options_json, type=self._game.options_type)
            self._decoded_options[options_json] = options
        members = game.seating.members
        entries = tuple([stand_ins.get(member) or self._entries[member] for member in members])
        table = Table(self._game, self._decoded_options[options_json], entries)
        return table.start(game.seed, bot_seed=game.bot_seed, host=self._host)

    def play(self, game: ScheduledGame, stand_ins: Mapping[int, Entry] = _NOBODY) -> Driver:
        """Play one game to its end, with the bots' files as they were when the run began."""
        while True:
            driver = self.start(game, stand_ins)
            driver.run()
            if not self._host.met_an_edit():
                return driver

    def warm_up(self) -> None:
        """Start every bot at every table. Raises BadInput, naming those that cannot start."""
        schedule = self.spec.schedule
        cures_by_cause = {}
        started: set[int] = set()
        for table_index, table in enumerate(schedule.tables):
            if not self.spec.whole_jobs:  # those have many tables that are alike
                started.clear()
            for number in schedule.games_at(table_index)[: table.games_a_deal]:
                game = schedule.game_at(number)
                if started.issuperset(game.seating.members):
                    continue
                started.update(game.seating.members)
                driver = self.start(game)
                try:
                    with contextlib.closing(driver):
                        driver.warm_up()
                except BadInput as failure:
                    cause, _, cure = str(failure).partition("\n")
                    cures_by_cause[cause] = cure
        if cures_by_cause:
            distinct_cures = dict.fromkeys(cures_by_cause.values())
            raise BadInput("\n".join([*cures_by_cause, *distinct_cures]))


def run_job(worker: Worker, job: range) -> Batch:
    """Play the games with these numbers in order, until JOB_SECONDS have passed."""
    if worker.spec.whole_jobs:
        return _run_whole_job(worker, job)
    started = time.perf_counter()
    games: list[PlayedGame] = []
    for number in job:
        game = worker.spec.schedule.game_at(number)
        played = _result_of(worker.play(game), number, game, worker.spec.keep_moves)
        if not games and job.step > 1:
            # Starting processes must not end the job, or another worker would start its own.
            started = time.perf_counter() - sum(micros for _, _, micros in played.timings) / 1e6
        games.append(played)
        if time.perf_counter() - started > JOB_SECONDS or (played.faults and worker.spec.strict):
            break
    return Batch(job, games, time.perf_counter() - started)


def _run_whole_job(worker: Worker, job: range) -> Batch:
    started = time.perf_counter()
    games = []
    lost_games = LostGames()
    for number in job:
        game = worker.spec.schedule.game_at(number)
        driver = worker.play(game, lost_games.stand_ins)
        games.append(_result_of(driver, number, game, worker.spec.keep_moves))
        members = game.seating.members
        lost_games.add(members, [members[seat] for seat in driver.lost_seats()])
    worker.end_processes()
    return Batch(job, games, time.perf_counter() - started)


def _result_of(driver: Driver, number: int, game: ScheduledGame, keep_moves: bool) -> PlayedGame:
    match = driver.match
    outcome = match.outcome
    assert outcome is not None
    played = PlayedGame(
        number,
        outcome.scores,
        _timings(driver, game.seating),
        match.faults,
        winners=outcome.winners,
        ending=outcome.ending,
    )
    if keep_moves:
        played.moves = _zipped_moves(match)
    return played


def _timings(driver: Driver, seating: Seating) -> tuple[tuple[int, int, int], ...]:
    """For each row in a finished game: the row, its number of moves, and their microseconds."""
    moves_by_seat = Counter(chain.from_iterable([step.moves for step in driver.match.steps]))
    moves: dict[int, int] = {}
    seconds: dict[int, float] = {}
    for seat, (row, seat_seconds) in enumerate(zip(seating.rows, driver.seconds(), strict=True)):
        if row != FIELD:
            moves[row] = moves.get(row, 0) + moves_by_seat[seat]
            seconds[row] = seconds.get(row, 0) + seat_seconds
    return tuple([(row, moves[row], round(seconds[row] * 1e6)) for row in moves])


def _zipped_moves(match: Match) -> bytes:
    text = match.game.text
    moves = [text(move) for step in match.steps for move in step.moves.values()]
    return zlib.compress(msgspec.json.encode(moves))
