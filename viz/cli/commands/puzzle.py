"""`play puzzle` sets positions that have one clearly best move."""

from argparse import Namespace

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.contract.options import Setting, all_as_typed
from playhall.engine.contract.registry import game_names, load_game, load_roster
from playhall.engine.support.errors import BadInput
from playhall.engine.support.seeds import seed_or_drawn
from playhall.viz.cli.output import print_json, warn
from playhall.viz.cli.parser import Parser
from playhall.viz.cli.screens import (
    Screen,
    add_screen_flags,
    choose_screen,
    preferences_of,
    remember_theme,
    show_page,
)
from playhall.viz.session.decisions import seat_track
from playhall.viz.session.puzzles.ledger import Ledger
from playhall.viz.session.puzzles.own import Tally, own_puzzles
from playhall.viz.session.puzzles.page import QuizPage
from playhall.viz.session.puzzles.puzzle import Puzzle
from playhall.viz.session.puzzles.quiz import Quiz
from playhall.viz.session.puzzles.supply import Supply

MOST = 1000
COUNT = Setting("count", int, None, "How many; unset, until you quit, or 1 with --json", 1, MOST)
FRESH = Setting("fresh", bool, False, "Leave out the mistakes in your saved games")
SEED = Setting("seed", int, None, "The same fresh puzzles for everyone, solved or not", 0)
PAST_LINES = 100


def _parser() -> Parser:
    about = "Find the one best move: in your own saved mistakes first, and then in fresh games."
    first = game_names()[0]
    parser = Parser("puzzle", about, ("", first, f"{first} --seed 7 --count 5"))
    about = f"{', '.join(game_names())}; unset, all of them"
    parser.add_argument("game", nargs="?", metavar="GAME", help=about)
    for setting in (COUNT, FRESH, SEED):
        parser.add_setting(setting)
    add_screen_flags(parser)
    return parser


def run(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    game = None if flags.game is None else load_game(flags.game).name
    screen = choose_screen(flags, game)
    if screen.name == "none" and not flags.json:
        raise BadInput("A puzzle needs a screen. Use --ui plain, or --json for its answer too.")
    seed, ledger = seed_or_drawn(flags.seed), Ledger()
    games, is_for_all = _games(game), flags.seed is not None
    known, tally = () if is_for_all else ledger.tried, Tally()
    if flags.fresh or is_for_all:
        supply = Supply(games, seed, iter(()), known)
    else:
        supply = Supply(games, seed, own_puzzles(games, ledger, tally), known, tally.why_none)
    try:
        if flags.json:
            puzzles = zip(range(flags.count or 1), iter(supply.next_puzzle, None), strict=False)
            print_json({"seed": seed, "puzzles": [_as_json(puzzle) for _, puzzle in puzzles]})
        else:
            _ask(supply, ledger, flags, screen)
    finally:
        if ledger.trouble:
            warn(ledger.trouble)
    return 0


def _games(asked: str | None) -> list[str]:
    """A broken plugin must not keep anyone from the other games' puzzles."""
    games = []
    for name in [asked] if asked else game_names():
        try:
            load_game(name)
            load_roster(name)
            games.append(name)
        except BadInput as error:
            if asked:
                raise
            warn(str(error))
    return games


def _ask(supply: Supply, ledger: Ledger, flags: Namespace, screen: Screen) -> None:
    if screen.notice:
        warn(screen.notice)
    preferences = preferences_of(flags)
    theme, quiz = preferences.theme, Quiz(supply, ledger, preferences, flags.count)
    try:
        if screen.is_shell:
            show_page(QuizPage(quiz), screen)
        else:
            from playhall.viz.plain.quiz import ask_quiz

            ask_quiz(quiz)
    finally:
        quiz.close()
        remember_theme(theme, preferences.theme)
    if summary := " ".join(quiz.summary()):
        (warn if screen.is_shell else print)(summary)


def _as_json(puzzle: Puzzle) -> dict[str, object]:
    """It holds only what the seat knew, and the answer."""
    match, seat, origin = puzzle.match, puzzle.seat, puzzle.origin
    track = seat_track(match, seat, puzzle.step)
    return {
        "id": puzzle.key,
        "game": match.game.name,
        "options": all_as_typed(match.options),
        "source": "own" if origin else "fresh",
        "why_fresh": puzzle.why_fresh or None,
        "replay": str(origin.path) if origin else None,
        "step": puzzle.step if origin else None,
        "played": origin.mistake.played if origin else None,
        "seat": seat,
        "clock": puzzle.best.clock,
        "briefing": match.briefings[seat],
        "view": match.view(seat, puzzle.step),
        "past": [line.text for line in track.log(track.last, PAST_LINES)],
        "challenge": f"{puzzle.challenge} {puzzle.clue}".strip(),
        "answer": puzzle.best.played,
        "as_good": [each.played for each in puzzle.as_good],
        "reason": f"{puzzle.best.advice.note.text} {puzzle.explanation}".strip(),
        "unit": puzzle.others[0].unit,
        "others": list(map(_move_json, puzzle.others)),
    }


def _move_json(judgement: Judgement) -> dict[str, object]:
    return {"move": judgement.played, "cost": judgement.cost, "margin": judgement.margin}
