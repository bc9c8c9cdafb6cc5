"""`play GAME`: play or watch one game."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout

from playhall.engine.api import play_out
from playhall.engine.contract import AnyGame
from playhall.engine.driver import Driver
from playhall.engine.errors import BadInput
from playhall.engine.files import user_path
from playhall.engine.match import Match
from playhall.engine.registry import load_game, load_roster
from playhall.engine.settings import Setting
from playhall.engine.table import DEFAULT_LEVEL, Table, lay_table
from playhall.engine.text import clean
from playhall.viz.cli.output import print_json, print_result, warn
from playhall.viz.cli.parser import SEED, Parser, bot_list, given_options
from playhall.viz.cli.screens import Screen, add_screen_flags, choose_screen, preferences_of, show
from playhall.viz.cli.supervision import add_supervision_flags, host_for


def run(name: str, arguments: list[str]) -> int:
    game = load_game(name)
    flags = _parser(game).read(arguments)
    person = flags.seat if flags.seat is not None else 0 if flags.human else None
    options = given_options(flags, game.options_type)
    table = lay_table(name, options, flags.entries, flags.level or DEFAULT_LEVEL, person)
    screen = choose_screen(flags, name)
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
            driver = table.start(seed, notes=screen.name != "none" or bool(flags.record), host=host)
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
        match = play_out(deal(flags.seed), flags.record)
    if flags.json:
        print_json(match.result(flags.record))
    else:
        print_result(match)
        print(clean(f"Seed {match.seed}." + (f" Saved as {flags.record}" if flags.record else "")))
    return match


def _parser(game: AnyGame) -> Parser:
    parser = Parser(game.name, f"{game.title}. {game.summary}", ["--human", *game.examples])
    parser.usage = "%(prog)s [--human] [--bots LIST] [flags]"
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
        f"commas between. The last fills any left. See `play bots {game.name}`",
    )
    seats.add_argument(
        "--bot", dest="entries", action="append", metavar="ENTRY", help="One entry; may be repeated"
    )
    levels = tuple(load_roster(game.name).levels)
    about = "The bots, if --bots is absent"
    parser.add_setting(Setting("level", str, DEFAULT_LEVEL, about, choices=levels), seats)
    parser.add_options(game.options_type, "the game")
    parser.add_setting(SEED)
    parser.add_argument(
        "--record",
        metavar="FILE",
        help="Save the replay as this new .jsonl or .jsonl.gz file, not among your saved games",
    )
    add_screen_flags(parser)
    add_supervision_flags(parser)
    return parser


def _on_screen(
    table: Table, deal: Callable[[int | None], Driver], flags: Namespace, screen: Screen
) -> list[Match]:
    from playhall.engine.live import Live
    from playhall.engine.replay.library import record_in_library
    from playhall.engine.replay.recorder import Recorder
    from playhall.viz.cards import is_first_time
    from playhall.viz.controller import Controller

    def begin(seed: int | None = None, record: str | None = None) -> Live:
        driver = deal(seed)
        driver.warm_up()
        if record is None:
            return Live(driver, record_in_library(driver.match))
        return Live(driver, Recorder(driver.match, user_path(record)))

    controller = Controller(
        begin(flags.seed, flags.record), preferences_of(flags), table.people, begin
    )
    if is_first_time(table.game.name, playing=bool(table.people)):
        controller.card = "how-to"
    try:
        show(controller, screen)
    finally:
        for live in controller.games:
            match = live.match
            if screen.name != "plain" or not match.over:  # plain mode's result card has said it all
                warn(f"{match.game.title}: {match.headline}. Seed {match.seed}.")
                warn(f"Saved as {live.recorder.path}")
    for live in controller.games:
        if live.recorder.trouble:
            raise BadInput(live.recorder.trouble)
    return [live.match for live in controller.games]
