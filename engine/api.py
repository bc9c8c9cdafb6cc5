"""Starting and playing a game in one call, from a script or a notebook."""

import os
from collections.abc import Sequence
from contextlib import ExitStack

from playhall.engine.driver import Driver
from playhall.engine.entries import Entrant
from playhall.engine.errors import BadInput
from playhall.engine.files import user_path
from playhall.engine.match import Match
from playhall.engine.replay.recorder import Recorder
from playhall.engine.table import DEFAULT_LEVEL, lay_table


def start(
    game: str,
    bots: str | Sequence[Entrant] = (),
    *,
    seed: int | None = None,
    level: str = DEFAULT_LEVEL,
    notes: bool = False,
    **options: object,
) -> Driver:
    """Deal a game and return its driver, at step 0. Raises BadInput."""
    return lay_table(game, options, bots, level).start(seed, notes=notes)


def play(
    game: str,
    bots: str | Sequence[Entrant] = (),
    *,
    seed: int | None = None,
    level: str = DEFAULT_LEVEL,
    notes: bool = False,
    record: str | os.PathLike[str] | None = None,
    **options: object,
) -> Match:
    """Play a game among bots to its end. `record` names a new replay file. Raises BadInput."""
    table = lay_table(game, options, bots, level)
    if table.people:
        raise BadInput("play() needs a bot in every seat. Use start() to move for a human seat.")
    return play_out(table.start(seed, notes=notes or record is not None), record)


def play_out(driver: Driver, record: str | os.PathLike[str] | None) -> Match:
    with ExitStack() as stack:
        stack.callback(driver.close)
        if any(entry.program for entry in driver.entries):
            driver.warm_up()
        if record is None:
            return driver.run()
        recorder = Recorder(driver.match, user_path(record))
        stack.callback(recorder.close)
        while not recorder.trouble and driver.step():
            recorder.catch_up()
    if recorder.trouble:
        raise BadInput(recorder.trouble)
    return driver.match
