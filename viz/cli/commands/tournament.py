"""`play tournament` plays many games, and says which bot is really better."""

import contextlib
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from importlib.util import find_spec

from playhall.engine.contract.options import Setting, settings_of
from playhall.engine.contract.registry import game_names, load_game
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import output_path, user_path
from playhall.engine.support.launcher import install_command, play_command
from playhall.engine.support.quoting import flag_with, path_argument
from playhall.engine.support.seeds import check_seed, draw_seed
from playhall.engine.support.text import canonical
from playhall.engine.support.toml_files import shipped
from playhall.engine.tournament.carrying_on import changed_data, check_spelling
from playhall.engine.tournament.changes import shared_tables
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.job import RunSpec
from playhall.engine.tournament.line_ups import make_schedule
from playhall.engine.tournament.plan import (
    GAMES,
    ROUND_ROBIN,
    SHUFFLE,
    UNTIL_DECIDED,
    KeyReader,
    TournamentPlan,
    find_plan,
    level_setting,
)
from playhall.engine.tournament.run_loop import open_runner, play_remaining
from playhall.engine.tournament.runner import Runner
from playhall.engine.tournament.saved_options import with_saved_options
from playhall.engine.tournament.saved_run import SavedRun
from playhall.engine.tournament.schedule import VERSION
from playhall.engine.tournament.stages import is_complete
from playhall.engine.tournament.standings import standings_of
from playhall.engine.tournament.tally import Tally
from playhall.viz.cli import saved_tournament
from playhall.viz.cli.bot_flags import (
    add_bot_flags,
    sandbox_for,
    warn_of_left_out,
    warn_of_pitfalls,
)
from playhall.viz.cli.output import print_json, warn
from playhall.viz.cli.parser import JSON, SEED, Parser, bot_list
from playhall.viz.cli.progress import ProgressBar
from playhall.viz.cli.saved_tournament import (
    add_questions,
    check_one_question,
    mention_damage,
    open_run,
    play_again,
    print_changes,
    tournament_command,
)
from playhall.viz.report.spreadsheet import as_csv
from playhall.viz.report.text import as_text
from playhall.viz.report.web_page import as_html

JOBS = Setting("jobs", int, None, "Games at once; unset, one for each core", 1, 512)


def run(arguments: list[str]) -> int:
    if not arguments or arguments[0].startswith("-"):
        if {"-h", "--help"} & set(arguments):
            _parser(None).read(["--help"])
        raise BadInput(
            f"Name a game or a plan first, as in: {play_command('tournament', game_names()[0])}\n"
            f"See `{play_command('tournament', '--help')}`."
        )
    name, *rest = arguments
    is_built_in = canonical(name) in [*game_names(), *shipped("plans")]
    if not is_built_in and _is_meant_as_folder(name, rest):
        return saved_tournament.run(name, rest)
    plan = find_plan(name, "game, plan or folder")
    flags = _parser(plan).read(rest)
    where_to_play = [bool(flags.scheduler), (flags.jobs or 1) > 1, bool(flags.in_process)]
    if where_to_play.count(True) > 1:
        raise BadInput("--scheduler, --jobs and --in-process each say where to play. Keep one.")
    if flags.scheduler is not None and not find_spec("distributed"):
        raise BadInput(f"--scheduler needs Dask. Install it with: {install_command('cluster')}")
    _check_questions(flags)
    plan = _with_flags(plan, flags)
    return _run_tournament(plan, flags, arguments) if flags.rerun is None else _rerun(plan, flags)


def _is_meant_as_folder(name: str, arguments: list[str]) -> bool:
    """Whether it is a folder, or is missing and the flags could only follow a folder."""
    path = user_path(name)
    if os.path.exists(path):  # noqa: PTH110  (Path.exists raises on a name too long)
        return path.is_dir()
    flags = {argument.partition("=")[0] for argument in arguments}
    return "--out" not in flags and bool(flags & {"--games-of", "--replay", "--rerun", "--against"})


