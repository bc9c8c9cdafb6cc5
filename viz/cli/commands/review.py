"""`play review` prices each decision of a seat, and explains its mistakes."""

from playhall.engine.contract.options import Setting
from playhall.engine.replay.pars import store_par
from playhall.engine.replay.reader import Replay
from playhall.engine.support.errors import BadInput
from playhall.engine.support.launcher import play_command
from playhall.engine.support.quoting import path_argument
from playhall.engine.support.text import listed
from playhall.engine.table.take_over import main_seat, people_in
from playhall.viz.cli import folder_flags
from playhall.viz.cli.open_replay import FILE_HELP, open_saved, seat_named
from playhall.viz.cli.output import print_json
from playhall.viz.cli.parser import Parser
from playhall.viz.cli.review_json import decision_document, review_document
from playhall.viz.cli.screens import (
    add_screen_flags,
    choose_screen,
    has_terminal,
    preferences_of,
    show,
)
from playhall.viz.session.controller import Controller
from playhall.viz.session.decisions import TurnJudge, decision_steps, review_seat, seat_track
from playhall.viz.session.review_text import decision_lines, review_lines
from playhall.viz.session.sequels import sequels_of
from playhall.viz.session.studying import open_review

EXAMPLES = (
    "game.jsonl",
    "game.jsonl --seat 3 --ui plain",
    "game.jsonl --json",
    *folder_flags.EXAMPLES,
)


def _parser() -> Parser:
    about = "Find a seat's mistakes, the worst first, with the better move and what follows each."
    parser = Parser("review", about, EXAMPLES)
    parser.usage = f"%(prog)s FILE [--seat SEAT] [flags]\n       {folder_flags.USAGE}"
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    whose = "Whose decisions, by number or name; unset, yours or your bot's"
    parser.add_setting(Setting("seat", str, None, whose, form="SEAT"))
    parser.add_setting(Setting("at", int, None, "Go to the decision at this step"))
    add_screen_flags(parser)
    folder_flags.add_folder_flags(parser)
    return parser


def run(arguments: list[str]) -> int:
    if folder_flags.is_about_folder(arguments):
        from playhall.viz.cli import folder_review  # late, as one game's review needs none of it

        return folder_review.run(arguments)
    flags = _parser().read(arguments)
    replay = open_saved(flags.file)
    asked = seat_named(replay, flags.seat, "--seat")
    seat = main_seat(replay) if asked is None else asked
    if flags.at is not None:
        _check_decision(replay, seat, flags.at)
    screen = choose_screen(flags, replay.game.name)
    if screen.is_shell or (screen.name == "plain" and has_terminal() and flags.at is None):
        controller = Controller(replay, preferences_of(flags))
        open_review(controller, seat, flags.at)
        show(controller, screen)
        return 0
    if flags.at is not None:
        _print_one(replay, seat, flags.at, flags.json)
        return 0
    review = review_seat(replay, seat)
    if review.par and seat in people_in(replay):
        store_par(replay.path, replay.seed, seat, review.par)
    if flags.json:
        print_json(review_document(review))
        return 0
    print(*review_lines(review), sep="\n")
    if disputed := review.mistakes or [each for each in review.in_order if not each.agrees]:
        step = disputed[0].advice.step
        command = play_command("review", path_argument(replay.path), "--seat", seat, "--at", step)
        print(f"To go to one: {command}")
    others = [f"{replay.names[each]} ({each})" for each in people_in(replay) if each != seat]
    if others and asked is None:
        print(f"--seat reviews the others: {listed(others, 12)}.")
    return 0


def _check_decision(replay: Replay, seat: int, step: int) -> None:
    steps = list(decision_steps(replay, seat, seat_track(replay, seat, len(replay.steps))))
    if step not in steps:
        nearest = sorted(sorted(steps, key=lambda each: abs(each - step))[:3])
        cure = f"The nearest: {listed(nearest)}." if steps else "Give another --seat."
        raise BadInput(f"--at {step}: seat {seat} made no decision at that step. {cure}")


def _print_one(replay: Replay, seat: int, step: int, as_json: bool) -> None:
    judgement = TurnJudge(replay, seat, step).judge(replay.played(step + 1)[seat])
    sequels = sequels_of(replay, judgement) if judgement.is_mistake else None
    if as_json:
        print_json(decision_document(judgement, sequels))
    else:
        print(*decision_lines(replay, judgement, sequels), sep="\n")
