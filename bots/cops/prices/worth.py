"""What a move is worth, and how far a comparison of two moves can be trusted."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from playhall.engine.contract.bot import Appraisal

MEASURE = "the robber's room"
# These three are shares of the stake, which is what an arrest now would win or lose.
LEAST_MARGIN = 0.02
PLAN_MARGIN = 0.5
BLUNDER = 0.3
DOUBT = 0.5
"""How far the guessed part of a difference may be out, as a share of itself."""


class Worth(Struct, frozen=True):
    points: float
    """The score that the seat can expect."""
    firm: float
    """The part of that which rests on the next step alone, and not on a guess from the room."""
    chance: float
    """The chance that the seat's side wins."""
    put_off: float = 0
    """Points that the move has not won, but that the very next one still can."""


def appraisal(
    worths: Mapping[str, Worth], stake: float, unit: str, agreed: Collection[str] = ()
) -> Appraisal:
    """`agreed` moves follow the elected plan, and so have a wide margin.

    The squad counts on each cop, and its plan may look further ahead than these prices do.
    """
    best = max(worths.values(), key=lambda worth: worth.points)
    margins = {}
    for move, worth in worths.items():
        gap = best.points - worth.points
        guessed = gap - (best.firm - worth.firm)
        if move in agreed:
            margins[move] = PLAN_MARGIN * stake + max(0, guessed)
        else:
            margins[move] = LEAST_MARGIN * stake + DOUBT * min(gap, abs(guessed)) + worth.put_off
    return Appraisal(
        {move: worth.points for move, worth in worths.items()},
        unit,
        "estimated",
        margins=margins,
        measure=MEASURE,
        chance=best.chance,
        blunder=BLUNDER * stake,
    )