def _check_questions(flags: Namespace) -> None:
    """Of the questions about a saved run, only --rerun and --against can go with a game or plan."""
    check_one_question(flags)
    if flags.replay is not None or (flags.games_of is not None and flags.rerun is None):
        raise BadInput(
            "--replay and --games-of ask about a saved run, so name its folder in place of the "
            f"game, as in: {play_command('tournament', 'results', '--replay', 'worst')}"
        )
    if flags.out == "":
        raise BadInput("--out needs a folder's name, as in: --out results")
    if not flags.out and (flags.rerun, flags.against) != (None, None):
        raise BadInput("--rerun and --against need this run's folder too. Add --out FOLDER.")


def _parser(plan: TournamentPlan | None) -> Parser:
    game = plan.game if plan else "GAME"
    examples = (
        f'{game} --compare "./mine.py,./other.py" --games 1000',
        f"{game} --compare ./class --out results",
        *saved_tournament.EXAMPLES,
        *shipped("plans"),
    )
    about = "Play many games, and find out which bot is really better. See docs/tournaments.md."
    parser = Parser("tournament", about, examples)
    parser.usage = f"%(prog)s GAME|PLAN [flags]\n       {saved_tournament.USAGE}"
    who = parser.add_argument_group("who plays")
    for many, one, about in (
        ("bots", "bot", "A line-up, rotated through the seats; with --compare, the opponents"),
        ("compare", "candidate", "Candidates, on the same deals: bots, folders, or BOT:NAME=1/2/3"),
    ):
        who.add_argument(f"--{many}", action="extend", type=bot_list, metavar="LIST", help=about)
        about = f"One entry of --{many}, which may hold commas; may be repeated"
        who.add_argument(f"--{one}", dest=many, action="append", metavar="ENTRY", help=about)
    parser.add_setting(ROUND_ROBIN, who)
    parser.add_setting(SHUFFLE, who)
    for setting in (GAMES, UNTIL_DECIDED, SEED, JOBS, JSON):
        parser.add_setting(setting)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster")
    about = "Save each game, a CSV and a report here; the same command carries on"
    parser.add_argument("--out", metavar="FOLDER", help=about)
    add_questions(parser)
    add_bot_flags(parser, load_game(game) if plan else None)
    if plan:
        parser.add_setting(level_setting(game), who)
        group = parser.add_argument_group("the game (a list, such as 1,2,3, gives a table each)")
        for word, setting in settings_of(load_game(game).options_type).items():
            group.add_argument(
                f"--{word}",
                nargs="?" if setting.kind is bool else None,
                const="true" if setting.kind is bool else None,
                metavar="LIST",
                help=f"{setting.about} ({setting.allowed})".replace("%", "%%"),
            )
    return parser


def _with_flags(plan: TournamentPlan, flags: Namespace) -> TournamentPlan:
    """The plan, with every flag that was given in place of the plan's own value."""
    reader = KeyReader(load_game(plan.game), "--")
    given = {key: getattr(flags, key.replace("-", "_")) for key in reader.known}
    return plan.overridden(
        {key: reader.read(key, value) for key, value in given.items() if value is not None}
    )


