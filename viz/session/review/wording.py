"""How a review's screens speak of a mistake. A grade is a word and a sign, as well as a colour."""

from playhall.engine.analysis.judgement import Grade, Judgement
from playhall.viz.model.theme import Tone

SIGNS: dict[Grade, str] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
TONES: dict[Grade, Tone] = {"inaccuracy": "yellow", "mistake": "orange", "blunder": "red"}


def a_grade(grade: Grade) -> str:
    return f"an {grade}" if grade == "inaccuracy" else f"a {grade}"


def basis_words(judgement: Judgement) -> str:
    """What a price rests on, if that is not the score."""
    return f"Judged by {judgement.measure}." if judgement.measure else ""
