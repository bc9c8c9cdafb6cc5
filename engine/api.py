"""Starts or plays a game in one call, for a script or a notebook."""

import os
from collections.abc import Sequence
from contextlib import ExitStack

from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import EntrySpec
from playhall.engine.replay.recorder import Recorder
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import user_path
from playhall.engine.table.seating import DEFAULT_LEVEL, make_table


def start(
    game: str,
    bots: str | Sequence[EntrySpec] = (),
    *,
    seed: int | None = None,
    level: str = DEFAULT_LEVEL,
    notes: bool = False,
    **options: object,
) -> Driver:
    """Deal a game and return its driver, at step 0. Raises BadInput."""
    return make_table(game, options, bots, level).start(seed, notes=notes)


def play(
    game: str,
    bots: str | Sequence[EntrySpec] = (),
    *,
    seed: int | None = None,
    level: str = DEFAULT_LEVEL,
    notes: bool = False,
    record: str | os.PathLike[str] | None = None,
    **options: object,
) -> Match:
    """Play a game among bots to its end. `record` names a new replay file. Raises BadInput."""
    table = make_table(game, options, bots, level)
    if table.people:
        raise BadInput("play() needs a bot in every seat. Use start() to move for a human seat.")
    return run_to_end(table.start(seed, notes=notes or record is not None), record)


def run_to_end(driver: Driver, record: str | os.PathLike[str] | None) -> Match:
    """Play a game of bots to its end, and close the driver. `record` names a new replay file."""
    with ExitStack() as stack:
        stack.callback(driver.close)
        if any(entry.program for entry in driver.entries):
            driver.warm_up()
        if record is None:
            return driver.run()
        recorder = Recorder(driver.match, user_path(record))
        stack.callback(recorder.close)
        while not recorder.failure and driver.step():
            recorder.catch_up()
    if recorder.failure:
        raise BadInput(recorder.failure)
    return driver.match
