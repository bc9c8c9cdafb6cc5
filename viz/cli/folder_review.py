"""`play review FOLDER --bot NAME` finds a bot's costliest kinds of mistake."""

import contextlib
import math
import os
import re
from argparse import Namespace
from functools import partial

from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import user_path
from playhall.engine.support.launcher import play_command
from playhall.engine.support.quoting import flag_with, path_argument
from playhall.engine.support.text import counted, listed, quoted
from playhall.engine.tournament.game_replay import write_replay
from playhall.engine.tournament.local_pool import cores
from playhall.viz.cli.folder_flags import EXAMPLES, USAGE, add_folder_flags, names_folder_flag
from playhall.viz.cli.output import print_json, warn
from playhall.viz.cli.parser import JSON, Parser
from playhall.viz.cli.progress import ProgressBar
from playhall.viz.cli.router import run_command
from playhall.viz.cli.saved_tournament import choose_game, mention_damage, open_run
from playhall.viz.report.mistakes.finding import JudgedSeat
from playhall.viz.report.mistakes.kinds import Example
from playhall.viz.report.mistakes.report import MistakeReport
from playhall.viz.report.mistakes.sample import MOST_DECISIONS, Sample
from playhall.viz.report.mistakes.sources import Source, TournamentSource, open_source

MORE = 4
"""A sample this many times as large has intervals half as wide."""
_THOUSANDTHS = 1000


def _parser() -> Parser:
    about = "Find a bot's costliest kinds of mistake, in a tournament or a folder of replays."
    parser = Parser("review", about, EXAMPLES)
    parser.usage = USAGE
    parser.add_argument("folder", metavar="FOLDER", help="A tournament's, a room's, or of replays")
    add_folder_flags(parser)
    parser.add_setting(JSON)
    return parser


def run(arguments: list[str]) -> int:
    words = {each.partition("=")[0] for each in arguments}
    if "--replay" in words and words.isdisjoint(("-h", "--help")):
        return _review_one(arguments)
    flags = _parser().read(arguments)
    decisions = _decisions(flags.decisions)
    source = _open(flags.folder)
    name = _whose(source, flags)
    game = None if flags.game is None else load_game(flags.game).name
    sample = Sample(source, name, game, decisions, flags.seed or 0)
    found, stopped = _judge(sample, flags.jobs or cores())
    _mention_damage(source, found)
    report = MistakeReport(sample, found, partial(_command_for, source))
    if flags.json:
        print_json(report.as_json())
    else:
        print(*report.lines(), sep="\n", flush=True)
    if stopped:
        warn("Stopped early. The figures are for the games judged so far.")
    elif not (report.is_whole or flags.json):
        chosen = [*flag_with("--bot", name), *(("--game", game) if game else ())]
        usual = load_roster(sample.game).sampled_decisions
        more = ["--decisions", min(MOST_DECISIONS, max(usual, MORE * sample.decisions))]
        warn(f"To judge more: {play_command('review', path_argument(source.path), *chosen, *more)}")
    return 130 if stopped else 0


def _decisions(typed: str | None) -> float | None:
    if typed is None or typed.lower() == "all":
        return None if typed is None else math.inf
    if not re.fullmatch("[0-9]{1,7}", typed) or not 1 <= int(typed) <= MOST_DECISIONS:
        raise BadInput(
            f"--decisions must be all, or from 1 to {MOST_DECISIONS:,}, not {quoted(typed)}."
        )
    return int(typed)


def _open(typed: str) -> Source:
    path = user_path(typed)
    if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises on a name too long)
        return open_source(path)
    if os.path.lexists(path):
        raise BadInput(f"{path} is one game, and those flags are for a folder. Here, use --seat.")
    raise BadInput(f"{path}: there is no such folder. Give one that a tournament's --out made.")


def _whose(source: Source, flags: Namespace) -> str:
    if flags.bot is not None:
        return source.name_for(flags.bot)
    names = source.names()
    command = play_command("review", path_argument(source.path), *flag_with("--bot", names[0]))
    raise BadInput(f"Say whose mistakes, as in: {command}\nThe players: {listed(names, 12)}.")


def _judge(sample: Sample, jobs: int) -> tuple[list[JudgedSeat], bool]:
    """What was found, and whether Ctrl+C cut it short."""
    found = []
    try:
        with contextlib.closing(ProgressBar(f"Judging {sample.name}", _THOUSANDTHS)) as bar:
            for judged in sample.judged(jobs):
                found.append(judged)
                bar.update(round(sample.progress * _THOUSANDTHS))
    except KeyboardInterrupt:
        if not found:
            raise
        return found, True
    return found, False


def _mention_damage(source: Source, found: list[JudgedSeat]) -> None:
    """Raises BadInput if there was nothing else."""
    damage = list(dict.fromkeys(judged.damage for judged in found if judged.damage))
    if all(judged.damage for judged in found):
        raise BadInput(damage[0])
    if isinstance(source, TournamentSource):
        mention_damage(source.run.folder)
    elif unopened := source.unopened():
        warn(f"Left out, as they cannot be opened: {listed(unopened, 4)}.")
    if damage:
        warn(f"Left out {counted(len(damage), 'damaged game')}. {damage[0]}")


def _command_for(source: Source, example: Example) -> str:
    appearance = example.judged.appearance
    which: list[object] = [path_argument(source.path), "--replay", appearance.label]
    if isinstance(appearance.label, str):
        which = [path_argument(source.path / appearance.label)]
    step = example.slip.judgement.advice.step
    return play_command("review", *which, "--seat", appearance.seat, "--at", step)


def _review_one(arguments: list[str]) -> int:
    """All the flags but --replay and --bot are those of a file's review."""
    parser = Parser("review", "", ())
    parser.add_argument("folder", metavar="FOLDER")
    for name in ("--replay", "--bot"):
        parser.add_argument(name)
    passed_on = ("seat", "at", "ui", "theme", "speed")
    for name in passed_on:  # or a value that came before the folder would be taken for it
        parser.add_argument(f"--{name}")
    flags, rest = parser.parse_known_args(arguments)
    if names_folder_flag(rest):
        raise BadInput(
            "--replay reviews one whole game. Drop --decisions, --game, --seed and --jobs."
        )
    rest += [f"--{name}={vars(flags)[name]}" for name in passed_on if vars(flags)[name] is not None]
    saved = open_run(flags.folder)
    path = write_replay(saved, *choose_game(saved, flags.replay, "--replay", flags.bot))
    warn(f"Saved as {path}")
    return run_command(["review", str(path.absolute()), *rest])
