"""`play replay`: list saved games, step through one, check it, or print a position."""

import os
from argparse import Namespace

from msgspec import structs

from playhall.engine.errors import BadInput
from playhall.engine.replay.library import replay_folder, saved_games
from playhall.engine.replay.reader import Replay, load_replay
from playhall.engine.settings import Setting
from playhall.engine.text import clean, counted
from playhall.viz.cli.output import print_json, print_result, warn
from playhall.viz.cli.parser import Parser
from playhall.viz.cli.screens import Screen, add_screen_flags, choose_screen, preferences_of, show

EXAMPLES = (
    "",
    "game.jsonl --at 12 --as 3",
    "game.jsonl --check",
    "game.jsonl --at 12 --as 3 --json",
)


def run(arguments: list[str]) -> int:
    parser = Parser("replay", "Step through a saved game. With no FILE, list them.", EXAMPLES)
    parser.usage = "%(prog)s [FILE] [--at STEP] [--as SEAT] [--check] [flags]"
    parser.add_argument("file", nargs="?", metavar="FILE", help="A .jsonl or .jsonl.gz replay")
    parser.add_setting(Setting("at", int, None, "Open after this many steps; 0 is the start"))
    parser.add_setting(Setting("as", int, None, "See only what this seat knew"))
    parser.add_setting(Setting("check", bool, False, "Run the moves again, and compare the result"))
    add_screen_flags(parser)
    flags = parser.read(arguments)
    step, seat = flags.at, getattr(flags, "as")
    position = step is not None or seat is not None
    if flags.check and position:
        raise BadInput("--check runs the whole game, so it cannot go with --at or --as. Drop one.")
    if flags.file is None:
        if flags.check or position:
            raise BadInput("--check, --at and --as need a FILE. `play replay` lists saved games.")
        return _library(flags)
    saved = replay_folder() / flags.file
    in_library = not os.path.lexists(flags.file) and os.path.lexists(saved)
    replay = load_replay(saved if in_library else flags.file)
    if replay.damage:
        warn(f"{replay.damage}\nThe game is sound up to step {len(replay.steps)}.")
    screen = choose_screen(flags, None if flags.check else replay.game.name)
    if flags.check or (screen.name == "none" and not position):
        return _report(replay, flags)
    if screen.name == "none":
        print_json(replay.overview(step) if seat is None else replay.view(seat, step))
    else:
        _view(replay, flags, screen, step or 0, seat)
    return 0


def _report(replay: Replay, flags: Namespace) -> int:
    if flags.json:
        checked = {"complete": replay.complete, "damage": replay.damage}
        print_json(structs.asdict(replay.result(replay.path)) | checked)
    elif not replay.damage:
        print_result(replay)
        state = "complete" if replay.complete else "incomplete, with no result line"
        print(f"The replay is sound and {state}: {counted(len(replay.steps), 'step')}.")
    return 1 if replay.damage else 0


def _view(replay: Replay, flags: Namespace, screen: Screen, step: int, seat: int | None) -> None:
    from playhall.viz.controller import Controller

    controller = Controller(replay, preferences_of(flags))
    controller.playback.step = replay.check_step(step)
    if seat is not None:
        controller.playback.look_through(replay.check_seat(seat))
    show(controller, screen)


def _library(flags: Namespace) -> int:
    games, screen = saved_games(), choose_screen(flags, None)
    if flags.json:
        print_json({"replays": games})
    elif not games:
        print(clean(f"No saved games yet in {replay_folder()}. Every game on a screen is saved."))
    elif screen.name == "terminal":
        from playhall.viz.terminal.picker import Picker

        while chosen := Picker(games, flags.theme or "dark").run_to_end():
            replay = load_replay(chosen)
            if replay.damage:
                warn(replay.damage)
            _view(replay, flags, choose_screen(flags, replay.game.name), 0, None)
    else:
        for game in games:
            print(f"{game.saved:%Y-%m-%d %H:%M}  {game.game or '?'}: {game.outcome}")
            print(clean(f"  {game.file}"))
    return 0
