"""The puzzles of Let's Get Together are about meeting a friend who is in sight."""

from playhall.engine.games.together import STAY
from playhall.viz.games.together.seat_presenter import SeatPresenter
from playhall.viz.model.puzzle_setter import PuzzleSetter

MANNERS = "These bots step onto a neighbour to their north or west, and wait for any other."


class TogetherPuzzles(PuzzleSetter[SeatPresenter]):
    # With two friends a meeting ends the game, so no luck comes between the answer and the score.
    options = ({"board": "16x12", "players": 2}, {"board": "20x14", "players": 2})
    bots = ("hv", "alldir")
    least_severity = 0  # the nearest miss puts the meeting off by only a round

    def is_promising(self) -> bool:
        return self.presenter.team.to_meet() is not None

    def is_fair(self, answer: str) -> bool:
        """A puzzle draws no leader's route. It names the team, which the coach has to guess."""
        team = self.presenter.team
        return not team.plan().route and team.advised_move() in (None, answer)

    def idea(self, answer: str) -> str:
        return "wait" if answer == STAY else "step"

    def challenge(self, answer: str) -> str:
        return "Find the best move. What will your friend do?"

    def clue(self) -> str:
        team = self.presenter.team
        plan = team.plan()
        is_polite = plan.is_known and plan.manners == "polite"
        return MANNERS if is_polite and team.to_meet() is not None else ""
