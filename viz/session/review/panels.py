"""The words beside the board in a review: its summary, one mistake, and the list of them all."""

from collections import Counter
from collections.abc import Sequence

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.review import Review
from playhall.engine.support.text import capitalised
from playhall.viz.model.scene import Line, Option, Options, Panel, PanelItem
from playhall.viz.session.review.wording import (
    SIGNS,
    TONES,
    basis_lines,
    cost_words,
    move_options,
    reason_lines,
)

_SHORT = 12
"""The most characters for a cost in the list. A longer one loses its unit."""
_PLURALS = {"blunder": "blunders", "mistake": "mistakes", "inaccuracy": "inaccuracies"}


def key_of(mistake: Judgement) -> str:
    """What a click on a mistake's row presses."""
    return f"mistake {mistake.advice.step}"


def tally_words(mistakes: Sequence[Judgement]) -> str:
    """`1 blunder, 2 inaccuracies`."""
    counts = Counter(str(mistake.grade) for mistake in mistakes)
    return ", ".join(
        f"{counts[grade]} {grade if counts[grade] == 1 else plural}"
        for grade, plural in _PLURALS.items()
        if counts[grade]
    )


def outcome_line(review: Review, is_yours: bool) -> Line:
    """A whole review in one line."""
    if review.mistakes:
        return Line(f"The coach found {tally_words(review.mistakes)}.", "yellow")
    if not review.in_order:
        return Line("There was nothing to decide in this seat.", "blue")
    if any(each.cost is None and not each.agrees for each in review.in_order):
        return Line("No mistakes found, but the coach could not price every move.", "blue")
    praise = "Well played!" if is_yours else "A clean game."
    return Line(f"No mistakes: the coach found nothing clearly better. {praise}", "green")


def mistake_line(mistake: Judgement, is_yours: bool) -> Line:
    assert mistake.grade is not None
    cost = f"This cost {'you ' if is_yours else ''}{cost_words(mistake)}."
    return Line(f"{capitalised(mistake.grade)}. {cost}", TONES[mistake.grade])


def mistake_panel(mistake: Judgement, played: str) -> Panel:
    assert mistake.grade is not None
    items: list[PanelItem] = [move_options(mistake, played)]
    items += [*reason_lines(mistake), *basis_lines(mistake)]
    return Panel(f"{capitalised(mistake.grade)}, {mistake.clock}", items)


def _short_cost(mistake: Judgement) -> str:
    if mistake.kind == "exact" and len(mistake.cost_words) <= _SHORT:
        return mistake.cost_words
    return mistake.amount if len(mistake.amount) <= _SHORT else mistake.price


def list_panel(mistakes: Sequence[Judgement], chosen: Judgement | None) -> Panel:
    rows = [
        Option(
            key_of(each),
            SIGNS[each.grade],
            each.clock,
            _short_cost(each),
            TONES[each.grade],
            each.grade,
            each.price,
        )
        for each in mistakes
        if each.grade
    ]
    if chosen is None:
        return Panel("Worst first", [Options(rows)])
    index = mistakes.index(chosen)
    return Panel(f"Worst first: {index + 1} of {len(rows)}", [Options(rows, index)])
