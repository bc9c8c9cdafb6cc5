"""A quiz in plain mode."""

from playhall.viz.plain.exercise import ask_exercise
from playhall.viz.plain.printer import Printer
from playhall.viz.session.puzzles.page import NO_MORE, SEARCHING
from playhall.viz.session.puzzles.quiz import Quiz


def ask_quiz(quiz: Quiz) -> None:
    out = Printer(quiz.preferences.theme)
    out.say(SEARCHING)
    while True:
        quiz.search.wait()
        exercise = quiz.set_next(list)
        if exercise is None:
            if not quiz.is_complete:
                out.say(NO_MORE)
            return
        if not ask_exercise(exercise, out):
            return
        quiz.mark(skipped=True)
        out.say(f"Score: {quiz.score}.")
