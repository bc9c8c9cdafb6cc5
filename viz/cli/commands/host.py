"""`play host` opens a room in which people play from their phones, or carries on with one."""

import os
from argparse import Namespace
from typing import Any

from msgspec import structs

from playhall.engine.api import TIME_LIMIT
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import Setting, settings_of
from playhall.engine.contract.registry import game_names, load_game, load_roster
from playhall.engine.players.entries import split_list
from playhall.engine.players.filling import DEFAULT_LEVEL
from playhall.engine.room.settings import CLOCK, START_AT, GameChoice, Settings
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.files import output_path, user_path
from playhall.engine.support.launcher import play_command
from playhall.engine.support.text import canonical
from playhall.viz.cli.bot_flags import add_sandbox_flag, warn_of_left_out
from playhall.viz.cli.commands.game import level_setting
from playhall.viz.cli.parser import SEED, Parser

ABOUT = "Let a class play from their phones, with nothing installed. See docs/hosting.md."
LAN = Setting("lan", bool, False, "Open the room to this computer's network; phones need it")
NO_LAN = Setting("no_lan", bool, False, "Forget the --lan and --public-url that it had")
PORT = Setting(
    "port", int, None, "Unset, 8000 or the next that is free; 0 takes any free one", 0, 65_535
)
PUBLIC_URL = Setting(
    "public_url", str, None, "Where a tunnel or a reverse proxy shows the room", form="URL"
)
OPEN = Setting("open", bool, False, "Open the host's page in a browser, as at a terminal")
JSON = Setting("json", bool, False, "Print one line of JSON once it is listening, and nothing more")
SAME_DEAL = Setting("same_deal", bool, False, "Each person plays the same seat of one deal, alone")
LEVEL = Setting("level", str, DEFAULT_LEVEL, "The bots, if --bots is absent", form="LEVEL")
OUT = Setting("out", str, None, "Save the room here; unset, among your saved rooms", form="DIR")


def run(arguments: list[str]) -> int:
    if not arguments or arguments[0].startswith("-"):
        if {"-h", "--help"} & set(arguments):
            _parser(None).read(["--help"])
        raise BadInput(_what_to_name())
    name, *rest = arguments
    if canonical(name) in game_names():
        return _open_room(load_game(canonical(name)), rest)
    if os.path.isdir(user_path(name)):  # noqa: PTH112  (Path.is_dir raises on a name too long)
        return _carry_on(name, rest)
    raise unknown("game or folder", name, game_names())


def _what_to_name() -> str:
    from playhall.engine.room.folder import saved_rooms

    lines = [
        f"Name a game first, as in: {play_command('host', game_names()[0], '--lan')}",
        f"Choose from: {', '.join(game_names())}. See `{play_command('host', '--help')}`.",
    ]
    for room in saved_rooms(1):
        command = play_command("host", room.folder)
        lines.append(f"To carry on with your last room, {room.code}: {command}")
    return "\n".join(lines)


def _open_room(game: AnyGame, arguments: list[str]) -> int:
    flags = _parser(game).read(arguments)
    if flags.out == "":
        raise BadInput("--out needs a folder's name, as in: --out class")
    if flags.bots and not all(map(split_list, flags.bots)):
        raise BadInput(f"--bots needs a list of bots. See `{play_command('bots', game.name)}`.")
    bots = ",".join(flags.bots)
    warn_of_left_out(split_list(bots), game.name)
    level = flags.level or DEFAULT_LEVEL
    settings = Settings(
        GameChoice(game.name, _options(game, flags), bots, level, bool(flags.same_deal)),
        clock=CLOCK.default if flags.clock is None else flags.clock,
        start_at=flags.start_at or 0,
        seed=flags.seed,
        time_limit=flags.time_limit,
        sandbox=flags.sandboxed,
    )
    from playhall.viz.cli.hosting import host_new_room

    return host_new_room(None if flags.out is None else output_path(flags.out), settings, flags)


def _carry_on(folder: str, arguments: list[str]) -> int:
    about = "Carry on with a saved room, with the same code, port, links and network."
    parser = Parser("host DIR", about, ["", "--lan"])
    _add_network_flags(parser, structs.replace(PORT, about="Unset, the port that it had"), NO_LAN)
    flags = parser.read(arguments)
    if flags.lan and flags.no_lan:
        raise BadInput("--lan and --no-lan are opposites. Keep one.")
    from playhall.viz.cli.hosting import host_saved_room

    return host_saved_room(user_path(folder), flags)


def _parser(game: AnyGame | None) -> Parser:
    name = game.name if game else game_names()[0]
    examples = (f"{name} --lan", f"{name} --lan --same-deal --clock 20 --out class", "class")
    parser = Parser("host", ABOUT, examples)
    parser.usage = (
        f"%(prog)s {game.name if game else '|'.join(game_names())} [flags]\n"
        "       %(prog)s DIR [flags]    carries on with the room that was saved there"
    )
    _add_network_flags(parser, PORT)
    room = parser.add_argument_group("the room")
    for setting in (CLOCK, SAME_DEAL, structs.replace(START_AT, default=None), OUT, SEED):
        parser.add_setting(setting, room)
    bots = parser.add_argument_group("the bots")
    parser.add_setting(level_setting(load_roster(name)) if game else LEVEL, bots)
    bots.add_argument(
        "--bots",
        action="append",
        default=[],
        metavar="LIST",
        help="Fill the seats that people leave: BOT, 3xBOT, ./mine.py, a folder or cmd:COMMAND, "
        "with commas between. With `human` entries it is the whole table, as in 5xhuman,./mine.py",
    )
    about = "Seconds a move for your own bots; unset, 1, or a protocol's own"
    parser.add_setting(structs.replace(TIME_LIMIT, about=about), bots)
    add_sandbox_flag(parser, bots, game)
    if game:
        _add_game_options(parser, game)
    else:
        command = play_command("host", name, "--help")
        parser.add_argument_group("the game", f"Each has its options: see {command}")
    return parser


def _add_network_flags(parser: Parser, *more: Setting) -> None:
    group = parser.add_argument_group("reaching it")
    for setting in (LAN, *more, PUBLIC_URL, OPEN, JSON):
        parser.add_setting(setting, group)


def _add_game_options(parser: Parser, game: AnyGame) -> None:
    group = parser.add_argument_group("the game")
    for setting in _game_settings(game):
        if setting.name in game.room_options:
            about = f"{setting.about}. In a room, {game.room_options[setting.name]} unless given"
            setting = structs.replace(setting, about=about, default=None)
        if setting.read:  # a room keeps the text, and reads it for each game
            setting = structs.replace(setting, kind=str, read=None)
        parser.add_setting(setting, group)


def _game_settings(game: AnyGame) -> list[Setting]:
    """An option that is named like one of a room's flags is left to the host's page."""
    taken = {each.word for each in (LAN, PORT, PUBLIC_URL, OPEN, CLOCK, SAME_DEAL, START_AT, OUT)}
    return [each for each in settings_of(game.options_type).values() if each.word not in taken]


def _options(game: AnyGame, flags: Namespace) -> dict[str, Any]:
    given = {setting.name: getattr(flags, setting.name) for setting in _game_settings(game)}
    return {name: value for name, value in given.items() if value is not None}
