"""The words beside the board in a review: its summary, one mistake, and the list of them all."""

from collections.abc import Container, Sequence

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.review import Review
from playhall.engine.support.text import capitalised, counted
from playhall.viz.model.contrast import Contrast
from playhall.viz.model.scene import BETTER, Line, Option, Options, Panel, PanelItem
from playhall.viz.session.review.wording import (
    ADVISED,
    PLAYED,
    SIGNS,
    TONES,
    basis_lines,
    cost_words,
    example_lines,
    move_row,
    reason_lines,
    story_lines,
)

_SHORT = 12
"""The most characters for a cost in the list. A longer one loses its unit."""


def click_on(mistake: Judgement) -> str:
    """What a click on a mistake's row presses."""
    return f"mistake {mistake.advice.step}"


def tries_line(mistakes: int, solved: int) -> Line:
    """How trying again went."""
    if solved == mistakes:
        return Line("You have put every mistake right. Well done!", "green")
    return Line(f"You have put {solved} of {counted(mistakes, 'mistake')} right.", "blue")


def outcome_line(review: Review, is_yours: bool) -> Line:
    """A whole review in one line."""
    if review.mistakes:
        return Line(f"The coach found {review.tally()}.", "yellow")
    if not review.in_order:
        return Line("There was nothing to decide in this seat.", "blue")
    if any(each.cost is None and not each.agrees for each in review.in_order):
        return Line("No mistakes found, but the coach could not price every move.", "blue")
    clean, match = "No mistakes: the coach found nothing clearly better.", review.match
    if match.outcome and match.game.verdict(match.outcome, review.seat) == "lost":
        return Line(f"{clean} Sound moves can still lose.", "blue")
    return Line(f"{clean} {'Well played!' if is_yours else 'A clean game.'}", "green")


def mistake_line(mistake: Judgement, is_yours: bool) -> Line:
    assert mistake.grade is not None
    cost = f"This cost {'you ' if is_yours else ''}{cost_words(mistake)}."
    return Line(f"{capitalised(mistake.grade)}. {cost}", TONES[mistake.grade])


def mistake_panel(
    mistake: Judgement, contrast: Contrast, played: str, stories: Sequence[str] | None
) -> Panel:
    """Each move, and under it what is wrong or right with it, and what could follow.

    A small screen cuts the end off, so the coach's general reason yields to the move's own merit.
    """
    assert mistake.grade is not None
    items: list[PanelItem] = [move_row(mistake, played, PLAYED)]
    items += [Line(contrast.flaw)] if contrast.flaw else []
    items += [*story_lines(stories, PLAYED), move_row(mistake, played, ADVISED)]
    reason, story = reason_lines(mistake), story_lines(stories or (), ADVISED)
    items += [Line(contrast.merit), *story, *reason] if contrast.merit else [*reason, *story]
    items += example_lines(mistake) if stories else []
    items += basis_lines(mistake)
    return Panel(f"{capitalised(mistake.grade)}, {mistake.clock}", items)


def _short_cost(mistake: Judgement) -> str:
    if mistake.kind == "exact" and len(mistake.cost_words) <= _SHORT:
        return mistake.cost_words
    return mistake.amount if len(mistake.amount) <= _SHORT else mistake.price


def list_panel(
    mistakes: Sequence[Judgement], chosen: Judgement | None, solved: Container[int]
) -> Panel:
    """`solved` has the steps at which a try found a move as good as the coach's."""
    rows = [
        Option(
            click_on(each),
            BETTER if each.advice.step in solved else SIGNS[each.grade],
            each.clock,
            _short_cost(each),
            "green" if each.advice.step in solved else TONES[each.grade],
            each.grade,
            each.price,
        )
        for each in mistakes
        if each.grade
    ]
    return Panel("Worst first", [Options(rows, mistakes.index(chosen) if chosen else None)])
