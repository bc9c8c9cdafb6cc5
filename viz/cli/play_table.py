"""Plays a table's games on a screen or unseen, for `play GAME` and for taking over a replay."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout
from typing import Any

from playhall.engine.api import run_to_end
from playhall.engine.contract.options import Setting
from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import clean
from playhall.engine.table.seating import Table
from playhall.viz.cli.bot_flags import host_for
from playhall.viz.cli.output import print_json, print_result, warn
from playhall.viz.cli.parser import Parser, bot_list
from playhall.viz.cli.screens import Screen, choose_screen, preferences_of, show


def play_table(table: Table, flags: Namespace, start: Callable[..., Driver]) -> int:
    """Play the games that `start` begins, on the screen that the flags ask for."""
    screen = choose_screen(flags, table.game.name)
    if screen.name == "none" and table.people:
        raise BadInput(
            "A person needs a screen, and --json and --ui none show none.\n"
            "Use --ui plain to play through pipes, or give every seat to a bot."
        )
    if flags.in_process and screen.name == "terminal":
        raise BadInput(
            "--in-process leaves the terminal to a debugger. Add --ui plain or --ui none."
        )
    users = any(entry.program for entry in table.entries)
    with host_for(flags, echo=screen.name != "terminal") if users else nullcontext() as host:

        def deal(seed: int | None = None) -> Driver:
            driver = start(seed, notes=screen.name != "none" or bool(flags.record), host=host)
            driver.strict = bool(flags.strict)
            return driver

        unseen = screen.name == "none"
        matches = [_unseen(deal, flags)] if unseen else _on_screen(table, deal, flags, screen)
    faults = [fault for match in matches for fault in match.faults]
    if flags.strict and faults:
        name = table.entries[faults[0].seat].name
        warn(
            f"--strict: {name} (seat {faults[0].seat}), step {faults[0].step}: {faults[0].message}"
        )
    return int(bool(flags.strict and faults))


def _unseen(deal: Callable[[int | None], Driver], flags: Namespace) -> Match:
    # A bot in this process may print, and stdout is for the result alone.
    with redirect_stdout(sys.stderr):
        match = run_to_end(deal(flags.seed), flags.record)
    if flags.json:
        print_json(match.result(flags.record))
    else:
        print_result(match)
        print(clean(f"Seed {match.seed}." + (f" Saved as {flags.record}" if flags.record else "")))
    return match


def add_seat_flags(parser: Parser, game: str) -> Any:
    """Returns their group in the help."""
    seats = parser.add_argument_group("who plays")
    parser.add_setting(Setting("human", bool, False, "Take seat 0; otherwise you watch"), seats)
    parser.add_setting(Setting("seat", int, None, "Take this seat; implies --human", 0), seats)
    seats.add_argument(
        "--bots",
        dest="entries",
        action="extend",
        type=bot_list,
        default=[],
        metavar="LIST",
        help="Fill the other seats in order: NAME, 3xNAME, NAME:PARAMETER=VALUE, ./mine.py, "
        "cmd:COMMAND or human, with "
        f"commas between. The last fills any left. See `play bots {game}`",
    )
    seats.add_argument(
        "--bot", dest="entries", action="append", metavar="ENTRY", help="One entry; may be repeated"
    )
    parser.add_argument(
        "--record",
        metavar="FILE",
        help="Save the replay as this new .jsonl or .jsonl.gz file, not among your saved games",
    )
    return seats


def _on_screen(
    table: Table, deal: Callable[[int | None], Driver], flags: Namespace, screen: Screen
) -> list[Match]:
    from playhall.engine.table.live import go_live
    from playhall.viz.home.saved_settings import is_first_time
    from playhall.viz.session.controller import Controller

    first = go_live(deal(flags.seed), flags.record)
    controller = Controller(first, preferences_of(flags), lambda: go_live(deal(None), None))
    if is_first_time(table.game.name, playing=bool(table.people)):
        controller.card = "how-to"
    show(controller, screen)
    return [live.match for live in controller.games]