def _run_tournament(plan: TournamentPlan, flags: Namespace, arguments: list[str]) -> int:
    """Play the games that are left, print the standings, and return the exit status."""
    folder = Folder(output_path(flags.out)) if flags.out else None
    stored = folder.stored() if folder else None
    older = None if flags.against is None else open_run(flags.against)
    saved_seeds = [each.seed for each in (stored, older and older.schedule) if each]
    seeds = (flags.seed, plan.seed, *saved_seeds, draw_seed())
    seed = check_seed(next(seed for seed in seeds if seed is not None))
    version = stored.version if stored else VERSION
    schedule, entries = make_schedule(
        plan,
        seed,
        flags.time_limit,
        until_decided=bool(flags.until_decided),
        version=version,
        tell=warn,
    )
    if saved := stored or (older and older.schedule):
        schedule = with_saved_options(schedule, saved, warn)
    warn_of_left_out([*(flags.compare or ()), *(flags.bots or ())], plan.game)
    warn_of_pitfalls(entries)
    plan_file = arguments[0] if plan.source else None  # it may hold the seed
    sandbox = sandbox_for(flags, entries, flags.out, flags.against, plan_file)
    spec = RunSpec(schedule, entries, bool(folder), bool(flags.strict), sandbox=sandbox)
    tally = Tally(schedule)
    if folder:
        if stored:
            check_spelling(folder, stored, schedule)
        folder.check(schedule)
        for warning in changed_data(folder, entries):
            warn(warning)
        if older:
            shared_tables(SavedRun(folder, schedule), older)  # refuse before playing, not after
    stopped = False
    with folder or contextlib.nullcontext():
        with _runner(spec, flags) as runner:
            if folder:
                _resume(folder, tally)
            try:
                _play(runner, tally, folder, flags)
            except KeyboardInterrupt:
                stopped = True
        if stopped and folder:  # Ctrl+C may have come after a game was saved but not counted
            tally = Tally(schedule)
            folder.load(tally)
        _publish(tally, folder, flags, None if stopped else older)
    if stopped and folder:
        warn("Stopped. To carry on:")
        print(f"  {tournament_command(*arguments)}", file=sys.stderr)
    elif stopped:
        warn("Stopped, with nothing saved. To start again, in a way that can be carried on:")
        seed_flag = ["--seed", str(seed)] if flags.seed is None else []
        again = [*arguments, *seed_flag, "--out", "results"]
        print(f"  {tournament_command(*again)}", file=sys.stderr)
    elif spec.strict and tally.faults:
        warn("Stopped at a fault, as --strict asks.")
        return 1
    return 130 if stopped else 0


@contextlib.contextmanager
def _runner(spec: RunSpec, flags: Namespace) -> Iterator[Runner]:
    # With --in-process, a bot's prints must not land in the JSON.
    with (
        contextlib.redirect_stdout(sys.stderr if flags.json else sys.stdout),
        open_runner(
            spec,
            jobs=flags.jobs,
            scheduler=flags.scheduler,
            in_process=bool(flags.in_process),
            tell=warn,
        ) as runner,
    ):
        yield runner


def _resume(folder: Folder, tally: Tally) -> None:
    folder.open(tally)
    mention_damage(folder)
    if tally.played and not is_complete(tally):
        warn(f"Carrying on after {tally.played:,} of {tally.schedule.total:,} games.")


def _play(runner: Runner, tally: Tally, folder: Folder | None, flags: Namespace) -> None:
    title = "Playing until decided" if tally.schedule.until_decided else "Playing"
    # With --in-process, a bar would draw over what bots print, and over a debugger's prompt.
    bar = ProgressBar(
        title, tally.schedule.total, tally.played, "games", as_log=bool(flags.in_process)
    )
    with contextlib.closing(bar):
        for played in play_remaining(runner, tally, folder, bool(flags.strict)):
            bar.update(played)


def _publish(tally: Tally, folder: Folder | None, flags: Namespace, older: SavedRun | None) -> None:
    """Write the standings to any folder. Print them, or else the changes since an `older` run."""
    standings = standings_of(tally)
    try:
        if folder:
            folder.write("standings.csv", as_csv(standings))
            folder.write("report.html", as_html(standings).encode())
    finally:  # a CSV that a spreadsheet has locked must not hide the result
        if folder and older:
            print_changes(SavedRun(folder, tally.schedule), older, flags)
        elif flags.json:
            print_json(standings)
        else:
            print(as_text(standings), flush=True)
    if folder and not flags.json:
        warn(f"\nThe report is {folder.path / 'report.html'}")
        name = SavedRun(folder, tally.schedule).users_bots()[0].name
        command = play_command("review", path_argument(folder.path), *flag_with("--bot", name))
        warn(f"To see what a bot gets wrong: {command}")
        command = tournament_command(path_argument(folder.path), *flag_with("--games-of", name))
        warn(f"To see where a bot lost: {command}")


def _rerun(plan: TournamentPlan, flags: Namespace) -> int:
    """Play one game in the --out folder again, with the bots that the plan and the flags name."""
    saved = open_run(flags.out)
    if saved.schedule.game != plan.game:
        raise BadInput(f"{saved.folder.path} holds a tournament of another game. Check --out.")
    lists = (table.get(key, ()) for table in plan.tables for key in ("bots", "compare"))
    return play_again(saved, flags, [entry for entries in lists for entry in entries])
