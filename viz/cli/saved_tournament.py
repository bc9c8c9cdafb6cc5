"""`play tournament FOLDER` shows a saved run: its standings, its games, and what changed."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import redirect_stdout

from playhall.engine.contract.registry import load_game
from playhall.engine.players.entries import Entry
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import user_path
from playhall.engine.support.launcher import play_command
from playhall.engine.support.quoting import flag_with, path_argument
from playhall.engine.support.text import canonical, clean, counted, quoted
from playhall.engine.tournament.changes import changes_between
from playhall.engine.tournament.folder import GAMES, Folder
from playhall.engine.tournament.game_replay import write_replay
from playhall.engine.tournament.plan import KeyReader
from playhall.engine.tournament.rerun import ProgramsNotNamed, rerun
from playhall.engine.tournament.saved_run import SavedRun
from playhall.engine.tournament.standings import standings_of
from playhall.engine.tournament.tally import Tally
from playhall.engine.tournament.worst_games import games_of
from playhall.viz.cli.bot_flags import add_bot_flags, host_for, sandbox_for
from playhall.viz.cli.output import print_json, warn
from playhall.viz.cli.parser import Parser, bot_list
from playhall.viz.cli.router import run_command
from playhall.viz.cli.screens import add_screen_flags, choose_screen
from playhall.viz.report import author
from playhall.viz.report.columns import aligned
from playhall.viz.report.text import as_text, wrapped

USAGE = "%(prog)s FOLDER [--games-of NAME] [--replay N | --rerun N | --against OLD]"
EXAMPLES = (
    "results --games-of mine",
    "results --replay worst",
    "results --rerun 17 --bot ./mine.py",
    "new --against old",
)
_HELP = {"-h", "--help"}


def add_questions(parser: ArgumentParser) -> None:
    """Add the flags that ask about a saved run."""
    group = parser.add_argument_group("asking about a saved run")
    for flag, form, about in (
        ("--games-of", "NAME", "List this bot's games, worst first; or say whose game is meant"),
        ("--replay", "N|worst|best", "Open this game; the replay command's flags apply"),
        ("--rerun", "N|worst|best", "Play this game again, with the bots that you name now"),
        ("--against", "OLD", "Compare with an older run's folder, deal by deal"),
    ):
        group.add_argument(flag, metavar=form, help=about)


def check_one_question(flags: Namespace) -> None:
    about_one_game = [flags.replay, flags.rerun]
    if None not in about_one_game:
        raise BadInput("--replay opens a game, and --rerun plays it again. Keep one.")
    if flags.against is not None and [flags.games_of, *about_one_game] != [None] * 3:
        raise BadInput("--against compares whole runs. Drop --games-of, --replay and --rerun.")


def open_run(name: str) -> SavedRun:
    folder = Folder(user_path(name))
    if (schedule := folder.stored()) is None:
        if not os.path.isdir(folder.path):  # noqa: PTH112  (Path.is_dir raises on a name too long)
            raise BadInput(
                f"{folder.path.absolute()}: there is no such folder. "
                "Give the path of one that --out made."
            )
        command = tournament_command("GAME", "--compare", path_argument(folder.path))
        raise BadInput(
            f"{folder.path} holds no saved tournament.\nTo enter a folder of bots: {command}"
        )
    return SavedRun(folder, schedule)


def tournament_command(*arguments: object) -> str:
    return play_command("tournament", *arguments)


def run(name: str, arguments: list[str]) -> int:
    # With --replay, all the other flags are those of `play replay`.
    questions = Parser("tournament", "", ())
    add_questions(questions)
    asked, rest = questions.parse_known_args([each for each in arguments if each not in _HELP])
    check_one_question(asked)
    if asked.replay is not None and not _HELP & set(arguments):
        return _open_game(open_run(name), asked, rest)
    parser = _parser()
    if _HELP & set(arguments):
        parser.read(["--help"])
    saved = open_run(name)
    flags = parser.read(arguments)
    if flags.rerun is not None:
        reader = KeyReader(load_game(saved.schedule.game), "--")
        return play_again(saved, flags, reader.read("bots", flags.bots) if flags.bots else ())
    if flags.bots or flags.time_limit or flags.strict or flags.in_process or flags.sandboxed:
        raise BadInput(
            "After a folder, the flags for bots are for --rerun.\n"
            "To carry a run on, give the command that began it."
        )
    if flags.against is not None:
        print_changes(saved, open_run(flags.against), flags)
    elif flags.games_of is not None:
        return _list_games(saved, flags)
    else:
        _print_standings(saved, flags)
    return 0


def _parser() -> Parser:
    parser = Parser("tournament", "Show a saved run, or ask about its games.", EXAMPLES)
    parser.usage = USAGE
    add_questions(parser)
    named = parser.add_argument_group("the bots for --rerun")
    about = "Your own bots in that game; NAME=ENTRY puts one in the seats of NAME"
    named.add_argument(
        "--bots", "--compare", action="extend", type=bot_list, metavar="LIST", help=about
    )
    about = "One entry, which may hold commas; may be repeated"
    named.add_argument(
        "--bot", "--candidate", dest="bots", action="append", metavar="ENTRY", help=about
    )
    add_bot_flags(parser)
    add_screen_flags(parser)
    return parser


def mention_damage(folder: Folder) -> None:
    if folder.damaged:
        lines = counted(folder.damaged, "damaged line")
        warn(f"{folder.path / GAMES}: skipped {lines}. A lost game counts as not yet played.")


def _print_standings(saved: SavedRun, flags: Namespace) -> None:
    tally = Tally(saved.schedule)
    saved.folder.load(tally)
    mention_damage(saved.folder)
    if not (saved.folder.path / GAMES).exists():
        warn(f"{saved.folder.path / GAMES} is missing. Put it back, or play the games again.")
    standings = standings_of(tally)
    if flags.json:
        print_json(standings)
    else:
        print(as_text(standings), flush=True)


def _list_games(saved: SavedRun, flags: Namespace) -> int:
    bot = saved.bot_named(flags.games_of)
    screen = choose_screen(flags)
    games = games_of(saved, bot)
    mention_damage(saved.folder)
    if flags.json:
        print_json({"bot": bot.bot, "name": bot.name, "games": games})
        return 0
    if not games:
        print(f"{bot.name} has played no game yet. Carry the tournament on first.")
        return 0
    heading = author.games_heading(bot.name, games)
    grid = author.games_grid(games)
    folder = path_argument(saved.folder.path)
    if not screen.is_shell:
        print(heading, *aligned(grid, ends_in_words=True), sep="\n")
        command = tournament_command(
            folder, *flag_with("--games-of", bot.name), "--replay", games[0].game
        )
        warn(f"\nTo watch one: {command}")
        return 0

    from playhall.viz.cli.menus import run_menus
    from playhall.viz.home.tournament_games_menu import TournamentGamesMenu
    from playhall.viz.session.menu_page import MenuPage

    def menu(page: MenuPage) -> TournamentGamesMenu:
        def open_game(number: str) -> None:
            where = str(saved.folder.path.absolute())  # a folder may be named like a game
            page.run(["tournament", where, *flag_with("--games-of", bot.name), "--replay", number])

        return TournamentGamesMenu(clean(saved.schedule.title), heading, grid, open_game)

    return run_menus(menu, flags, screen)


def choose_game(saved: SavedRun, typed: str, flag: str, whose: str | None) -> tuple[int, int]:
    """The number of the game that a flag names, and the seat that it is about."""
    bot = None if whose is None else saved.bot_named(whose)
    which = canonical(typed)
    if which not in ("worst", "best"):
        if not re.fullmatch("#?[0-9]{1,12}", which):
            raise BadInput(f"{flag} must be a game's number, worst or best, not {quoted(typed)}.")
        number = int(which.removeprefix("#"))
        saved.played(number)
        return number, saved.focus_of(number, bot)
    bots = [bot] if bot else saved.users_bots()
    if len(bots) > 1 and any(each.is_users for each in bots):
        raise BadInput(f"Whose {which} game? Add --games-of and a name, such as {bots[0].name}.")
    games = games_of(saved, bots[0])
    if not games:
        raise BadInput(f"{bots[0].name} has played no game yet. Carry the tournament on first.")
    chosen = games[0 if which == "worst" else -1]
    warn(
        f"The {which} game of {bots[0].name} is {chosen.game}: "
        f"it scored {chosen.score:,g}, and the others {chosen.others:,.1f}."
    )
    return chosen.game, chosen.seats[0]


def _open_game(saved: SavedRun, asked: Namespace, replay_flags: list[str]) -> int:
    number, focus = choose_game(saved, asked.replay, "--replay", asked.games_of)
    path = write_replay(saved, number, focus)
    warn(f"Saved as {path}")
    if saved.schedule.members[saved.schedule.game_at(number).seating.members[focus]].digest:
        warn(f"It has no thoughts. To get your bot's, use --rerun {number} and name the bot.")
    return run_command(["replay", str(path.absolute()), *replay_flags])


def play_again(saved: SavedRun, flags: Namespace, named: Sequence[Entry]) -> int:
    """Rerun the game that the flags choose. `named` are the entries on the command line."""
    number, focus = choose_game(saved, flags.rerun, "--rerun", flags.games_of)
    flags.time_limit = flags.time_limit or saved.schedule.time_limit
    sandbox = sandbox_for(flags, named, saved.folder.path)
    try:
        with host_for(flags, echo=True, sandbox=sandbox) as host, redirect_stdout(sys.stderr):
            again = rerun(saved, number, focus, named, host)
    except ProgramsNotNamed as error:
        bots = [word for bot in error.bots for word in flag_with("--bot", bot)]
        if sandbox:
            bots.append("--sandbox")
        command = tournament_command(path_argument(saved.folder.path), "--rerun", number, *bots)
        raise BadInput(f"{error}\nIf you trust that code: {command}") from None
    if flags.json:
        print_json(again)
    else:
        print(*map(clean, author.rerun_lines(again)), sep="\n", flush=True)
        before_the_move = ["--at", again.departs_at - 1] if again.departs_at else []
        watch = ["replay", path_argument(again.replay), *before_the_move, "--thoughts"]
        warn(f"\nTo watch it: {play_command(*watch)}")
    return 1 if flags.strict and again.faults else 0


def print_changes(new: SavedRun, old: SavedRun, flags: Namespace) -> None:
    changes = changes_between(new, old)
    mention_damage(new.folder)
    mention_damage(old.folder)
    if flags.json:
        print_json(changes)
        return
    better = "Lower" if changes.lower_is_better else "Higher"
    print(
        clean(f"{new.folder.path} against {old.folder.path}, deal by deal. {better} is better."),
        end="\n\n",
    )
    print(*aligned(author.changes_grid(changes), ends_in_words=True), sep="\n")
    for line in wrapped(author.changes_remarks(changes)):
        print(line)
    if falls := [row for row in changes.rows if row.worst_game]:
        worst = min(falls, key=lambda row: row.lead)
        whose = flag_with("--games-of", worst.name)
        command = tournament_command(
            path_argument(new.folder.path), *whose, "--replay", worst.worst_game
        )
        sys.stdout.flush()
        warn(f"\nTo watch the game in which {worst.name} fell furthest: {command}")
