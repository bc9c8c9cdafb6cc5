"""A review as the document that `play review --json` prints."""

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.review import Review
from playhall.engine.analysis.sequels import Sequel
from playhall.viz.session.sequels import Sequels, sequels_of_all

MOST_SEQUELS = 30
"""How many of the worst mistakes are given with what follows them."""


def review_document(review: Review) -> dict[str, object]:
    match, seat, chart = review.match, review.seat, review.chart
    sequels = sequels_of_all(match, review.mistakes[:MOST_SEQUELS])
    return {
        "game": match.game.name,
        "seat": seat,
        "player": match.seats[seat],
        "name": match.names[seat],
        "luck": review.luck,
        "par": review.par.score if review.par else None,
        "summary": " ".join(review.summary()),
        "chart": chart and {"label": chart.label, "points": chart.points},
        "decisions": [
            decision_document(judgement, sequels.get(judgement.advice.step))
            for judgement in review.costliest_first
        ],
        "moves": [
            {"step": step, "played": match.played(step + 1)[seat], "made_by": maker or "player"}
            for step, maker in review.makers.items()
        ],
    }


def decision_document(judgement: Judgement, sequels: Sequels | None) -> dict[str, object]:
    return {
        "step": judgement.advice.step,
        "clock": judgement.clock,
        "played": judgement.played,
        "coach": judgement.advice.move,
        "agrees": judgement.agrees,
        "cost": judgement.cost,
        "unit": judgement.unit,
        "kind": judgement.kind,
        "reason": judgement.advice.note.text,
        "gap": judgement.gap,
        "margin": judgement.margin,
        "grade": judgement.grade,
        "measure": judgement.measure or None,
        "follows": sequels and {"played": _sequel(sequels[0]), "coach": _sequel(sequels[1])},
    }


def _sequel(sequel: Sequel) -> dict[str, object]:
    match = sequel.match
    steps = [match.played(step + 1) for step in range(sequel.start, len(match.steps))]
    return {
        "words": sequel.words,
        "steps": [[{"seat": seat, "move": step[seat]} for seat in step] for step in steps],
    }
