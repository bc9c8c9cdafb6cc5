"""Plays a table's games with or without a screen, for `play GAME` and for taking over a replay."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import nullcontext, redirect_stdout
from typing import Any

from playhall.engine.api import run_to_end
from playhall.engine.contract.options import Setting
from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.support.errors import BadInput
from playhall.engine.support.launcher import play_command
from playhall.engine.support.text import clean
from playhall.engine.table.seating import Table
from playhall.engine.table.series import Series
from playhall.viz.cli.bot_flags import host_for, sandbox_for, warn_of_left_out, warn_of_pitfalls
from playhall.viz.cli.dealer import Dealer
from playhall.viz.cli.output import print_json, print_result, warn
from playhall.viz.cli.parser import Parser, bot_list
from playhall.viz.cli.screens import Screen, choose_screen, preferences_of, show
from playhall.viz.cli.series_output import print_series, print_series_json

WATCHING = "You are watching bots. ? shows the rules, and --human takes a seat."
NewGame = Callable[[int], Driver]
"""Begins the command's game of that number, counted from 0."""


def play_table(
    table: Table,
    flags: Namespace,
    start: Callable[..., Driver],
    series: Series | None = None,
    warnings: Sequence[str] = (),
) -> int:
    """Play on the screen that the flags ask for, and return the exit status.

    `start(seed, notes=..., host=...)` begins one game, or the first deal of `series`. `warnings`
    are about the options, to show first.
    """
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
    sandbox = sandbox_for(flags, table.entries, flags.record, getattr(flags, "file", None))
    warn_of_left_out(flags.entries, table.game.name)
    for warning in warnings:
        warn(warning)
    dealer = Dealer(start, series, flags.seed, flags.record)
    has_user_bots = any(entry.program for entry in table.entries)
    if has_user_bots:
        warn_of_pitfalls(table.entries)
    echo = screen.name != "terminal"
    with host_for(flags, echo, sandbox) if has_user_bots else nullcontext() as host:

        def new_game(number: int) -> Driver:
            notes = screen.name != "none" or bool(flags.record)
            driver = dealer.start(number, notes=notes, host=host)
            driver.strict = bool(flags.strict)
            return driver

        if screen.name == "none":
            matches = _without_screen(new_game, dealer, flags)
        else:
            matches = _on_screen(table, new_game, dealer, flags, screen, warnings)
    faults = [(match.names[fault.seat], fault) for match in matches for fault in match.faults]
    if flags.strict and faults:
        name, first = faults[0]
        warn(f"--strict: {name} (seat {first.seat}), step {first.step}: {first.message}")
        return 1
    return 0


def _without_screen(new_game: NewGame, dealer: Dealer, flags: Namespace) -> list[Match]:
    matches: list[Match] = []
    # A bot in this process may print, and stdout is for the result alone.
    with redirect_stdout(sys.stderr):
        for deal in range(dealer.deals):
            matches.append(run_to_end(new_game(deal), dealer.file_of(deal)))
            if flags.strict and matches[-1].faults:
                break
    if dealer.series:
        print_all = print_series_json if flags.json else print_series
        print_all(dealer.series, matches, dealer.files)
    elif flags.json:
        print_json(matches[0].result(flags.record))
    else:
        print_result(matches[0])
        saved = f" Saved as {flags.record}" if flags.record else ""
        print(clean(f"Seed {matches[0].seed}.{saved}"))
    return matches


def add_seat_flags(parser: Parser, game: str) -> Any:
    """Add the flags that say who plays, and return their argument group."""
    seats = parser.add_argument_group("who plays")
    parser.add_setting(Setting("human", bool, False, "Take seat 0; otherwise you watch"), seats)
    parser.add_setting(Setting("seat", int, None, "Take this seat; implies --human", 0), seats)
    listing = play_command("bots", game).replace("%", "%%")
    seats.add_argument(
        "--bots",
        dest="entries",
        action="extend",
        type=bot_list,
        default=[],
        metavar="LIST",
        help="Fill the other seats in order: BOT, 3xBOT, BOT:PARAMETER=VALUE, ./mine.py, "
        "NAME=./mine.py, a folder, cmd:COMMAND or human, with "
        f"commas between. The last fills any left. See `{listing}`",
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
    table: Table,
    new_game: NewGame,
    dealer: Dealer,
    flags: Namespace,
    screen: Screen,
    warnings: Sequence[str],
) -> list[Match]:
    from playhall.engine.table.live import LiveGame, go_live
    from playhall.viz.cli.option_warnings import warning_card
    from playhall.viz.home.saved_settings import is_first_time
    from playhall.viz.session.controller import Controller

    dealt: list[LiveGame] = []

    def deal() -> LiveGame:
        dealt.append(go_live(new_game(len(dealt)), dealer.file_of(len(dealt))))
        return dealt[-1]

    controller = Controller(deal(), preferences_of(flags), deal, series=dealer.series)
    if is_first_time(table.game.name, playing=bool(table.people)):
        if screen.name == "plain":  # it shows no tips, which speak of the board
            controller.card = "how-to"
        elif not table.people:
            controller.notice = controller.notice or WATCHING
    if screen.is_shell and warnings:
        controller.card = warning_card(warnings)
    show(controller, screen)
    return [live.match for live in controller.games]
