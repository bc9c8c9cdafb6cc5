"""What a fault costs in a course."""

from playhall.engine.contract.game import AnyGame
from playhall.engine.tournament.job import PlayedGame


def charged(game: AnyGame, played: PlayedGame, seat: int, fault_cost: int) -> tuple[int, bool]:
    """A seat's score, and whether it won. However many faults it had, it pays once."""
    score = played.scores[seat]
    if not any(fault.seat == seat for fault in played.faults):
        return score, seat in (played.winners or ())
    return (score + fault_cost if game.lower_is_better else score - fault_cost), False
