"""What is said of a puzzle: where it came from, and how far ahead its answer is."""

from playhall.engine.support.text import capitalised, listed
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import Tone
from playhall.viz.session.puzzles.puzzle import Puzzle
from playhall.viz.session.review.exercise import Wording


def wording_of(puzzle: Puzzle, title: str) -> Wording:
    on_answer = [Line(puzzle.explanation)] if puzzle.explanation else []
    on_answer += [Line(words, "dim") for words in _lead_words(puzzle)]
    before: list[tuple[str, Tone]] = [
        (puzzle.unusual_rule, "orange"),
        (puzzle.clue, "text"),
        (puzzle.why_fresh, "dim"),
        (_source_words(puzzle), "dim"),
    ]
    intro = [Line(words, tone) for words, tone in before if words]
    return Wording(title, intro, on_answer, puzzle.challenge)


def _source_words(puzzle: Puzzle) -> str:
    if origin := puzzle.origin:
        return f"From your game of {origin.saved.day} {origin.saved:%b, %H:%M}."
    return "A bot has played your seat so far."


def _lead_words(puzzle: Puzzle) -> list[str]:
    """For when the answer is known."""
    second = puzzle.others[0]
    words = []
    if puzzle.as_good:
        answers = [f"“{each.played_words}”" for each in (puzzle.best, *puzzle.as_good)]
        words.append(f"The good moves are {listed(answers)}.")
    if puzzle.origin:
        mistake = puzzle.origin.mistake
        words.append(f"In your game, “{mistake.played_words}” cost {mistake.cost_words}.")
    if len(puzzle.others) > 1:
        words.append(f"The next best, “{second.played_words}”, costs {second.cost_words}.")
    elif not puzzle.origin:
        words.append(f"“{capitalised(second.played_words)}” costs {second.cost_words}.")
    return words
