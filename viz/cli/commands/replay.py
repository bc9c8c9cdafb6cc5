"""`play replay` lists saved games, or steps through one, checks it, or takes it over."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from msgspec import structs

from playhall.engine.contract.options import Setting
from playhall.engine.contract.registry import load_roster
from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import read_entries
from playhall.engine.players.filling import DEFAULT_LEVEL, seat_entries
from playhall.engine.replay.reader import Replay
from playhall.engine.replay.saved_games import replay_files, replay_folder, saved_games
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import user_path
from playhall.engine.support.launcher import play_command
from playhall.engine.support.text import clean, counted
from playhall.engine.table.seating import Table
from playhall.engine.table.take_over import as_it_was, branch, people_in, shipped_holders
from playhall.viz.cli.bot_flags import add_bot_flags
from playhall.viz.cli.menus import run_menus
from playhall.viz.cli.open_replay import AS, FILE_HELP, open_saved, seat_named
from playhall.viz.cli.output import print_json, print_result
from playhall.viz.cli.parser import Parser
from playhall.viz.cli.play_table import add_seat_flags, play_table
from playhall.viz.cli.screens import Screen, add_screen_flags, choose_screen, preferences_of, show
from playhall.viz.session.changing_games import can_resume

TIP = "At any step: h asks the coach, b takes over, and g goes to another."
EXAMPLES = (
    "",
    "game.jsonl --at 12 --as 3",
    "game.jsonl --at 12 --seat 3",
    "game.jsonl --resume",
    "game.jsonl --check",
    "game.jsonl --at 12 --as 3 --json",
)


def run(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    step = flags.at
    wants_position = step is not None or getattr(flags, "as") is not None
    takes_over = flags.human or flags.seat is not None or flags.entries or flags.resume
    if flags.check and (wants_position or takes_over):
        raise BadInput("--check runs the whole game as it was played, so give it just a FILE.")
    if flags.record and not takes_over:
        raise BadInput("--record is for taking over. Add --human, --seat, --bots or --resume.")
    needs_file = flags.check or wants_position or takes_over
    if flags.file is None:
        if needs_file:
            command = play_command("replay")
            raise BadInput(f"Those flags need a FILE. `{command}` alone lists saved games.")
        return _list_saved_games(flags, replay_folder())
    if not needs_file and (folder := _folder_of_games(flags.file)):
        return _list_saved_games(flags, folder)
    if flags.filter is not None:
        raise BadInput("--filter is for the list of saved games, so it cannot go with a FILE.")
    replay = open_saved(flags.file)
    if takes_over:
        return _take_over(replay, flags)
    viewpoint = seat_named(replay, getattr(flags, "as"), "--as")
    screen = choose_screen(flags, None if flags.check else replay.game.name)
    if flags.check or (screen.name == "none" and not wants_position):
        return _report(replay, flags)
    if screen.name == "none":
        print_json(replay.overview(step) if viewpoint is None else replay.view(viewpoint, step))
    else:
        _view(replay, flags, screen, step, viewpoint)
    return 0


def _parser() -> Parser:
    about = (
        "Step through a saved game. With no FILE, or with a folder or a room, list them.\n"
        "With --human, --seat or --bots, play on from --at into a new file."
    )
    parser = Parser("replay", about, EXAMPLES)
    parser.usage = "%(prog)s [FILE] [--at STEP] [--as SEAT] [--check] [flags]"
    parser.add_argument("file", nargs="?", metavar="FILE", help=FILE_HELP)
    parser.add_setting(Setting("at", int, None, "Open after this many steps; 0 is the start"))
    parser.add_setting(AS)
    parser.add_setting(Setting("check", bool, False, "Run the moves again, and compare the result"))
    parser.add_setting(Setting("resume", bool, False, "Carry on, with people in their own seats"))
    parser.add_argument("--filter", metavar="WORDS", help="List only games that have these words")
    add_seat_flags(parser, "GAME")
    add_screen_flags(parser)
    add_bot_flags(parser)
    parser.set_defaults(seed=None)
    return parser


def _report(replay: Replay, flags: Namespace) -> int:
    """Print the result. The exit status is 1 if the file is damaged."""
    if flags.json:
        checked = {"complete": replay.complete, "damage": replay.damage}
        print_json(structs.asdict(replay.result(replay.path)) | checked)
    elif not replay.damage:
        print_result(replay)
        state = "complete" if replay.complete else "incomplete, with no result line"
        print(f"The replay is sound and {state}: {counted(len(replay.steps), 'step')}.")
    return 1 if replay.damage else 0


def _view(
    replay: Replay, flags: Namespace, screen: Screen, step: int | None, seat: int | None
) -> None:
    from playhall.viz.session.controller import Controller

    controller = Controller(replay, preferences_of(flags))
    if can_resume(controller) and step is None and seat is None:
        # The person may yet finish this game, so it opens on their view and spoils no secret.
        step = len(replay.steps)
        seat = people_in(replay)[0]
    controller.notice = controller.notice or TIP
    controller.playback.step = replay.check_step(step or 0)
    if seat is not None:
        controller.playback.look_through(seat)
    show(controller, screen)


def _take_over(replay: Replay, flags: Namespace) -> int:
    if getattr(flags, "as") is not None:
        raise BadInput("--as is for looking. To take a seat over, use --seat.")
    roster = load_roster(replay.game.name)
    roles = replay.game.roles(replay.options)
    people = people_in(replay)
    person = flags.seat
    if person is None and (flags.human or (flags.resume and flags.entries and people)):
        person = people[0] if people else 0
    holders = as_it_was(replay) if flags.resume else shipped_holders(replay)
    named = read_entries(flags.entries, roster, roles)
    entries = seat_entries(roles, named, roster, DEFAULT_LEVEL, person, holders)
    step = len(replay.steps) if flags.at is None else flags.at

    def start(seed: None, **driver_options: Any) -> Driver:
        return Driver(branch(replay, replay.path, step, entries), entries, **driver_options)

    return play_table(Table(replay.game, replay.options, entries), flags, start)


def _folder_of_games(typed: str) -> Path | None:
    """The folder that has the replays, if `typed` is a room's or is itself one."""
    folder = user_path(typed)
    return next((each for each in (folder / "games", folder) if replay_files(each)), None)


def _list_saved_games(flags: Namespace, folder: Path) -> int:
    from playhall.viz.home.saved_games_menu import SavedGamesMenu, matching, players_words

    screen = choose_screen(flags)
    words = flags.filter or ""
    if screen.is_shell:
        return run_menus(lambda page: SavedGamesMenu(page.run, words, folder), flags, screen)
    games = matching(saved_games(folder=folder), words)
    if flags.json:
        print_json({"replays": games})
        return 0
    if not games:
        which = "match that" if words else "yet"
        print(clean(f"No saved games {which} in {folder}. Every game on a screen is saved."))
        print(f"A room keeps its own: {play_command('replay', 'DIR')}")
    for game in games:
        print(
            f"{game.saved:%Y-%m-%d %H:%M}  {game.game or '?'}: {game.outcome}  {game.aid}".strip()
        )
        print(clean(f"  {players_words(game.names)}"))
        print(clean(f"  {game.file}"))
    return 0
