"""What a move is worth, and how far a comparison of two moves can be trusted."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from playhall.engine.contract.bot import Appraisal

MEASURE = "the robber's room"
# The first two are shares of the stake, which is what an arrest now would win or lose.
LEAST_MARGIN = 0.04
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


def appraisal(
    worths: Mapping[str, Worth], stake: float, unit: str, agreed: Collection[str] = ()
) -> Appraisal:
    """`agreed` moves follow the elected plan. No guess is held against them, as the squad may
    know what it is about, and counts on each cop."""
    best = max(worths.values(), key=lambda worth: worth.points)
    margins = {}
    for move, worth in worths.items():
        guessed = abs(best.points - worth.points - (best.firm - worth.firm))
        margins[move] = LEAST_MARGIN * stake + guessed * (1 if move in agreed else DOUBT)
    return Appraisal(
        {move: worth.points for move, worth in worths.items()},
        unit,
        "estimated",
        margins=margins,
        measure=MEASURE,
        chance=best.chance,
        blunder=BLUNDER * stake,
    )
