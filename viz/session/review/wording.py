"""How a review's screens speak of a mistake. A grade is a word and a sign, as well as a colour."""

from collections.abc import Sequence

from playhall.engine.analysis.judgement import Grade, Judgement
from playhall.viz.model.scene import BETTER, WORSE, Line, Option, Options
from playhall.viz.model.theme import Tone

PLAYED, ADVISED = 0, 1
"""The two sides of a comparison: the move that was played, and the coach's."""
ONE_EXAMPLE = "An imagined game is one example, and guesses the others' styles."
SIGNS: dict[Grade, str] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
TONES: dict[Grade, Tone] = {"inaccuracy": "yellow", "mistake": "orange", "blunder": "red"}


def cost_words(judgement: Judgement) -> str:
    """Its margin is kept on one line."""
    return judgement.cost_words.replace("± ", "±\N{NO-BREAK SPACE}")


def move_options(judgement: Judgement, played: str) -> Sequence[Option]:
    """The move that was `played`, in that word, and the coach's. Each leads to what follows it."""
    own, coach = (BETTER, "Coach") if judgement.agrees else (WORSE, "Better")
    tone: Tone = "green" if judgement.agrees else "red"
    return [
        Option("1", own, f"{played}: {judgement.played_words}", tone=tone),
        Option("2", BETTER, f"{coach}: {judgement.advice_words}", tone="green"),
    ]


def move_row(judgement: Judgement, played: str, side: int, is_chosen: bool = False) -> Options:
    """One of those two, so that words can go under it."""
    return Options([move_options(judgement, played)[side]], 0 if is_chosen else None, wraps=True)


def reason_lines(judgement: Judgement) -> list[Line]:
    why = judgement.advice.note.text
    return [Line(f"Coach: {why}")] if why else []


def story_lines(stories: Sequence[str] | None, side: int) -> list[Line]:
    """What could follow one of the two moves. `stories` is None while that is worked out."""
    if stories is None:
        return [Line("Imagining what could follow…", "dim")]
    return [Line(f"Imagined: {stories[side]}", "pink")] if stories else []


def example_lines(judgement: Judgement) -> list[Line]:
    """Why what could follow need not match an average cost, or the names on the board."""
    return [] if judgement.kind == "exact" else [Line(ONE_EXAMPLE, "dim")]


def basis_lines(judgement: Judgement) -> list[Line]:
    """What an estimate rests on, if that is not the score. An exact cost says so itself."""
    is_unsaid = judgement.measure and judgement.kind != "exact"
    return [Line(f"Judged by {judgement.measure}.", "dim")] if is_unsaid else []


def verdict_on(tried: Judgement | None, gave_up: bool) -> tuple[Line, Line]:
    """What an exercise says of a move, in a few words and then in a sentence."""
    tone: Tone = "blue"
    if tried is None:
        brief, full = "One moment.", "The coach is thinking…"
    elif gave_up:
        brief, full = "Here is the answer.", f"The coach would play “{tried.advice_words}”."
    elif tried.is_doubted:
        brief, tone = "Close enough.", "green"
        full = f"The coach prefers “{tried.advice_words}”, but not by enough to be sure."
    elif tried.agrees:
        same = "the coach's move" if tried.is_same else "as good as the coach's move"
        brief, full, tone = "Well done!", f"“{tried.played_words}” is {same}.", "green"
    elif tried.grade is None:
        brief, full = "Not quite.", "The coach prefers another move, but cannot say by how much."
    else:
        article = "an" if tried.grade == "inaccuracy" else "a"
        brief, tone = f"That is {article} {tried.grade}.", TONES[tried.grade]
        full = f"“{tried.played_words}” would cost you {cost_words(tried)}."
    return Line(brief, tone), Line(full, tone)
