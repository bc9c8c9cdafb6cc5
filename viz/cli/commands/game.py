"""`play GAME` starts one game, to play or to watch."""

from argparse import Namespace
from collections.abc import Mapping
from functools import partial

from playhall.engine.contract.bot import Roster
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import Setting, settings_of
from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.players.filling import DEFAULT_LEVEL
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import canonical
from playhall.engine.table.seating import Table, make_table
from playhall.engine.table.series import MAX_DEALS, Series
from playhall.viz.cli.bot_flags import add_bot_flags
from playhall.viz.cli.parser import SEED, Parser, given_options
from playhall.viz.cli.play_table import add_seat_flags, play_table
from playhall.viz.cli.screens import add_screen_flags

DEALS = Setting(
    "deals", int, None, "Play a match of this many deals, moving on a seat", 1, MAX_DEALS
)
DAILY = Setting("daily", bool, False, "Play today's deal, the same for everyone until midnight UTC")


def run(arguments: list[str]) -> int:
    name, *rest = arguments
    game = load_game(name)
    flags = _parser(game).read(rest)
    person = flags.seat
    if person is None and flags.human:
        person = 0
    options = given_options(flags, game.options_type)
    if flags.daily:
        return _play_daily(game.name, flags, options, person)
    table = make_table(name, options, flags.entries, flags.level or DEFAULT_LEVEL, person)
    table, series = _with_series(table, flags)
    return play_table(table, flags, table.start, series, game.warnings(options))


def _play_daily(
    name: str, flags: Namespace, options: Mapping[str, object], person: int | None
) -> int:
    from playhall.engine.stats import daily

    clashes = ["seed"] if flags.seed is not None else [canonical(option) for option in options]
    if clashes:
        raise BadInput(
            f"--daily is the same deal for everyone, so it cannot go with --{clashes[0]}. "
            "Leave one of them out."
        )
    if person is None and not flags.entries and not flags.json and flags.ui != "none":
        person = 0  # watching would give the day's secrets away
    day = daily.today()
    table = daily.daily_table(name, day, flags.entries, flags.level or DEFAULT_LEVEL, person)
    flags.seed = daily.daily_seed(name, day)
    table, series = _with_series(table, flags)
    may_carry_on = person is not None and not (flags.entries or flags.record or series)
    left = daily.left_unfinished(name, day) if may_carry_on else None
    return play_table(table, flags, partial(daily.start_daily, table, day, left), series)


def _with_series(table: Table, flags: Namespace) -> tuple[Table, Series | None]:
    """The table of the first game, and the series if --deals asks for one."""
    if flags.deals is None or DEALS.word in settings_of(table.game.options_type):
        return table, None
    series = Series(table, flags.deals)
    return series.table, series


def _parser(game: AnyGame) -> Parser:
    parser = Parser(game.name, f"{game.title}. {game.summary}", ["--human", *game.examples])
    parser.usage = "%(prog)s [--human] [--bots LIST] [flags]"
    seats = add_seat_flags(parser, game.name)
    parser.add_setting(level_setting(load_roster(game.name)), seats)
    parser.add_options(game.options_type, "the game")
    if DEALS.word not in settings_of(game.options_type):  # a game's own option keeps its name
        parser.add_setting(DEALS)
    parser.add_setting(SEED)
    parser.add_setting(DAILY)
    add_screen_flags(parser)
    add_bot_flags(parser, game)
    return parser


def level_setting(roster: Roster) -> Setting:
    about = "The bots, if --bots is absent"
    if roster.level_labels:
        names = ", ".join(f"{level} for {roster.label_of(level).name}" for level in roster.levels)
        about = f"{roster.level_heading}, if --bots is absent: {names}"
    return Setting("level", str, DEFAULT_LEVEL, about, choices=tuple(roster.levels))
