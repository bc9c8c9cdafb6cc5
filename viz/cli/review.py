"""`play review`: each decision of a seat beside the coach's, the costliest first."""

from playhall.engine.branch import people_in
from playhall.engine.settings import Setting
from playhall.viz.cli.output import print_json
from playhall.viz.cli.parser import Parser
from playhall.viz.cli.saved import FILE_HELP, open_saved
from playhall.viz.cli.screens import add_screen_flags, choose_screen, preferences_of, show
from playhall.viz.controller import Controller
from playhall.viz.review import Review, verdicts

EXAMPLES = ("game.jsonl", "game.jsonl --seat 3 --ui plain", "game.jsonl --json")


def run(arguments: list[str]) -> int:
    about = "Set each decision of a seat beside the coach's, the costliest first."
    parser = Parser("review", about, EXAMPLES)
    parser.usage = "%(prog)s FILE [--seat N] [flags]"
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_setting(Setting("seat", int, None, "Whose decisions; unset, a person's or seat 0's"))
    add_screen_flags(parser)
    flags = parser.read(arguments)
    replay = open_saved(flags.file)
    usual = next(iter(people_in(replay)), 0)
    seat = usual if flags.seat is None else replay.check_seat(flags.seat)
    screen = choose_screen(flags, replay.game.name)
    if screen.is_shell:
        controller = Controller(replay, preferences_of(flags))
        controller.open_review(seat)
        show(controller, screen)
        return 0
    review = Review(replay, seat, verdicts(replay, seat))
    if flags.json:
        print_json(_document(review))
    else:
        print(*review.in_words(), sep="\n")
        print(f"To go to one: play replay FILE --at STEP --as {seat}")
    return 0


def _document(review: Review) -> dict[str, object]:
    decisions = [
        {
            "step": verdict.advice.step,
            "clock": verdict.clock,
            "played": verdict.played,
            "coach": verdict.advice.move,
            "agrees": verdict.agrees,
            "cost": verdict.cost,
            "unit": verdict.unit,
            "kind": verdict.kind,
            "reason": verdict.advice.note.text,
        }
        for verdict in review.costliest_first
    ]
    match, seat = review.match, review.seat
    return {
        "game": match.game.name,
        "seat": seat,
        "player": match.seats[seat],
        "luck": review.luck,
        "decisions": decisions,
    }
