"""Finds a reply that ends the game at once, which an imagined bot may have overlooked."""

from playhall.engine.analysis.trying import Attempt
from playhall.engine.contract.game import AnyGame, AnyState
from playhall.engine.match.match import Match

REPLY_STEPS = 8
"""How far to look, since there may be talk between a move and its reply."""


def is_lost(game: AnyGame, state: AnyState, seat: int) -> bool:
    return not state.movers() and game.verdict(state.outcome(), seat) == "lost"


def refuted(attempt: Attempt, seat: int) -> Attempt | None:
    """The attempt with one reply changed, so that the seat loses before its next choice."""
    match, first = attempt.match.copy(), attempt.start + 1
    match.rewind(first)
    for step in range(first, min(len(attempt.match.steps), first + REPLY_STEPS)):
        if seat in match.waiting and len(match.moves(seat)) > 1:
            break
        usual = attempt.match.played(step + 1)
        for mover, move in (usual | _final_reply(match, usual, seat)).items():
            match.submit(mover, move)
        if match.scores and is_lost(match.game, match.position(), seat):
            score = match.scores[seat]
            return Attempt(
                match, attempt.start, score, -score if match.game.lower_is_better else score
            )
    return None


def _final_reply(match: Match, usual: dict[int, str], seat: int) -> dict[int, str]:
    """One mover's move that beats the seat, while the rest make their `usual` ones. Or none."""
    game, position = match.game, match.position()
    moves = {mover: game.parse(move) for mover, move in usual.items()}
    for mover in usual:
        for move in match.moves(mover):
            state = position.copy()
            state.apply(moves | {mover: game.parse(move)})
            if is_lost(game, state, seat):
                return {mover: move}
    return {}
