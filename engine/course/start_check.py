"""Finds, builds and starts each bot once, so that one that cannot start is given its reason."""

import contextlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from msgspec import Struct, structs

from playhall.engine.contract.registry import load_game
from playhall.engine.course.assignment import Assignment
from playhall.engine.course.assignment_tables import options_of, seats_of
from playhall.engine.course.blocks import Venue
from playhall.engine.course.building import CannotStart, NoBot, prepare_bot
from playhall.engine.course.records import Status
from playhall.engine.players.entries import HUMAN, Entry
from playhall.engine.players.remote.host import BotHost
from playhall.engine.support.errors import BadInput
from playhall.engine.table.seating import Table
from playhall.engine.tournament.local_pool import cores
from playhall.engine.tournament.plan import Keys

YOUR_BOT = "your-bot"
"""The name of every student's bot in the stored games, which so name no student."""


class Started(Struct, frozen=True):
    """What came of one submission's files. It has an `entry` if its status is `ok`."""

    status: Status
    reason: str = ""
    entry: Entry | None = None
    language: str = ""
    main_file: str = ""
    remarks: tuple[str, ...] = ()
    """For the student, such as which of several bots was taken."""


def start_all(venue: Venue, assignment: Assignment, digests: Sequence[str]) -> dict[str, Started]:
    """Try the submission with each of these digests."""
    started = {}
    threads = ThreadPoolExecutor(venue.jobs or cores())
    try:
        results = threads.map(partial(_start, venue, assignment), digests)
        for digest, result in zip(digests, results, strict=True):
            started[digest] = result
            venue.progress("Starting the bots", len(started), len(digests))
    finally:
        threads.shutdown(cancel_futures=True)
    return started


def check_own_bots(venue: Venue, assignment: Assignment) -> None:
    """Raise BadInput if one of the teacher's own bots cannot start. Anybody would beat it."""
    tables = [(rung.table.keys, rung.beat) for rung in assignment.rungs]
    if assignment.league:
        tables.append((assignment.league.keys, None))
    for keys, rival in tables:
        seats = [
            each or rival for each in seats_of(load_game(assignment.game), assignment.role, keys)
        ]
        if why := _why_not(venue, assignment, keys, seats):
            raise BadInput(f"{assignment.path}: {why}\nMend that bot, or name another.")


def _start(venue: Venue, assignment: Assignment, digest: str) -> Started:
    try:
        bot = prepare_bot(venue.folder, digest, assignment.game, assignment.role, venue.sandbox)
    except NoBot as error:
        return Started("no-bot", str(error))
    except CannotStart as error:
        return Started("cannot-start", str(error))
    entry = structs.replace(bot.entry, name=bot.main_file, role=assignment.role, label=None)
    keys = assignment.rungs[0].table.keys
    seats: list[Entry | None] = list(seats_of(load_game(assignment.game), assignment.role, keys))
    own_seat = seats.index(None)
    alone = [entry if seat == own_seat else None for seat in range(len(seats))]
    found = bot.language, bot.main_file, bot.remarks
    if why := _why_not(venue, assignment, keys, alone):
        return Started("cannot-start", why, None, *found)
    return Started("ok", "", structs.replace(entry, name=YOUR_BOT), *found)


def _why_not(
    venue: Venue, assignment: Assignment, keys: Keys, seats: Sequence[Entry | None]
) -> str | None:
    """Why a program among `seats` cannot start at this table. None if they all can."""
    entries = tuple(each if each and each.program else HUMAN for each in seats)
    game = load_game(assignment.game)
    table = Table(game, options_of(game, keys), entries)
    with BotHost(assignment.time_limit, sandbox=venue.sandbox) as host:
        try:
            # On the published seed, so that the student's own check gives the same answer.
            with contextlib.closing(table.start(assignment.seed, host=host)) as driver:
                driver.warm_up()
        except BadInput as error:
            return str(error).partition("\n")[0]
    return None
