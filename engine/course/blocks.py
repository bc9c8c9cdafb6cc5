"""Plays a course's games in blocks, so that no result depends on how the work was shared out.

A block is a range of a schedule's game numbers. One worker plays it whole and in order, with
fresh processes. So even a bot that remembers earlier games always meets the same ones.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct, structs

from playhall.engine.players.entries import Entry
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.tournament.job import PlayedGame, RunSpec
from playhall.engine.tournament.run_loop import open_runner
from playhall.engine.tournament.runner import Runner
from playhall.engine.tournament.schedule import Schedule


class Venue(Struct, frozen=True):
    """Where and how a course's games are played."""

    folder: Path
    """The course's folder."""
    seed: int
    sandbox: Sandbox | None = None
    jobs: int | None = None
    """With None, there is one for each core."""
    scheduler: str | None = None
    tell: Callable[[str], None] = lambda message: None
    """Is given any message for the user."""
    progress: Callable[[str, int, int], None] = lambda doing, done, total: None
    """Is told what is being done, how much of it is done, and how much there is."""

    @property
    def caps(self) -> Sandbox | None:
        """The sandbox without the paths that it hides, which differ from run to run."""
        return self.sandbox and structs.replace(self.sandbox, hidden=())


class BlockPlayer(contextlib.ExitStack):
    """Plays blocks of one schedule. Its workers last from the first block until it closes."""

    def __init__(self, venue: Venue, schedule: Schedule, entries: Sequence[Entry]) -> None:
        super().__init__()
        self._venue = venue
        self._spec = RunSpec(
            schedule, tuple(entries), keep_moves=True, sandbox=venue.sandbox, whole_jobs=True
        )
        self._runner: Runner | None = None

    def play(self, blocks: Sequence[range]) -> Iterator[tuple[range, list[PlayedGame]]]:
        """Yield each block with its games, in any order. A bot that fails only gets faults."""
        waiting = [block for block in reversed(blocks) if block]
        in_flight = 0
        while waiting or in_flight:
            runner = self._open_runner()
            if waiting and in_flight < runner.capacity():
                runner.submit(waiting.pop())
                in_flight += 1
            elif batch := runner.take():
                in_flight -= 1
                yield batch.job, batch.games

    def _open_runner(self) -> Runner:
        if self._runner is None:
            venue = self._venue
            self._runner = self.enter_context(
                open_runner(
                    self._spec,
                    jobs=venue.jobs,
                    scheduler=venue.scheduler,
                    in_process=False,
                    tell=venue.tell,
                )
            )
        return self._runner
