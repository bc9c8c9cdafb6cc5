"""A review as printed lines: the summary, and then the few worst mistakes, each explained."""

from collections.abc import Iterator

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.par_words import score_and_par, what_par_is
from playhall.engine.analysis.review import Review
from playhall.engine.match.match import Match
from playhall.engine.support.text import counted, listed
from playhall.viz.session.contrast import contrast_of
from playhall.viz.session.sequels import Sequels, sequels_of_all

EXPLAINED = 5
"""How many mistakes are told in full. The others are only counted, with their steps."""


def review_lines(review: Review) -> Iterator[str]:
    match, seat = review.match, review.seat
    yield f"Review of {match.names[seat]} (seat {seat})."
    if review.par:
        yield score_and_par(match, seat, review.par)
        yield what_par_is(review.par, "this seat")
    yield from review.summary()
    worst, others = review.mistakes[:EXPLAINED], review.mistakes[EXPLAINED:]
    sequels = sequels_of_all(match, worst)
    for mistake in worst:
        yield ""
        yield from decision_lines(match, mistake, sequels.get(mistake.advice.step))
    if others:
        steps = listed([mistake.advice.step for mistake in others], 12)
        noun = "step" if len(others) == 1 else "steps"
        yield ""
        yield f"{counted(len(others), 'other')} cost less, at {noun} {steps}."
    for judgement in review.costliest_first:
        if judgement.cost is None:
            yield from decision_lines(match, judgement, None)
    if sequels:
        yield ""
        yield "What could follow a move is one imagined game that fits all that the seat knew."
        if any(mistake.kind != "exact" for mistake in worst):
            yield "It guesses the others' styles, and need not end as the average cost says."


def decision_lines(match: Match, judgement: Judgement, sequels: Sequels | None) -> Iterator[str]:
    advice = judgement.advice
    if judgement.grade is None:
        yield f"Step {advice.step}, {judgement.clock}: {judgement.words}"
        if not judgement.is_same:
            yield f"  The coach's move: {judgement.advice_words}. {advice.note.text}"
        return
    where = f"{judgement.clock} (step {advice.step})"
    yield f"{judgement.grade.capitalize()} at {where}. It cost {judgement.cost_words}."
    contrast = contrast_of(match, judgement)
    yield f"  Played: {judgement.played_words}. {contrast.flaw}".rstrip()
    if sequels:
        yield f"    What could follow: {sequels[0].words}"
    yield f"  Better: {judgement.advice_words}. {contrast.merit}".rstrip()
    if advice.note.text:
        yield f"    Why: {advice.note.text}"
    if sequels:
        yield f"    What could follow: {sequels[1].words}"
