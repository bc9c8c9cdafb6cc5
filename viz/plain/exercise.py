"""An exercise in plain mode: tells the position, and judges each move that is typed."""

import sys

from playhall.viz.plain.narrator import Narrator, item_words
from playhall.viz.plain.printer import Printer
from playhall.viz.plain.sequel import tell_sequel
from playhall.viz.plain.typed_moves import MOVES_LISTED, TypedMoves
from playhall.viz.session.review.exercise import Exercise

RECENT_LINES = 12
USAGE = "Type a move, or: moves, board, past, answer, next, quit."
AFTER_A_TRY = "Try another move, or: follow (what follows yours), answer, next, quit."
WHEN_DONE = "[Enter to go on | follow | quit] > "


def ask_exercise(exercise: Exercise, out: Printer) -> bool:
    """Returns False if the person has had enough, and True if they go on."""
    board = exercise.board
    narrator, moves = Narrator(board, out), TypedMoves(board)
    out.say(f"\n{exercise.wording.title}.")
    for line in exercise.wording.intro:
        out.say(line.text)
    _tell_past(narrator, RECENT_LINES)
    narrator.show_position()
    out.say(f"{exercise.challenge.text} {USAGE}")
    while (typed := out.read(_prompt(exercise, moves))) is not None:
        word = typed.lower()
        if word in ("quit", "q"):
            break
        if word == "next" or (exercise.is_done and not word):
            return True
        if word == "follow" and exercise.judgement:
            tell_sequel(exercise.follow(), out)
        elif word == "past":
            _tell_past(narrator, sys.maxsize)
        elif word == "board":
            narrator.show_position(board=True)
        elif exercise.is_done:
            continue
        elif word in ("answer", "hint", "h"):
            exercise.show_answer()
            _tell_verdict(exercise, out)
        elif word in ("help", "?", "follow"):
            out.say(USAGE)
        elif word or board.draft.text:
            exercise.try_again()
            if word == "moves":
                out.say(moves.legal(MOVES_LISTED))
            elif doubt := moves.answer(typed):
                out.say(doubt)
            elif board.turns.answer:
                _tell_verdict(exercise, out)
            narrator.say_refusal()
    return False


def _tell_past(narrator: Narrator, most: int) -> None:
    playback = narrator.playback
    if lines := playback.track.log(playback.moment, most):
        narrator.out.say("So far:")
        narrator.tell_lines(lines)


def _prompt(exercise: Exercise, moves: TypedMoves) -> str:
    if ask := exercise.board.draft.ask:
        return f"{ask.question} {moves.options()} > "
    return WHEN_DONE if exercise.is_done else "> "


def _tell_verdict(exercise: Exercise, out: Printer) -> None:
    while exercise.tick(0) is not None and exercise.task:
        exercise.task.wait()
    if exercise.judgement:
        if not exercise.is_done:
            exercise.stories.of(exercise.judgement).wait()
        for item in (*exercise.verdict(), *exercise.explanation()):
            out.say(item_words(item))
        if not exercise.is_done:
            out.say(AFTER_A_TRY)
