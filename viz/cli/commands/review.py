"""`play review` compares each decision of a seat with the coach's, the costliest first."""

from playhall.engine.analysis.review import Review
from playhall.engine.contract.options import Setting
from playhall.engine.replay.pars import store_par
from playhall.engine.support.launcher import play_command
from playhall.engine.support.quoting import path_argument
from playhall.engine.support.text import listed
from playhall.engine.table.take_over import main_seat, people_in
from playhall.viz.cli import folder_flags
from playhall.viz.cli.open_replay import FILE_HELP, open_saved, seat_named
from playhall.viz.cli.output import print_json
from playhall.viz.cli.parser import Parser
from playhall.viz.cli.screens import (
    add_screen_flags,
    choose_screen,
    has_terminal,
    preferences_of,
    show,
)
from playhall.viz.session.controller import Controller
from playhall.viz.session.decisions import review_seat
from playhall.viz.session.studying import open_review

EXAMPLES = (
    "game.jsonl",
    "game.jsonl --seat 3 --ui plain",
    "game.jsonl --json",
    *folder_flags.EXAMPLES,
)


def _parser() -> Parser:
    about = "Set each decision of a seat beside the coach's, the costliest first."
    parser = Parser("review", about, EXAMPLES)
    parser.usage = f"%(prog)s FILE [--seat SEAT] [flags]\n       {folder_flags.USAGE}"
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    whose = "Whose decisions, by number or name; unset, yours or your bot's"
    parser.add_setting(Setting("seat", str, None, whose, form="SEAT"))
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
    screen = choose_screen(flags, replay.game.name)
    if screen.is_shell or (screen.name == "plain" and has_terminal()):
        controller = Controller(replay, preferences_of(flags))
        open_review(controller, seat)
        show(controller, screen)
        return 0
    review = review_seat(replay, seat)
    if review.par and seat in people_in(replay):
        store_par(replay.path, replay.seed, seat, review.par)
    if flags.json:
        print_json(_json_document(review))
    else:
        print(*review.in_words(), sep="\n")
        command = play_command("replay", path_argument(replay.path), "--as", seat, "--at", "STEP")
        print(f"To go to one: {command}")
        others = [f"{replay.names[each]} ({each})" for each in people_in(replay) if each != seat]
        if others and asked is None:
            print(f"--seat reviews the others: {listed(others, 12)}.")
    return 0


def _json_document(review: Review) -> dict[str, object]:
    decisions = [
        {
            "step": judgement.advice.step,
            "clock": judgement.clock,
            "played": judgement.played,
            "coach": judgement.advice.move,
            "agrees": judgement.agrees,
            "cost": judgement.cost,
            "unit": judgement.unit,
            "kind": judgement.kind,
            "reason": judgement.advice.note.text,
        }
        for judgement in review.costliest_first
    ]
    moves = [
        {
            "step": step,
            "played": review.match.played(step + 1)[review.seat],
            "made_by": maker or "player",
        }
        for step, maker in review.makers.items()
    ]
    return {
        "game": review.match.game.name,
        "seat": review.seat,
        "player": review.match.seats[review.seat],
        "name": review.match.names[review.seat],
        "luck": review.luck,
        "par": review.par.score if review.par else None,
        "decisions": decisions,
        "moves": moves,
    }
