"""Starts or plays a game in one call, for a script or a notebook."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache

from playhall.engine.contract.options import Setting, settings_of
from playhall.engine.contract.registry import load_game
from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import EntrySpec, warnings_of
from playhall.engine.players.filling import DEFAULT_LEVEL
from playhall.engine.replay.recorder import Recorder
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import output_path
from playhall.engine.table.seating import make_table

STRICT = Setting("strict", bool, False, "Stop at the first fault, and exit with 1")
TIME_LIMIT = Setting(
    "time_limit", float, None, "Seconds a move; unset, 1, or a protocol's own", 0.01, 3600
)


def start(
    game: str,
    bots: str | Sequence[EntrySpec] = (),
    *,
    seed: int | None = None,
    level: str = DEFAULT_LEVEL,
    notes: bool = False,
    strict: bool | None = None,
    time_limit: float | None = None,
    **options: object,
) -> Driver:
    """Deal a game and return its driver, at step 0. Raises BadInput."""
    declared = settings_of(load_game(game).options_type)
    own = {}
    for setting, value in ((STRICT, strict), (TIME_LIMIT, time_limit)):
        if value is None:
            continue
        if setting.word in declared:
            options[setting.name] = value  # a game's own option keeps its name
        else:
            own[setting.name] = setting.accept(value, setting.name)
    table = make_table(game, options, bots, level)
    if any(entry.program for entry in table.entries):
        for warning in warnings_of(table.entries):
            _log_once(warning)
    driver = table.start(seed, notes=bool(notes), time_limit=own.get("time_limit"))
    driver.strict = own.get("strict", False)
    return driver


@cache
def _log_once(warning: str) -> None:
    import logging  # late, as it is slow to import and seldom needed

    logging.getLogger("playhall").warning(warning)


def play(
    game: str,
    bots: str | Sequence[EntrySpec] = (),
    *,
    seed: int | None = None,
    level: str = DEFAULT_LEVEL,
    notes: bool = False,
    record: str | os.PathLike[str] | None = None,
    strict: bool | None = None,
    time_limit: float | None = None,
    **options: object,
) -> Match:
    """Play a game among bots to its end, or with `strict` to its first fault.

    `record` names a new replay file. Raises BadInput.
    """
    notes = notes or record is not None
    driver = start(
        game,
        bots,
        seed=seed,
        level=level,
        notes=notes,
        strict=strict,
        time_limit=time_limit,
        **options,
    )
    if any(entry.is_person for entry in driver.entries):
        driver.close()
        raise BadInput("play() needs a bot in every seat. Use start() to move for a human seat.")
    return run_to_end(driver, record)


def run_to_end(driver: Driver, record: str | os.PathLike[str] | None) -> Match:
    """Play a game of bots to its end, and close the driver. `record` names a new replay file."""
    with ExitStack() as stack:
        stack.callback(driver.close)
        if any(entry.program for entry in driver.entries):
            driver.warm_up()
        if record is None:
            return driver.run()
        recorder = Recorder(driver.match, output_path(record))
        stack.callback(recorder.close)
        while not recorder.failure and driver.step():
            recorder.catch_up()
    if recorder.failure:
        raise BadInput(recorder.failure)
    return driver.match
