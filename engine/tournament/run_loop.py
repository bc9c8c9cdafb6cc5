"""Runs a tournament: chooses where its games are played, and counts and saves each one."""

import contextlib
from collections.abc import Callable, Iterator

from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.job import RunSpec
from playhall.engine.tournament.local_pool import LocalPool, cores
from playhall.engine.tournament.order import unplayed_in_order
from playhall.engine.tournament.runner import InProcess, Runner, play_all
from playhall.engine.tournament.stages import is_complete, stages_left
from playhall.engine.tournament.tally import Tally
from playhall.engine.tournament.worker import Worker


@contextlib.contextmanager
def open_runner(
    spec: RunSpec,
    *,
    jobs: int | None,
    scheduler: str | None,
    in_process: bool,
    tell: Callable[[str], None],
) -> Iterator[Runner]:
    """Open a runner: this process, a pool of `jobs` processes, or the cluster at `scheduler`.

    Every bot is started once first, so that nothing is written if one cannot start. With
    `whole_jobs`, only a cluster does that. `tell` is given any message for the user.
    """
    jobs = 1 if in_process else min(jobs or cores(), spec.schedule.total)
    with Worker(spec, in_process) as worker:
        if not spec.whole_jobs:
            worker.warm_up()
        if scheduler is None and jobs == 1:
            yield InProcess(worker)
            return
    if scheduler is None:
        runner: Runner = LocalPool(spec, jobs)
    else:
        from playhall.engine.tournament.cluster import Cluster

        runner = Cluster(spec, scheduler, tell)
    with runner:
        yield runner


def play_remaining(
    runner: Runner, tally: Tally, folder: Folder | None, strict: bool
) -> Iterator[int]:
    """Play the games that `tally` lacks. Yields the number played so far, several times a second.

    With `strict`, it stops at the first fault. A run that may stop once it is decided does so.
    """
    if strict and tally.faults:
        return
    for deals in stages_left(tally):
        for games in play_all(runner, unplayed_in_order(tally, deals)):
            if folder:
                folder.save(games)
            for played in games:
                tally.add(played)
            if strict and tally.faults:
                return
            yield tally.played
        if is_complete(tally):
            return
